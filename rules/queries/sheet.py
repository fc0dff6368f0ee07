"""Reports a saved character's sheet."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules.core.common_traits import AGE, CAPACITY, IN_PARTY, NOTES, RACE, ROLLED, SEX, STRENGTH
from rules.core.creature import Creature
from rules.core.description import show_looks
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.resized import RESIZED
from rules.core.ruleset import Ruleset
from rules.core.typical import TypicalAdult
from rules.inventory.gear import GEAR
from rules.inventory.strength import strength_in_use
from rules.inventory.weighing import carried_weight, has_unweighed, scales_at, weigh_drawn
from rules.queries.size import by_system
from rules.text.phrase import Phrase, Text
from rules.units import weight

_LEADING = (RACE, SEX, AGE, STRENGTH, RESIZED, CAPACITY, IN_PARTY, GEAR, NOTES, ROLLED)


def _gear_weight(creature: Creature, ruleset: Ruleset) -> Text:
    """Weighs its items, with one that is its armour at the weight that it has when worn."""
    scales = scales_at(ruleset)
    worn, total = scales.worn(creature), carried_weight(creature, scales)
    total -= worn.weight if worn and not worn.item else 0
    text = Phrase("{}{}", "at least " * has_unweighed(creature), weight(total))
    if drawn := weigh_drawn(creature, scales):
        return Phrase("{}, and {}{} drawn", text, "at least " * drawn.at_least, weight(drawn.value))
    return text


def sheet_report(creature: Creature, ruleset: Ruleset, more: Sequence[Finding[Any]] = ()) -> Report:
    kinds = [key for key, value in creature.traits.items() if isinstance(value, TypicalAdult)]
    leading = [ruleset.traits[key] for key in (*kinds, *(trait.key for trait in _LEADING))]
    known = [
        Finding(GEAR.label, value, GEAR.show(value, _gear_weight(creature, ruleset)))
        if trait is GEAR
        else (trait is STRENGTH and strength_in_use(creature)) or trait.finding(value)
        for trait in leading
        if (value := trait.of(creature)) is not None
    ]
    sections, notes = by_system(creature, ruleset.rulings, ruleset.systems, attrgetter("sheet"))
    looks = [Section(None, shown)] if (shown := show_looks(creature)) else []
    facts = Section(None, [*known, *more], inline=True)
    return Report(heading(creature, ruleset), [facts, *looks, *sections], notes, long=True)
