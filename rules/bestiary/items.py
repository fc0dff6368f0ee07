"""Reads items as people type them: "longsword, 3 torches, 40lb statue, 6000gp"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules import limits
from rules.bestiary.items_table import Equipment, find_equipment, item_names
from rules.core.gear import Item
from rules.core.trait import in_range
from rules.text.lists import read_list
from rules.text.names import by_loose_key, clean_name, closest, name_key, quoted, tidy
from rules.text.plurals import name_forms, singulars, without_article
from rules.text.refusal import Corrections, Refusal
from rules.units import GP, Measurement, parse_load

_METALS = {"g": "Gold", "s": "Silver", "c": "Copper", "e": "Electrum", "p": "Platinum"}
_COINS = re.compile(
    r"(?:(?P<count>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?P<thousands>k)? ?)?(?:(?P<letter>[gscep])ps?"
    rf"|(?P<metal>{'|'.join(_METALS.values())})(?: pieces?| coins?)?|coins?)",
    re.IGNORECASE,
)
# Not `gp`, which beside an item is its price, nor `stone`, as in "2 stone idols".
_UNIT = r"(?:[km]?g|kgs|kilos?|(?:kilo)?gram(?:me)?s?|lbs?|pounds?|oz|ounces?|st|t|tonnes?|tons?)"
_WEIGHT = rf"(?P<weight>(?:(?:\d[\d.,/]*|\.\d+|[½¼¾])[ -]?{_UNIT}\b ?){{1,2}})"
_WEIGHT_FIRST = re.compile(rf"{_WEIGHT}(?<= )(?:of )?(?P<name>.+)", re.IGNORECASE)
_WEIGHT_LAST = re.compile(
    rf"(?P<name>.+?)[,:]? (?:\(|at |of |weighing )?{_WEIGHT}(?:each|apiece)?\)?", re.IGNORECASE
)
# A count or a separator, which `read_list` takes off before a name is read.
_MORE_THAN_A_NAME = re.compile(
    r"^(?:\d[\d,]*[ x×]|(?:an?|the|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|twenty) )|[,;，、]| (?:and|&|\+) |[ (][x×] ?\d+\)?$",
    re.IGNORECASE,
)


class Lot(NamedTuple):
    """An item as it was read, and where its weight came from, if not from gear already carried."""

    item: Item
    typed: Measurement | None = None
    listed: Equipment | None = None
    # Whether the text gave a number.
    counted: bool = False


def find_item(name: str) -> Item | None:
    """A known item, a thing from the bestiary, or coins. "Arrows" are a bundle of them."""
    lot = _coins(tidy(name)) or _listed(name, False)
    return lot.item if lot else None


def read_items(text: str) -> list[Item]:
    """One for each entry of the list. A typed weight is that of one piece."""
    return [lot.item for lot in read_lots(text)]


def read_lots(text: str, carried: Sequence[Item] = ()) -> list[Lot]:
    """What is `carried` is known by name too, and keeps its weight unless another is typed."""
    lots = []
    for name, lot, number in read_list(
        tidy(text), lambda name, counted: find_lot(name, counted, carried)
    ):
        if lot is None:
            raise _unknown(name, carried)
        quantity = lot.item.quantity * (number or 1)
        item = replace(lot.item, quantity=in_range("A quantity", quantity, 1, limits.QUANTITY))
        lots.append(lot._replace(item=item, counted=lot.counted or number is not None))
    return lots


def find_lot(text: str, counted: bool = False, carried: Sequence[Item] = ()) -> Lot | None:
    """One entry of a list, without any count that stood before it."""
    if held := _named(text, carried):
        return Lot(replace(held, quantity=1))
    if lot := _coins(text) or _listed(text, counted):
        held = _named(lot.item.name, carried) or next(
            (one for one in carried if lot.item.coin and _is_coin(one, lot.item)), None
        )
        if held:
            return Lot(replace(held, quantity=lot.item.quantity), counted=lot.counted)
        return lot
    return _weighed(text, counted, carried)


def _named(text: str, carried: Sequence[Item]) -> Item | None:
    """By its own name, or else in the singular or plural."""
    if not carried:
        return None
    held = {name_key(item.name): item for item in carried}
    # "A rope" has a count, which is for `read_list` to take off.
    for form in text, *singulars(text):
        if item := held.get(name_key(form)):
            return item
    key = name_key(text)
    stem = key[:-3]
    return next((held[k] for k in held if k.startswith(stem) and key in singulars(k)), None)


def _is_coin(item: Item, coin: Item) -> bool:
    """True of "Gold" and "gp" for gold pieces."""
    lot = _coins(item.name)
    return lot is not None and not lot.counted and lot.item.name == coin.name


def _coins(text: str) -> Lot | None:
    if not (match := _COINS.fullmatch(text)):
        return None
    metal = _METALS.get((match["letter"] or match["metal"] or " ")[0].lower())
    count = int((match["count"] or "1").replace(",", "")) * (1000 if match["thousands"] else 1)
    coins = Item(f"{metal} pieces" if metal else "Coins", GP, count, coin=True)
    return Lot(coins, counted=bool(match["count"]))


def _listed(text: str, counted: bool) -> Lot | None:
    if not (listed := find_equipment(text)):
        return None
    bundled = not counted and text.lower().endswith("s")
    return Lot(Item(listed.name, listed.each, listed.bundle if bundled else 1), listed=listed)


def _weighed(text: str, counted: bool, carried: Sequence[Item]) -> Lot | None:
    match = _WEIGHT_FIRST.fullmatch(text) or _WEIGHT_LAST.fullmatch(text)
    if not match or _MORE_THAN_A_NAME.search(name := match["name"]):
        return None
    typed = parse_load(match["weight"].strip().replace("-", " "))
    if held := _named(name, carried):
        name = held.name
    elif counted:
        # Only a known name shows which singular is right.
        known = (one for one in singulars(name) if name_key(one) in _usual_names(one))
        name = next(known, name)
    name = clean_name(name, "item's name")
    return Lot(Item(held.name if held else name[0].upper() + name[1:], typed.value), typed)


def _usual_names(name: str) -> list[str]:
    listed = find_equipment(name)
    return [name_key(one) for one in (listed.name, *listed.other_names)] if listed else []


def _unknown(name: str, carried: Sequence[Item]) -> Refusal:
    names = {**item_names(), **by_loose_key(item.name for item in carried)}
    near = next(filter(None, (closest(form, names, strict=True) for form in name_forms(name))), [])
    if near:
        return Refusal(
            "I know no item called {}. Did you mean {}? Or add its weight: `idol 5lb`.",
            quoted(name, 30),
            Corrections(name, near),
        )
    bare = without_article(name)
    example = bare if len(bare) <= 30 and bare[:1].isalpha() and "`" not in bare else "idol"
    return Refusal(
        "I know no item called {}, so it needs a weight, as in `{} 5lb`.", quoted(name, 30), example
    )
