"""Holds the items that a game lists, with their weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.text.names import Index, loose_key
from rules.text.plurals import name_forms


class Interior(NamedTuple):
    """Says what a container holds, in kilograms and cubic metres. None is no limit."""

    most: Fraction | None = None
    volume: Fraction | None = None
    # A magic bag weighs the same whatever is in it.
    weightless: bool = False
    # A vehicle is drawn, not carried.
    drawn: bool = False


@dataclass(frozen=True, slots=True)
class Equipment:
    """Describes one kind of item. `each` is in kilograms, and `source` says where it is from."""

    name: str
    each: Fraction
    source: str
    other_names: tuple[str, ...] = ()
    # How many come together, as 20 arrows do.
    bundle: int = 1
    # These four are as its game prints them. `strength` is what armour asks of its wearer.
    category: str | None = None
    properties: tuple[str, ...] = ()
    strength: int | None = None
    contents: tuple[str, ...] = ()
    # The table's own name for it, where it goes by the name that was typed.
    listed_as: str | None = None
    # The price of one piece, in gold pieces.
    worth: Fraction | None = None
    interior: Interior | None = None
    # The Strength that it gives whoever has it equipped.
    sets_strength: int | None = None
    # What a magic item adds to the name of a base of one's choice, such as "of wounding".
    affix: str = ""


@dataclass(frozen=True, eq=False)
class ItemTable:
    """Holds a list of items, which are found by any usual name."""

    items: Sequence[Equipment]

    @cached_property
    def spellings(self) -> Mapping[str, Equipment]:
        """Maps each `spelling_key` to its item. Where two share a name, the earlier has it."""
        spellings: dict[str, Equipment] = {}
        for item in self.items:
            for name in item.name, *item.other_names:
                spellings.setdefault(spelling_key(name), item)
        return spellings

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Maps every spelling, as a loose key, to the name that is shown."""
        return {loose_key(key): item.name for key, item in self.spellings.items()}

    @cached_property
    def index(self) -> Index:
        return Index(self.names)

    @cached_property
    def affixes(self) -> Sequence[str]:
        return sorted({item.affix for item in self.items if item.affix})

    def find(self, name: str) -> Equipment | None:
        matches = (self.spellings.get(spelling_key(form)) for form in name_forms(name))
        return next(filter(None, matches), None)


def spelling_key(name: str) -> str:
    """Makes a loose key that keeps commas, since "oil, lamp" is two items."""
    return ",".join(map(loose_key, name.split(",")))


def split_cell(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()
