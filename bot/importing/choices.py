"""Holds the user's choices about an uploaded file, and reads its characters by them."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.importing.document import roster_of
from bot.importing.layout import Layout
from bot.importing.measures import Feet
from bot.importing.rows import read_rows
from bot.importing.sources import Sources
from bot.importing.table import Table
from bot.spreadsheets.cells import Grid
from bot.store.characters.imported import Entry, Roster
from rules.core.common_traits import IN_PARTY
from rules.core.ruleset import Ruleset
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Kind


@dataclass
class Proposal:
    """Holds a file's characters, and how it was read to get them. An export has only `roster`."""

    roster: Roster
    sources: Sources | None = None
    table: Table | None = None
    # For each whole sheet: the name of its format or file, its game's key, and what to tell.
    origins: list[tuple[str, str | None, list[str]]] = field(default_factory=list)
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
    # Which of the file's grids, and which of its rows: see `Sources` and `Layout`.
    source: int | None = None
    heading_row: int | None = None
    # A column's place and its field, or "" to leave it out, in the order that they were chosen.
    meanings: list[tuple[int, str]] = field(default_factory=list)
    # The place of the entry whose player is asked for, and each player's id by the entry's name.
    offering: int | None = None
    players: dict[str, int] = field(default_factory=dict)

    @property
    def units(self) -> dict[Kind, str | None]:
        return {Kind.LENGTH: self.length, Kind.WEIGHT: self.weight}

    def meanings_with(self, place: int, key: str) -> list[tuple[int, str]]:
        """Assigns a field to a column, and takes it from any other column."""
        kept = [
            (at, other) for at, other in self.meanings if at != place and (other != key or not key)
        ]
        return [*kept, (place, key)]

    def read(
        self, ruleset: Ruleset, upload: dict[str, Any], units: Units = Units.METRIC
    ) -> Proposal:
        if "document" in upload:
            proposal = Proposal(roster_of(ruleset, upload["document"]["characters"]))
        elif sheets := upload.get("sheets"):
            entries = (Entry(**sheet["entry"]) for sheet in sheets)
            roster = Roster([replace(entry, implied=set(entry.implied)) for entry in entries])
            roster.number_repeated_names()
            proposal = Proposal(roster, origins=[sheet["origin"] for sheet in sheets])
        else:
            sources = Sources(ruleset, [Grid(**grid) for grid in upload["grids"]], self.source)
            table = Table(Layout(ruleset, sources.grid, self.heading_row, dict(self.meanings)))
            table.settle_units(self.units, units)
            table.settle_feet(self.feet)
            proposal = Proposal(read_rows(table), sources, table)
        if not proposal.roster.entries:
            raise _no_characters(proposal.roster)
        for entry in proposal.roster.entries:
            entry.group = self.group or entry.group
            entry.hidden = self.hidden or entry.hidden
            if entry.name in self.players:
                entry.sheet = entry.sheet | {IN_PARTY.key: "yes"}
        proposal.passed_over = upload.get("passed_over", [])
        return proposal


def _no_characters(roster: Roster) -> Refusal:
    if not roster.doubts:
        return Refusal("That file lists no characters. Add a row for each, as in `Rutger,185 cm`.")
    first = roster.doubts[0]
    return Refusal(
        "No row of that file can be read. Row {:,}: {}\nA row looks like `Rutger,185 cm`.",
        first.row,
        first.cause,
    )
