"""Reports one creature in every game: its size, or its whole sheet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from rules.bestiary.identify import is_thing
from rules.changes.resize import resized
from rules.core.common_traits import NOTES, ROLLED, SHOWN_FIRST, STRENGTH
from rules.core.creature import Creature, MissingMeasurement
from rules.core.description import show_looks
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.rulings import Rulings
from rules.core.system import Rule, System
from rules.core.typical import TypicalAdult, working_of
from rules.inventory.gear import GEAR, borne, gear_of
from rules.inventory.strength import strength_in_use
from rules.inventory.weighing import carried_weight, has_unweighed, scales_at, weigh_drawn
from rules.loads.load import LoadEntry
from rules.reading.modifying import MATERIALS, MODIFIERS
from rules.text.phrase import Phrase, Strong, Text
from rules.units import show_number, weight
from rules.units.scale import cubed


def size_report(
    creature: Creature,
    ruleset: Ruleset,
    system: System | None = None,
    scale: Fraction | None = None,
) -> Report:
    """Reports a headline or two from every game in play, or all the details of one game."""
    lead = []
    if scale is not None:
        lead = [Section(None, [scale_finding(creature, scale, ruleset)])]
        creature = resized(creature, scale, ruleset)
    if creature.body.weight and borne(gear_of(creature)):
        laden = LoadEntry(creature).weighed(scales_at(ruleset))
        laden = replace(laden, label="Laden weight", short=weight(laden.value))
        lead.append(Section(None, [laden]))
    workings = creature.body.working.values()
    cited = list(dict.fromkeys(ruling for working in workings for ruling in working.rulings))
    if MODIFIERS in cited or MATERIALS in cited:
        steps = [*working_of(creature.body, creature.body.dimensions[-1]).steps]
        body = heading(Creature(None, creature.body), ruleset)
        lead.append(Section(None, [Finding("Body", creature.body, body, steps, cited, minor=True)]))
    rules_of = attrgetter("details" if system else "headlines")
    games = [system] if system else ruleset.systems
    sections, notes = by_system(creature, ruleset.rulings, games, rules_of)
    is_an_item = is_thing(creature) and not creature.saved  # nobody measures their rations
    return Report(heading(creature, ruleset), lead + sections, [] if is_an_item else notes)


def scale_finding(original: Creature, scale: Fraction, ruleset: Ruleset) -> Finding[Fraction]:
    """Says how much a creature was scaled, and from what measurements."""
    times = show_number(scale, 6)
    steps = [f"Each length × {times}", f"Weight × {times}³ = {show_number(cubed(scale), 9)}"]
    by_cube = " (weight by the cube)" if original.body.weight else ""
    before = heading(Creature(None, original.body), ruleset)
    text = Phrase("{}{}, from {}", Strong(f"×{times}"), by_cube, before)
    return Finding("Scale", scale, text, steps)


def by_system(
    creature: Creature,
    rulings: Rulings,
    systems: Sequence[System],
    rules_of: Callable[[System], Sequence[Rule]],
) -> tuple[list[Section], list[Text]]:
    """Returns a section for each game that can answer, and one line on what the others need."""
    sections = []
    missing: dict[str, dict[str, None]] = {}
    for system in systems:
        findings: list[Finding[Any]] = []
        for rule in rules_of(system):
            try:
                findings += rule(creature, rulings)
            except MissingMeasurement as error:
                missing.setdefault(error.needs, {})[system.name] = None
        if findings:
            sections.append(Section(system.name, findings, inline=True))
    wanted = []
    for needs, (*others, last) in missing.items():
        wanted.append(f"{needs} for {', '.join(others)}{' and ' if others else ''}{last}")
    return sections, [f"Add {'; '.join(wanted)}."] if wanted else []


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
    leading = [*(ruleset.traits[key] for key in kinds), *SHOWN_FIRST, GEAR, NOTES, ROLLED]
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
