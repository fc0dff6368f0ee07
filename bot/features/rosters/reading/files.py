"""Turns an uploaded file into grids of cells. What the cells mean is for its caller to say."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any

from bot.features.rosters.document import EXAMPLE
from bot.features.rosters.reading.json_lists import json_grids
from bot.spreadsheets.cells import unguarded
from bot.spreadsheets.grid import ROWS_SEARCHED, Grid, GridFiller, Row, filled
from rules import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal

_SEPARATORS = ",;\t|"
_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".json")


def check_file(name: str, size: int) -> None:
    """What can be refused before the file is fetched."""
    if PurePath(name).suffix.lower() not in _ENDINGS:
        raise Refusal(
            "{} is not a CSV, XLSX or JSON file. Save it as one, such as `roster.csv`.",
            quoted(name),
        )
    if size > limits.IMPORT_BYTES:
        raise Refusal(
            "That file is over {} MB, which is the limit. Split it, or keep only the columns "
            "that you need, such as `name` and `height`.",
            limits.IMPORT_BYTES // 2**20,
        )


def read_grids(
    name: str, data: bytes, is_heading: Callable[[str], object] = str.isalpha
) -> list[Grid]:
    """One for each sheet or list. `is_heading` helps to tell what parts a text file's cells."""
    check_file(name, len(data))
    if is_json(name):
        return json_grids(parse_json(data))
    if PurePath(name).suffix.lower() == ".xlsx":
        from bot.spreadsheets.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    text = _decoded(data)
    separator = max(_SEPARATORS, key=lambda one: _fit(text, one, is_heading))
    rows = _records(text, separator, strict=True)
    grid = Grid(delimited=True, comma_may_be_decimal=separator != ",")
    return [GridFiller().fill(grid, ((at, list(map(unguarded, cells))) for at, cells in rows))]


def is_json(name: str) -> bool:
    return PurePath(name).suffix.lower() == ".json"


def _decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. In Excel, use Save As and choose `CSV UTF-8` or `.xlsx`; "
            "in a text editor, save it with the encoding `UTF-8`."
        ) from None


def _fit(text: str, separator: str, is_heading: Callable[[str], object]) -> tuple[int, int, bool]:
    """How many headings a separator sets free, and how many rows it parts, if it parts most."""
    top = list(islice(filled(_records(text[:200_000], separator, strict=False)), ROWS_SEARCHED))
    parted = [cells[: limits.IMPORT_COLUMNS] for _, cells in top if len(cells) > 1]
    headings = max((sum(bool(is_heading(one)) for one in cells) for cells in parted), default=0)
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


def parse_json(data: bytes) -> Any:
    text = _decoded(data)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "That file is not valid JSON ({}). It should be a list such as `{}`.",
            str(error)[:100],
            EXAMPLE,
        ) from None
