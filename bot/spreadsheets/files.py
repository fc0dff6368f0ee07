"""Reads a CSV or XLSX file into grids of cells, and writes rows as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice

from bot.spreadsheets.cells import FORMULA, ROWS_SEARCHED, Cell, Grid, GridFiller, Row, filled
from rules import limits
from rules.text.refusal import Refusal


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerows(map(_escaped, row) for row in chain([headings], rows))
    # Without a byte-order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")


def _escaped(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _unescaped(text: str) -> str:
    return text[1:] if text[:1] == "'" and FORMULA.match(text) else text


def read_grids(name: str, data: bytes, is_heading: Callable[[str], object]) -> list[Grid]:
    """Reads a grid for each sheet. `is_heading` helps to detect a text file's separator."""
    if name.lower().endswith(".xlsx"):
        from bot.spreadsheets.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. Save it again as `CSV UTF-8` or `.xlsx`."
        ) from None

    def is_comment(cells: list[str]) -> bool:
        return cells[0].startswith(("# ", "##", "//")) and not any(map(is_heading, cells))

    separator = max(",;\t|", key=lambda candidate: _score(text, candidate, is_heading))
    records = filled(_records(text, separator, strict=True))
    below = dropwhile(lambda row: is_comment(row[1]), records)
    # Below the top, a line such as `# Tuesday` may be data if it has more cells.
    rows = (
        (number, list(map(_unescaped, cells)))
        for number, cells in below
        if any(cells[1:]) or not is_comment(cells)
    )
    return [GridFiller().fill(Grid(delimited=True, comma_may_be_decimal=separator != ","), rows)]


def _score(text: str, separator: str, is_heading: Callable[[str], object]) -> tuple[int, int, bool]:
    """Ranks a separator by the headings that it reveals, then by the rows that it splits."""
    top = list(islice(filled(_records(text[:200_000], separator, strict=False)), ROWS_SEARCHED))
    parted = [cells[: limits.IMPORT_COLUMNS] for _, cells in top if len(cells) > 1]
    headings = max((sum(bool(is_heading(cell)) for cell in cells) for cells in parted), default=0)
    rows = len(parted) if 2 * len(parted) > len(top) else 0
    # Commas turn up inside cells far more often than the others do.
    return headings, rows, (separator != ",") == bool(rows)


def _records(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        if strict:
            raise Refusal(
                "Row {:,} cannot be read ({}). A cell that opens with a quotation mark must end "
                'with one, and any inside it are doubled, as in `"5\'11"""`.',
                number + 1,
                error,
            ) from None
