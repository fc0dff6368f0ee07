"""Keeps a character's skills and unspent experience, and checks that they are legal."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from rules import limits
from rules.core.creature import Creature
from rules.core.trait import Delta, Parts, Trait, in_range
from rules.text.names import by_loose_key, clean_name, did_you_mean, loose_key, name_key, quoted
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

PROFESSIONAL = 5
SPECIALTY_CAP = 10
MASTERY_COST = 5
HIGHEST_SCORE = 999
MOST_EXPERIENCE = 1_000_000
MOST_SPECIALTIES = 25
NO_ROOM_TO_NARROW = (
    "A narrower specialty must lie within a specialty at 10 that is not itself a narrower one. "
    "Raise one with `on:specialty` first."
)
_MALFORMED = "Skills must be laid out as `/character export` writes them, each named once."
_EXPERIENCE = "experience"


def same_name(typed: str, names: Collection[str]) -> str | None:
    """Finds the name that is meant, whatever its punctuation.

    The closer spelling comes first, since a stored sheet may hold both "Brawl" and "Brawl.".
    """
    for key_of in (name_key, loose_key):
        if key := key_of(typed):
            for name in names:
                if key_of(name) == key:
                    return name
    return None


class Specialty(NamedTuple):
    """A specialty with a score of its own. A narrower one is `within` another."""

    name: str
    score: int
    within: str | None = None


class Skill(NamedTuple):
    """A skill. Its own `specialty` is among the `developed` once it has a score."""

    name: str
    score: int = 0
    specialty: str | None = None
    magical: bool = False
    mastered: bool = False
    developed: tuple[Specialty, ...] = ()

    @property
    def specialty_names(self) -> list[str]:
        names = [self.specialty, *(scored.name for scored in self.developed)]
        return list(dict.fromkeys(filter(None, names)))

    def find(self, name: str) -> Specialty | None:
        known = same_name(name, [scored.name for scored in self.developed])
        return next((scored for scored in self.developed if scored.name == known), None)

    def spelt(self, specialty: str) -> str:
        """Returns a typed specialty as the skill spells it, or else made fit to store."""
        known = same_name(specialty, self.specialty_names)
        return known or clean_name(specialty, "specialty's name")


class Training(NamedTuple):
    """A character's experience, its skills and the `former` specialties of removed skills.

    Both mappings go by the skill's name key.
    """

    experience: int = 0
    skills: Mapping[str, Skill] = MappingProxyType({})
    former: Mapping[str, str] = MappingProxyType({})

    def find(self, name: str) -> Skill | None:
        key = name_key(name)
        return self.skills.get(key if key in self.skills else same_name(name, self.skills) or "")


def checked(skill: Skill) -> Skill:
    """Returns the skill, or raises a refusal that names the rule that it breaks."""
    if skill.score > PROFESSIONAL and not skill.magical:
        raise Refusal(
            "A non-magical skill stops at 5. Go on to mastery or specialties: `/ars skill spend "
            "skill:{} on:mastery`.",
            skill.name,
        )
    in_range("A score", skill.score, 0, HIGHEST_SCORE if skill.magical else PROFESSIONAL)
    advanced = skill.mastered or skill.developed
    spend = Phrase("Raise it with `/ars skill spend skill:{}`.", skill.name)
    if advanced and skill.magical:
        raise Refusal(
            "A magical skill has no cap, and so no mastery or specialty scores. {}", spend
        )
    if advanced and skill.score < PROFESSIONAL:
        low = f"{skill.name} is at {skill.score}"
        raise Refusal("Mastery and specialty scores need the skill at 5, and {}. {}", low, spend)
    if len(skill.developed) > MOST_SPECIALTIES:
        raise Refusal(
            "The limit is {} specialties in a skill. Raise one of those in `/ars skill show`.",
            MOST_SPECIALTIES,
        )
    broad = {name: score for name, score, within in skill.developed if within is None}
    own = skill.specialty or ""
    for name, score, within in skill.developed:
        if within is not None:
            if broad.get(within) != SPECIALTY_CAP:
                raise Refusal(NO_ROOM_TO_NARROW)
        elif own not in broad:
            raise Refusal(
                "The first specialty developed must be the skill's own. Start with `specialty:{}`.",
                skill.specialty,
            )
        elif score > SPECIALTY_CAP:
            raise Refusal(
                "A specialty stops at 10. To go on, name a narrower one within {}, as in "
                "`on:narrower specialty:hauberk`.",
                name,
            )
        elif score > broad[own]:
            raise Refusal(
                "A skill's own specialty must never be lower than another, and {} would be {} "
                "against {}. Raise `specialty:{}` first.",
                own,
                broad[own],
                f"{name} {score}",
                own,
            )
        lowest = PROFESSIONAL if within is None else SPECIALTY_CAP
        in_range("A specialty's score", score, lowest + 1, HIGHEST_SCORE)
    return skill


def check_room(skills: int) -> None:
    if skills > limits.SKILLS:
        raise Refusal("The limit is {} skills. Make room with `/ars skill remove`.", limits.SKILLS)


class TrainingTrait(Trait[Training]):
    """A character's skills and unspent experience, as stored on its sheet."""

    def show(self, value: Training) -> str:
        count = len(value.skills)
        return f"{count} {'skill' if count == 1 else 'skills'}, {value.experience:,} experience"

    def dump(self, value: Training) -> dict[str, Any]:
        skills = [
            skill._asdict() | {"developed": [scored._asdict() for scored in skill.developed]}
            for skill in value.skills.values()
        ]
        return {"experience": value.experience, "skills": skills, "former": dict(value.former)}

    def load(self, data: Any) -> Training:
        match data:
            case {"experience": int(points), "skills": list(stored), "former": dict(former)}:
                check_room(max(len(stored), len(former)))
                skills = {name_key(skill.name): skill for skill in map(_stored_skill, stored)}
                named = all(isinstance(name, str) for name in (*former, *former.values()))
                if named and len(skills) == len(stored):
                    experience = in_range("Experience", int(points), 0, MOST_EXPERIENCE)
                    former = {name_key(key): clean_name(name) for key, name in former.items()}
                    return Training(experience, skills, former)
        raise Refusal(_MALFORMED)

    def split(self, data: Any) -> Parts:
        parts = {f"skill/{name_key(skill['name'])}": skill for skill in data["skills"]}
        parts |= {f"former/{key}": name for key, name in data["former"].items()}
        return parts | ({_EXPERIENCE: data[_EXPERIENCE]} if data[_EXPERIENCE] else {})

    def join(self, parts: Parts) -> Any:
        def under(prefix: str) -> Parts:
            matching = (part for part in parts if part.startswith(prefix))
            return {part.removeprefix(prefix): parts[part] for part in matching}

        skills, former = list(under("skill/").values()), under("former/")
        return {_EXPERIENCE: parts.get(_EXPERIENCE, 0), "skills": skills, "former": former}

    def merged(self, held: Training, filed: Training) -> Training:
        """Takes a file's scores, and keeps experience, mastery, specialties and other skills."""
        skills = dict(held.skills)
        for skill in filed.skills.values():
            known = held.find(skill.name) or skill
            if known is skill or not (known.mastered or known.developed):
                specialty = skill.specialty or known.specialty
                skills[name_key(known.name)] = skill._replace(name=known.name, specialty=specialty)
        check_room(len(skills))
        return held._replace(skills=skills)

    def conflicts(self, earlier: Delta, later: Delta) -> bool:
        """Tells whether both changed the same skill. Experience adds up in any order."""
        return not _skills_in(earlier).isdisjoint(_skills_in(later))

    def revert(self, change: Delta, now: Parts) -> Parts:
        held, before, after = (
            side.get(_EXPERIENCE) or 0 for side in (now, change.before, change.after)
        )
        if (experience := held + before - after) < 0:
            raise Refusal(
                "That experience has been spent since, and a later change stands. Take the "
                "spending back first, with `/character undo`."
            )
        parts = change.put_back(now) | {_EXPERIENCE: experience}
        return {part: data for part, data in parts.items() if data}

    def label_part(self, part: str, data: Any) -> str:
        if part.startswith("former/"):
            return "Specialty on record"
        return "Experience" if part == _EXPERIENCE else str(data["name"])

    def show_part(self, part: str, data: Any) -> str:
        if not isinstance(data, dict):
            return str(data)
        skill = _stored_skill(data)
        scores = {scored.name: f" {scored.score}" for scored in skill.developed}
        specialties = [name + scores.get(name, "") for name in skill.specialty_names[:3]]
        return ", ".join([str(skill.score), *["mastered"] * skill.mastered, *specialties])


TRAINING = TrainingTrait("ars-skills", "Skills", editable=False)


def _skills_in(change: Delta) -> set[str]:
    return {loose_key(part.partition("/")[2]) for part in change.before if part != _EXPERIENCE}


def _stored_skill(data: Any) -> Skill:
    match data:
        case {
            "name": str(name),
            "score": int(score),
            "specialty": str() | None as own,
            "magical": bool(magical),
            "mastered": bool(mastered),
            "developed": list(stored),
        }:
            developed = tuple(map(_stored_specialty, stored))
            if len({name_key(scored.name) for scored in developed}) == len(developed):
                own = None if own is None else clean_name(own)
                skill = Skill(clean_name(name), int(score), own, magical, mastered, developed)
                return checked(skill)
    raise Refusal(_MALFORMED)


def _stored_specialty(data: Any) -> Specialty:
    match data:
        case {"name": str(name), "score": int(score), "within": str() | None as within}:
            return Specialty(clean_name(name), score, within)
    raise Refusal(_MALFORMED)


def training_of(creature: Creature) -> Training:
    return TRAINING.of(creature) or Training()


def find_skill(creature: Creature, name: str) -> Skill:
    training = training_of(creature)
    if skill := training.find(name):
        return skill
    raise Refusal(
        "{} has no skill called {}. {}See `/ars skill show`, or add it with `/ars skill add`.",
        creature.name or "That body",
        quoted(name),
        did_you_mean(name, by_loose_key(held.name for held in training.skills.values())),
    )
