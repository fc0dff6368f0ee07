"""Reads the bestiary's tables. docs/bestiary.md describes their columns."""

from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from rules.core.creature import DIMENSIONS, Body
from rules.core.equipment import split_cell
from rules.core.shapes import SHAPES
from rules.core.tables import read_table
from rules.text.plurals import with_article

_TABLES = {"animal": "animals", "folk": "folk", "monster": "monsters", "thing": "things"}
_COLUMNS = {name: f"{name}_{'kg' if name == 'weight' else 'm'}" for name in DIMENSIONS}
_OWN_TAILS = {row["name"]: row["tail"] for row in read_table(__file__, "tails.csv")}


class Entry:
    """Describes a typical adult of one kind of creature, or a typical thing."""

    def __init__(self, kind: str, row: dict[str, str]) -> None:
        self.kind = kind
        self.row = row
        self.name = row["name"]
        self.other_names = [name.strip() for name in split_cell(row["also_called"])]
        self.family = row["family"]
        # The people that it belongs to, such as human for a bandit.
        self.people = row["race"] or None
        # What a creature made from it has as its race.
        self.race = (kind == "folk" and self.people) or self.name.lower()
        self.sex = row["sex"] or None
        self.age = int(row["age"]) if row["age"] else None
        self.shape = SHAPES[row["shape"]]
        # With the tail, if its shape is listed whole.
        self.listed_length = Fraction(row["length_m"]) if row["length_m"] else None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def in_a_sentence(self) -> str:
        """Words it as in "a pony", "an African elephant" or "the Eiffel Tower"."""
        if self.kind == "thing" and not self.name[1:].islower():
            return self.name if self.name.startswith("Mount ") else f"the {self.name}"
        proper = not self.name[1:].islower() or self.name.startswith(("African ", "Asian "))
        return with_article(self.name if proper else self.name.lower())

    def sources_of(self, dimension: str) -> list[str]:
        """Lists a figure's sources, or none for our own estimate. They follow `sourced`."""
        sourced, sources = self.row["sourced"].split(), self.row["source"].split(";")
        if dimension not in sourced:
            return []
        return [sources[sourced.index(dimension)]] if len(sources) == len(sourced) else sources

    @cached_property
    def tail(self) -> Fraction:
        """Gives its tail's share of nose to tail: its own, else its shape's. A thing has none."""
        own = "0" if self.kind == "thing" else _OWN_TAILS.get(self.name)
        return Fraction(own) if own else self.shape.tail

    @cached_property
    def body(self) -> Body:
        """Makes its body. Even a table's figures are estimates, unless an animal was measured."""
        cells = {name: self.row[column] for name, column in _COLUMNS.items()}
        values: dict[str, Any] = {name: Fraction(cell) for name, cell in cells.items() if cell}
        measured = set(self.row["sourced"].split() if self.kind == "animal" else ())
        if self.shape.listed_whole and self.tail:
            values["length"] *= 1 - self.tail
            measured.discard("length")
        return Body(**values, estimated=frozenset(values) - measured)

    def matches(self, body: Body) -> bool:
        """Tells whether the body has this entry's figures, as estimates or not."""
        return all(body[name] == self.body[name] for name in _COLUMNS)


@cache
def entries() -> list[Entry]:
    tables = {kind: read_table(__file__, f"{name}.csv") for kind, name in _TABLES.items()}
    return [Entry(kind, row) for kind, rows in tables.items() for row in rows]
