"""Changes to a creature's gear, each with what it does in the games in play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.bestiary.items import Lot
from rules.bestiary.rulings import COUNTED_COINS, ITEM_WEIGHT
from rules.core import gear
from rules.core.armor import ARMOR, ARMOR_PERCENT, worn_weight
from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.gear import Item
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.several import called, line_each
from rules.core.update import Update
from rules.text.names import quoted
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.refusal import Refusal
from rules.units import show_number, weight

_NAMED = 6


class HandOver(NamedTuple):
    """What giving gear does to each side, and the reply that tells of both."""

    giver: Update
    receiver: Update
    report: Report


class GearChanges:
    """Adds, removes, gives, equips and lists gear under one ruleset.

    For one of `several` creatures, a report's glance is one line: the load and its effects.
    """

    def __init__(self, ruleset: Ruleset, *, several: bool = False) -> None:
        self._ruleset = ruleset
        self._several = several

    def add(self, creature: Creature, lots: Sequence[Lot], equipped: bool | None = None) -> Update:
        """`equipped` holds for the whole stack. Without it, a stack stays as it is."""
        items = [lot.item for lot in lots]
        for item in items:
            creature = gear.with_item(creature, item)
            if equipped is not None:
                creature = gear.with_equipped(creature, item.name, equipped)
        news = [self._added(lots)]
        if len(items) == 1:
            stack = gear.find_item(creature, items[0].name)
            if stack.quantity != items[0].quantity:
                state = "equipped" if stack.equipped else "packed"
                news.append(Finding("Now has", f"{_counted(stack)}, {state}"))
        return self._update(creature, f"Added {in_brief(items)}", *news)

    def remove(self, creature: Creature, items: Sequence[Item]) -> Update:
        taken = in_brief(items)
        return self._update(
            _without(creature, items), f"Removed {taken}", Finding("Removed", taken)
        )

    def give(self, giver: Creature, receiver: Creature, items: Sequence[Item]) -> HandOver:
        """`items` are the giver's, as they were picked. Refused if one has changed its weight."""
        lighter, notes = _without(giver, items), []
        for item in items:
            held = gear.find_item(giver, item.name)
            if (held.each, held.coin) != (item.each, item.coin):
                raise Refusal(
                    "{} has changed its weight since. Use `/gear give` again.", quoted(item.name)
                )
            given = gear.named_apart(receiver, item)
            receiver = gear.with_item(receiver, given)
            if given.name != item.name:
                clash = "{} has {} at another weight, so this one is {}."
                notes.append(Phrase(clash, receiver.name, quoted(item.name), quoted(given.name)))
        what = in_brief(items)
        # A history is read by more people than may know of the other side, so it names nobody.
        sides = self._update(lighter, f"Gave away {what}"), self._update(receiver, f"Got {what}")
        title = Phrase("{} gives {} to {}", giver.name, what, receiver.name)
        report = line_each(title, [(called(one.creature), one.report) for one in sides])
        return HandOver(*sides, replace(report, notes=notes))

    def multipliers(self, creature: Creature) -> list[Fraction]:
        """Those other than 1 by which gear may be made to its size, in rising order."""
        games, rulings = self._ruleset.systems, self._ruleset.rulings
        return sorted({one for game in games for one in game.made_to_size(creature, rulings)} - {1})

    def make_to_size(
        self, creature: Creature, added: Mapping[str, Fraction], multiplier: Fraction
    ) -> Update:
        """`added` is each item's weight when it was added. Only one that still has it changes."""
        items = [one for one in gear.gear_of(creature) if added.get(one.name) == one.each]
        if not items:
            raise Refusal("That gear is made to size already, or is gone. See `/gear list`.")
        times, steps = f"×{show_number(multiplier, 3)}", []
        for item in items:
            each = item.each * multiplier
            creature = gear.with_weight(creature, item.name, each)
            steps.append(
                Phrase("{}: {} {} = {}", item.name, weight(item.each), times, weight(each))
            )
        text = steps[0] if len(items) == 1 else Phrase("{} (weight {})", in_brief(items), times)
        made = Finding("Made to size", times, text, steps, [ITEM_WEIGHT])
        return self._update(creature, f"Made {in_brief(items)} to size", made)

    def equip(self, creature: Creature, name: str, equipped: bool) -> Update:
        held, verb = gear.find_item(creature, name), "Equipped" if equipped else "Packed away"
        changed = gear.with_equipped(creature, name, equipped)
        return self._update(changed, f"{verb} {held.name}", Finding(verb, held.name))

    def listing(self, creature: Creature) -> Report:
        plain, worn = self._armor_apart(creature)
        suit, rate = gear.worn_item(plain), self._ruleset.coins_per_pound
        items = [
            *([_worn(creature, worn)] if worn else _armor(plain)),
            *(_listed(item.weighed(rate), item is suit) for item in gear.gear_of(creature)),
        ]
        empty = [] if items else [Phrase("No gear yet. Try `/gear add item:rope, 3 torches`.")]
        sections = [*self._effects(creature), Section("Gear", items, empty)]
        return Report(heading(creature, self._ruleset), sections, long=True)

    def _added(self, lots: Sequence[Lot]) -> Finding[str]:
        rate, items = self._ruleset.coins_per_pound, [lot.item for lot in lots]
        names, first = in_brief(items), items[0]
        steps = [_origin(lot, rate) for lot in lots if len(lots) > 1 or not lot.typed]
        cited = [ITEM_WEIGHT] * any(lot.listed for lot in lots)
        cited += [COUNTED_COINS] * any(item.coin for item in items)
        about = "about " * any(lot.listed and not lot.listed.source for lot in lots)
        if len(items) > 1 or first.coin:
            text = Phrase("{}, {}{} in all", names, about, weight(gear.total_weight(items, rate)))
        else:
            each = "" if first.quantity == 1 else " each"
            text = Phrase("{}, {}{}{}", names, about, lots[0].typed or weight(first.each), each)
        return Finding("Added", names, text, steps, cited)

    def _update(self, creature: Creature, summary: str, *news: Finding[str]) -> Update:
        title, effects = heading(creature, self._ruleset), self._effects(creature)
        glance = Report(title, [Section(None, [_in_one_line(effects)])]) if self._several else None
        return Update(
            creature, summary, Report(title, [Section(None, news), *effects], glance=glance)
        )

    def _armor_apart(self, creature: Creature) -> tuple[Creature, Fraction]:
        """Where the table's game weighs armour its own way: without the field, and what it adds."""
        if weigh := self._ruleset.own_armor:
            return ARMOR.put(creature, None), weigh(creature)
        return creature, Fraction(0)

    def _effects(self, creature: Creature) -> list[Section]:
        rate, (plain, worn) = self._ruleset.coins_per_pound, self._armor_apart(creature)
        carried = gear.carried_weight(plain, rate) + worn
        equipped = gear.equipped_weight(plain, rate) + worn
        totals = [
            Finding("Gear carried", carried, weight(carried, exact=True)),
            Finding(
                "Of it equipped", equipped, weight(equipped, exact=True), minor=equipped == carried
            ),
        ]
        notes = _armor_notes(creature, worn or worn_weight(plain), gear.worn_item(plain))
        sections = [Section(None, totals, notes)]
        for system in self._ruleset.systems:
            findings: list[Finding[Any]] = []
            for rule in system.gear_effects:
                with suppress(MissingMeasurement):
                    findings += rule(creature, self._ruleset.rulings)
            sections.append(Section(system.name, findings, inline=True))
        return sections


def _in_one_line(effects: Sequence[Section]) -> Finding[Any]:
    """The load, then each game's first word on it."""
    load, *games = (section.findings[0] for section in effects if section.findings)
    rest = [Phrase(", {} {}{}", one.label, one.about, Strong(one.at_a_glance)) for one in games]
    return replace(load, text=Phrase("{}{}", Strong(load.at_a_glance), joined(rest, "")))


def _without(creature: Creature, items: Sequence[Item]) -> Creature:
    for item in items:
        creature = gear.without_item(creature, item.name, item.quantity)
    return creature


def _origin(lot: Lot, coins_per_pound: int) -> Text:
    item, listed = lot.item, lot.listed
    if item.coin:
        return Phrase("{}: {} to the pound", _counted(item), coins_per_pound)
    origin = "as typed" if lot.typed else "as carried already"
    if listed:
        origin = f"from {listed.source}" if listed.source else "our own estimate"
        origin += f". It holds {', '.join(listed.contents)}" if listed.contents else ""
    each = "" if item.quantity == 1 else " each"
    return Phrase("{}: {}{}, {}", _counted(item), lot.typed or weight(item.each), each, origin)


def in_brief(items: Sequence[Item]) -> str:
    """Such as "Rope, Torch ×3", naming only the first few."""
    more = f" and {len(items) - _NAMED} more" if items[_NAMED:] else ""
    return ", ".join(map(_counted, items[:_NAMED])) + more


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
    return [_worn(creature, worn, share)]


def _worn(creature: Creature, worn: Fraction, *steps: Text) -> Finding[Fraction]:
    text = Phrase("{}, {}", ARMOR.of(creature), weight(worn, exact=True))
    return Finding("Armour", worn, text, steps)


def _armor_notes(creature: Creature, worn: Fraction, suit: Item | None) -> list[Text]:
    if not worn:
        return []
    counted = Phrase("Both count {} of {} armour", weight(worn, exact=True), ARMOR.of(creature))
    if suit:
        return [Phrase("{}. {} is that armour, so it adds no more.", counted, quoted(suit.name))]
    return [Phrase("{}.", counted)]


def _counted(item: Item) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"
