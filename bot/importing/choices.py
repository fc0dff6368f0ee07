"""Holds the user's choices about an uploaded file, and reads its characters by them."""

from dataclasses import dataclass, field, replace

from bot.importing.document import roster_of
from bot.importing.layout import Layout
from bot.importing.measures import Feet
from bot.importing.rows import read_rows
from bot.importing.sheets import Json
from bot.importing.sources import Sources
from bot.importing.table import Table
from bot.spreadsheets.cells import Grid
from bot.store.characters.imported import Entry, Roster
from rules.core.common_traits import IN_PARTY
from rules.core.ruleset import Ruleset
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Kind

_ROW = "Rutger,185 cm"


@dataclass
class Proposal:
    """Holds a file's characters, and how it was read to get them. An export has only `roster`."""

    roster: Roster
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
        kept = [pair for pair in self.meanings if pair[0] != place and not (key and pair[1] == key)]
        return [*kept, (place, key)]

    def read(self, ruleset: Ruleset, upload: Json, units: Units = Units.METRIC) -> Proposal:
        if "document" in upload:
            proposal = Proposal(roster_of(ruleset, upload["document"]["characters"]))
        elif sheets := upload.get("sheets"):
            stored = (Entry(**sheet["entry"]) for sheet in sheets)
            roster = Roster([replace(entry, implied=set(entry.implied)) for entry in stored])
            roster.number_repeated_names()
            proposal = Proposal(roster, origins=[sheet["origin"] for sheet in sheets])
        else:
            sources = Sources(ruleset, [Grid(**grid) for grid in upload["grids"]], self.source)
            table = Table(Layout(sources, self.heading_row, dict(self.meanings)))
            table.settle_units(self.units, units)
            table.settle_feet(self.feet)
            proposal = Proposal(read_rows(table), table)
        entries, doubts = proposal.roster.entries, proposal.roster.doubts
        if doubts and not entries:
            said = "No row of that file can be read. Row {:,}: {}\nA row looks like `{}`."
            raise Refusal(said, doubts[0].row, doubts[0].cause, _ROW)
        if not entries:
            raise Refusal("That file lists no characters. Add a row for each, as in `{}`.", _ROW)
        for entry in entries:
            entry.group = self.group or entry.group
            entry.hidden = self.hidden or entry.hidden
            if entry.name in self.players:
                entry.sheet = entry.sheet | {IN_PARTY.key: "yes"}
        proposal.passed_over = upload.get("passed_over", [])
        return proposal
