"""Reports what a creature has, where it keeps it, and what that does in the games in play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.load_rules import Worn
from rules.core.ruleset import Ruleset
from rules.core.several import as_a_row, called, line_each
from rules.inventory.armor import ARMOR
from rules.inventory.containers import SELF, Spot, held_weights, typed_worth
from rules.inventory.gear import Item, contents_of, gear_of, total_weight
from rules.inventory.money import WORTH, in_gold, purse_worth, rates_at
from rules.inventory.weighing import apart_from, equipped_weight, scales_at, weigh_drawn, weigh_gear
from rules.text.names import quoted
from rules.text.phrase import Phrase, Text, joined
from rules.units import weight

# More loose items than this are run together on the first screen.
_MOST_ROWS = 12

# Adds to an animal's gear the saved vehicles that it draws, for weighing alone.
Hitch = Callable[[Creature], Creature]


def unhitched(creature: Creature) -> Creature:
    return creature


def gear_list(creature: Creature, ruleset: Ruleset, hitch: Hitch = unhitched) -> Report:
    """Lists its gear by container and place. Their first screen has names, and More has weights."""
    worn, rate = scales_at(ruleset).worn(creature), ruleset.coins_per_pound
    held, spots = held_weights(gear_of(creature), rate), dict[Spot, list[Item]]({SELF: []})
    for item in gear_of(creature):
        spots.setdefault(Spot(item.inside, item.place), []).append(item.weighed(rate))

    def sections(title: Text, spot: Spot) -> Iterator[tuple[Section, Section]]:
        items, armor = spots[spot], _armor(creature, worn) if spot == SELF else []
        full = [item for item in items if item.interior and Spot(item.name) in spots]
        rows = [_row(i, worn, held[i.name] if i in full else None, ruleset) for i in items]
        whole = Section(title, [*armor, *rows])
        names = Section(title, armor, [joined(_with_worth(i.counted, i, ruleset) for i in items)])
        yield whole, whole if spot == SELF and len(items) <= _MOST_ROWS else names
        for bag in full:
            name = f"{bag.name} {bag.where}".rstrip()
            yield from sections(
                Phrase("{}: {}", name, fullness(bag, held[bag.name])), Spot(bag.name)
            )

    parts = [*sections("Gear", SELF)]
    parts += [part for at in spots if at.place for part in sections(f"Left at {at.place}", at)]
    if not (spots[SELF] or parts[0][0].findings or parts[1:]):
        parts[0][0].notes = [Phrase("No gear yet. Try `/gear add item:rope, 3 torches`.")]
    title, load = heading(creature, ruleset), effects(hitch(creature), ruleset)
    money = Section("Money", purse([creature], ruleset))
    whole, brief = (
        Report(title, [*load, *side, money], long=True) for side in zip(*parts, strict=True)
    )
    return replace(whole, glance=None if all(full is short for full, short in parts) else brief)


def group_list(creatures: Sequence[Creature], ruleset: Ruleset, hitch: Hitch = unhitched) -> Report:
    """Gives a line for each creature's load and purse, and then their totals."""
    answers, scales = [], scales_at(ruleset)
    for creature in creatures:
        whole = gear_list(creature, ruleset, hitch)
        line = [*load_facts(effects(hitch(creature), ruleset)), *purse([creature], ruleset)]
        answers.append((called(creature), as_a_row(whole, line)))
    load = scales.total(
        "Carried", [part for each in creatures for part in weigh_gear(each, scales)]
    )
    load = Finding(load.label, load.value, weight(load.value, exact=True), at_least=load.at_least)
    totals, report = (
        Section("In all", [load, *purse(creatures, ruleset)], inline=True),
        line_each("Gear", answers),
    )
    for screen in filter(None, [report, report.glance]):
        screen.sections = [*screen.sections, totals]
    return report


def at_hand(creature: Creature) -> list[Item]:
    """Lists its gear without what is left at a place."""
    loose = [item for item in gear_of(creature) if not (item.inside or item.place)]
    return loose + contents_of(loose, gear_of(creature))


def purse(creatures: Sequence[Creature], ruleset: Ruleset) -> list[Finding[Any]]:
    """Values the coins that they have at hand, and those left at places, if they have any."""
    rates = rates_at(ruleset)
    near = sum(purse_worth(at_hand(creature), rates) for creature in creatures)
    owned = sum(purse_worth(gear_of(creature), rates) for creature in creatures)
    return [
        Finding(label, worth, in_gold(Fraction(worth)), rulings=[WORTH])
        for label, worth in (("Purse", near), ("Coins left elsewhere", owned - near))
        if worth
    ]


def effects(creature: Creature, ruleset: Ruleset) -> list[Section]:
    """Gives its load, and then a section for what that does in each game."""
    scales = scales_at(ruleset)
    total = scales.total("Gear carried", weigh_gear(creature, scales))
    equipped = equipped_weight(creature, scales)
    totals = [
        replace(found, text=weight(found.value, exact=True), short=None, minor=minor)
        for found, minor in (
            (total, False),
            (Finding("Of it equipped", equipped), equipped == total.value),
            (weigh_drawn(creature, scales), False),
        )
        if found
    ]
    sections = [Section(None, totals, _armor_notes(scales.worn(creature)))]
    for system in ruleset.systems:
        findings: list[Finding[Any]] = []
        for rule in system.gear.effects:
            with suppress(MissingMeasurement):
                findings += rule(creature, ruleset.rulings)
        sections.append(Section(system.name, findings, inline=True))
    return sections


def load_facts(sections: Sequence[Section]) -> list[Finding[Any]]:
    """Gives the load, and then each game's first finding on it."""
    return [section.findings[0].as_minor(False) for section in sections if section.findings]


def fullness(container: Item, held: Fraction) -> Text:
    """Words what it holds against its limit, as in "28 lb of 30 lb"."""
    most = container.interior and container.interior.most
    limit = Phrase(" of {}{}", weight(most), ", over-full" * (held > most)) if most else ""
    return Phrase("{}{}", weight(held, exact=True), limit)


def _with_worth(text: Text, item: Item, ruleset: Ruleset) -> Text:
    worth = typed_worth(item, ruleset)
    return Phrase("{} (worth {})", text, in_gold(worth)) if worth else text


def _row(
    item: Item, worn: Worn | None, held: Fraction | None, ruleset: Ruleset
) -> Finding[Fraction]:
    total, states = item.total, [] if item.equipped or item.where else ["packed"]
    if worn and worn.item == item.name and not item.where:
        total = total_weight(apart_from(worn, [item])) + worn.weight
        states = ["the armour worn"]
    elif item.interior and item.interior.drawn and not item.where:
        states = ["drawn"]
    if held and item.interior and not item.interior.weightless:
        total, states = total + held, ["with contents", *states]
    weighs = "unknown weight" if item.unweighed and not total else weight(total, exact=True)
    short = joined([weighs, *states])
    if not item.worth:
        return Finding(item.counted, total, short)
    text = Phrase("{} (worth {})", short, in_gold(item.worth * item.quantity))
    return Finding(item.counted, total, text, short=_with_worth(short, item, ruleset))


def _armor(creature: Creature, worn: Worn | None) -> list[Finding[Fraction]]:
    """Lists its `armor` field, unless an item is that armour."""
    if worn is None:
        unweighed = (armor := ARMOR.of(creature)) and not creature.body.weight
        return [Finding("Armour", Fraction(0), f"{armor}, of unknown weight")] if unweighed else []
    text = Phrase("{}, {}", worn.kind, weight(worn.weight, exact=True))
    return [] if worn.item else [Finding("Armour", worn.weight, text, [worn.working])]


def _armor_notes(worn: Worn | None) -> list[Text]:
    if not worn:
        return []
    counted = Phrase("{} of {} armour", weight(worn.weight, exact=True), worn.kind)
    if worn.item:
        return [Phrase("Worn, {} counts as {}.", quoted(worn.item), counted)]
    return [Phrase("That includes {}.", counted)]
