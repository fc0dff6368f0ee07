"""Reads and writes a homebrew table's file."""

from pathlib import PurePath

from bot.replies.message import Attachment
from bot.spreadsheets.files import csv_bytes, read_grids
from rules import limits
from rules.core.ruleset import Ruleset
from rules.homebrew.reading import find_bounds, heads_bounds, read_table
from rules.homebrew.table import SizeTable
from rules.text.names import quoted
from rules.text.refusal import Refusal

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")


def check_file(filename: str, size: int) -> None:
    """Refuses a wrong type or size, before the file is downloaded."""
    if PurePath(filename).suffix.lower() not in _ENDINGS:
        raise Refusal(
            "{} is not a CSV or XLSX file. Save it as one, such as `sizes.csv`.", quoted(filename)
        )
    if size > limits.HOMEBREW_BYTES:
        raise Refusal(
            "That file is over {} MB, which is the limit. Save the table alone as `CSV UTF-8`.",
            limits.HOMEBREW_BYTES // 2**20,
        )


def read_file(
    name: str, filename: str, data: bytes, ruleset: Ruleset | None = None
) -> tuple[SizeTable, str | None]:
    """Reads the first sheet's table, and that sheet's title if another has a table too."""
    grids = [grid for grid in read_grids(filename, data, heads_bounds) if find_bounds(grid.rows)]
    if grids and grids[0].excess:
        raise Refusal(
            "That table is past the limit of {} rows and {} columns. Keep a row for each size.",
            limits.HOMEBREW_ROWS,
            limits.HOMEBREW_COLUMNS,
        )
    table = read_table(name, grids[0].rows if grids else [], ruleset)
    return table, grids[0].title if len(grids) > 1 else None


def as_file(table: SizeTable) -> Attachment:
    headings, *rows = table.rows
    name = table.key if table.key.isascii() else "sizes"
    return Attachment(f"{name}.csv", csv_bytes(headings, rows))
