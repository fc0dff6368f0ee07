"""Finds the table among a file's rows, and keeps the columns that Stature can use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from bot.rosters.columns import NAME, Column, column_of
from rules import limits
from rules.body import DIMENSIONS
from rules.names import quoted
from rules.phrase import joined
from rules.refusal import Refusal
from rules.units.table import FEET, INCHES, UNITS

# How far down a heading row is looked for, past titles and notes.
ROWS_SEARCHED = 50
# More than any field takes, so a cell that is cut here is still reported as too long.
_LONGEST_CELL = 2 * limits.NOTES_CHARACTERS

# A row's number in a spreadsheet, and its cells.
Row = tuple[int, list[str]]


@dataclass
class Table:
    """Plain JSON data, so that it can wait in the store until the import is confirmed."""

    headings: list[str]
    rows: list[Row]
    left_out: list[str] = field(default_factory=list)
    # Rows with more cells than there are headings, which cannot be lined up.
    ragged: list[int] = field(default_factory=list)
    # Where cells are not parted by commas, "1,358" may be a decimal.
    comma_may_be_decimal: bool = False
    other_sheets: list[str] = field(default_factory=list)


def too_many_rows() -> Refusal:
    return Refusal(
        "That file has more than {:,} rows, which is the limit. Split it, and import each part.",
        limits.IMPORT_ROWS,
    )


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """Without empty rows, or the fence around a table that was pasted from a chat."""
    return (row for row in rows if any(map(str.strip, row[1])) and row[1] != ["```"])


def heading_score(cells: Sequence[str]) -> tuple[int, int]:
    """How many fields a row names, and how surely the name. Nothing if it names no name."""
    columns = [column for column in map(column_of, cells[: limits.IMPORT_COLUMNS]) if column]
    ranks = [column.rank for column in columns if column.field == NAME]
    return (len({column.field for column in columns}), -min(ranks)) if ranks else (0, 0)


def find_table(rows: Iterable[Row], *, delimited: bool = False) -> Table:
    """`delimited` is for text, where a stray separator shifts a row's cells."""
    rows = filled(rows)
    top = list(islice(rows, ROWS_SEARCHED))
    if not top:
        raise Refusal("That file is empty. It needs headings and rows, as in `name,height`.")
    for _, cells in top:
        _check_width(cells)
    at = max(range(len(top)), key=lambda at: heading_score(top[at][1]))
    headings = [heading.strip() for heading in top[at][1]]
    if not heading_score(headings)[0]:
        widest = max((list(filter(None, cells)) for _, cells in top), key=len)
        raise Refusal(
            "No column is headed `name`. I found {}. Put a row of headings first, as in "
            "`name,height (cm),weight (kg)`.",
            joined(quoted(cell, 30) for cell in widest[:8]),
        )

    body = top[at + 1 :]
    if body and (units := _units_row(headings, body[0][1])):
        del body[0]
        for place, unit in units.items():
            headings[place] += f" ({unit})"
    used = _used(headings)
    table = Table([headings[place] for place in used], [])
    table.left_out = [one[:60] for place, one in enumerate(headings) if one and place not in used]
    for number, cells in chain(body, rows):
        if cells == top[at][1]:  # repeated for each printed page, or by pasting two files together
            continue
        if len(table.rows) + len(table.ragged) == limits.IMPORT_ROWS:
            raise too_many_rows()
        _check_width(cells)
        if delimited and any(map(str.strip, cells[len(headings) :])):
            table.ragged.append(number)
            continue
        cells += [""] * (len(headings) - len(cells))
        table.rows.append((number, [cells[place].strip()[:_LONGEST_CELL] for place in used]))
    return table


def _check_width(cells: Sequence[str]) -> None:
    if any(cells[limits.IMPORT_COLUMNS :]):
        raise Refusal(
            "That file has more than {} columns, which is the limit. Keep those that you need, "
            "such as `name`, `height` and `weight`.",
            limits.IMPORT_COLUMNS,
        )


def _units_row(headings: Sequence[str], cells: Sequence[str]) -> dict[int, str]:
    """By column, if the row has a unit and nothing else under each measurement's heading."""
    units = {
        place: text
        for place, (column, cell) in enumerate(zip(map(column_of, headings), cells, strict=False))
        if column and (text := cell.strip(" ()[]-").lower())
        if column.field in DIMENSIONS or (column.field == NAME and text not in ("unit", "units"))
    }
    return units if all(unit in UNITS for unit in units.values()) else {}


def _used(headings: Sequence[str]) -> list[int]:
    """The best column for each field and, after a column of feet, one of inches."""
    known = {place: column for place, one in enumerate(headings) if (column := column_of(one))}
    best: dict[str, int] = {}
    for place in sorted(known, key=lambda place: known[place].rank):
        best.setdefault(known[place].field, place)
    inches = [
        place + 1
        for key, place in best.items()
        if key in DIMENSIONS
        and known[place].unit is FEET
        and known.get(place + 1) == Column(key, known[place].rank, INCHES)
    ]
    return sorted([*best.values(), *inches])
