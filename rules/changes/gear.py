"""Changes to a creature's gear, each with what it does in the games in play."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.core import gear
from rules.core.armor import ARMOR, ARMOR_PERCENT, worn_weight
from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.gear import Item
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.update import Update
from rules.text.names import quoted
from rules.text.phrase import Phrase, Text
from rules.units import Measurement, weight


class GearChanges:
    """Adds, removes, equips and lists gear under one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def add(
        self,
        creature: Creature,
        item: Item,
        typed: Measurement | None = None,
        equipped: bool | None = None,
    ) -> Update:
        """`equipped` holds for the whole stack. Without it, a stack stays as it is."""
        loaded = gear.with_item(creature, item)
        each = "" if item.quantity == 1 else " each"
        added = Phrase("{}, {}{}", _counted(item), typed or weight(item.each), each)
        news = [Finding("Added", item.name, added)]
        if equipped is not None:
            loaded = gear.with_equipped(loaded, item.name, equipped)
        stack = gear.find_item(loaded, item.name)
        if stack.quantity != item.quantity:
            state = "equipped" if stack.equipped else "packed"
            news.append(Finding("Now has", f"{_counted(stack)}, {state}"))
        return self._update(loaded, f"Added {_counted(item)}", *news)

    def remove(self, creature: Creature, name: str, quantity: int | None) -> Update:
        held = gear.find_item(creature, name)
        taken = _counted(replace(held, quantity=quantity or held.quantity))
        lighter = gear.without_item(creature, name, quantity)
        return self._update(lighter, f"Removed {taken}", Finding("Removed", taken))

    def equip(self, creature: Creature, name: str, equipped: bool) -> Update:
        held, verb = gear.find_item(creature, name), "Equipped" if equipped else "Packed away"
        changed = gear.with_equipped(creature, name, equipped)
        return self._update(changed, f"{verb} {held.name}", Finding(verb, held.name))

    def listing(self, creature: Creature) -> Report:
        suit = gear.worn_item(creature)
        items = [
            *_armor(creature),
            *(_listed(item, item is suit) for item in gear.gear_of(creature)),
        ]
        empty = [] if items else [Phrase("No gear yet. Try `/gear add item:Rope weight:5lb`.")]
        sections = [*self._effects(creature), Section("Gear", items, empty)]
        return Report(heading(creature, self._ruleset), sections, long=True)

    def _update(self, creature: Creature, summary: str, *news: Finding[str]) -> Update:
        sections = [Section(None, news), *self._effects(creature)]
        return Update(creature, summary, Report(heading(creature, self._ruleset), sections))

    def _effects(self, creature: Creature) -> list[Section]:
        carried, equipped = gear.carried_weight(creature), gear.equipped_weight(creature)
        totals = [
            Finding("Gear carried", carried, weight(carried, exact=True)),
            Finding(
                "Of it equipped", equipped, weight(equipped, exact=True), minor=equipped == carried
            ),
        ]
        sections = [Section(None, totals, _armor_notes(creature))]
        for system in self._ruleset.systems:
            findings: list[Finding[Any]] = []
            for rule in system.gear_effects:
                with suppress(MissingMeasurement):
                    findings += rule(creature, self._ruleset.rulings)
            sections.append(Section(system.name, findings, inline=True))
        return sections


def _listed(item: Item, is_armor: bool) -> Finding[Fraction]:
    state = ", the armour worn" if is_armor else "" if item.equipped else ", packed"
    return Finding(
        _counted(item), item.total, Phrase("{}{}", weight(item.total, exact=True), state)
    )


def _armor(creature: Creature) -> list[Finding[Fraction]]:
    if (armor := ARMOR.of(creature)) is None:
        return []
    share = f"{ARMOR_PERCENT[armor]}% of body weight"
    if not (worn := worn_weight(creature)):
        return [Finding("Armour", worn, f"{armor}, {share}, which is not known")]
    return [Finding("Armour", worn, Phrase("{}, {}", armor, weight(worn, exact=True)), [share])]


def _armor_notes(creature: Creature) -> list[Text]:
    if not (worn := worn_weight(creature)):
        return []
    counted = Phrase("Both count {} of {} armour", weight(worn, exact=True), ARMOR.of(creature))
    if suit := gear.worn_item(creature):
        return [Phrase("{}. {} is that armour, so it adds no more.", counted, quoted(suit.name))]
    return [Phrase("{}.", counted)]


def _counted(item: Item) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"
