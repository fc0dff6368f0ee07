"""Writes characters as files that can be imported again."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.features.rosters.document import json_bytes
from bot.spreadsheets.cells import Cell, guarded
from bot.store.access import Character
from rules import limits
from rules.core.body import kind_of
from rules.core.common_traits import MEASURES
from rules.core.sheet_data import ESTIMATED
from rules.core.trait import Trait
from rules.games import EVERY_GAME
from rules.text.phrase import Units, show
from rules.units import Kind
from rules.units.table import CENTIMETRES, INCHES, KILOGRAMS, POUNDS

_METRIC = {Kind.LENGTH: CENTIMETRES, Kind.WEIGHT: KILOGRAMS}
_IMPERIAL = {Kind.LENGTH: INCHES, Kind.WEIGHT: POUNDS}


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(headings)
    writer.writerows(map(guarded, row) for row in rows)
    # Without a byte-order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")


def export(characters: Sequence[Character], ending: str, units: Units) -> list[bytes]:
    """As many files as it takes for each to be within an import's limits."""
    if len(characters) <= limits.IMPORT_ROWS:
        data = _write(characters, ending, units)
        if len(data) <= limits.IMPORT_BYTES or len(characters) == 1:
            return [data]
    half = len(characters) // 2
    return export(characters[:half], ending, units) + export(characters[half:], ending, units)


def _write(characters: Sequence[Character], ending: str, units: Units) -> bytes:
    if ending == "json":
        return json_bytes(characters)
    columns = _columns(characters, units)
    rows = list(zip(*columns.values(), strict=True))
    if ending == "csv":
        return csv_bytes(list(columns), rows)
    from bot.spreadsheets.workbooks import xlsx_bytes  # openpyxl is slow to import

    return xlsx_bytes(list(columns), rows)


def _columns(characters: Sequence[Character], units: Units) -> dict[str, Sequence[Cell]]:
    sheets = [character.sheet for character in characters]
    columns: dict[str, Sequence[Cell]] = {"Name": [one.name for one in characters]}
    for key, measure in MEASURES.items():
        values = [Fraction(sheet[key]) if key in sheet else None for sheet in sheets]
        unit = _IMPERIAL[kind_of(key)]
        # Rounded inches could carry 175 cm across a boundary. Every inch is exact in centimetres.
        if units is not Units.IMPERIAL or any(
            one and 1000 % (one / unit.size).denominator for one in values
        ):
            unit = _METRIC[kind_of(key)]
        numbers = [_number(one / unit.size) if one else "" for one in values]
        columns[f"{measure.label} ({unit.symbol})"] = numbers

    others: dict[str, Sequence[Cell]] = {
        "Estimated": [" ".join(sheet.get(ESTIMATED, ())) for sheet in sheets],
        "Group": [one.group or "" for one in characters],
    }
    for key in (key for key in EVERY_GAME.labels if key not in MEASURES):
        trait = EVERY_GAME.traits[key]
        others[trait.label] = [
            _typed(trait, sheet[key]) if key in sheet else "" for sheet in sheets
        ]
    columns |= {label: cells for label, cells in others.items() if any(c != "" for c in cells)}
    columns["Hidden"] = ["yes" if one.hidden else "no" for one in characters]
    if len({one.owner_id for one in characters}) > 1:
        columns["Owner"] = [one.owner_name for one in characters]
    return columns


def _number(value: Fraction) -> Cell:
    return value.numerator if value.denominator == 1 else float(f"{float(value):.15g}")


def _typed(trait: Trait[object], data: object) -> Cell:
    """What `/character edit` would take for it."""
    return data if isinstance(data, str | int) else show(trait.show(trait.load(data)))
