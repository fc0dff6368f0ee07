"""An import in the making: the file as it is held, and what its user has chosen so far."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.features.rosters import document
from bot.features.rosters.reading.columns import column_of
from bot.features.rosters.reading.feet import Feet
from bot.features.rosters.reading.files import check_file, is_json, parse_json, read_grids
from bot.features.rosters.reading.json_lists import json_grids
from bot.features.rosters.reading.layout import Layout, lay_out
from bot.features.rosters.reading.plausibility import plausible_units
from bot.features.rosters.reading.rows import TableReader
from bot.features.rosters.reading.sources import Sources, choose_source, with_turned
from bot.features.rosters.reading.table import Table, table_of
from bot.spreadsheets.grid import Grid
from bot.store.roster import Roster
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Kind
from rules.units.table import UNITS


def to_hold(name: str, data: bytes) -> dict[str, Any]:
    check_file(name, len(data))
    if not is_json(name):
        grids = with_turned(read_grids(name, data, column_of))
    elif document.is_ours(parsed := parse_json(data)):
        return {"document": vars(document.read(parsed))}
    else:
        grids = json_grids(parsed)
    return {"grids": [vars(grid) for grid in grids]}


@dataclass
class Proposal:
    """A file's characters, and how it was read to get them. An export has only the first."""

    roster: Roster
    sources: Sources | None = None
    layout: Layout | None = None
    # The cells that have no unit, and the unit that they were read in.
    bare: dict[Kind, list[str]] = field(default_factory=dict)
    units: dict[Kind, str] = field(default_factory=dict)
    # A cell such as 5.9 in a column of feet, and how all such were read.
    feet: tuple[str, Feet] | None = None


@dataclass(frozen=True)
class ImportChoices:
    """It is stored with each preview. What is None is left to Stature to propose."""

    file_id: str
    file_name: str
    # The units of bare numbers.
    length: str | None = None
    weight: str | None = None
    group: str | None = None
    hidden: bool | None = None
    feet: Feet | None = None
    # Which of the file's grids, and which of its rows: see `lay_out`.
    source: int | None = None
    heading_row: int | None = None
    # A column's place and its field, or "" to leave it out, in the order that they were chosen.
    meanings: list[tuple[int, str]] = field(default_factory=list)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "ImportChoices":
        # A preview from 1.0.0 has no `feet`, and its Import must store what it showed.
        return cls(**{"feet": "cell by cell", **data})

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    def unit(self, kind: Kind) -> str | None:
        return self.length if kind is Kind.LENGTH else self.weight

    def meaning(self, place: int, key: str) -> "ImportChoices":
        """A field has one column, so this takes it from any other."""
        others = [(at, one) for at, one in self.meanings if at != place and (one != key or not key)]
        return replace(self, meanings=[*others, (place, key)])

    def read(self, held: dict[str, Any], reader_units: Units = Units.METRIC) -> Proposal:
        if "document" in held:
            proposal = Proposal(document.roster_of(document.Document(**held["document"])))
        elif "table" in held:  # as 1.0.0 held a file: only the columns that it knew
            old = dict(held["table"])
            sheets = old.pop("other_sheets")
            columns = list(filter(None, map(column_of, old["headings"])))
            proposal = self._read_table(Table(columns=columns, **old), reader_units)
            proposal.roster.notes += [f"Sheets left out: {', '.join(sheets)}"] if sheets else []
        else:
            sources = choose_source([Grid(**one) for one in held["grids"]], self.source)
            layout = lay_out(sources.grid, self.heading_row, dict(self.meanings))
            proposal = self._read_table(table_of(sources.grid, layout), reader_units)
            proposal.sources, proposal.layout = sources, layout
        if not proposal.roster.entries:
            raise _nothing_in(proposal.roster)
        for entry in proposal.roster.entries:
            entry.group = self.group or entry.group
            entry.hidden = self.hidden or entry.hidden
        return proposal

    def _read_table(self, table: Table, reader_units: Units) -> Proposal:
        reader = TableReader(table)
        bare = reader.bare_numbers()
        units = {kind: unit for kind in bare if (unit := self.unit(kind))}
        if len(units) < len(bare):
            units = plausible_units(reader.samples(), list(bare), units, reader_units)
        reader.use_units({kind: UNITS[unit] for kind, unit in units.items()})
        if feet := reader.doubtful_feet():
            feet = feet[0], self.feet or feet[1]
            reader.use_feet(feet[1])
        return Proposal(reader.roster(), bare=bare, units=units, feet=feet)


def _nothing_in(roster: Roster) -> Refusal:
    if not roster.doubts:
        return Refusal("That file lists no characters. Add a row for each, as in `Rutger,185 cm`.")
    first = roster.doubts[0]
    return Refusal(
        "No row of that file can be read. Row {:,}: {}\nA row looks like `Rutger,185 cm`.",
        first.row,
        first.cause,
    )
