"""Enters, removes and shows skills, and awards and spends experience."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal, get_args

from rules import limits
from rules.ars.rulings import AWARD, COST, MAGICAL, MASTERY, PICKING, SPECIALTIES
from rules.ars.skills import training
from rules.ars.skills.training import TRAINING, Skill, Specialty, Training, find_skill, training_of
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.trait import in_range
from rules.core.update import Update
from rules.text.names import clean_name, name_key, quoted
from rules.text.phrase import Phrase, Strong, Text, joined, one_of
from rules.text.refusal import Refusal

Purchase = Literal["score", "mastery", "specialty", "narrower"]
_ON_A_SHEET = 5


def _with_skill(
    creature: Creature,
    skill: Skill,
    summary: str,
    deed: Text,
    news: Sequence[Finding[Any]] = (),
    cost: int = 0,
) -> Update:
    """Stores a new or changed skill. Refuses an illegal one, and notes a second pick."""
    experience, skills, former = training_of(creature)
    key = name_key(training.checked(skill).name)
    if cost > experience:
        more = Phrase("Add more with `/ars skill award experience:{}`.", cost - experience)
        has = Phrase("{} has {}", creature.name, experience)
        raise Refusal("That costs {} experience, and {}. {}", cost, has, more)
    removed = key if key in skills else training.same_name(key, former) or key
    earlier = skills[key].specialty if key in skills else former.get(removed)
    picks = name_key(skill.specialty or "") != name_key(earlier or "")
    others = {other: name for other, name in former.items() if other != removed}
    changed = TRAINING.put(creature, Training(experience - cost, {**skills, key: skill}, others))
    # A purchase says what it changed, so the rest of the skill can wait.
    findings = [*news, *(finding.as_minor(bool(news)) for finding in _skill_findings(skill))]
    if picks:
        text = Phrase("{}, and only a GM can change or undo that", Strong("picked"))
        findings.append(Finding("Specialty", skill.specialty, text, rulings=[PICKING]))
    findings.append(_unspent(changed).as_minor(not cost))
    needs_gm = "change a specialty once it is picked" if picks and earlier else None
    return Update(changed, summary, _skill_report(changed, deed, findings), needs_gm, picks)


def add_skill(
    creature: Creature,
    skill: str,
    score: int | None = None,
    specialty: str | None = None,
    magical: bool = False,
) -> Update:
    """Enters a skill at no cost. For a skill that is there already, it can pick the specialty."""
    name = clean_name(skill, "skill's name")
    _, skills, former = record = training_of(creature)
    if held := record.find(name):
        if specialty is not None and score in (None, held.score) and magical <= held.magical:
            return pick_specialty(creature, name, specialty)
        raise Refusal(
            "{} has {} already. Raise it with `/ars skill spend skill:{}`, or remove it and add "
            "it anew.",
            creature.name,
            held.name,
            held.name,
        )
    training.check_room(len(skills) + 1)
    new = Skill(name, score or 0, former.get(training.same_name(name, former) or ""), magical)
    if specialty is not None:
        new = new._replace(specialty=new.spelt(specialty))
    return _with_skill(creature, new, f"Added the skill {name} at {new.score}", f"learns {name}")


def add_skills(
    creature: Creature,
    skills: Sequence[tuple[str, int | None]],
    specialty: str | None = None,
    magical: bool = False,
) -> Update:
    """Enters each name at its score, as one change."""
    if len(skills) == 1:
        return add_skill(creature, *skills[0], specialty, magical)
    if specialty is not None:
        raise Refusal(
            "A specialty belongs to one skill. Pick it afterwards with `/ars skill pick`."
        )
    for name, score in skills:
        creature = add_skill(creature, name, score, None, magical).creature
    added = [find_skill(creature, name) for name, _ in skills]
    findings = [finding for skill in added for finding in _skill_findings(skill)]
    report = _skill_report(creature, f"learns {len(added)} skills", findings)
    return Update(creature, f"Added {len(added)} skills", report)


def pick_specialty(creature: Creature, skill: str, specialty: str) -> Update:
    """Sets a skill's own specialty. A former one hands its score on, unless the new one has one."""
    held = find_skill(creature, skill)
    name, developed = held.spelt(specialty), held.developed
    if not held.find(name):
        renamed = {held.specialty or "": name}
        developed = tuple(
            Specialty(renamed.get(old, old), score, within and renamed.get(within, within))
            for old, score, within in developed
        )
    picked = held._replace(specialty=name, developed=developed)
    summary = f"Picked {name} as the specialty of {held.name}"
    return _with_skill(creature, picked, summary, f"picks a specialty in {held.name}")


def remove_skill(creature: Creature, skill: str) -> Update:
    """Removes a skill. No experience comes back."""
    held = find_skill(creature, skill)
    experience, skills, former = training_of(creature)
    key = name_key(held.name)
    if held.specialty:
        former = dict([*former.items(), (key, held.specialty)][-limits.SKILLS :])
    kept = {other: remaining for other, remaining in skills.items() if other != key}
    record = Training(experience, kept, former)
    changed = TRAINING.put(creature, record if any(record) else None)
    findings: list[Finding[Any]] = [Finding("Removed", held.name), _unspent(changed).as_minor()]
    report = _skill_report(changed, "gives up a skill", findings)
    return Update(changed, f"Removed the skill {held.name}", report)


def award_experience(creature: Creature, experience: int, rulings: Rulings = DEFAULTS) -> Update:
    record = training_of(creature)
    total = record.experience + in_range("An award", experience, 1, training.MOST_EXPERIENCE)
    in_range("Unspent experience", total, 0, training.MOST_EXPERIENCE)
    changed = TRAINING.put(creature, record._replace(experience=total))
    steps = [f"{record.experience:,} + {experience:,} = {total:,}"]
    awarded = Finding("Awarded", experience, f"{experience:,}", steps)
    report = _skill_report(changed, "gains experience", [awarded, _unspent(changed)])
    needs_gm = "award experience at this table" if AWARD.under(rulings).value == "gm" else None
    return Update(changed, f"Awarded {experience:,} experience", report, needs_gm)


def spend_experience(
    creature: Creature,
    skill: str,
    on: Purchase | None = None,
    specialty: str | None = None,
    within: str | None = None,
) -> Update:
    """Buys one step: by default of the specialty if one is named, else of the skill."""
    held = find_skill(creature, skill)
    on = on or ("narrower" if within else "specialty" if specialty else "score")
    if on not in get_args(Purchase):
        raise Refusal("Experience cannot go on {}. Use {}.", quoted(on), one_of(get_args(Purchase)))
    if on == "mastery":
        if specialty or within:
            raise Refusal(
                "A specialty cannot be mastered, only a skill. Raise it with `on:specialty`."
            )
        if held.mastered:
            raise Refusal(
                "A skill is mastered once, and {} is mastered already. Try `on:specialty`.",
                held.name,
            )
        bought, cost = held._replace(mastered=True), training.MASTERY_COST
        what, rulings = f"mastery of {held.name}", [MASTERY]
    elif on == "score" and not (specialty or within):
        bought, cost = held._replace(score=held.score + 1), held.score + 1
        what, rulings = f"{held.name} {cost}", [COST]
    else:
        raised = _next_step(held, specialty, within, on == "narrower" or bool(within))
        developed = {scored.name: scored for scored in (*held.developed, raised)}
        own, cost = held.specialty or raised.name, raised.score
        bought = held._replace(specialty=own, developed=tuple(developed.values()))
        what, rulings = f"{raised.name} {cost}", [COST, SPECIALTIES]
    step = f"Mastery costs {cost}" if on == "mastery" else f"From {cost - 1} to {cost} costs {cost}"
    price = Finding("Cost", cost, None, [step], rulings)
    summary, deed = f"Spent {cost} experience on {what}", f"trains in {held.name}"
    return _with_skill(creature, bought, summary, deed, [Finding("Bought", what), price], cost)


def _next_step(skill: Skill, typed: str | None, within: str | None, narrower: bool) -> Specialty:
    name = skill.spelt(typed) if typed else None if narrower else skill.specialty
    if name is None:
        example = "hauberk" if narrower else "ring armour"
        raise Refusal("Name the specialty, as in `specialty:{}`.", example)
    if held := skill.find(name):
        if (narrower and held.within is None) or (within and skill.spelt(within) != held.within):
            raise Refusal(
                "{} is a specialty already, and a narrower one needs a name of its own, such as "
                "`specialty:hauberk`.",
                name,
            )
        return held._replace(score=held.score + 1)
    if not narrower:
        return Specialty(name, training.PROFESSIONAL + 1)
    full = [scored.name for scored in skill.developed if scored.score == training.SPECIALTY_CAP]
    if not within and len(full) > 1:
        choices = one_of(f"within:{broader}" for broader in full)
        raise Refusal("Several specialties are at 10. Say which it narrows, with {}.", choices)
    if not within and not full:
        raise Refusal(training.NO_ROOM_TO_NARROW)
    return Specialty(name, training.SPECIALTY_CAP + 1, skill.spelt(within) if within else full[0])


def _skill_findings(skill: Skill) -> list[Finding[Any]]:
    """Lists the skill, then each specialty that has a score."""
    label = Phrase("{} [{}]", skill.name, skill.specialty) if skill.specialty else skill.name
    text, rulings = str(skill.score), []
    if skill.mastered or skill.magical:
        text += ", mastered" if skill.mastered else ", magical"
        rulings = [MASTERY if skill.mastered else MAGICAL]
    steps = [Phrase("+1 in {}", skill.specialty)] if skill.specialty else []
    findings = [Finding(label, skill.score, text, steps, rulings)]
    for name, score, within in skill.developed:
        finding = Finding(joined(filter(None, (skill.name, within, name)), " › "), score)
        if skill.specialty in (name, within):
            finding.text, finding.rulings = f"{score} ({score + 1} in use)", [SPECIALTIES]
            finding.steps = [Phrase("+1 for the skill's own specialty, {}", skill.specialty)]
        findings.append(finding)
    return findings


def _unspent(creature: Creature) -> Finding[int]:
    experience = training_of(creature).experience
    return Finding("Experience", experience, Phrase("{} to spend", Strong(f"{experience:,}")))


def _skill_report(creature: Creature, deed: Text, findings: Sequence[Finding[Any]]) -> Report:
    """Makes a report that is titled with what the creature does, such as "learns Brawl"."""
    title = Phrase("{} {}", creature.name or "A character", deed)
    return Report(title, [Section(None, findings, inline=True)])


def show_skills(creature: Creature) -> Report:
    skills = training_of(creature).skills.values()
    findings = [finding for skill in skills for finding in _skill_findings(skill)]
    hint = Phrase("No skills yet. Add one with `/ars skill add skill:Brawl score:3`.")
    title = Phrase("{}'s skills", creature.name) if creature.name else "Skills"
    section = Section(None, [*findings, _unspent(creature)], [] if skills else [hint])
    return Report(title, [section], long=True)


def skills_in_brief(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    experience, skills, _former = training_of(creature)
    findings: list[Finding[Any]] = []
    if skills:
        shown = [f"{skill.name} {skill.score}" for skill in islice(skills.values(), _ON_A_SHEET)]
        if more := len(skills) - len(shown):
            shown.append(f"and {more} more")
        findings.append(Finding("Skills", list(skills.values()), ", ".join(shown)))
    if experience:
        findings.append(Finding("Experience", experience, f"{experience:,}"))
    return findings
