"""Counts a creature's body levels, keeps its wounds, and works out what they do to it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rules.ars.anatomy import DEAD, INCAPACITATED, PARTS, WHOLE_BODY, Part, anatomy_of, is_a_thing
from rules.ars.rulings import BODY_LEVELS, PART_AND_WHOLE, RESIZED
from rules.ars.sizes import GIVEN_SIZE_SCORE, size
from rules.ars.soak import SOAK
from rules.bestiary.identify import nearest_entry, people_of
from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import Rulings
from rules.core.system import Gauge, Injuries, PartHealth
from rules.core.trait import Delta, Number, Parts, Trait
from rules.core.typical import typical_of
from rules.text.phrase import Phrase, Text, one_of
from rules.text.refusal import Refusal

HUMAN_LEVELS = WHOLE_BODY.human_levels
OWN_BODY_LEVELS = Number("ars-body-levels", "Ars Magica body levels", 1, 100)
MOST_DEALT = 1_000_000
DESTROYED, GROUNDED = "destroyed", "cannot fly"


def body_levels(creature: Creature) -> Finding[int]:
    race, has_species = RACE.of(creature), typical_of(creature) is not None
    if (own := OWN_BODY_LEVELS.of(creature)) is not None:
        return Finding("Body levels", own, None, ["Its own number"], [BODY_LEVELS])
    is_human = race and not has_species and people_of(race) == "human"
    measured = creature.body.weight or creature.body.height or GIVEN_SIZE_SCORE.of(creature)
    if is_human and (not measured or abs(size(creature).value) <= 1):
        return Finding("Body levels", HUMAN_LEVELS, None, ["As printed for a human"], [BODY_LEVELS])
    score = size(creature)
    upright = creature.body.main_dimension in (None, "height")
    # This goes by the last words, so that a wood elf is an elf, and one of the Bear Clan no bear.
    entry = nearest_entry(race or "")
    may_be_human = not has_species and (entry is None or entry.people == "human")
    if upright and may_be_human and abs(score.value) <= 1:
        kind = "not known to be another race" if race else "no race or species"
        levels, step = HUMAN_LEVELS, Phrase("Size {}, {}: a human", score.text, kind)
    else:
        levels = max(HUMAN_LEVELS + score.value, 1)
        step = Phrase("{} + Size ({}), at least 1 = {}", HUMAN_LEVELS, score.text, levels)
    steps, rulings = [*score.steps, step], [*score.rulings, BODY_LEVELS]
    return Finding("Body levels", levels, None, steps, rulings, score.estimate)


def part_levels(part: Part, whole: Finding[int]) -> Finding[int]:
    """Finds a part's levels from `whole`, which is the creature's `body_levels`."""
    levels = part.levels(whole.value)
    if part.percent is None:
        return Finding("Body levels", levels, steps=[f"The {part.kind} always has 1"])
    steps = list(whole.steps)
    if part != WHOLE_BODY:
        steps.append(f"{part.printed}: {part.percent}% of {whole.value}, rounded up = {levels}")
    return Finding("Body levels", levels, None, steps, whole.rulings, whole.estimate)


class Wound(NamedTuple):
    """The levels that a part has `lost`, and those `dealt` with overkill, which an undo needs."""

    lost: int = 0
    dealt: int = 0


# By part. The whole body's entry holds only the hits that had no location.
Wounds = Mapping[str, Wound]


class WoundsTrait(Trait[Wounds]):
    """A creature's wounds by body part, as stored on its sheet."""

    def show(self, value: Wounds) -> str:
        return ", ".join(f"{name} {wound.lost}" for name, wound in value.items()) + " lost"

    def dump(self, value: Wounds) -> dict[str, dict[str, int]]:
        return {name: wound._asdict() for name, wound in value.items()}

    def load(self, data: Any) -> Wounds:
        wounds = {}
        for name, wound in data.items() if isinstance(data, dict) else ():
            match wound:
                case {"lost": int(lost), "dealt": int(dealt)}:
                    if name in PARTS and 0 <= lost <= dealt and 0 < dealt <= MOST_DEALT:
                        wounds[name] = Wound(int(lost), int(dealt))
        if wounds and len(wounds) == len(data):
            return wounds
        sample = '{"left arm": {"lost": 1, "dealt": 1}}'
        raise Refusal("Wounds must be levels by part, such as `{}`. Use {}.", sample, one_of(PARTS))

    def split(self, data: Any) -> Parts:
        return dict(data)

    def join(self, parts: Parts) -> Any:
        return parts

    def conflicts(self, earlier: Delta, later: Delta) -> bool:
        """Tells whether a later change healed the same part. Hits add up in any order."""
        return any(
            _wound(later.after[name]).dealt < _wound(later.before[name]).dealt
            for name in earlier.before.keys() & later.before.keys()
        )

    def revert(self, change: Delta, now: Parts) -> Parts:
        """Takes back one hit or healing, and leaves what the later hits did."""
        current = {name: _wound(data) for name, data in now.items()}
        freed = 0
        for name in change.before:
            was, became = _wound(change.before[name]), _wound(change.after[name])
            wound = current.get(name, Wound())
            dealt = min(max(wound.dealt + was.dealt - became.dealt, 0), MOST_DEALT)
            lost = min(wound.lost + max(was.lost - became.lost, 0), dealt)
            current[name] = Wound(lost, dealt)
            if name != WHOLE_BODY.name:
                freed += max(wound.lost - lost, 0)
        if whole := current.get(WHOLE_BODY.name):
            current[WHOLE_BODY.name] = whole._replace(lost=min(whole.lost + freed, whole.dealt))
        return self.dump(_open(current))

    def describe(self, change: Delta, creature: Creature | None = None) -> list[Phrase]:
        """Calls each part by the creature's own name for it, whatever key it is stored under."""
        lines = []
        for key, before in change.before.items():
            name = anatomy_of(creature).own(PARTS[key]).name if creature else key
            lines += super().describe(Delta({name: before}, {name: change.after[key]}))
        return lines

    def label_part(self, part: str, data: Any) -> str:
        return part.capitalize()

    def show_part(self, part: str, data: Any) -> str:
        return f"{data['lost']} lost"


WOUNDS = WoundsTrait("ars-wounds", "Wounds", editable=False)


def _wound(data: Mapping[str, int] | None) -> Wound:
    return Wound(**data or {})


def _open(wounds: Wounds) -> Wounds:
    return {name: wounds[name] for name in PARTS if name in wounds and wounds[name].dealt}


def _own_names(creature: Creature) -> dict[str, str]:
    """Maps each stored wound's key to the creature's name for it: a wolf's arm is a foreleg."""
    if not (stored := WOUNDS.of(creature)):
        return {}
    anatomy = anatomy_of(creature)
    return {key: anatomy.own(PARTS[key]).name for key in stored}


def wounds_of(creature: Creature) -> Wounds:
    """Returns its wounds, by its own names for their parts."""
    stored = WOUNDS.of(creature) or {}
    wounds: dict[str, Wound] = {}
    for key, name in _own_names(creature).items():
        lost, dealt = wounds.get(name, Wound())
        wounds[name] = Wound(lost + stored[key].lost, min(dealt + stored[key].dealt, MOST_DEALT))
    return wounds


def with_wounds(creature: Creature, changed: Wounds) -> Creature:
    """Stores a wound under the key that its part has already, so that earlier hits still undo."""
    names, stored = _own_names(creature), WOUNDS.of(creature) or {}
    keys = {name: key for key, name in names.items()}
    kept = {key: wound for key, wound in stored.items() if names[key] not in changed}
    new = {keys.get(name, name): wound for name, wound in changed.items()}
    return WOUNDS.put(creature, _open(kept | new) or None)


def parts_of(creature: Creature) -> dict[str, Part]:
    """Lists the parts of its shape, and any other in which it has a wound."""
    own, wounded = anatomy_of(creature).parts, wounds_of(creature)
    return {name: part for name, part in PARTS.items() if name in own or name in wounded}


class Health:
    """A creature's body levels, and the `losses` that its wounds count for at its present Size."""

    def __init__(self, creature: Creature, whole: Finding[int] | None = None) -> None:
        """Takes the creature's `body_levels` as `whole`, where they are at hand."""
        self.creature, self.whole = creature, whole or body_levels(creature)
        self.losses = {
            name: min(wound.lost, PARTS[name].levels(self.whole.value))
            for name, wound in wounds_of(creature).items()
            if wound.lost
        }
        self.body = self.of(WHOLE_BODY)

    def of(self, part: Part) -> PartHealth:
        levels = part.levels(self.whole.value)
        lost = sum(self.losses.values()) if part == WHOLE_BODY else self.losses.get(part.name, 0)
        return PartHealth(levels, min(lost, levels), self.whole.estimate and bool(part.percent))

    @property
    def disabled(self) -> list[Part]:
        """Lists the parts that have no level left, which may include the whole body."""
        hurt = (PARTS[name] for name in dict.fromkeys([*self.losses, WHOLE_BODY.name]))
        return [part for part in hurt if not self.of(part).left]

    @cached_property
    def effects(self) -> list[str]:
        """Lists what the wounds do, the worst first. Death leaves nothing else to say."""
        effects = [part.once_lost for part in self.disabled]
        if DEAD in effects:
            return [DEAD]
        if not self.body.left and is_a_thing(self.creature):
            return [DESTROYED]
        if any(grounds(self.creature, part) for part in self.disabled):
            effects.append(GROUNDED)
        return sorted(dict.fromkeys(effects), key=lambda effect: effect != INCAPACITATED)

    @property
    def fallen(self) -> str | None:
        """Returns the effect that takes it out of a fight, if there is one."""
        final = (DEAD, DESTROYED, INCAPACITATED)
        return next((effect for effect in self.effects if effect in final), None)


def levels_left(state: PartHealth) -> str:
    return f"{state.left}/{state.levels} left"


def grounds(creature: Creature, part: Part) -> bool:
    """Tells whether the loss of that part keeps it from flying."""
    return part.kind == "wing" and "flight" not in anatomy_of(creature).lacks


def cannot_fly(creature: Creature) -> bool:
    disabled = Health(creature).disabled if WOUNDS.of(creature) else []
    return any(grounds(creature, part) for part in disabled)


def condition(health: Health) -> list[Finding[Any]]:
    """Finds the levels left in the body and in each wounded part, and what the wounds do."""
    whole, losses, body = health.whole, health.losses, health.body
    if not losses:
        return [whole]
    beyond = sum(losses.values()) - body.levels
    text = levels_left(body) + (f", and {beyond} more lost" if beyond > 0 else "")
    taken = ", ".join(f"{name} {lost}" for name, lost in losses.items())
    rulings = [*whole.rulings, PART_AND_WHOLE]
    if any(wounds_of(health.creature)[name].lost > lost for name, lost in losses.items()):
        rulings.append(RESIZED)
    steps = [*whole.steps, f"Lost: {taken}"]
    summary = replace(whole, value=body.left, text=text, steps=steps, rulings=rulings)
    findings: list[Finding[Any]] = [summary]
    for name in losses:
        if name != WHOLE_BODY.name:
            part, label = health.of(PARTS[name]), name.capitalize()
            findings.append(Finding(label, part.left, levels_left(part), estimate=part.estimate))
    if effects := health.effects:
        causes = [f"The {part.name} has no level left" for part in health.disabled]
        findings.append(Finding("Condition", effects, ", ".join(effects), causes))
    return findings


def wounds_in_brief(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    """Sums up its wounds in one short finding, or in none if it is unhurt."""
    if not wounds_of(creature) or not (health := Health(creature)).losses:
        return []
    brief = replace(condition(health)[0], label="Wounds")
    if DEAD in health.effects:
        return [replace(brief, text=DEAD, estimate=False)]
    levels = f"{health.body.left}/{health.body.levels} levels left"
    return [replace(brief, text=", ".join([levels, *health.effects]))]


def injuries(creature: Creature) -> Injuries | None:
    if not WOUNDS.of(creature):
        return None
    health = Health(creature)
    return {name: health.of(part) for name, part in parts_of(creature).items()}, condition(health)


def gauge(foe: Creature, _: Rulings) -> Gauge:
    health = Health(foe)
    return Gauge(health.body.left, health.body.levels, "levels", health.fallen)


def board_facts(foe: Creature, *_: object) -> list[Text]:
    effects = Health(foe).effects if WOUNDS.of(foe) else []
    return [*effects, *([f"soak {SOAK.of(foe)}"] if SOAK.of(foe) else [])]
