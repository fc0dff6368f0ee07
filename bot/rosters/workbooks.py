"""XLSX files, in and out."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bot.rosters.cells import Cell, as_text, looks_like_a_formula
from bot.rosters.table import ROWS_SEARCHED, Row, Table, filled, find_table, heading_score
from rules import limits
from rules.refusal import Refusal

_EXCELS_ROWS = 2**20

# It warns of each feature that it would drop on saving, and nothing that is read here is saved.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> Table:
    """The first sheet with a column of names, preferring those that are not hidden."""
    try:
        _check_unpacked_size(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        chosen = next(filter(_has_names, sheets), sheets[0])
        table = find_table(_rows(chosen))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise
        raise Refusal(
            "That file is damaged, has a password, or is not an XLSX workbook. Open it, and save "
            "it again as `.xlsx` or `CSV UTF-8`."
        ) from error
    table.other_sheets = [sheet.title for sheet in sheets if sheet is not chosen][:20]
    table.comma_may_be_decimal = True
    return table


def _check_unpacked_size(data: bytes) -> None:
    # `zipfile` reads no further than a part's stated size, so an understated one gains nothing.
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unpacked > limits.IMPORT_UNPACKED_BYTES:
        raise Refusal(
            "That workbook unpacks to more than {} MB, which is the limit. Save the one sheet "
            "as `CSV UTF-8`.",
            limits.IMPORT_UNPACKED_BYTES // 2**20,
        )


def _has_names(sheet: Any) -> bool:
    top = islice(filled(_rows(sheet)), ROWS_SEARCHED)
    return any(heading_score(cells)[0] for _, cells in top)


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(islice(sheet.values, _EXCELS_ROWS), 1):
        if values.count(None) < len(values):
            yield number, list(map(as_text, values))


def xlsx_bytes(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Characters")
    sheet.freeze_panes = "B2"
    for place, heading in enumerate(headings, 1):
        width = 28 if place == 1 else max(len(heading) + 2, 12)
        sheet.column_dimensions[get_column_letter(place)].width = width

    def bold(text: str) -> Any:
        cell = WriteOnlyCell(sheet, text)
        cell.font = Font(bold=True)
        return cell

    def kept_as_it_is(value: Cell) -> Any:
        # openpyxl would store "=1+1" as a formula, and "#N/A" as an error.
        if not isinstance(value, str) or not (looks_like_a_formula(value) or value[:1] == "#"):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    sheet.append([bold(heading) for heading in headings])
    for row in rows:
        sheet.append([kept_as_it_is(value) for value in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
