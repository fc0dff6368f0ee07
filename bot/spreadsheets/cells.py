"""Holds a file's cells as text, before anything is known of what they mean."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules import limits
from rules.text.refusal import Refusal

# How far down a heading row is looked for, past titles and notes.
ROWS_SEARCHED = 50
# As many sheets or lists as one menu can offer.
MOST_GRIDS = 25
# Leaves room for titles, and for headings that are repeated on each printed page.
_MOST_ROWS = limits.IMPORT_ROWS + 1_000
# More than any field takes, so a cell that is cut here is still reported as too long.
_LONGEST_CELL = 2 * limits.NOTES_CHARACTERS
# A workbook stores a repeated text once, so a small one can spell out to gigabytes.
_MOST_TEXT = 4 * limits.IMPORT_BYTES
_UNKNOWN = re.compile(
    r"|[-–—?.]+|n\.?/?a\.?|#n/a|nan|null|nil|none|\(?(?:unknown|blank)\)?|unk|not set|tb[ad]|\\n"
    r"|[-−]99(?:[.,]0+)?",
    re.IGNORECASE,
)
# Text that a spreadsheet would run, after any apostrophes that keep it from doing so.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_COULD_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")

Cell = str | int | float
# A row's number in a spreadsheet, and its cells.
Row = tuple[int, list[str]]


@dataclass
class Grid:
    """Holds a text file, a workbook's sheet or a JSON list, as plain data that can be stored."""

    title: str = ""
    rows: list[Row] = field(default_factory=list)
    # The limit that it is past, if any. Only its first rows are then kept.
    excess: str = ""
    # In text, a stray separator shifts a row's cells.
    delimited: bool = False
    # Where cells are not parted by commas, "1,358" may be a decimal.
    comma_may_be_decimal: bool = False
    # The first row holds a JSON file's keys, so it is surely the headings.
    keyed: bool = False
    # A hidden sheet, or a list inside a record that has a name of its own.
    is_secondary: bool = False
    # Each merged cell's column from 0, and its first and last rows. It is repeated in each row.
    merged: list[tuple[int, int, int]] = field(default_factory=list)


class GridFiller:
    """Fills the grids of one file, which share one allowance of text."""

    def __init__(self) -> None:
        self._room = _MOST_TEXT

    def fill(self, grid: Grid, rows: Iterable[Row]) -> Grid:
        size = 0
        for number, cells in filled(rows):
            kept = [cell.strip()[:_LONGEST_CELL] for cell in cells[: limits.IMPORT_COLUMNS]]
            grid.rows.append((number, kept))
            size += len(kept) + sum(map(len, kept))
            if any(cells[limits.IMPORT_COLUMNS :]):
                grid.excess = "columns"
            elif len(grid.rows) > _MOST_ROWS:
                grid.excess = "rows"
            elif size > self._room:
                grid.excess = "text"
            if grid.excess:
                del grid.rows[ROWS_SEARCHED:]
                size = sum(len(cell) for _, row in grid.rows for cell in row)
                break
        self._room -= size
        return grid


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """Drops empty rows, and the code fence around a table that was pasted from a chat."""
    return (row for row in rows if any(map(str.strip, row[1])) and row[1] != ["```"])


def past_limit(excess: str) -> Refusal:
    if excess == "rows":
        said = "That file has more than {:,} rows, which is the limit."
        return Refusal(said + " Split it, and import each part.", limits.IMPORT_ROWS)
    most = {"columns": f"{limits.IMPORT_COLUMNS} columns", "text": f"{_MOST_TEXT >> 20} MB of text"}
    return Refusal(
        "That file has more than {}, which is the limit. Keep the columns that you need, such as "
        "`name`, `height` and `weight`.",
        most[excess],
    )


def is_unknown(text: str) -> bool:
    return _UNKNOWN.fullmatch(text) is not None


def as_text(value: object) -> str:
    """Returns the text of a value from a workbook or a JSON file."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float):
        text = f"{value:.15g}"  # as many figures as a spreadsheet shows
        # A stored number's point is a decimal point, and a fourth decimal says so.
        return f"{text}0" if _COULD_BE_THOUSANDS.fullmatch(text) else text
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else str(value)
