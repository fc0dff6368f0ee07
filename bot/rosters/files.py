"""Opens an uploaded file."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any

from bot.rosters import document
from bot.rosters.cells import as_text, unguarded
from bot.rosters.columns import NAME, column_of
from bot.rosters.table import (
    ROWS_SEARCHED,
    Row,
    Table,
    filled,
    find_table,
    heading_score,
    too_many_rows,
)
from rules import limits
from rules.names import quoted
from rules.refusal import Refusal

_SEPARATORS = ",;\t|"
_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".json")

Upload = Table | document.Document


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


def open_file(name: str, data: bytes) -> Upload:
    check_file(name, len(data))
    ending = PurePath(name).suffix.lower()
    if ending == ".xlsx":
        from bot.rosters.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. In Excel, use Save As and choose `CSV UTF-8` or `.xlsx`; "
            "in a text editor, save it with the encoding `UTF-8`."
        ) from None
    return _read_json(text) if ending == ".json" else _read_csv(text)


def _read_csv(text: str) -> Table:
    def fit(separator: str) -> tuple[tuple[int, int], int]:
        top = islice(filled(_records(text[:200_000], separator, strict=False)), ROWS_SEARCHED)
        return max(
            ((heading_score(cells), len(cells) - 1) for _, cells in top), default=((0, 0), 0)
        )

    separator = max(_SEPARATORS, key=fit)
    table = find_table(_records(text, separator, strict=True), delimited=True)
    table.rows = [(number, list(map(unguarded, cells))) for number, cells in table.rows]
    table.comma_may_be_decimal = separator != ","
    return table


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


def _read_json(text: str) -> Upload:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "That file is not valid JSON ({}). It should be a list such as `{}`.",
            str(error)[:100],
            document.EXAMPLE,
        ) from None
    if document.is_ours(data):
        return document.read(data)
    return find_table(_json_rows(_list_in(data)))


def _list_in(data: Any) -> list[Any]:
    """The records: the whole file, a list under a key, objects under their names, or just one."""
    if isinstance(data, list):
        return data
    if isinstance(data, dict) and data:
        lists = [one for one in data.values() if isinstance(one, list) and one]
        if named := [one for one in lists if isinstance(one[0], dict) and _is_named(one[0])]:
            return max(named, key=len)
        if _is_named(data) and not any(isinstance(one, dict) for one in data.values()):
            return [data]
        if all(isinstance(one, dict) for one in data.values()):
            return [one if _is_named(one) else {NAME: key} | one for key, one in data.items()]
        if lists:
            return max(lists, key=len)
    raise Refusal("That file holds no list of characters, such as `{}`.", document.EXAMPLE)


def _is_named(record: dict[str, Any]) -> bool:
    return any(column and column.field == NAME for column in map(column_of, record))


def _json_rows(records: list[Any]) -> Iterator[Row]:
    if len(records) > limits.IMPORT_ROWS + 1:
        raise too_many_rows()
    if all(isinstance(one, list) for one in records):
        yield from ((at, list(map(as_text, one))) for at, one in enumerate(records, 1))
        return
    objects = [one if isinstance(one, dict) else {NAME: one} for one in records]
    headings: dict[str, str] = {}
    for one in objects:
        for key in one:
            headings.setdefault(key.strip().casefold(), key)
    yield 0, list(headings.values())
    if len(headings) <= limits.IMPORT_COLUMNS:  # else the headings are refused
        for number, one in enumerate(objects, 1):
            cells = {key.strip().casefold(): value for key, value in one.items()}
            yield number, [as_text(cells.get(key)) for key in headings]
