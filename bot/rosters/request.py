"""An import in the making: the file as it is held, and what its user has chosen so far."""

import re
from dataclasses import asdict, dataclass
from statistics import median
from typing import Any

from bot.rosters import document
from bot.rosters.files import open_file
from bot.rosters.reading import TableReader
from bot.rosters.roster import Roster
from bot.rosters.table import Table
from rules.phrase import Units
from rules.refusal import Refusal
from rules.units import Kind
from rules.units.table import UNITS

UNIT_CHOICES = {
    Kind.LENGTH: {
        "cm": "centimetres",
        "m": "metres",
        "dm": "decimetres",
        "in": "inches",
        "ft": "feet",
    },
    Kind.WEIGHT: {"kg": "kilograms", "g": "grams", "hg": "hectograms", "lb": "pounds"},
}


def to_hold(name: str, data: bytes) -> dict[str, Any]:
    upload = open_file(name, data)
    return {"table" if isinstance(upload, Table) else "document": vars(upload)}


@dataclass(frozen=True)
class Question:
    """The bare numbers of each kind that has no unit yet."""

    bare: dict[Kind, list[str]]
    chosen_length: str | None = None

    def proposal(self, reader_units: Units) -> dict[Kind, str]:
        """What would make people of them. It is only ever offered, never assumed."""
        proposed = {}
        if cells := self.bare.get(Kind.LENGTH):
            middle = median(float(n[0]) if (n := re.search(r"\d+", c)) else 0 for c in cells)
            proposed[Kind.LENGTH] = (
                "m" if middle < 4 else "ft" if middle < 8 else "in" if 48 < middle < 84 else "cm"
            )
        if Kind.WEIGHT in self.bare:
            length = proposed.get(Kind.LENGTH, self.chosen_length)
            imperial = length in ("ft", "in") if length else reader_units is Units.IMPERIAL
            proposed[Kind.WEIGHT] = "lb" if imperial else "kg"
        return proposed


@dataclass(frozen=True)
class Request:
    """`length` and `weight` are the units of bare numbers. It is stored with each preview."""

    file_id: str
    file_name: str
    length: str | None = None
    weight: str | None = None
    group: str | None = None
    hidden: bool | None = None

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    def unit(self, kind: Kind) -> str | None:
        return self.length if kind is Kind.LENGTH else self.weight

    def read(self, held: dict[str, Any]) -> Roster | Question:
        if "document" in held:
            roster = document.roster_of(document.Document(**held["document"]))
        else:
            table = Table(**held["table"])
            units = {kind: UNITS[unit] for kind in Kind if (unit := self.unit(kind))}
            reader = TableReader(table, units)
            if bare := reader.bare_numbers():
                return Question(bare, self.length)
            roster = reader.roster()
            if table.other_sheets:
                roster.notes.append(f"Sheets left out: {', '.join(table.other_sheets)}")
        if not roster.entries:
            raise _nothing_in(roster)
        for entry in roster.entries:
            entry.group = self.group or entry.group
            entry.hidden = self.hidden or entry.hidden
        return roster


def _nothing_in(roster: Roster) -> Refusal:
    if not roster.doubts:
        return Refusal("That file lists no characters. Add a row for each, as in `Rutger,185 cm`.")
    first = roster.doubts[0]
    return Refusal(
        "No row of that file can be read. Row {:,}: {}\nA row looks like `Rutger,185 cm`.",
        first.row,
        first.cause,
    )
