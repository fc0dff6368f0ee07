"""Writes characters as files that can be imported again."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.rosters.document import json_bytes
from bot.features.rosters.reading.columns import field_labels
from bot.spreadsheets.cells import Cell
from bot.spreadsheets.files import csv_bytes
from bot.store.access import Character
from rules import limits
from rules.core.common_traits import MEASURES
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED
from rules.core.trait import Trait
from rules.text.phrase import Units, show
from rules.units.table import CENTIMETRES, INCHES, KILOGRAMS, POUNDS


def export(
    ruleset: Ruleset, characters: Sequence[Character], ending: str, units: Units
) -> list[bytes]:
    """As many files as it takes for each to be within an import's limits."""
    if len(characters) <= limits.IMPORT_ROWS:
        data = _write(ruleset, characters, ending, units)
        if len(data) <= limits.IMPORT_BYTES or len(characters) == 1:
            return [data]
    half = len(characters) // 2
    parts = characters[:half], characters[half:]
    return [file for part in parts for file in export(ruleset, part, ending, units)]


def _write(ruleset: Ruleset, characters: Sequence[Character], ending: str, units: Units) -> bytes:
    if ending == "json":
        return json_bytes(characters)
    columns = _columns(ruleset, characters, units)
    rows = list(zip(*columns.values(), strict=True))
    if ending == "csv":
        return csv_bytes(list(columns), rows)
    from bot.spreadsheets.workbooks import xlsx_bytes  # openpyxl is slow to import

    return xlsx_bytes(list(columns), rows)


def _columns(
    ruleset: Ruleset, characters: Sequence[Character], units: Units
) -> dict[str, Sequence[Cell]]:
    sheets = [character.sheet for character in characters]
    columns: dict[str, Sequence[Cell]] = {"Name": [one.name for one in characters]}
    for key, measure in MEASURES.items():
        values = [Fraction(sheet[key]) if key in sheet else None for sheet in sheets]
        metric, unit = (KILOGRAMS, POUNDS) if key == "weight" else (CENTIMETRES, INCHES)
        # Rounded inches could carry 175 cm across a boundary. Every inch is exact in centimetres.
        if units is not Units.IMPERIAL or any(
            one and 1000 % (one / unit.size).denominator for one in values
        ):
            unit = metric
        numbers = [_number(one / unit.size) if one else "" for one in values]
        columns[f"{measure.label} ({unit.symbol})"] = numbers

    others: dict[str, Sequence[Cell]] = {
        "Estimated": [" ".join(sheet.get(ESTIMATED, ())) for sheet in sheets],
        "Group": [one.group or "" for one in characters],
    }
    labels = field_labels(ruleset)
    for key in (key for key in ruleset.labels if key not in MEASURES):
        trait = ruleset.traits[key]
        others[labels[key]] = [_cell(trait, one[key]) if key in one else "" for one in sheets]
    columns |= {label: cells for label, cells in others.items() if any(c != "" for c in cells)}
    columns["Hidden"] = ["yes" if one.hidden else "no" for one in characters]
    if len({one.owner_id for one in characters}) > 1:
        columns["Owner"] = [one.owner_name for one in characters]
    return columns


def _number(value: Fraction) -> Cell:
    return value.numerator if value.denominator == 1 else float(f"{float(value):.15g}")


def _cell(trait: Trait[object], data: object) -> Cell:
    """A stored value, as it would be typed in `/character edit`."""
    return data if isinstance(data, str | int) else show(trait.show(trait.load(data)))
