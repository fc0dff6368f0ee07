"""Changes to a creature's gear, each with what it does in the games in play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import floor, log10
from typing import NamedTuple

from rules.bestiary.identify import is_thing
from rules.bestiary.rulings import COUNTED_COINS, ITEM_WEIGHT
from rules.core.creature import Creature, within_limits
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.load_rules import CoinRate, Findings
from rules.core.ruleset import Ruleset
from rules.core.several import as_a_row, called, line_each
from rules.core.update import Update
from rules.inventory import containers, gear, money
from rules.inventory.armor import ARMOR
from rules.inventory.containers import SELF, Spot, as_listed, pack_contents, typed_worth
from rules.inventory.gear import Item, Items, gear_of
from rules.inventory.known_items import OUR_ESTIMATE, ParsedItem
from rules.inventory.listing import effects, fullness, load_facts, purse
from rules.inventory.weighing import scales_at, weight_with
from rules.text.names import name_key, quoted
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import is_estimate, show_number, weight

_NAMED = 7
Entries = Sequence[ParsedItem]


class HandOver(NamedTuple):
    """What giving gear does to each side, and the reply that tells of both."""

    giver: Update
    receiver: Update
    report: Report


@dataclass(frozen=True)
class GearChanges:
    """Adds, moves, removes, gives and equips one creature's gear."""

    ruleset: Ruleset
    # For one of several creatures, a report's glance is one line: the load and its effects.
    several: bool = False
    # The saved vehicles that it draws, and that the receiver of its gift does.
    vehicles: Sequence[Creature] = ()
    receivers_vehicles: Sequence[Creature] = ()

    def add(
        self, creature: Creature, entries: Entries, equipped: bool | None = None, to: Spot = SELF
    ) -> Update:
        """Adds items, and opens packs. If `equipped` is given, it holds for each whole stack.

        A weight for something that it has unweighed goes to that, and only a count adds more.
        """
        if equipped and to != SELF:
            raise Refusal("What is put away is not equipped. Leave out `into` or `equipped`.")
        added, news, notes, stored = [], Findings(), list[Text](), list[Item]()
        for entry in entries:
            before, item = creature, entry.item
            if entry.typed and (creature := _with_weight(creature, item)) is not before:
                news.append(Finding("Weighed", None, Phrase("{}, {} each", item.name, entry.typed)))
                if not entry.counted:
                    continue
            added.append(entry)
            bag = entry.in_previous and containers.opened(creature, stored[0].name, self.ruleset)
            creature, spot = bag or (creature, to)
            if not item.coin:
                gear.check_same_weight(creature, replace(item, **spot._asdict()))
            creature, stored = containers.put(creature, [item], spot, self.ruleset)
            notes += _renamed(creature, item, stored[0])
            if equipped is not None:
                creature = self._with_equipped(creature, stored[0], equipped)
            if not (entry.typed or item.interior) and pack_contents(item.name, self.ruleset):
                pack, stored = gear.stack_of(creature, stored[0]), []
                creature, parts = self._opened(creature, replace(pack, quantity=item.quantity))
                notes += parts
        if len(added) == len(stored) == 1:
            stack = gear.stack_of(creature, stored[0])
            if stack.quantity != stored[0].quantity:
                in_use = "loose" if stack.coin else "equipped"
                state = stack.where or (in_use if stack.equipped else "packed")
                news.append(Finding("Now has", f"{stack.counted}, {state}"))
        if added:
            news[:0] = [self._added(creature, added), *self._spot(creature, to)]
        what = in_brief([entry.item for entry in added or entries])
        summary = f"{'Added' if added else 'Weighed'} {what}"
        return self._update(creature, summary, Section(None, news, notes), sharers_may=True)

    def move(self, creature: Creature, items: Items, to: Spot) -> Update:
        after, moved = containers.move(creature, items, to, self.ruleset)
        verb, what = "Moved", f"{in_brief(moved)} to {to.inside or to.place}"
        if not (to.inside or to.place):
            verb = "Picked up" if any(item.place for item in items) else "Took out"
            what = in_brief(moved)
        news = [Finding(verb, what), *self._spot(after, Spot(to.inside))]
        told = Section(None, news, _unarmored(creature, after))
        return self._update(after, f"{verb} {what}", told, sharers_may=True)

    def unpack(self, creature: Creature) -> Update:
        if not (packs := containers.whole_packs(creature, self.ruleset)):
            raise Refusal("{} has no pack left to unpack. See `/gear list`.", creature.name)
        notes: list[Text] = []
        for pack in packs:
            creature, parts = self._opened(creature, pack)
            notes += parts
        done = Section(None, [Finding("Unpacked", what := in_brief(packs))], notes)
        return self._update(creature, f"Unpacked {what}", done, sharers_may=True)

    def remove(self, creature: Creature, items: Items) -> Update:
        lighter, taken, paid = self._take(creature, items)
        what = in_brief(taken)
        news = Section(None, [Finding("Removed", what), *paid], _unarmored(creature, lighter))
        return self._update(lighter, f"Removed {what}", news)

    def give(self, giver: Creature, receiver: Creature, items: Items) -> HandOver:
        """Moves some of the giver's items, which are listed `with_contents`.

        It refuses if they are no longer as listed, as may happen while an offer waits.
        """
        held, rates = gear_of(giver).stacks, money.rates_at(self.ruleset)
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
        receiver, given = containers.put(receiver, taken, SELF, self.ruleset)
        notes = [*(found.line for found in paid), *_unarmored(giver, lighter)]
        for item, stored in zip(taken, given, strict=True):
            notes += _renamed(receiver, item, stored)
        what, theirs = in_brief(taken), replace(self, vehicles=self.receivers_vehicles)
        # A history is read by more people than may know of the other side, so it names nobody.
        gave = self._update(lighter, f"Gave away {what}", Section(None))
        sides = gave, theirs._update(receiver, f"Got {what}", Section(None))
        title = Phrase("{} gives {} to {}", giver.name, what, receiver.name)
        report = line_each(title, [(called(side.creature), side.report) for side in sides])
        return HandOver(*sides, replace(report, notes=notes))

    def make_to_size(self, creature: Creature, items: Items, choice: int) -> Update:
        """Rescales some pieces by one of its `size_multipliers`, and stacks the others apart."""
        if not (multipliers := size_multipliers(creature, self.ruleset)):
            raise Refusal("{} now takes gear of the usual size.", creature.name)
        if not items:
            raise Refusal("That gear is made to size already, or is gone. See `/gear list`.")
        multiplier, size = multipliers[choice]
        times = f"×{show_number(Fraction(multiplier), max(3, 2 - floor(log10(multiplier))))}"
        steps, notes = [], []
        for item in items:
            held, each = gear.stack_of(creature, item), item.each * multiplier
            within_limits("weight", each)
            creature = gear.swapped(creature, held, replace(item, each=each, made_for=size))
            if later := held.quantity - item.quantity:
                creature, _ = gear.with_items(creature, [held.part(later, item.quantity)])
                apart = "The {:,} added later kept their weight, in a stack apart from {}."
                notes.append(Phrase(apart, later, quoted(item.name)))
            was, now = weight(item.each), weight(each)
            steps.append(Phrase("{}: {} {} = {}", item.name, was, times, now))
        text = steps[0] if len(items) == 1 else Phrase("{} (weight {})", in_brief(items), times)
        made = Section(None, [Finding("Made to size", times, text, steps, [ITEM_WEIGHT])], notes)
        return self._update(creature, f"Made {in_brief(items)} to size", made)

    def equip(self, creature: Creature, items: Items, equipped: bool) -> Update:
        """Equips or packs whole stacks. What is to be equipped is first taken out, if need be."""
        loose = [item for item in items if not item.where]
        for item in loose:
            if (held := gear.stack_of(creature, item)).quantity != item.quantity:
                whole = "All of {} is equipped or packed together. Leave the count out: `{}`."
                raise Refusal(whole, held.counted, held.name)
        to_hand = {item.name for item in loose}
        if equipped and (away := [i for i in _outermost(items) if i.name not in to_hand]):
            creature, fetched = containers.move(creature, away, SELF, self.ruleset)
            loose += _outermost(fetched)
        for item in loose:
            creature = self._with_equipped(creature, item, equipped)
        verb = "Equipped" if equipped else "Packed away"
        names = str(gear.first_few([item.name for item in loose or items], _NAMED))
        return self._update(creature, f"{verb} {names}", Section(None, [Finding(verb, names)]))

    def _with_equipped(self, creature: Creature, item: Item, equipped: bool) -> Creature:
        held = gear.stack_of(creature, item)
        score = as_listed(held, self.ruleset).sets_strength  # an older release stored none
        return gear.swapped(creature, held, replace(held, equipped=equipped, sets_strength=score))

    def _opened(self, creature: Creature, pack: Item) -> tuple[Creature, list[Text]]:
        """Unpacks it, and says what went into its container and what lies beside that."""
        creature, parts = containers.unpack(creature, pack, self.ruleset)
        bag, *contents = parts[: len(parts) // pack.quantity]
        inside = [part.counted for part in contents if part.inside == bag.name]
        beside = [part.counted for part in contents if part.inside != bag.name]
        sides = (f"In {bag.name}", inside), ("Beside it", beside)
        return creature, [f"{side}: {', '.join(names)}." for side, names in sides if names]

    def _take(self, creature: Creature, items: Items) -> tuple[Creature, list[Item], Findings]:
        """Takes items with their contents. Coins that it lacks are paid in others, with change."""
        left = Counter({item.key: item.quantity for item in gear_of(creature)})
        goods, price, rates = [], [], money.rates_at(self.ruleset)
        for item in items:
            if item.coin and money.coin_worth(item, rates) and left[item.key] < item.quantity:
                price.append(replace(item, inside=None, place=None))
            else:
                goods.append(item)
                left[item.key] -= item.quantity
        creature, taken = containers.take(creature, goods)
        if not price:
            return creature, taken, []
        spent, change = money.payment(creature.name or "", gear_of(creature).at_hand, price, rates)
        creature, paid = containers.take(creature, spent)
        # The next import brings back a file's coin, and so must take its change away.
        put = partial(containers.put, filed=any(coins.from_file for coins in paid))
        try:
            creature, _ = put(creature, change, Spot(spent[0].inside), self.ruleset)
        except Refusal:  # small change weighs more, and the pouch may be full
            creature, _ = put(creature, change, SELF, self.ruleset)
        news = [Finding("Paid with", in_brief(spent), rulings=[money.CHANGE])]
        news += [Finding("Change", in_brief(change))] if change else []
        return creature, [*taken, *price], news + purse([creature], self.ruleset)[:1]

    def _spot(self, creature: Creature, spot: Spot) -> Findings:
        """Says where things went, and how full that container now is."""
        if not spot.inside:
            return [Finding("Left at", spot.place)] if spot.place else []
        held = containers.held_weights(gear_of(creature), self.ruleset.coins_per_pound)
        bag = gear.containers_in(gear_of(creature))[spot.inside]
        return [Finding(f"In {bag.located}", held[bag.name], fullness(bag, held))]

    def _added(self, creature: Creature, entries: Entries) -> Finding[str]:
        rate, items = self.ruleset.coins_per_pound, [entry.item for entry in entries]
        names, first = in_brief(items), items[0]
        steps = [_origin(entry, rate) for entry in entries if len(entries) > 1 or not entry.typed]
        cited = [ITEM_WEIGHT] * any(entry.listed for entry in entries)
        cited += [COUNTED_COINS] * any(item.coin for item in items)
        worn = (scales := scales_at(self.ruleset)).worn(creature)
        # Only the first piece of a stack is worn, so one that joins a stack is not.
        suits = sum(item.quantity for item in items if worn and item.name == worn.item)
        if worn and worn.item and suits == gear.find_item(creature, worn.item).quantity:
            when_worn = "{}, when worn: {}, {}"
            steps.append(Phrase(when_worn, worn.item, weight(worn.weight), worn.working))
        else:
            worn = None
        total = weight_with(worn, items, scales)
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
        if priced := [item for item in items if typed_worth(item, self.ruleset)]:
            worth = money.in_gold(Fraction(sum(typed_worth(i, self.ruleset) for i in priced)))
            which = "" if priced == items else f"{in_brief(priced)} "
            text = Phrase("{} ({}worth {})", text, which, worth)
        return Finding("Added", names, text, steps, cited)

    def _update(
        self, creature: Creature, summary: str, news: Section, sharers_may: bool = False
    ) -> Update:
        load = effects(creature, self.ruleset, self.vehicles)
        report = Report(heading(creature, self.ruleset), [news, *load])
        report = as_a_row(report, load_facts(load, self.ruleset)) if self.several else report
        return Update(creature, summary, report, sharers_may=sharers_may)


def size_multipliers(creature: Creature, ruleset: Ruleset) -> list[tuple[Fraction, str | None]]:
    """Lists the multipliers but 1 by which gear may be made to its size, each with that size."""
    sizes: dict[Fraction, str | None] = {}
    for game in () if is_thing(creature) else reversed(ruleset.systems):  # a chest wields nothing
        sizes |= game.gear.made_to_size(creature, ruleset.rulings)
    return sorted((times, size) for times, size in sizes.items() if times != 1)


def with_contents(creature: Creature, items: Items) -> list[Item]:
    within = gear.contents_of(items, gear_of(creature))
    keys = {item.key for item in within}
    return [*(item for item in items if item.key not in keys), *within]


def _outermost(items: Items) -> list[Item]:
    going = gear.containers_in(items)
    return [item for item in items if item.inside not in going]


def _with_weight(creature: Creature, item: Item) -> Creature:
    """Gives the item's weight to its namesakes that have none."""
    for held in gear_of(creature):
        has_none = held.unweighed or (item.each and not held.each)
        if has_none and name_key(held.name) == name_key(item.name):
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


def in_brief(items: Items) -> str:
    """Names the first few items, as in "Rope, Torch ×3, Sack with its contents"."""
    full = {item.inside for item in items} & gear.containers_in(items).keys()
    alike: dict[str, Item] = {}
    for item in _outermost(items):
        before = alike[item.name].quantity if item.name in alike else 0
        alike[item.name] = replace(item, quantity=before + item.quantity)
    names = [item.counted + " with its contents" * (name in full) for name, item in alike.items()]
    return str(gear.first_few(names, _NAMED))
