"""Reads items as people type them: "longsword, 3 torches, 40lb statue, 6000gp"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from math import prod
from typing import Any

from rules import limits
from rules.bestiary.identify import entry_named
from rules.core.common_traits import RACE
from rules.core.creature import Body, Creature
from rules.core.equipment import Equipment, Interior, ItemTable
from rules.core.ruleset import Ruleset
from rules.core.trait import in_range
from rules.inventory.containers import check_unpacked
from rules.inventory.gear import Item, find_item, gear_of, item_name
from rules.inventory.known_items import OUR_ESTIMATE, ParsedItem, item_from, known_items, with_facts
from rules.inventory.variants import kind_of, variant_of
from rules.inventory.weighing import carried_weight, scales_at
from rules.reading import clauses
from rules.reading.creatures import creature_sources, look_up
from rules.reading.modifying import in_bulk, modified
from rules.reading.resolver import COUNTS, Match, Source, ambiguous, resolve, resolve_entry
from rules.reading.rolled_counts import Throws
from rules.reading.scanner import Entry, Part, completions, is_a_list, readings, scan
from rules.reading.suggestions import faulty_measurement, is_among, keeping_the_count, with_coins
from rules.text.names import by_loose_key, closest, is_a_slip_for, loose_key, name_key, quoted
from rules.text.plurals import name_forms, singulars, without_article
from rules.text.refusal import Refusal
from rules.units import GP, Estimate, Kind, Measurement, is_estimate, parse_load
from rules.units.phrases import sole_measurement
from rules.units.table import COINS, POUNDS

_METALS = {"g": "Gold", "s": "Silver", "c": "Copper", "e": "Electrum", "p": "Platinum"}
_COINS = re.compile(
    rf"([gscep])ps?|({'|'.join(_METALS.values())})(?: pieces?| coins?)?|coins?", re.IGNORECASE
)
_BUNDLES = re.compile(r"(?:bag|bundle)s? of ", re.IGNORECASE)
_BAD_WORTH = re.compile(r"\bworth(?: -?\d|$)", re.IGNORECASE)
_EVERYTHING = {"everything", "all", "all gear"}
_ALL_OF = re.compile(r"^all (?:of )?(?:the |my )?", re.IGNORECASE)
_USUAL = ("Explorer's pack", "Rope", "Torch", "Rations", "Longsword", "Shield", "Chain mail")
_WEIGHED = COUNTS | Part.MEASUREMENTS | Part.GIVEN_NAME


class ItemSources:
    """Offers the sources of items: coins, a table's list, carried gear, and typed weights."""

    def __init__(self, ruleset: Ruleset, carried: Sequence[Item] = ()) -> None:
        self._ruleset, self.table = ruleset, known_items(ruleset)
        self._carried = {name_key(item.name): item for item in carried}
        self.coins = Source(lambda entry: _coins(entry.words), COUNTS)
        self.listed = Source(self._listed, _WEIGHED)
        self.weighed = Source(self._weighed, _WEIGHED | Part.COMMA | Part.TOTAL)
        self.filled = Source(self._filled, COUNTS | Part.CONTENTS)
        self.in_bulk = Source(lambda entry: in_bulk(entry.words, ruleset), COUNTS)
        self.modified = Source(self._modified, _WEIGHED | Part.MODIFIERS)
        self.by_own_name = Source(lambda entry: self._carried.get(name_key(entry.words)))
        self.by_any_form = Source(lambda entry: self._carried_as(entry.words), COUNTS)

    def stacks_of(self, known: ParsedItem, typed: str = "") -> list[Item]:
        """Lists the stacks of a known item, by its `typed` name first. Counted coins lead."""
        if not known.item.coin:
            names = typed, known.item.name, (known.listed and known.listed.listed_as) or ""
            return [stack for name in names if (stack := self._carried_as(name))][:1]
        stacks = self._carried.values()
        alike = (item for item in stacks if _coins(item.name.rstrip("0123456789 ")) == known)
        return sorted(alike, key=lambda item: not item.coin)

    @cached_property
    def _by_singular(self) -> dict[str, Item]:
        return {form: item for key, item in self._carried.items() for form in singulars(key)}

    def _carried_as(self, text: str) -> Item | None:
        found = (self._carried.get(name_key(form)) for form in (text, *singulars(text)))
        return next(filter(None, found), None) or self._by_singular.get(name_key(text))

    def _listed(self, entry: Entry) -> ParsedItem | None:
        words = entry.words
        if without_article(words) != words or "=" in words:
            return None  # another reading takes the article for a count
        listed = variant_of(words, self.table)
        head = words.partition(",")[0].lower().rstrip(" (+0123456789)")
        is_bundled = head.endswith("s") and Part.COUNT not in entry.parts and not entry.count
        if not listed and (bag := _BUNDLES.match(words)):
            listed, is_bundled = self.table.find(words[bag.end() :]), True
            listed = listed if listed and listed.bundle > 1 else None
        if listed is None:
            return None
        quantity = listed.bundle if is_bundled else 1
        if entry.measurements and not (quantity := _lengths_in(entry, listed)):
            return None
        name = item_name(entry.given_name or listed.name)
        item = replace(item_from(listed, quantity), name=name)
        return ParsedItem(item, listed=listed, counted=bool(entry.measurements))

    def _modified(self, entry: Entry) -> ParsedItem | None:
        """Finds a listed item with modifiers, or else a creature or thing with them as an item."""
        if not entry.modifiers:
            return None
        ruleset, known = self._ruleset, entry_named(entry.words)
        is_alive = known and known.kind != "thing"
        plain = None if is_alive or entry.measurements else self._listed(entry)
        if plain and plain.listed:
            # What no bestiary entry describes is a thing of no one material.
            thing = entry_named(plain.listed.name) or known
            race = thing.race if thing and thing.kind == "thing" else "sack"
            body = Body(weight=plain.item.each or None)
            found = modified(Creature(plain.listed.name, body, {RACE.key: race}), entry, ruleset)
        else:
            sources = (own for own in creature_sources(ruleset) if entry.parts in own.reads)
            found = next((both[0] for own in sources if (both := own.find(entry))), None)
        if found and found.name and not entry.measurements and (own := entry_named(found.name)):
            found = replace(found, body=own.body)  # an entry of its own wins
        if not (found and found.name and found.body.weight):
            return None
        each = found.body.weight + carried_weight(found, scales_at(ruleset))
        each = each if is_estimate(each) else Estimate(each)
        item = plain.item if plain else Item(found.name, each, source=OUR_ESTIMATE)
        if each != item.each:
            item = replace(item, source=OUR_ESTIMATE, interior=item.interior and Interior())
        name = item_name(entry.given_name or found.name)
        return ParsedItem(replace(item, name=name, each=each, worth=None))

    def _weighed(self, entry: Entry) -> ParsedItem | None:
        name = entry.given_name or entry.words
        if not name or (is_a_list(entry.words) and not self.table.find(entry.words)):
            return None
        typed = typed_weight(entry)
        # Beside an item, coins are its price. `100gp 40lb` is two entries.
        if typed is None or typed.unit is COINS or (len(name) == 2 and _coins(name)):
            return None
        if Part.COMMA in entry.parts and not self._is_one_across_its_comma(entry):
            return None
        if Part.TOTAL in entry.parts:
            if entry.dice:
                return None
            typed = replace(typed, value=typed.value / (entry.count or 1))
        if stack := self._carried_as(name):
            return ParsedItem(with_facts(Item(stack.name, typed.value), stack), typed)
        if Part.COUNT in entry.parts:  # only a known name shows which singular is right
            name = next((form for form in singulars(name) if self._is_spelt_so(form)), name)
        name = item_name(name)
        listed = variant_of(entry.words, self.table)
        item = with_facts(Item(name[0].upper() + name[1:], typed.value), listed)
        if listed and listed.worth and listed.category == "trade good":
            item = replace(item, worth=listed.worth * Fraction(typed.value) / Fraction(listed.each))
        return ParsedItem(item, typed)

    def _is_one_across_its_comma(self, entry: Entry) -> bool:
        """Tells `idol, 5lb` from `idl, rope 5lb` and `horse, 50lb`, which are two entries."""
        head, _, rest = entry.text.partition(",")
        if not head.endswith(entry.words):
            return False
        is_bare = entry.words and rest.strip() == entry.measurements
        return not (is_bare and look_up(entry.words, self._ruleset))

    def ask_whose_weight(self, text: str, matches: Sequence[Match[Any]]) -> None:
        """Asks whether `statue, 40lb` is a statue of that weight, or a statue and 40 lb more.

        After a creature, a vehicle or coins, a weight is always an entry of its own.
        """
        for (first, _), (second, _) in pairwise(matches):
            typed = re.search(f"{re.escape(first.text)} ?, ?{re.escape(second.text)}", text)
            if not typed or first.measurements or second.words or not typed_weight(second):
                continue
            known = variant_of(first.words, self.table)
            thing = known and entry_named(known.name)
            is_a_vehicle = thing and thing.row["shape"] in ("cart", "wagon", "boat")
            is_a_thing = (known or self._carried_as(first.words)) and not is_a_vehicle
            if is_a_thing and not _coins(first.words):
                either = [f"{first.text} {second.text}", f"{first.text} and {second.text}"]
                raise ambiguous(typed[0], either)

    def _is_spelt_so(self, name: str) -> bool:
        listed = self.table.find(name)
        return bool(listed and name_key(name) in map(name_key, (listed.name, *listed.other_names)))

    def _filled(self, entry: Entry) -> list[ParsedItem] | None:
        if not entry.contents or not (holder := self._listed(entry)):
            return None
        sources = [self.coins, self.listed]
        inner, held = resolve_entry(readings(entry.contents), sources)
        if not held or inner.dice:
            return None
        is_one_container = bool(holder.item.interior) and (entry.count or 1) == 1 and not entry.dice
        return [holder, _times(held, inner.count)._replace(in_previous=is_one_container)]


def typed_weight(entry: Entry) -> Measurement | None:
    """Reads an entry's measurements if they are one weight, with no note unless it stands alone."""
    size = sole_measurement(entry.measurements, notes=not entry.words)
    return parse_load(entry.measurements) if size and size.kind is Kind.WEIGHT else None


def _coins(text: str) -> ParsedItem | None:
    if not (match := _COINS.fullmatch(text)):
        return None
    metal = _METALS.get((match[1] or match[2] or " ")[0].lower())
    return ParsedItem(Item(f"{metal} pieces" if metal else "Coins", GP, coin=True))


def _length_of(listed: Equipment | None) -> Measurement | None:
    """Gives the length of one of an item such as `Rope, silk (50 feet)`."""
    named = (entry for name in (listed.other_names if listed else ()) for entry in readings(name))
    sizes = (sole_measurement(entry.measurements) for entry in named)
    return next((size for size in sizes if size and size.kind is Kind.LENGTH), None)


def _lengths_in(entry: Entry, listed: Equipment) -> int:
    """Counts how many of an item make up a length, or a trade good's weight, or else gives 0."""
    typed, length = sole_measurement(entry.measurements), _length_of(listed)
    if typed and typed.kind is Kind.LENGTH and length:
        count, rest = divmod(typed.value, length.value)
    elif typed and typed.unit is POUNDS and listed.category == "trade good":
        count, rest = divmod(typed.value, listed.each)
    else:
        return 0
    return 0 if rest else count


def _pieces_in(entry: Entry, stack: Item, ruleset: Ruleset) -> int:
    """Counts the pieces of a stack that make up an amount, such as `4 lb` or `50 ft`."""
    typed, each = sole_measurement(entry.measurements), Fraction(0)
    if typed and typed.kind is Kind.WEIGHT and typed.unit is not COINS:
        each = stack.weighed(ruleset.coins_per_pound).each
        size: object = replace(typed, value=each)
    elif typed and typed.kind is Kind.LENGTH:
        size = length = _length_of(known_items(ruleset).find(stack.name))
        each = length.value if length else each
    said, advice = quoted(entry.text), f"Give a count, as in `1 {stack.name}`."
    if not (typed and each):
        raise Refusal("I cannot tell how many pieces {} is. {}", said, advice)
    if typed.value % each:
        raise Refusal("{} is no whole number of pieces, at {} each. {}", said, size, advice)
    return typed.value // each


def _loose(stack: Item, quantity: int) -> Item:
    """Makes more of a stack, wherever that is kept."""
    equipped = stack.equipped or bool(stack.where)
    return replace(stack, quantity=quantity, inside=None, place=None, equipped=equipped)


def _times(parsed: ParsedItem, count: int | None) -> ParsedItem:
    if count is None:
        return parsed
    quantity = in_range("A quantity", parsed.item.quantity * count, 1, limits.QUANTITY)
    return parsed._replace(item=replace(parsed.item, quantity=quantity), counted=True)


def read_items(
    text: str,
    ruleset: Ruleset,
    carried: Sequence[Item] = (),
    quantity: int | None = None,
    throws: Throws | None = None,
    unnamed: str = "Other gear",
) -> list[ParsedItem]:
    """Reads a list of items. A typed weight is that of one piece, and a bare one is `unnamed`.

    What is `carried` is known by name too, and keeps its weight unless another is typed. An
    unknown item is unweighed.
    """
    text = item_name(text, limits.LIST_CHARACTERS)
    carried = [item for item in carried if not _is_a_whole_bundle(item, known_items(ruleset))]
    items = ItemSources(ruleset, carried)

    def onto_its_stack(known: ParsedItem, entry: Entry) -> ParsedItem:
        # Counted coins stay counted, even beside a stack of coins that has a stored weight.
        typed = "" if entry.contents or entry.given_name else entry.words
        for stack in items.stacks_of(known, typed):
            if stack.coin == known.item.coin:
                return known._replace(item=_loose(stack, known.item.quantity), listed=None)
        return known

    def weighed(entry: Entry) -> ParsedItem | None:
        name = entry.given_name or entry.words or unnamed
        return items.weighed.find(replace(entry, given_name=name))

    sources: list[Source[Any]] = [
        items.coins.then(onto_its_stack),
        items.by_own_name.then(lambda stack, _: ParsedItem(_loose(stack, 1))),
        items.listed.then(onto_its_stack),
        items.by_any_form.then(lambda stack, _: ParsedItem(_loose(stack, 1))),
        items.filled.then(lambda both, entry: [onto_its_stack(known, entry) for known in both]),
        Source(weighed, items.weighed.reads),
        items.in_bulk,
        items.modified,
    ]
    text = clauses.in_whole_coins(clauses.joined_to_their_items(text), ruleset)
    matches = resolve(clauses.with_clauses(scan(text), clauses.split_facts), sources, throws)
    items.ask_whose_weight(text, matches)
    parsed = []
    for entry, found in matches:
        found = found or _unknown(entry, items.table, carried)
        for at, known in enumerate(found if isinstance(found, list) else [found]):
            known = _times(known, entry.count)
            if quantity and not known.counted:  # it stands in for a bundle
                known = known._replace(item=replace(known.item, quantity=1))
            known = _times(known, quantity)
            parsed.append(known if at else clauses.with_typed_facts(known, entry, ruleset))
    return parsed


def _is_a_whole_bundle(item: Item, table: ItemTable) -> bool:
    """Tells a stack that counts bags of caltrops, to which single ones cannot be added."""
    listed = table.find(item.name) if item.name.endswith("s") else None
    return bool(listed and listed.bundle > 1 and item.each == listed.each * listed.bundle)


def pick_items(
    creature: Creature,
    text: str,
    ruleset: Ruleset,
    quantity: int | None = None,
    throws: Throws | None = None,
    paying: bool = False,
) -> list[Item]:
    """Picks some of a creature's own gear. An entry with no count or `quantity` is all of it.

    With `paying`, coins that it lacks are listed as they were asked for, to be paid with change.
    """
    text = item_name(text, limits.LIST_CHARACTERS)
    gear = gear_of(creature)
    items, picked = ItemSources(ruleset, gear), list[Item]()

    def its_stacks(known: ParsedItem, entry: Entry) -> tuple[list[Item], int | None] | None:
        stacks, is_counted = items.stacks_of(known), known.counted or entry.count or entry.dice
        stacks = stacks or [known.item] * known.item.coin
        return (stacks, known.item.quantity if is_counted else None) if stacks else None

    def itself(stack: Item, _: Entry) -> tuple[list[Item], int | None]:
        return [stack], None

    carried = items.by_own_name.then(itself), items.coins.then(its_stacks)
    named = [*carried, items.by_any_form.then(itself), items.listed.then(its_stacks)]

    def all_of(entry: Entry) -> tuple[list[Item], int | None] | None:
        words = _ALL_OF.sub("", entry.words)
        return resolve_entry([Entry(words, words)], named).found

    def amount(entry: Entry) -> tuple[list[Item], int | None] | None:
        found = all_of(entry) if entry.measurements else None
        return found and (found[0][:1], _pieces_in(entry, found[0][0], ruleset))

    # An amount comes before the listed names, among which is `50 ft of rope`.
    amounts = Source(amount, COUNTS | Part.MEASUREMENTS)
    sources = [*named[:-1], amounts, named[-1], Source(all_of)]
    if name_key(text) in _EVERYTHING and not (gear or quantity):
        raise Refusal("{} has no gear. Add some with `/gear add item:rope`.", creature.name)
    spans = clauses.with_clauses(
        scan(clauses.in_whole_coins(text, ruleset)), partial(clauses.split_origin, gear=gear)
    )
    near = {item.key for item in gear.at_hand}
    for entry, found in resolve(spans, sources, throws):
        origin = dict(entry.fields).get(clauses.FROM)
        there = [item for item in gear if origin in (None, item.inside, item.place)]
        if found is None and name_key(entry.words) in _EVERYTHING and not quantity:
            picked += there
            continue
        name = entry.words if entry.parts in amounts.reads else entry.text
        if not found:
            check_unpacked(creature, name, ruleset)
        kinds, pieces = found or ([find_item(creature, name or entry.text)], None)
        stacks = [item for kind in kinds for item in there if item.name == kind.name]
        factors = [factor for factor in (pieces, entry.count, quantity) if factor is not None]
        most = sum(stack.quantity for stack in stacks)
        wanted = prod(factors) if factors else most
        is_price = paying and kinds[0].coin and not origin and factors
        if is_price and wanted > sum(stack.quantity for stack in stacks if stack.key in near):
            picked.append(Item(kinds[0].name, GP, wanted, coin=True))
        elif not stacks:
            where = f" in {origin}" if origin else ""
            raise Refusal("{} has no {}{}. See `/gear list`.", creature.name, kinds[0].name, where)
        else:
            in_range(f"The quantity of {stacks[0].name}", wanted, 1, most)
            picked += _drawn_from(stacks, wanted, gear, entry.text)
    return picked


def _drawn_from(stacks: list[Item], wanted: int, gear: Sequence[Item], typed: str) -> list[Item]:
    """Takes pieces from the nearest stacks, and asks which where the load would differ."""
    containers = {item.name: item for item in gear if item.interior}

    def distance(item: Item) -> int:
        """Gives 0 for what is loose, 1 in a pack, 2 in a magic bag or a cart, and 3 at a place."""
        if not (holder := containers.get(item.inside or "")) or not holder.interior:
            return 3 if item.place else 0
        is_apart = holder.interior.weightless or holder.interior.drawn
        return max(distance(holder), 2 if is_apart else 1)

    stacks, pieces = sorted(stacks, key=distance), []
    packed = [stack for stack in stacks if distance(stack) < 3]
    is_some = wanted < sum(stack.quantity for stack in packed) and not stacks[0].coin
    if is_some and {*map(distance, packed)} == {1, 2}:
        raise ambiguous(typed, [f"{typed} from {stack.inside}" for stack in packed[:5]])
    for stack in stacks:
        if wanted > 0:
            pieces.append(replace(stack, quantity=min(wanted, stack.quantity)))
            wanted -= stack.quantity
    return pieces


def no_whole_lengths(entry: Entry, table: ItemTable) -> Refusal | None:
    """Explains such as `30 ft of rope`, where rope comes in lengths of 50 ft."""
    if not (entry.measurements and (each := _length_of(table.find(entry.words)))):
        return None
    problem = "{} comes in lengths of {}. Give a count, or a weight, as in `{} 5lb`."
    return Refusal(problem, quoted(entry.words), each, entry.text)


def _unknown(entry: Entry, table: ItemTable, carried: Sequence[Item]) -> ParsedItem:
    """Reads a name that no list has: as the kind of thing that it names, or else unweighed."""
    names = {**table.names, **by_loose_key(item.name for item in carried)}
    metal, _, thing = entry.words.partition(" ")
    is_metalwork = thing and metal.capitalize() in _METALS.values()  # as `3 silver bells` are
    misread = None if is_metalwork else faulty_measurement(entry, names, parse_load)
    if misread := no_whole_lengths(entry, table) or misread:
        raise misread
    if _BAD_WORTH.search(entry.words):
        said = "{} needs an item and its worth in coins, as in `ruby worth 500gp`."
        raise Refusal(said, quoted(entry.text, 30))
    if not entry.words or (entry.measurements and (entry.words[0] == "(" or _coins(entry.words))):
        raise Refusal("{} names no item. Give a name, as in `idol 5lb`.", quoted(entry.text, 30))
    # A button must not drop the length from `30 ft of rope`, nor take it for a count.
    typed = entry.text if is_among(entry.words, names) else entry.words
    alike = (closest(form, names, strict=True) for form in name_forms(typed))
    near = with_coins(typed) or next(filter(None, alike), [])
    name = f"{entry.words} ({entry.measurements})" if entry.measurements else entry.words
    name = item_name(entry.given_name or name[0].upper() + name[1:])
    is_misspelt = any(is_a_slip_for(form, meant) for form in name_forms(typed) for meant in near)
    is_unclear = is_misspelt or entry.measurements or with_coins(typed)
    if not is_unclear and (kind := kind_of(entry.words, table)):
        return ParsedItem(replace(item_from(kind), name=name), listed=kind)
    meant = keeping_the_count(typed, near) if near and typed == entry.words else None
    return ParsedItem(Item(name, Fraction(0), unweighed=True), unknown=True, near=meant)


def suggest_items(text: str, carried: Sequence[Item], ruleset: Ruleset | None) -> list[str]:
    """Completes the last entry of a list: from what is carried, then from the `ruleset`'s items."""

    def suggest(typed: str) -> list[str]:
        names = [item.name for item in carried if loose_key(typed) in loose_key(item.name)]
        if ruleset and typed:
            names += known_items(ruleset).index.suggest(typed)
        elif ruleset:  # common items, without another game's packs
            usual = filter(None, map(known_items(ruleset).find, _USUAL))
            names += [item.name for item in usual if not (item.contents and is_estimate(item.each))]
        return names

    return completions(text, suggest)
