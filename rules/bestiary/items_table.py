"""The equipment whose weight is known, by any usual name."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.bestiary.entries import Entry, entries
from rules.core.tables import read_table
from rules.text.names import loose_key
from rules.text.plurals import name_forms
from rules.units import POUND


@dataclass(frozen=True, slots=True)
class Equipment:
    """One kind of item. `each` is in kilograms, and is our own estimate if it has no `source`."""

    name: str
    each: Fraction
    source: str | None = None
    other_names: tuple[str, ...] = ()
    # How many come together, as 20 arrows do.
    bundle: int = 1
    # These four are as the fifth edition prints them. `strength` is what armour asks of its wearer.
    category: str | None = None
    properties: tuple[str, ...] = ()
    strength: int | None = None
    contents: tuple[str, ...] = ()


def _listed(cell: str | None) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()


def _from_row(row: dict[str, str]) -> Equipment:
    bundle = int(row.get("bundle", 1))
    return Equipment(
        row["name"],
        Fraction(row["weight_lb"]) * POUND / bundle,
        row.get("source"),
        _listed(row["also_called"]),
        bundle,
        row.get("category"),
        _listed(row.get("properties")),
        int(row["strength"]) if row.get("strength") else None,
        _listed(row.get("contents")),
    )


def _from_entry(thing: Entry) -> Equipment:
    source = " and ".join(thing.sources_of("weight")) or None
    return Equipment(thing.name, Fraction(thing.row["weight_kg"]), source, tuple(thing.other_names))


@cache
def equipment() -> list[Equipment]:
    """The fifth edition's, then our estimates."""
    files = "items.csv", "items_estimated.csv"
    return [_from_row(row) for file in files for row in read_table(__file__, file)]


def _key(name: str) -> str:
    """Keeps commas, since "oil, lamp" is two items."""
    return ",".join(map(loose_key, name.split(",")))


@cache
def _spellings() -> dict[str, Equipment]:
    spellings: dict[str, Equipment] = {}
    for one in equipment():
        names = one.name, *one.other_names
        spellings |= {_key(name): one for name in names}
    for thing in (_from_entry(entry) for entry in entries() if entry.kind == "thing"):
        meant = spellings.get(_key(thing.name), thing)
        # The bestiary's bell hangs in a church, so its other names are not the hand bell's.
        same = meant.each == thing.each
        for name in thing.name, *thing.other_names:
            spellings.setdefault(_key(name), meant if same else thing)
    return spellings


@cache
def item_names() -> Mapping[str, str]:
    """Every spelling, as a loose key, to the name that is shown. Equipment comes before things."""
    return {loose_key(key): one.name for key, one in _spellings().items()}


def find_equipment(name: str) -> Equipment | None:
    """By any usual name, singular or plural. Things from the bestiary count too."""
    return next(filter(None, (_spellings().get(_key(form)) for form in name_forms(name))), None)
