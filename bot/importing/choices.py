"""Holds an uploaded file until Import is pressed, and the user's choices about it."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple

from bot.importing import document
from bot.importing.columns import column_of
from bot.importing.feet import Feet
from bot.importing.json_lists import json_grids
from bot.importing.layout import Layout, lay_out
from bot.importing.plausibility import plausible_units
from bot.importing.rows import TableReader
from bot.importing.sheets import SheetReader
from bot.importing.sources import Sources, choose_source, with_transposed
from bot.importing.table import Table, table_of
from bot.spreadsheets.files import read_grids
from bot.spreadsheets.grid import Grid
from bot.store.characters.imported import Entry, Roster
from rules import limits
from rules.core.common_traits import IN_PARTY
from rules.core.ruleset import Ruleset
from rules.text.names import quoted
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Kind
from rules.units.table import UNITS

# A browser may save a sheet with no ending.
ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".json", "")


def check_file(name: str, size: int) -> None:
    """Refuses a wrong type or size, before the file is downloaded."""
    if PurePath(name).suffix.lower() not in (*ENDINGS, ".zip"):
        raise Refusal(
            "{} is not a CSV, XLSX or JSON file, or a zip. Save it as one, such as `roster.csv`.",
            quoted(name),
        )
    if size > limits.IMPORT_BYTES:
        raise Refusal(
            "That file is over {} MB, which is the limit. Split it, or keep only the columns "
            "that you need, such as `name` and `height`.",
            limits.IMPORT_BYTES // 2**20,
        )


def parse_upload(
    ruleset: Ruleset, name: str, data: bytes, reader: SheetReader | None = None
) -> dict[str, Any]:
    """Returns the file's cells, an export's characters or another tool's sheets, as JSON data."""
    check_file(name, len(data))
    if not (name.lower().endswith(".json") or document.looks_like_json(data)):
        grids = with_transposed(ruleset, read_grids(name, data, partial(column_of, ruleset)))
    elif document.is_export(parsed := document.parse_json(data)):
        return {"document": {"characters": document.characters_in(parsed)}}
    elif reader and (sheets := reader.read(parsed)):
        return sheets
    else:
        grids = json_grids(ruleset, parsed)
    return {"grids": [vars(grid) for grid in grids]}


class Origin(NamedTuple):
    """Says where a whole sheet is from: its format or file, its game's key, and what to tell."""

    name: str
    game: str | None
    remarks: list[str]


@dataclass
class Proposal:
    """Holds a file's characters, and how it was read to get them. An export has only `roster`."""

    roster: Roster
    sources: Sources | None = None
    layout: Layout | None = None
    # The cells that have no unit, and the unit that they were read in.
    bare: dict[Kind, list[str]] = field(default_factory=dict)
    units: dict[Kind, str] = field(default_factory=dict)
    # A cell such as 5.9 in a column of feet, and how all such were read.
    feet: tuple[str, Feet] | None = None
    # For whole sheets, one for each of the roster's entries.
    origins: list[Origin] = field(default_factory=list)
    # Each file or sheet that was not read, with the cause.
    passed_over: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ImportChoices:
    """Holds the user's choices, stored with each preview. None leaves Stature to guess."""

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
    # The place of the entry whose player is asked for, and each player's id by the entry's name.
    offering: int | None = None
    players: dict[str, int] = field(default_factory=dict)

    def unit(self, kind: Kind) -> str | None:
        return self.length if kind is Kind.LENGTH else self.weight

    def with_meaning(self, place: int, key: str) -> "ImportChoices":
        """Assigns a field to a column, and takes it from any other column."""
        others = [
            (at, field_key)
            for at, field_key in self.meanings
            if at != place and (field_key != key or not key)
        ]
        return replace(self, meanings=[*others, (place, key)])

    def read(
        self, ruleset: Ruleset, upload: dict[str, Any], units: Units = Units.METRIC
    ) -> Proposal:
        if "document" in upload:
            proposal = Proposal(document.roster_of(ruleset, upload["document"]["characters"]))
        elif sheets := upload.get("sheets"):
            entries = (Entry(**sheet["entry"]) for sheet in sheets)
            roster = Roster([replace(entry, implied=set(entry.implied)) for entry in entries])
            roster.number_repeated_names()
            proposal = Proposal(roster, origins=[Origin(*sheet["origin"]) for sheet in sheets])
        else:
            sources = choose_source(
                ruleset, [Grid(**grid) for grid in upload["grids"]], self.source
            )
            layout = lay_out(ruleset, sources.grid, self.heading_row, dict(self.meanings))
            proposal = self._read_table(ruleset, table_of(sources.grid, layout), units)
            proposal.sources, proposal.layout = sources, layout
        if not proposal.roster.entries:
            raise _no_characters(proposal.roster)
        for entry in proposal.roster.entries:
            entry.group = self.group or entry.group
            entry.hidden = self.hidden or entry.hidden
            if entry.name in self.players:
                entry.sheet = entry.sheet | {IN_PARTY.key: "yes"}
        proposal.passed_over = upload.get("passed_over", [])
        return proposal

    def _read_table(self, ruleset: Ruleset, table: Table, reader_units: Units) -> Proposal:
        reader = TableReader(ruleset, table)
        bare = reader.bare_numbers()
        units = {kind: unit for kind in bare if (unit := self.unit(kind))}
        if len(units) < len(bare):
            units = plausible_units(reader.samples(), list(bare), units, reader_units)
        reader.use_units({kind: UNITS[unit] for kind, unit in units.items()})
        if feet := reader.doubtful_feet():
            feet = feet[0], self.feet or feet[1]
            reader.use_feet(feet[1])
        return Proposal(reader.roster(), bare=bare, units=units, feet=feet)


def _no_characters(roster: Roster) -> Refusal:
    if not roster.doubts:
        return Refusal("That file lists no characters. Add a row for each, as in `Rutger,185 cm`.")
    first = roster.doubts[0]
    return Refusal(
        "No row of that file can be read. Row {:,}: {}\nA row looks like `Rutger,185 cm`.",
        first.row,
        first.cause,
    )
