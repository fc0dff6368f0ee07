"""Stores the files of one import as JSON data, and reads its characters by the user's choices.

The data holds `grids` of cells, another tool's `sheets`, or the `document` that Stature exported.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from bot.importing.columns import column_of
from bot.importing.layout import Layout
from bot.importing.measures import Feet
from bot.importing.rows import read_rows
from bot.importing.sheets import Json, SheetFormat, at
from bot.importing.sources import Sources, json_grids, parse_json, with_transposed
from bot.importing.table import Table
from bot.spreadsheets.cells import Grid, past_limit
from bot.spreadsheets.files import read_grids
from bot.store.characters.imports import Doubt, Entry, Roster
from rules import limits
from rules.core.common_traits import IN_PARTY
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED, from_data, to_data
from rules.core.system import System
from rules.text.names import clean_name, quoted, tidy
from rules.text.phrase import Phrase, Units, joined, show
from rules.text.refusal import Refusal
from rules.units import Kind

# Each tool's format, and its game if it has one.
Formats = Mapping[SheetFormat, System | None]

# A browser may save a sheet with no ending.
_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".json", "")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
_ROW = "Rutger,185 cm"
# Stature's own format for whole sheets, which docs/rosters.md describes.
FORMAT, VERSION = "stature", 1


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

    def read(self, ruleset: Ruleset, upload: Json, units: Units = Units.METRIC) -> Proposal:
        if "document" in upload:
            proposal = Proposal(_exported_roster(ruleset, upload["document"]["characters"]))
        elif sheets := upload.get("sheets"):
            stored = (Entry(**sheet["entry"]) for sheet in sheets)
            roster = Roster([replace(entry, implied=set(entry.implied)) for entry in stored])
            roster.number_repeated_names()
            proposal = Proposal(roster, origins=[sheet["origin"] for sheet in sheets])
        else:
            sources = Sources(ruleset, [Grid(**grid) for grid in upload["grids"]], self.source)
            table = Table(Layout(sources, self.heading_row, dict(self.meanings)))
            table.settle_units({Kind.LENGTH: self.length, Kind.WEIGHT: self.weight}, units)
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


def check_file(name: str, size: int) -> None:
    """Refuses a wrong type or size, before the file is downloaded."""
    if PurePosixPath(name).suffix.lower() not in (*_ENDINGS, ".zip"):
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


class Uploads:
    """Reads one file at a time, so that only its characters stay in memory. Every call blocks."""

    def __init__(self, ruleset: Ruleset, formats: Formats, units: Units = Units.METRIC) -> None:
        self._ruleset, self._formats, self._units = ruleset, formats, units
        self._room = limits.IMPORT_UNPACKED_BYTES
        self._uploads: list[tuple[str, Json]] = []
        self._failures: list[tuple[str, Phrase]] = []
        self._strays: list[str] = []

    @contextmanager
    def passing_over(self, name: str) -> Iterator[None]:
        """Notes why a file is refused, so that it does not spoil the rest."""
        try:
            yield
        except Refusal as refusal:
            self._failures.append((_shown(name), refusal.phrase))

    def add(self, name: str, data: bytes) -> None:
        if name.lower().endswith(".zip"):
            self._unpack(data)
        else:
            self._uploads.append((_shown(name), self.parse(name, data)))

    def parse(self, name: str, data: bytes) -> Json:
        check_file(name, len(data))
        start = data[:1000].decode(json.detect_encoding(data), "ignore")
        if not (name.lower().endswith(".json") or re.match(r'[\s\[]*\{\s*"', start)):
            grids = read_grids(name, data, partial(column_of, self._ruleset))
            return {"grids": list(map(vars, with_transposed(self._ruleset, grids)))}
        if at(parsed := parse_json(data), "format") == FORMAT:
            return {"document": {"characters": _exported_characters(parsed)}}
        documents = parsed if isinstance(parsed, list) else [parsed]
        formats = [self._format_of(document) for document in documents[: limits.IMPORT_ROWS]]
        if not any(formats):
            return {"grids": list(map(vars, json_grids(self._ruleset, parsed)))}
        if len(documents) > limits.IMPORT_ROWS:
            raise past_limit("rows")
        sheets, failures = [], []
        for number, (document, known) in enumerate(zip(documents, formats, strict=True), 1):
            try:
                sheets.append(self._sheet(document, known))
            except Refusal as refusal:
                failures.append((number, refusal))
        if not sheets:
            raise next(refusal for number, refusal in failures if formats[number - 1])
        passed_over = [f"Entry {number}: {refusal}" for number, refusal in failures]
        return {"sheets": sheets, "passed_over": passed_over}

    def _format_of(self, document: Any) -> SheetFormat | None:
        for known in self._formats if isinstance(document, dict) else ():
            with suppress(*_DAMAGE):
                if known.recognises(document):
                    return known
        return None

    def _sheet(self, document: Any, known: SheetFormat | None) -> Json:
        if known is None:
            raise Refusal("It is not a character sheet.")
        try:
            draft = known.read(document, self._ruleset)
            name, sheet = draft.creature.name or "", to_data(draft.creature, self._ruleset)
            from_data(name, sheet, self._ruleset)  # what could not be opened again is never stored
        except Refusal:
            raise
        except _DAMAGE as error:
            cause = "it has no {}" if isinstance(error, KeyError) else "a value is wrong: {}"
            raise Refusal(
                "That {} sheet is damaged ({}). Export it again.",
                known.name,
                Phrase(cause, quoted(str(error).strip("'"))),
            ) from None
        remarks = [show(note, self._units) for note in draft.notes]
        if draft.left_out:
            remarks.insert(0, f"Left out: {show(joined(draft.left_out, '; '), self._units)}")
        entry = {"row": 1, "written": name, "sheet": sheet, "lists_gear": True}
        entry["is_npc"] = draft.is_npc
        game = self._formats[known]
        return {"entry": entry, "origin": [known.name, game and game.key, remarks]}

    def _unpack(self, data: bytes) -> None:
        with _unzipping():
            archive = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        # `zipfile` reads no further than a stated size, so an understated one gains nothing.
        unpacked = sum(member.file_size for member in members)
        if unpacked > self._room or len(members) > limits.IMPORT_FILES:
            raise Refusal(
                "That zip unpacks to more than {} MB or {:,} files, which is the limit. Split it.",
                limits.IMPORT_UNPACKED_BYTES // 2**20,
                limits.IMPORT_FILES,
            )
        self._room -= unpacked
        for member in members:
            path = PurePosixPath(member.filename)
            is_system = any(part.startswith((".", "__MACOSX")) for part in path.parts)
            if is_system or path.suffix.lower() not in _ENDINGS:
                self._strays.append("__MACOSX" if "__MACOSX" in path.parts else _shown(path.name))
                continue
            with self.passing_over(path.name):
                check_file(path.name, member.file_size)
                with _unzipping(), archive.open(member) as file:
                    content = file.read(member.file_size)
                    if path.suffix.lower() == ".xlsx":  # which is a zip itself
                        parts = zipfile.ZipFile(io.BytesIO(content)).filelist
                        self._room -= sum(part.file_size for part in parts)
                if path.suffix.lower() == ".xlsx" and self._room < 0:
                    fault = "With it, the zip unpacks to more than the limit. Import it alone."
                    raise Refusal(fault)
                self.add(path.name, content)

    def together(self) -> Json:
        """Gives what `parse` would for one file that held them all."""
        uploads = [upload for _, upload in self._uploads]
        if len(uploads) == 1:
            merged, characters = uploads[0], []
        elif uploads and all("document" in upload for upload in uploads):
            characters = [each for upload in uploads for each in upload["document"]["characters"]]
            merged = {"document": {"characters": characters}}
        else:
            characters = []
            for name, upload in self._uploads:
                with self.passing_over(name):
                    characters += upload.get("sheets") or self._as_sheets(name, upload)
            merged = {"sheets": characters}
        if len(characters) > limits.IMPORT_ROWS:
            raise past_limit("rows")
        passed = [f"{name}: {show(cause)}" for name, cause in self._failures]
        for name, upload in self._uploads:
            passed += [f"{name}: {cause}" for cause in upload.get("passed_over", ())]
        if self._strays:
            passed.append(f"Not sheets: {', '.join(list(dict.fromkeys(self._strays))[:20])}")
        if merged.get("sheets") != []:
            return merged | {"passed_over": passed}
        if len(passed) == len(self._failures) == 1:
            raise Refusal("{}", self._failures[0][1])
        causes = " ".join(passed[:5]) or "It is empty."
        raise Refusal("There is no sheet to import, such as `garrick.json`. {}", causes)

    def _as_sheets(self, name: str, upload: Json) -> list[Json]:
        """Reads a table by Stature's own guesses, as several files cannot share the menus."""
        units = self._units
        proposal = ImportChoices("", name).read(self._ruleset, upload, units)
        roster, assumed = proposal.roster, proposal.table.units if proposal.table else {}
        if not any(entry.sheet for entry in roster.entries):
            raise Refusal("It has nothing that a character has, such as a `height`.")
        guesses = [f"Bare numbers are read in {unit}." for unit in assumed.values()]
        guesses += ["Import its file alone to change how it is read."] * bool(guesses)
        remarks = {entry.row: list(guesses) for entry in roster.entries}
        for doubt in roster.doubts:
            cause = f"{show(doubt.cause, units).rstrip('.')}. {show(doubt.outcome, units)}."
            if doubt.row in remarks:
                remarks[doubt.row].append(cause)
            else:
                self._failures.append((f"{name}, row {doubt.row}", Phrase("{}", cause)))
        sheets: list[Json] = []
        for entry in roster.entries:
            stored = asdict(entry) | {"implied": sorted(entry.implied)}
            sheets.append({"entry": stored, "origin": [name, None, remarks[entry.row]]})
        return sheets


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except Exception:  # each way of packing has errors of its own
        raise Refusal("That zip is damaged or has a password. Zip the files again.") from None


def _shown(name: str) -> str:
    return tidy(name)[: limits.NAME_CHARACTERS]


def _exported_characters(data: Json) -> list[Any]:
    version, characters = data.get("version"), data.get("characters")
    if version not in range(1, VERSION + 1):
        raise Refusal(
            "That export has version {}, and this Stature reads up to {}. Use `/character export "
            "format:csv` instead.",
            quoted(str(version)),
            VERSION,
        )
    if not isinstance(characters, list):
        raise Refusal("That export has lost its `characters`. Run `/character export` again.")
    if len(characters) > limits.IMPORT_ROWS:
        raise past_limit("rows")
    return characters


def _exported_roster(ruleset: Ruleset, characters: list[Any]) -> Roster:
    roster = Roster(columns=["whole sheets, from a Stature export"], whole=True)
    for row, data in enumerate(characters, 1):
        try:
            roster.entries.append(_exported_entry(ruleset, row, data, roster.doubts))
        except Refusal as refusal:
            roster.doubts.append(Doubt(row, "", "", refusal.phrase, "Row skipped"))
    roster.number_repeated_names()
    return roster


def _exported_entry(ruleset: Ruleset, row: int, data: Any, doubts: list[Doubt]) -> Entry:
    match data:
        case {"name": str(), "group": str() | None, "hidden": bool(), "sheet": dict()}:
            name, group = clean_name(data["name"]), data["group"]
            group = clean_name(group, "group's name") if group else None
            entry = Entry(row, name, {}, group, data["hidden"], shared=data.get("shared") is True)
            entry.id = data["id"] if isinstance(data.get("id"), str) else None
            entry.sheet = _valid_fields(ruleset, entry, data["sheet"], doubts)
            return entry
    raise Refusal("A character needs `name`, `group`, `hidden` and `sheet`.")


def _valid_fields(ruleset: Ruleset, entry: Entry, sheet: Json, doubts: list[Doubt]) -> Json:
    try:
        return to_data(from_data(entry.written, sheet, ruleset), ruleset)
    except Refusal:
        valid = {}
    for key in sorted(sheet, key=lambda key: key == ESTIMATED):
        try:
            from_data(entry.written, {key: sheet[key]}, ruleset)
            valid[key] = sheet[key]
        except Refusal as refusal:
            doubts.append(Doubt(entry.row, entry.written, key[:40], refusal.phrase))
    return to_data(from_data(entry.written, valid, ruleset), ruleset)
