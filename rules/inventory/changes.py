"""Changes to a creature's gear, each with what it does in the games in play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import floor, log10
from typing import Any, NamedTuple

from rules.bestiary.identify import entry_of
from rules.bestiary.rulings import COUNTED_COINS, ITEM_WEIGHT
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.load_rules import CoinRate
from rules.core.ruleset import Ruleset
from rules.core.several import as_a_row, called, line_each
from rules.core.update import Update
from rules.inventory import containers, gear, money
from rules.inventory.armor import ARMOR
from rules.inventory.containers import SELF, Spot, as_listed, pack_contents, typed_worth
from rules.inventory.destinations import whole_packs
from rules.inventory.gear import Item, gear_of
from rules.inventory.known_items import OUR_ESTIMATE, ParsedItem
from rules.inventory.listing import Hitch, at_hand, effects, fullness, load_facts, purse, unhitched
from rules.inventory.weighing import apart_from, scales_at
from rules.text.names import name_key, quoted
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import is_estimate, show_number, weight

_NAMED = 7


class HandOver(NamedTuple):
    """What giving gear does to each side, and the reply that tells of both."""

    giver: Update
    receiver: Update
    report: Report


class Offered(NamedTuple):
    """The pieces that **Made to size** was offered for. With no `quantity`, it is all."""

    each: Fraction
    quantity: int | None


class GearChanges:
    """Adds, moves, removes, gives and equips gear under one ruleset.

    For one of `several` creatures, a report's glance is one line: the load and its effects.
    """

    def __init__(
        self, ruleset: Ruleset, *, several: bool = False, hitch: Hitch = unhitched
    ) -> None:
        self._ruleset = ruleset
        self._scales = scales_at(ruleset)
        self._several = several
        self._hitch = hitch

    def add(
        self,
        creature: Creature,
        entries: Sequence[ParsedItem],
        equipped: bool | None = None,
        to: Spot = SELF,
    ) -> Update:
        """Adds items, and opens packs. If `equipped` is given, it holds for each whole stack.

        A weight for something that it has unweighed goes to that, and only a count adds more.
        """
        if equipped and to != SELF:
            raise Refusal("What is put away is not equipped. Leave out `into` or `equipped`.")
        added: list[ParsedItem] = []
        news: list[Finding[Any]] = []
        notes: list[Text] = []
        stored: list[Item] = []
        for entry in entries:
            before, item = creature, entry.item
            if entry.typed and (creature := _with_weight(creature, item)) != before:
                news.append(Finding("Weighed", None, Phrase("{}, {} each", item.name, entry.typed)))
                if not entry.counted:
                    continue
            added.append(entry)
            bag = entry.in_previous and containers.opened(creature, stored[0].name, self._ruleset)
            creature, spot = bag or (creature, to)
            if not item.coin:
                gear.check_same_weight(
                    creature, replace(item, inside=spot.inside, place=spot.place)
                )
            creature, stored = containers.put(creature, [item], spot, self._ruleset)
            notes += _renamed(creature, item, stored[0])
            if equipped is not None:
                creature = self._with_equipped(creature, stored[0], equipped)
            if not (entry.typed or item.interior) and pack_contents(item.name, self._ruleset):
                pack, stored = gear.stack_of(creature, stored[0]), []
                creature, parts = self._opened(creature, replace(pack, quantity=item.quantity))
                notes += parts
        if len(added) == len(stored) == 1:
            stack = gear.stack_of(creature, stored[0])
            if stack.quantity != stored[0].quantity:
                state = stack.where or ("equipped" if stack.equipped else "packed")
                news.append(Finding("Now has", f"{stack.counted}, {state}"))
        summary = f"Weighed {in_brief([entry.item for entry in entries])}"
        if added:
            news[:0] = [self._added(creature, added), *self._spot(creature, to)]
            summary = f"Added {in_brief([entry.item for entry in added])}"
        return self._update(creature, summary, *news, notes=notes, sharers_may=True)

    def move(self, creature: Creature, items: Sequence[Item], to: Spot) -> Update:
        after, moved = containers.move(creature, items, to, self._ruleset)
        verb, what = "Moved", f"{in_brief(moved)} to {to.inside or to.place}"
        if not (to.inside or to.place):
            verb = "Picked up" if any(item.place for item in items) else "Took out"
            what = in_brief(moved)
        news = Finding(verb, what), *self._spot(after, Spot(to.inside))
        notes = _unarmored(creature, after)
        return self._update(after, f"{verb} {what}", *news, notes=notes, sharers_may=True)

    def unpack(self, creature: Creature) -> Update:
        """Opens every pack that it keeps whole."""
        if not (packs := whole_packs(creature, self._ruleset)):
            raise Refusal("{} has no pack left to unpack. See `/gear list`.", creature.name)
        notes: list[Text] = []
        for pack in packs:
            creature, parts = self._opened(creature, pack)
            notes += parts
        done = Finding("Unpacked", what := in_brief(packs))
        return self._update(creature, f"Unpacked {what}", done, notes=notes, sharers_may=True)

    def remove(self, creature: Creature, items: Sequence[Item]) -> Update:
        lighter, taken, paid = self._take(creature, items)
        what, notes = in_brief(taken), _unarmored(creature, lighter)
        return self._update(
            lighter, f"Removed {what}", Finding("Removed", what), *paid, notes=notes
        )

    def give(self, giver: Creature, receiver: Creature, items: Sequence[Item]) -> HandOver:
        """Moves some of the giver's items, which are listed `with_contents`.

        It refuses if they are no longer as listed, as may happen while an offer waits.
        """
        held, rates = {item.key: item for item in gear_of(giver)}, money.rates_at(self._ruleset)
        for item in items:
            stack = held.get(item.key)
            if stack and not stack.stacks_with(item) and not item.coin:
                changed = "{} has changed its weight since. Use `/gear give` again."
                raise Refusal(changed, quoted(item.name))
            is_money = item.coin and money.coin_worth(item, rates)
            if not is_money and (not stack or stack.quantity < item.quantity):
                gone = "{} no longer has that much, and must offer again with `/gear give`."
                raise Refusal(gone, giver.name)
        if set(with_contents(giver, _outermost(items))) != set(items):
            raise Refusal("What it holds has changed since. Use `/gear give` again.")
        lighter, taken, paid = self._take(giver, _outermost(items))
        receiver, given = containers.put(receiver, taken, SELF, self._ruleset)
        notes = [*(found.line for found in paid), *_unarmored(giver, lighter)]
        for item, stored in zip(taken, given, strict=True):
            notes += _renamed(receiver, item, stored)
        what = in_brief(taken)
        # A history is read by more people than may know of the other side, so it names nobody.
        sides = self._update(lighter, f"Gave away {what}"), self._update(receiver, f"Got {what}")
        title = Phrase("{} gives {} to {}", giver.name, what, receiver.name)
        report = line_each(title, [(called(side.creature), side.report) for side in sides])
        return HandOver(*sides, replace(report, notes=notes))

    def multipliers(self, creature: Creature) -> list[Fraction]:
        """Lists the multipliers other than 1 by which gear may be made to its size."""
        if (entry := entry_of(creature)) and entry.kind == "thing":  # a chest wields nothing
            return []
        games, rulings = self._ruleset.systems, self._ruleset.rulings
        return sorted(
            {times for game in games for times in game.gear.made_to_size(creature, rulings)} - {1}
        )

    def make_to_size(
        self, creature: Creature, offered: Mapping[str, Offered], multiplier: Fraction
    ) -> Update:
        """Rescales the pieces that were `offered`, by stack, if they have that weight still."""
        items = [
            replace(item, quantity=min(item.quantity, offer.quantity or item.quantity))
            for item in gear_of(creature)
            if (offer := offered.get(item.key)) and offer.each == item.each
        ]
        if not items:
            raise Refusal("That gear is made to size already, or is gone. See `/gear list`.")
        games, rulings = self._ruleset.systems, self._ruleset.rulings
        sizes = (game.gear.made_to_size(creature, rulings).get(multiplier) for game in games)
        size = next(filter(None, sizes), None)
        times = f"×{show_number(Fraction(multiplier), max(3, 2 - floor(log10(multiplier))))}"
        steps, notes = [], []
        for item in items:
            each = item.each * multiplier
            if later := gear.stack_of(creature, item).quantity - item.quantity:
                apart = "The {:,} added later kept their weight, in a stack apart from {}."
                notes.append(Phrase(apart, later, quoted(item.name)))
            creature = gear.with_remade(creature, replace(item, each=each, made_for=size))
            steps.append(
                Phrase("{}: {} {} = {}", item.name, weight(item.each), times, weight(each))
            )
        text = steps[0] if len(items) == 1 else Phrase("{} (weight {})", in_brief(items), times)
        made = Finding("Made to size", times, text, steps, [ITEM_WEIGHT])
        return self._update(creature, f"Made {in_brief(items)} to size", made, notes=notes)

    def equip(self, creature: Creature, items: Sequence[Item], equipped: bool) -> Update:
        """Equips or packs whole stacks. What is to be equipped is first taken out, if need be."""
        loose = [item for item in items if not item.where]
        for item in loose:
            if (held := gear.stack_of(creature, item)).quantity != item.quantity:
                whole = "All of {} is equipped or packed together. Leave the count out: `{}`."
                raise Refusal(whole, held.counted, held.name)
        to_hand = {item.name for item in loose}
        if equipped and (away := [i for i in _outermost(items) if i.name not in to_hand]):
            creature, fetched = containers.move(creature, away, SELF, self._ruleset)
            loose += _outermost(fetched)
        for item in loose:
            creature = self._with_equipped(creature, item, equipped)
        verb = "Equipped" if equipped else "Packed away"
        names = str(gear.first_few([item.name for item in loose or items], _NAMED))
        return self._update(creature, f"{verb} {names}", Finding(verb, names))

    def _with_equipped(self, creature: Creature, item: Item, equipped: bool) -> Creature:
        held = gear.stack_of(creature, item)
        score = as_listed(held, self._ruleset).sets_strength  # an older release stored none
        return gear.swapped(creature, held, replace(held, equipped=equipped, sets_strength=score))

    def _opened(self, creature: Creature, pack: Item) -> tuple[Creature, list[Text]]:
        """Unpacks it, and says what went into its container and what lies beside that."""
        creature, parts = containers.unpack(creature, pack, self._ruleset)
        bag, *contents = parts[: len(parts) // pack.quantity]
        sides = (
            (f"In {bag.name}", [part.counted for part in contents if part.inside == bag.name]),
            ("Beside it", [part.counted for part in contents if part.inside != bag.name]),
        )
        return creature, [f"{side}: {', '.join(names)}." for side, names in sides if names]

    def _take(
        self, creature: Creature, items: Sequence[Item]
    ) -> tuple[Creature, list[Item], list[Finding[Any]]]:
        """Takes items with their contents. Coins that it lacks are paid in others, with change."""
        held, rates = {item.key: item for item in gear_of(creature)}, money.rates_at(self._ruleset)
        goods, price, left = [], [], Counter({key: item.quantity for key, item in held.items()})
        for item in items:
            if item.coin and money.coin_worth(item, rates) and left[item.key] < item.quantity:
                price.append(replace(item, inside=None, place=None))
            else:
                goods.append(item)
                left[item.key] -= item.quantity
        creature, taken = containers.take(creature, goods)
        news: list[Finding[Any]] = []
        if price:
            spent, change = money.payment(creature.name or "", at_hand(creature), price, rates)
            creature, paid = containers.take(creature, spent)
            # The next import brings back a file's coin, and so must take its change away.
            put = partial(containers.put, filed=any(coins.from_file for coins in paid))
            try:
                creature, _ = put(creature, change, Spot(spent[0].inside), self._ruleset)
            except Refusal:  # small change weighs more, and the pouch may be full
                creature, _ = put(creature, change, SELF, self._ruleset)
            news.append(Finding("Paid with", in_brief(spent), rulings=[money.CHANGE]))
            news += [Finding("Change", in_brief(change))] if change else []
            news += purse([creature], self._ruleset)[:1]
        return creature, [*taken, *price], news

    def _spot(self, creature: Creature, spot: Spot) -> list[Finding[Any]]:
        """Says where things went, and how full that container now is."""
        if not spot.inside:
            return [Finding("Left at", spot.place)] if spot.place else []
        items = gear_of(creature)
        held = containers.held_weights(items, self._ruleset.coins_per_pound)[spot.inside]
        bag = gear.containers_in(items)[spot.inside]
        return [Finding(f"In {bag.name} {bag.where}".rstrip(), held, fullness(bag, held))]

    def _added(self, creature: Creature, entries: Sequence[ParsedItem]) -> Finding[str]:
        rate, items = self._ruleset.coins_per_pound, [entry.item for entry in entries]
        names, first = in_brief(items), items[0]
        steps = [_origin(entry, rate) for entry in entries if len(entries) > 1 or not entry.typed]
        cited = [ITEM_WEIGHT] * any(entry.listed for entry in entries)
        cited += [COUNTED_COINS] * any(item.coin for item in items)
        total, worn = gear.total_weight(items, rate), self._scales.worn(creature)
        # Only the first piece of a stack is worn.
        if (
            worn
            and worn.item
            and gear.find_item(creature, worn.item).quantity
            == sum(item.quantity for item in items if item.name == worn.item)
        ):
            total = gear.total_weight(apart_from(worn, items), rate) + worn.weight
            steps.append(
                Phrase("{}, when worn: {}, {}", worn.item, weight(worn.weight), worn.working)
            )
        else:
            worn = None
        if any(item.unweighed for item in items):
            rest = Phrase("at least {} in all", weight(total)) if total else "of unknown weight"
            text = Phrase("{}, {}", names, rest)
        elif len(items) > 1 or first.coin or (worn and first.quantity > 1):
            text = Phrase("{}, {} in all", names, weight(total))
        elif worn:
            text = Phrase("{}, {} as worn", names, weight(total))
        else:
            each = "" if first.quantity == 1 else " each"
            text = Phrase("{}, {}{}", names, entries[0].typed or weight(first.each), each)
        if priced := [item for item in items if typed_worth(item, self._ruleset)]:
            worth = money.in_gold(Fraction(sum(typed_worth(i, self._ruleset) for i in priced)))
            text = Phrase(
                "{} ({}worth {})", text, f"{in_brief(priced)} " * (priced != items), worth
            )
        return Finding("Added", names, text, steps, cited)

    def _update(
        self,
        creature: Creature,
        summary: str,
        *news: Finding[Any],
        notes: Sequence[Text] = (),
        sharers_may: bool = False,
    ) -> Update:
        title, load = (
            heading(creature, self._ruleset),
            effects(self._hitch(creature), self._ruleset),
        )
        report = Report(title, [Section(None, news, notes), *load])
        report = as_a_row(report, load_facts(load)) if self._several else report
        return Update(creature, summary, report, sharers_may=sharers_may)


def with_contents(creature: Creature, items: Sequence[Item]) -> list[Item]:
    """Lists the items, and then all that is in those which are containers."""
    within = gear.contents_of(items, gear_of(creature))
    keys = {item.key for item in within}
    return [*(item for item in items if item.key not in keys), *within]


def _outermost(items: Sequence[Item]) -> list[Item]:
    going = gear.containers_in(items)
    return [item for item in items if item.inside not in going]


def _with_weight(creature: Creature, item: Item) -> Creature:
    """Gives the item's weight to its namesakes that have none."""
    for held in gear_of(creature):
        if held.unweighed and name_key(held.name) == name_key(item.name):
            creature = gear.swapped(creature, held, replace(held, each=item.each, unweighed=False))
    return creature


def _unarmored(before: Creature, after: Creature) -> list[Text]:
    if ARMOR.of(before) == ARMOR.of(after):
        return []
    return [Phrase("{} no longer wears {} armour.", after.name, ARMOR.of(before))]


def _renamed(bearer: Creature, item: Item, stored: Item) -> list[Text]:
    clash = "{} has another {}, so this one is {}."
    same = stored.name == item.name
    return [] if same else [Phrase(clash, bearer.name, quoted(item.name), quoted(stored.name))]


def _origin(entry: ParsedItem, coins_per_pound: CoinRate) -> Text:
    item, listed = entry.item, entry.listed
    if item.coin:
        about = "about " * is_estimate(coins_per_pound)
        return Phrase("{}: {}{} to the pound", item.counted, about, int(coins_per_pound))
    if item.unweighed:
        return Phrase("{}: counted as nothing", item.counted)
    origin = "as typed" if entry.typed else "as carried already"
    if listed:
        origin = OUR_ESTIMATE
        if item.source != OUR_ESTIMATE:
            origin = f"{'an estimate ' * is_estimate(item.each)}from {item.source}"
        origin += f". It holds {', '.join(listed.contents)}" if listed.contents else ""
    each = "" if item.quantity == 1 else " each"
    return Phrase("{}: {}{}, {}", item.counted, entry.typed or weight(item.each), each, origin)


def in_brief(items: Sequence[Item]) -> str:
    """Names the first few items, as in "Rope, Torch ×3, Sack with its contents"."""
    full = {item.inside for item in items} & gear.containers_in(items).keys()
    alike: dict[str, Item] = {}
    for item in _outermost(items):
        before = alike[item.name].quantity if item.name in alike else 0
        alike[item.name] = replace(item, quantity=before + item.quantity)
    names = [item.counted + " with its contents" * (name in full) for name, item in alike.items()]
    return str(gear.first_few(names, _NAMED))
