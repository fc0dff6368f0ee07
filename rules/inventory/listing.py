"""Reports what a creature has, where it keeps it, and what that does in the games in play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.load_rules import Findings, Worn
from rules.core.ruleset import Ruleset
from rules.core.several import as_a_row, called, line_each
from rules.inventory import weighing
from rules.inventory.armor import ARMOR
from rules.inventory.containers import SELF, Spot, Weights, held_weights, typed_worth
from rules.inventory.gear import Item, gear_of
from rules.inventory.money import WORTH, in_gold, purse_worth, rates_at
from rules.text.names import quoted
from rules.text.phrase import Phrase, Text, joined
from rules.units import weight

# More loose items than this are run together on the first screen.
_MOST_ROWS = 12


def gear_list(creature: Creature, ruleset: Ruleset, vehicles: Sequence[Creature] = ()) -> Report:
    """Lists its gear by container and place. Their first screen has names, and More has weights."""
    worn, rate = weighing.scales_at(ruleset).worn(creature), ruleset.coins_per_pound
    held, spots = held_weights(gear_of(creature), rate), dict[Spot, list[Item]]({SELF: []})
    for item in gear_of(creature):
        spots.setdefault(Spot(item.inside, item.place), []).append(item.weighed(rate))
    whole = effects(creature, ruleset, vehicles)
    whole[0].notes = [*whole[0].notes, *_coin_notes([creature], ruleset)]
    brief, suits = list(whole), Findings()
    if worn and not worn.item:
        text = Phrase("{}, {}", worn.kind, weight(worn.weight, exact=True))
        suits.append(Finding("Armour", worn.weight, text, [worn.working]))
    elif not worn and (kind := ARMOR.of(creature)) and not creature.body.weight:
        suits.append(Finding("Armour", Fraction(0), f"{kind}, of unknown weight"))

    def list_at(spot: Spot, title: Text) -> None:
        items, armor = spots[spot], suits if spot == SELF else []
        rows = [_row(item, worn, held, ruleset) for item in items]
        is_bare = not (armor or gear_of(creature))
        advice = [Phrase("No gear yet. Try `/gear add item:rope, 3 torches`.")] if is_bare else []
        whole.append(section := Section(title, [*armor, *rows], advice))
        if spot != SELF or len(items) > _MOST_ROWS:
            names = joined(_with_worth(item.counted, item, ruleset) for item in items)
            section = Section(title, armor, [names])
        brief.append(section)
        for bag in items:
            if bag.interior and Spot(bag.name) in spots:
                list_at(Spot(bag.name), Phrase("{}: {}", bag.located, fullness(bag, held)))

    for spot in spots:
        if not spot.inside:
            list_at(spot, f"Left at {spot.place}" if spot.place else "Gear")
    title, money = heading(creature, ruleset), Section("Money", purse([creature], ruleset))
    glance = None if brief == whole else Report(title, [*brief, money], long=True)
    return Report(title, [*whole, money], glance=glance, long=True)


def group_list(teams: Sequence[tuple[Creature, Sequence[Creature]]], ruleset: Ruleset) -> Report:
    """Gives a line for the load and purse of each creature with its vehicles, and their totals."""
    answers, parts, scales = [], [], weighing.scales_at(ruleset)
    for creature, vehicles in teams:
        whole = gear_list(creature, ruleset, vehicles)
        line = [*load_facts(whole.sections, ruleset), *whole.sections[-1].findings]
        answers.append((called(creature), as_a_row(whole, line)))
        parts += weighing.weigh_gear(creature, scales)
    load, creatures = scales.total("Carried", parts), [creature for creature, _ in teams]
    load = Finding(load.label, load.value, weight(load.value, exact=True), at_least=load.at_least)
    report, notes = line_each("Gear", answers), _coin_notes(creatures, ruleset)
    totals = Section("In all", [load, *purse(creatures, ruleset)], notes, inline=True)
    for screen in filter(None, [report, report.glance]):
        screen.sections = [*screen.sections, totals]
    return report


def purse(creatures: Sequence[Creature], ruleset: Ruleset) -> Findings:
    """Values the coins that they have at hand, and those left at places, if they have any."""
    rates = rates_at(ruleset)
    near = sum(purse_worth(gear_of(creature).at_hand, rates) for creature in creatures)
    owned = sum(purse_worth(gear_of(creature), rates) for creature in creatures)
    return [
        Finding(label, worth, in_gold(Fraction(worth)), rulings=[WORTH])
        for label, worth in (("Purse", near), ("Coins left elsewhere", owned - near))
        if worth
    ]


def effects(creature: Creature, ruleset: Ruleset, vehicles: Sequence[Creature]) -> list[Section]:
    """Gives its load, and then a section for what that does in each game."""
    creature, scales = weighing.with_vehicles(creature, vehicles), weighing.scales_at(ruleset)
    total = scales.total("Gear carried", weighing.weigh_gear(creature, scales)).as_minor(False)
    equipped = weighing.equipped_weight(creature, scales)
    totals = [total, Finding("Of it equipped", equipped, minor=equipped == total.value)]
    totals += filter(None, [weighing.weigh_drawn(creature, scales)])
    totals = [replace(found, text=weight(found.value, exact=True), short=None) for found in totals]
    sections = [Section(None, totals)]
    if worn := scales.worn(creature):
        counted = Phrase("{} of {} armour", weight(worn.weight, exact=True), worn.kind)
        as_item = worn.item and Phrase("Worn, {} counts as {}.", quoted(worn.item), counted)
        sections[0].notes = [as_item or Phrase("That includes {}.", counted)]
    for system in ruleset.systems:
        findings: Findings = []
        for rule in system.gear.effects:
            with suppress(MissingMeasurement):
                findings += rule(creature, ruleset.rulings)
        sections.append(Section(system.name, findings, inline=True))
    return sections


def _coin_notes(creatures: Sequence[Creature], ruleset: Ruleset) -> list[Text]:
    """Names the games in play that weigh their coins otherwise than the totals do."""
    if not any(item.coin for creature in creatures for item in gear_of(creature)):
        return []
    here, said = ruleset.coins_per_pound, "Coins count {} to the pound here, and {} in {}."
    games = ((g.loads.scales.coins_per_pound, g.name) for g in ruleset.systems if g.loads)
    return [Phrase(said, here, rate, game) for rate, game in games if rate != here]


def load_facts(sections: Sequence[Section], ruleset: Ruleset) -> Findings:
    """Gives the load and each game's first finding on it, where the `effects` lead."""
    leading = sections[: 1 + len(ruleset.systems)]
    return [section.findings[0].as_minor(False) for section in leading if section.findings]


def fullness(container: Item, weights: Weights) -> Text:
    """Words what it holds against its limit, as in "28 lb of 30 lb"."""
    held, most = weights[container.name], container.interior and container.interior.most
    limit = Phrase(" of {}{}", weight(most), ", over-full" * (held > most)) if most else ""
    return Phrase("{}{}", weight(held, exact=True), limit)


def _with_worth(text: Text, item: Item, ruleset: Ruleset) -> Text:
    worth = typed_worth(item, ruleset)
    return Phrase("{} (worth {})", text, in_gold(worth)) if worth else text


def _row(item: Item, worn: Worn | None, held: Weights, ruleset: Ruleset) -> Finding[Any]:
    total, states = item.total, [] if item.equipped or item.where else ["packed"]
    if worn and worn.item == item.name and not item.where:
        total = weighing.weight_with(worn, [item], weighing.scales_at(ruleset))
        states = ["the armour worn"]
    elif item.interior and item.interior.drawn and not item.where:
        states = ["drawn"]
    if item.interior and not item.interior.weightless and held[item.name]:
        total, states = total + held[item.name], ["with contents", *states]
    weighs = "unknown weight" if item.unweighed and not total else weight(total, exact=True)
    short = joined([weighs, *states])
    if not item.worth:
        return Finding(item.counted, total, short)
    text = Phrase("{} (worth {})", short, in_gold(item.worth * item.quantity))
    return Finding(item.counted, total, text, short=_with_worth(short, item, ruleset))
