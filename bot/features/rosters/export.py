"""Writes characters as files that can be imported again, which wait on disk until they are sent."""

import json
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from bot.importing.columns import field_labels
from bot.importing.uploads import FORMAT, VERSION
from bot.replies.message import Attachment
from bot.replies.screen import Screen, lines_report
from bot.spreadsheets.cells import Cell
from bot.spreadsheets.files import csv_bytes
from bot.store.access import Character
from rules import limits
from rules.core.common_traits import BODY_OF_RACE, CAPACITY, MEASURES, PICTURE
from rules.core.finding import Finding
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED
from rules.core.trait import Trait
from rules.text.phrase import Phrase, Units, show
from rules.units.table import CENTIMETRES, INCHES, KILOGRAMS, POUNDS

# Where only the user has added the bot, Discord allows the answer and five follow-ups.
_MESSAGES = 6
# Discord takes ten files and 25 MiB in one request.
_FILES_IN_A_MESSAGE, _BYTES_IN_A_MESSAGE = 10, 20 * 2**20
# An export has one character on each line between these, so that two can be compared.
_OPENING = f'{{"format": "{FORMAT}", "version": {VERSION}, "characters": [\n'.encode()
_BETWEEN, _CLOSING = b",\n", b"\n]}\n"


class Export:
    """Writes characters as they come, in as many files as an import's limits call for.

    The files are `parts`, in the folder. Every call blocks.
    """

    def __init__(
        self, folder: Path, ruleset: Ruleset, ending: str, units: Units, leader_ids: Collection[int]
    ) -> None:
        self.parts: list[Path] = []
        self._folder, self._ending = folder, ending
        self._ruleset, self._units, self._leader_ids = ruleset, units, leader_ids
        self._count = 0
        # The fields that some sheet has, and that the files do not.
        self._left_out: set[str] = set()
        # The unfinished part: how many characters it has, and its JSON or its table's rows.
        self._in_part, self._json = 0, bytearray()
        self._rows: list[Character] = []
        fixed = {key for key, trait in ruleset.traits.items() if not trait.editable}
        self._unwritten = {PICTURE.key} | (set() if ending == "json" else fixed)

    def add(self, characters: Sequence[Character]) -> None:
        for whole in characters:
            self._left_out |= whole.sheet.keys() & self._unwritten
            sheet = {key: data for key, data in whole.sheet.items() if key not in self._unwritten}
            character = replace(whole, sheet=sheet)
            line = _json_line(character, self._leader_ids) if self._ending == "json" else b""
            size = len(self._json) + len(_BETWEEN + line + _CLOSING)
            if self._in_part == limits.IMPORT_ROWS or size > limits.IMPORT_BYTES:
                self.finish_part()
            if line:
                self._json += (_BETWEEN if self._json else _OPENING) + line
            else:
                self._rows.append(character)
            self._in_part += 1
            self._count += 1

    def finish_part(self) -> None:
        if self._rows:
            self._write_table(self._rows)
        elif self._json:
            self._write(self._json + _CLOSING)
        self._in_part, self._json, self._rows = 0, bytearray(), []

    def _write(self, data: bytes | bytearray) -> None:
        self.parts.append(self._folder / f"characters-{len(self.parts) + 1}.{self._ending}")
        self.parts[-1].write_bytes(data)

    def _write_table(self, characters: Sequence[Character]) -> None:
        columns = _columns(self._ruleset, characters, self._units)
        rows = list(zip(*columns.values(), strict=True))
        if self._ending == "csv":
            data = csv_bytes(list(columns), rows)
        else:
            from bot.spreadsheets.workbooks import xlsx_bytes  # openpyxl is slow to import

            data = xlsx_bytes(list(columns), rows)
        if len(data) <= limits.IMPORT_BYTES or len(rows) == 1:
            self._write(data)
        else:
            self._write_table(characters[: len(rows) // 2])
            self._write_table(characters[len(rows) // 2 :])

    def screens(self, in_personal_space: bool) -> Iterator[Screen]:
        """Yields a message for each part or, where those would be too many, for several zipped."""
        self.finish_part()
        if len(self.parts) == 1:
            self.parts = [self.parts[0].rename(self.parts[0].with_stem("characters"))]
        messages = [[part] for part in self.parts]
        notes = [Phrase("`/character import` reads it back.")]
        if len(messages) > _MESSAGES:
            messages = _zipped(self.parts)
            notes = [Phrase("Unzip each file, and `/character import` reads it back.")]
        if len(messages) > _MESSAGES and in_personal_space:
            del messages[_MESSAGES:]
            said = (
                "It fills {} files, and Discord takes only the first {} here. They are in "
                "order of name. For the rest, export one `group` at a time."
            )
            notes.append(Phrase(said, len(self.parts), sum(map(len, messages))))
        fields = self._left_out - {PICTURE.key, BODY_OF_RACE.key}
        if lost := [trait.label for key, trait in self._ruleset.traits.items() if key in fields]:
            said = "Left out: {}. For everything, use `format:json`."
            notes.append(Phrase(said, ", ".join(lost)))
        if PICTURE.key in self._left_out:
            notes.append(Phrase("Pictures are left out. Your own are in `/privacy export`."))
        for number, files in enumerate(messages, 1):
            title = f"Export ({number} of {len(messages)})" if len(messages) > 1 else "Export"
            report = lines_report(title, Finding("Characters", f"{self._count:,}"), *notes)
            attachments = [Attachment(file.name, file.read_bytes()) for file in files]
            yield Screen(report, attachments=attachments)


def _json_line(character: Character, leader_ids: Collection[int]) -> bytes:
    """Writes one character. It has an id only if another follows it."""
    labels = {"name": character.name, "group": character.group, "hidden": character.hidden}
    labels |= {"shared": True} if character.shared else {}
    known_by = {"id": str(character.id)} if character.id in leader_ids else {}
    return json.dumps({**labels, "sheet": character.sheet, **known_by}, ensure_ascii=False).encode()


def _zipped(parts: Iterable[Path]) -> list[list[Path]]:
    """Zips each part, and packs them into as few messages as Discord allows."""
    messages: list[list[Path]] = [[]]
    for part in parts:
        file = part.with_suffix(".zip")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(part, part.name)
        size = sum(path.stat().st_size for path in (*messages[-1], file))
        if len(messages[-1]) == _FILES_IN_A_MESSAGE or size > _BYTES_IN_A_MESSAGE:
            messages.append([])
        messages[-1].append(file)
    return messages


def _columns(
    ruleset: Ruleset, characters: Sequence[Character], units: Units
) -> dict[str, Sequence[Cell]]:
    sheets = [character.sheet for character in characters]
    columns: dict[str, Sequence[Cell]] = {"Name": [character.name for character in characters]}
    for key, measure in MEASURES.items():
        values = [Fraction(sheet[key]) if key in sheet else None for sheet in sheets]
        metric, unit = (KILOGRAMS, POUNDS) if key == "weight" else (CENTIMETRES, INCHES)
        # Rounded inches could carry 175 cm across a boundary. Every inch is exact in centimetres.
        is_rounded = (value and 1000 % (value / unit.size).denominator for value in values)
        if units is not Units.IMPERIAL or any(is_rounded):
            unit = metric
        numbers = [_number(value / unit.size) if value else "" for value in values]
        columns[f"{measure.label} ({unit.symbol})"] = numbers

    others: dict[str, Sequence[Cell]] = {
        "Estimated": [" ".join(sheet.get(ESTIMATED, ())) for sheet in sheets],
        "Group": [character.group or "" for character in characters],
    }
    labels = field_labels(ruleset)
    for key in (key for key in ruleset.labels if key not in MEASURES):
        trait = ruleset.traits[key]
        others[labels[key]] = [_cell(trait, sheet[key]) if key in sheet else "" for sheet in sheets]
    columns |= {label: cells for label, cells in others.items() if set(cells) - {""}}
    columns["Hidden"] = ["yes" if character.hidden else "no" for character in characters]
    if len({character.owner_id for character in characters}) > 1:
        columns["Owner"] = [character.owner_name for character in characters]
    return columns


def _number(value: Fraction) -> Cell:
    return value.numerator if value.denominator == 1 else float(f"{float(value):.15g}")


def _cell(trait: Trait[object], data: object) -> Cell:
    """Writes a stored value as it would be typed in `/character edit`."""
    if trait.key == CAPACITY.key and isinstance(kilograms := trait.load(data), Fraction):
        return f"{_number(kilograms)} kg"
    return data if isinstance(data, str | int) else show(trait.show(trait.load(data)))
