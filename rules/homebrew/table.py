"""Holds a size table that has been checked."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.text.names import loose_key, name_key
from rules.units import Kind, Measurement


@dataclass(frozen=True)
class Size:
    """Holds one row. Only the last may have no bound."""

    name: str
    up_to: Measurement | None
    cells: tuple[str, ...]

    @cached_property
    def key(self) -> str:
        return name_key(self.name)


@dataclass(frozen=True)
class SizeTable:
    """Holds the sizes. `label` heads their names, and `columns` head their other cells."""

    name: str
    label: str
    columns: tuple[str, ...]
    kind: Kind
    sizes: tuple[Size, ...]

    @property
    def key(self) -> str:
        return loose_key(self.name)

    @cached_property
    def bounds(self) -> list[Fraction]:
        return [size.up_to.value for size in self.sizes if size.up_to]

    @property
    def rows(self) -> list[list[str]]:
        """Lists its rows with the headings first. They read back as this same table."""
        return [
            [self.label, "Up to", *self.columns],
            *([row.name, row.up_to.typed if row.up_to else "", *row.cells] for row in self.sizes),
        ]
