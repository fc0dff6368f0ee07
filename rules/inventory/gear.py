"""Stores a creature's gear as a flat list, in which an item names the container that it is in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from operator import attrgetter
from typing import Any

from rules import limits
from rules.core.common_traits import STRENGTH
from rules.core.creature import Creature, within_limits
from rules.core.equipment import Interior
from rules.core.load_rules import COINS_PER_POUND, CoinRate
from rules.core.trait import Delta, Parts, Trait, in_range, stored_fraction
from rules.inventory.armor import ARMOR, names_suit
from rules.text.names import Numbering, by_loose_key, clean_name, did_you_mean, name_key, quoted
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.refusal import Refusal
from rules.units import POUND, Estimate, estimated_if, is_estimate, weight

_KIND = attrgetter("each", "coin", "made_for", "worth", "sets_strength", "unweighed")
_PLAIN_FIELDS = "coin", "made_for", "inside", "place", "sets_strength", "unweighed", "from_file"
_MALFORMED = "Gear must be a list of items such as `{}`."
_EXAMPLE = '{"name": "Rope", "each": "5/2", "quantity": 1, "equipped": true}'


@dataclass(frozen=True, slots=True)
class Item:
    """A stack of carried gear. What is `equipped` is also worn or held."""

    name: str
    each: Fraction
    quantity: int = 1
    equipped: bool = True
    # Coins are counted, and each game weighs them its own way. `each` is at the usual rate.
    coin: bool = False
    # The size that **Made to size** gave it, as its game names it, such as "class 14".
    made_for: str | None = None
    # Where its weight is from, if from a table. It is stored only with an estimate.
    source: str | None = field(default=None, compare=False)
    # The name of the container that it is in, or else the place where it was left.
    inside: str | None = None
    place: str | None = None
    interior: Interior | None = None
    # What one piece is worth, in gold pieces.
    worth: Fraction | None = None
    sets_strength: int | None = None
    # Its weight is unknown, so `each` is 0 and a load with it is "at least" that.
    unweighed: bool = False
    # How many pieces came from an imported file, which the next import replaces. They go last.
    from_file: int = field(default=0, compare=False)
    # The cubic metres of one, if it is a loose liquid. It is never stored.
    liquid: Fraction = field(default=Fraction(0), compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.inside or self.place:  # what is put away is neither worn nor held
            object.__setattr__(self, "equipped", False)
        if self.from_file > self.quantity:
            object.__setattr__(self, "from_file", self.quantity)

    @property
    def key(self) -> str:
        """Tells this stack from the creature's others, by its name and where it is."""
        return _key(self.name, self.inside, self.place)

    @property
    def where(self) -> str:
        """Gives such as "in Sack" or "at the inn", and nothing for what is loose."""
        return f"in {self.inside}" if self.inside else f"at {self.place}" if self.place else ""

    @property
    def located(self) -> str:
        return f"{self.name} {self.where}".rstrip()

    @property
    def total(self) -> Fraction:
        return self.each if self.quantity == 1 else self.each * self.quantity

    @property
    def counted(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity:,}"

    def stacks_with(self, other: "Item") -> bool:
        # A sack from an older release has no interior until it is used.
        interiors = {self.interior, other.interior} - {None}
        return _KIND(self) == _KIND(other) and len(interiors) < 2

    def part(self, count: int, left: int) -> "Item":
        """Splits off so many pieces, where `left` stay behind and keep those from a file."""
        return replace(self, quantity=count, from_file=max(min(self.from_file - left, count), 0))

    def weighed(self, coins_per_pound: CoinRate) -> "Item":
        """Gives the item as a game with that rate weighs it. The result is never stored."""
        return replace(self, each=POUND / coins_per_pound) if self.coin else self


Items = Sequence[Item]


class Gear(tuple[Item, ...]):
    """Holds some items. They never change, so they are sorted and weighed once for all games."""

    @cached_property
    def stacks(self) -> dict[str, Item]:
        return {item.key: item for item in self}

    @cached_property
    def carried(self) -> "Gear":
        return Gear(borne(self))

    @cached_property
    def drawn(self) -> "Gear":
        return Gear(borne(self, drawn=True))

    @cached_property
    def at_hand(self) -> list[Item]:
        """Leaves out what is left at a place."""
        loose = [item for item in self if not item.where]
        return loose + contents_of(loose, self)

    @cached_property
    def goods_weight(self) -> Fraction:
        """Weighs all but the coins, over one denominator, since adding 500 fractions is slow."""
        goods = [item for item in self if not item.coin]
        common = lcm(*{item.each.denominator for item in goods})
        sums = Counter[bool]()
        for item in goods:
            top, bottom = item.each.as_integer_ratio()
            sums[is_estimate(item.each)] += top * (common // bottom) * item.quantity
        exact = Fraction(sums[False], common)
        return exact + Estimate(sums[True], common) if True in sums else exact


def _as_gear(items: Iterable[Item]) -> Gear:
    return items if isinstance(items, Gear) else Gear(items)


class GearTrait(Trait[tuple[Item, ...]]):
    def show(self, value: Items, total: Text | None = None) -> Text:
        count = f"{len(value)} {'item' if len(value) == 1 else 'items'}"
        return Phrase("{}, {}", count, total or weight(total_weight(borne(value))))

    def dump(self, value: Items) -> list[dict[str, Any]]:
        return list(map(_dumped_item, value))

    def load(self, data: Any) -> Gear:
        check_nesting(items := load_items(data))
        return items

    def split(self, data: Any) -> Parts:
        return {_key(item["name"], item.get("inside"), item.get("place")): item for item in data}

    def join(self, parts: Parts) -> Any:
        return list(parts.values())

    def conflicts(self, earlier: Delta, later: Delta) -> bool:
        was, became, later_was, later_became = (
            [_stored_item(data) for data in parts.values() if data]
            for parts in (earlier.before, earlier.after, later.before, later.after)
        )
        returning, since = containers_in(was), containers_in(later_became)
        nested = {item.inside for item in since.values()} & returning.keys()
        return bool(
            earlier.overlaps(later)
            or _orphans(later_became, became, was)
            or _orphans(was, later_was, later_became)
            or {*map(name_key, returning)} & {*map(name_key, since)}
            # Only a container that goes back inside another can close a circle.
            or any(returning[name].inside for name in nested if name)
        )

    def describe(self, change: Delta, creature: Creature | None = None) -> list[Phrase]:
        """Words the stacks of one name whose gains and losses cancel out as one move."""
        by_name: dict[str, dict[str, tuple[Item, int]]] = {}
        for part, old in change.before.items():
            item = _stored_item((new := change.after[part]) or old)
            if not (old and new and item == _stored_item(old)):  # more than `from_file` has changed
                gain = (new["quantity"] if new else 0) - (old["quantity"] if old else 0)
                by_name.setdefault(name_key(item.name), {})[part] = item, gain
        moves, others = [], set[str]()
        for alike in by_name.values():
            stacks, gains = zip(*alike.values(), strict=True)
            if all(gains) and not sum(gains):
                left = joined(i.where or "loose" for i, gain in alike.values() if gain < 0)
                reached = joined(i.where or "loose" for i, gain in alike.values() if gain > 0)
                pieces = replace(stacks[0], quantity=sum(gain for gain in gains if gain > 0))
                moves.append(Phrase("Moved {}: {} → {}", pieces.counted, left, Strong(reached)))
            else:
                others.update(alike)
        before = {part: old for part, old in change.before.items() if part in others}
        return moves + super().describe(Delta(before, change.after), creature)

    def label_part(self, part: str, data: Any) -> str:
        return _stored_item(data).located

    def show_part(self, part: str, data: Any) -> Text:
        item = _stored_item(data)
        each = "unknown weight" if item.unweighed else weight(item.each, exact=True)
        packed = "" if item.equipped or item.where else ", packed"
        return Phrase("{:,} × {}{}", item.quantity, each, packed)


GEAR = GearTrait("gear", "Gear", editable=False)


def load_items(data: Any) -> Gear:
    """Reads stacks that need not be a whole gear, and so may name containers that are absent."""
    if not isinstance(data, list):
        raise Refusal(_MALFORMED, _EXAMPLE)
    _check_room(len(data))
    return Gear(map(_stored_item, data))


@lru_cache(maxsize=4096)
def _key(name: str, inside: str | None, place: str | None) -> str:
    if inside or place:  # no name has a line break
        return f"{name_key(name)}\n{'in' if inside else 'at'} {name_key(inside or place or '')}"
    return name_key(name)


def item_name(text: str, limit: int = limits.NAME_CHARACTERS) -> str:
    return clean_name(text, "item's name", limit)


def _orphans(items: Items, before: Items, after: Items) -> bool:
    """Tells whether any of the items is in a container that is there before and not after."""
    had, has = (containers_in(i for i in side if i.quantity == 1) for side in (before, after))
    return any(item.inside in had and item.inside not in has for item in items)


def _dumped_item(item: Item) -> dict[str, Any]:
    data: dict[str, Any] = {"name": item.name, "each": str(item.each), "quantity": item.quantity}
    data["equipped"] = item.equipped
    data |= {name: value for name in _PLAIN_FIELDS if (value := getattr(item, name))}
    if is_estimate(item.each):
        data["estimate"] = item.source or True
    if item.worth is not None:
        data["worth"] = str(item.worth)
    if item.interior:
        given = ((name, value) for name, value in item.interior._asdict().items() if value)
        data["interior"] = {name: value is True or str(value) for name, value in given}
        data["interior"] |= {"estimate": True} if is_estimate(item.interior.most) else {}
    return data


def _stored_item(data: Any) -> Item:
    match data:
        case {"name": str(name), "each": each, "quantity": int(count), "equipped": bool(equipped)}:
            each = stored_fraction(each)
            each = each and estimated_if(bool(data.get("estimate")), within_limits("weight", each))
            worth, strength = data.get("worth"), data.get("sets_strength")
            return Item(
                clean_name(name),
                each,
                _quantity(count),
                equipped,
                data.get("coin") is True,
                _stored_words(data.get("made_for")),
                _stored_words(data.get("estimate")),
                inside := _stored_words(data.get("inside")),
                None if inside else _stored_words(data.get("place")),
                _stored_interior(data["interior"]) if "interior" in data else None,
                None if worth is None else _worth(stored_fraction(worth)),
                None if strength is None else STRENGTH.load(strength),
                data.get("unweighed") is True and not each,
                max(filed, 0) if isinstance(filed := data.get("from_file"), int) else 0,
            )
    raise Refusal(_MALFORMED, _EXAMPLE)


def _stored_interior(data: Any) -> Interior:
    if not isinstance(data, dict):
        raise Refusal("An item's `interior` must be such as `{}`.", '{"most": "27/2"}')
    most = stored_fraction(data["most"]) if "most" in data else None
    volume = stored_fraction(data["volume"]) if "volume" in data else None
    if most is not None:
        most = estimated_if(bool(data.get("estimate")), within_limits("weight", most))
    return Interior(most, volume, data.get("weightless") is True, data.get("drawn") is True)


def _worth(gold: Fraction) -> Fraction:
    if gold > limits.WORTH_GP:
        raise Refusal("An item may be worth {:,} gp at most. Try `500gp`.", limits.WORTH_GP)
    return gold


def _stored_words(data: Any) -> str | None:
    return clean_name(data) if isinstance(data, str) and data else None


def _quantity(count: int) -> int:
    return in_range("A quantity", count, 1, limits.QUANTITY)


def _check_room(items: int) -> None:
    if items > limits.GEAR_ITEMS:
        full = "The limit is {} items of gear. Make room with `/gear remove`."
        raise Refusal(full, limits.GEAR_ITEMS)


def containers_in(items: Iterable[Item]) -> dict[str, Item]:
    return {item.name: item for item in items if item.interior}


def around(item: Item, containers: Mapping[str, Item]) -> list[Item]:
    """Lists the containers that an item is in, from the inside out."""
    outer: list[Item] = []
    while item.inside:
        if item.inside not in containers:
            lost = "{} is in {}, which is no container in that gear. Add it, or take the item out."
            raise Refusal(lost, quoted(item.name), quoted(item.inside))
        item = containers[item.inside]
        if any(item is seen for seen in outer):
            raise Refusal("{} cannot go inside itself. Take it out first.", quoted(item.name))
        outer.append(item)
    return outer


def check_nesting(items: Items) -> None:
    """Refuses containers that are missing, ambiguous, inside themselves or nested too deep."""
    containers = containers_in(items)
    names = Counter(name_key(item.name) for item in items if item.interior)
    stacks = Counter(item.key for item in items)
    outers = {name: [item, *around(item, containers)] for name, item in containers.items()}
    for item in items:
        if not (item.interior or item.inside or item.place):
            continue
        if stacks[item.key] > 1 or (item.interior and names[name_key(item.name)] > 1):
            twice = "Two items are called {}. Number one: `{} 2`."
            raise Refusal(twice, quoted(item.name), item.name)
        outer = outers.get(item.inside or "") or around(item, containers)
        if outer and outer[0].quantity > 1:
            stack = "{} is a stack, and only a single container holds things."
            raise Refusal(stack, outer[0].counted)
        if item.interior and len(outer) >= limits.CONTAINERS_DEEP:
            deep = "Containers nest {} deep, and {} would make {}. Put it further out."
            raise Refusal(deep, limits.CONTAINERS_DEEP, quoted(item.name), len(outer) + 1)


def by_container(items: Iterable[Item]) -> dict[str | None, list[Item]]:
    within: dict[str | None, list[Item]] = {}
    for item in items:
        within.setdefault(item.inside, []).append(item)
    return within


def contents_of(outer: Items, items: Iterable[Item], *, felt: bool = False) -> list[Item]:
    """Lists what is in some items, outermost first. A magic bag's contents are not `felt`."""
    within, found = by_container(items), list(outer)
    for item in found:  # it grows as it is read
        if item.interior and not (felt and item.interior.weightless):
            found += within.pop(item.name, ())
    return found[len(outer) :]


def borne(items: Items, *, drawn: bool = False, equipped_only: bool = False) -> list[Item]:
    """Lists the items whose weight is carried, or else those whose weight is `drawn`."""
    loose = [item for item in items if not item.where]
    loose = [item for item in loose if item.equipped and not item.coin] if equipped_only else loose
    loose = [item for item in loose if drawn == bool(item.interior and item.interior.drawn)]
    return loose + contents_of(loose, items, felt=True)


def total_weight(items: Iterable[Item], coins_per_pound: CoinRate = COINS_PER_POUND) -> Fraction:
    gear = _as_gear(items)
    coins = sum(item.quantity for item in gear if item.coin)
    return gear.goods_weight + coins * POUND / coins_per_pound if coins else gear.goods_weight


def first_few(names: Sequence[Text], most: int = 5) -> Text:
    """Lists names in at most so many places, as in "Rope, Torch and 4 more"."""
    if len(names) <= most:
        return joined(names)
    return Phrase("{} and {} more", joined(names[: most - 1]), len(names) - most + 1)


def origins(items: Iterable[Item]) -> list[Text]:
    """Says, for Why?, where the estimated weights among them are from."""
    by_source: dict[str, list[str]] = {}
    for item in items:
        if is_estimate(item.each):
            by_source.setdefault(item.source or "being made to size", []).append(item.name)
    said = "Estimated: {}. Source: {}"
    return [Phrase(said, first_few(names), source) for source, names in by_source.items()]


def gear_of(creature: Creature) -> Gear:
    return _as_gear(GEAR.of(creature) or ())


def with_gear(creature: Creature, items: Iterable[Item]) -> Creature:
    return GEAR.put(creature, Gear(items) or None)


def worn_item(creature: Creature) -> Item | None:
    """Finds the equipped item that its `armor` field names. A packed one is a spare."""
    if (armor := ARMOR.of(creature)) is None:
        return None
    return next((i for i in gear_of(creature) if i.equipped and names_suit(i.name, armor)), None)


def find_item(creature: Creature, name: str) -> Item:
    """Finds a stack by its name: the loose one, else one in a container, else one at a place."""
    nearest_last = sorted(gear_of(creature), key=lambda item: (not item.place, not item.inside))
    items = {name_key(item.name): item for item in nearest_last}
    if item := items.get(name_key(name)):
        return item
    missing = "{} has no item called {}. {}See `/gear list`."
    near = did_you_mean(name, by_loose_key(item.name for item in items.values()))
    raise Refusal(missing, creature.name, quoted(name), near)


def stack_of(creature: Creature, item: Item) -> Item:
    if held := gear_of(creature).stacks.get(item.key):
        return held
    raise Refusal("{} no longer has {}. See `/gear list`.", creature.name, quoted(item.located))


def swapped(creature: Creature, old: Item, new: Item) -> Creature:
    return with_gear(creature, (new if item is old else item for item in gear_of(creature)))


def with_items(
    creature: Creature,
    items: Items,
    inside: str | None = None,
    place: str | None = None,
    apart: bool = False,
) -> tuple[Creature, list[Item]]:
    """Adds items, and lists them as they were named. A container must come before its contents.

    The loose ones go `inside` a container or to a `place`. Each joins a stack that is like it,
    unless it is kept `apart`, or else takes a free name such as "Sack 2".
    """
    gear, added = list(gear_of(creature)), []
    stacks = {item.key: at for at, item in enumerate(gear)}
    taken, filled = {name_key(name) for name in containers_in(gear)}, {i.inside for i in gear}
    arriving_full = {item.inside for item in items}
    renamed: dict[str | None, str] = {}

    def clashes(item: Item, alone: bool) -> bool:
        twin = gear[stacks[item.key]] if item.key in stacks else None
        if twin and (alone or not twin.stacks_with(item)):
            return True
        if twin and twin.interior:
            return twin.name in filled
        return bool(item.interior) and name_key(item.name) in taken

    for item in items:
        name, numbering = item_name(item.name), Numbering(())
        if not item.inside:  # contents come from gear or a table, and were checked there
            _quantity(item.quantity)
            _worth(item.worth or Fraction(0))
            for kilograms in filter(None, [item.each, item.interior and item.interior.most]):
                within_limits("weight", kilograms)
            item = replace(item, name=name, inside=inside, place=place or item.place)
        elif (outer := renamed.get(item.inside, item.inside)) != item.inside:
            item = replace(item, inside=outer)
        is_full = bool(item.interior) and name in arriving_full and name not in renamed
        filled.add(item.inside)
        while clashes(item, is_full or apart):
            item = replace(item, name=numbering.next(name, first=2))
        if is_full:
            renamed[name] = item.name
            filled.add(item.name)
        if item.interior:
            taken.add(name_key(item.name))
        if (at := stacks.setdefault(item.key, len(gear))) < len(gear):
            held, more = gear[at], _quantity(gear[at].quantity + item.quantity)
            interior, filed = held.interior or item.interior, held.from_file + item.from_file
            gear[at] = replace(held, quantity=more, interior=interior, from_file=filed)
        else:
            gear.append(item)
        added.append(item)
    _check_room(len(gear))
    return with_gear(creature, gear), added


def check_same_weight(creature: Creature, item: Item) -> None:
    """Refuses an item that has the name of a stack beside it, and another weight."""
    held = gear_of(creature).stacks.get(item.key, item)
    if (held.each, held.coin) != (item.each, item.coin):
        problem = "{} has {} already, at {} each. Give that weight to add more, or use another "
        problem += "name, such as `{} 2`."
        each = weight(held.each, exact=True)
        raise Refusal(problem, creature.name, quoted(held.name), each, held.name)
