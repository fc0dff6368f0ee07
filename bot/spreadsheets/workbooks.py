"""Reads and writes XLSX files."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils import column_index_from_string, get_column_letter

from bot.spreadsheets.cells import FORMULA, MOST_GRIDS, Cell, Grid, GridFiller, Row, as_text
from rules import limits
from rules.text.refusal import Refusal

_EXCELS_ROWS = 2**20
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")

# It warns of each feature that it would drop on saving, and nothing that is read here is saved.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[Grid]:
    """Reads a grid for each sheet, with the hidden ones last."""
    try:
        # `zipfile` reads no further than a part's stated size, so an understated one gains nothing.
        packed = zipfile.ZipFile(io.BytesIO(data)).filelist
        if sum(part.file_size for part in packed) > limits.IMPORT_UNPACKED_BYTES:
            raise Refusal(
                "That workbook unpacks to more than {} MB, which is the limit. Save the one sheet "
                "as `CSV UTF-8`.",
                limits.IMPORT_UNPACKED_BYTES // 2**20,
            )
        # As `load_workbook` does, but the reader also knows which part holds each sheet.
        reader: Any = ExcelReader(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        reader.read()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        sheets = sorted(reader.wb.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        filler, grids = GridFiller(), []
        for sheet in sheets[:MOST_GRIDS]:
            is_hidden = sheet.sheet_state != "visible"
            grid = Grid(sheet.title, comma_may_be_decimal=True, is_secondary=is_hidden)
            merged = _merged_cells(reader.archive, parts[sheet.title])
            grids.append(filler.fill(grid, _rows(sheet, merged, grid)))
        return grids
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise
        raise Refusal(
            "That file is damaged, has a password, or is not an XLSX workbook. Open it, and save "
            "it again as `.xlsx` or `CSV UTF-8`."
        ) from error


def _merged_cells(archive: zipfile.ZipFile, part: str) -> dict[int, dict[int, int]]:
    """Finds the last row of each merged cell, by its first row and column."""
    merged: dict[int, dict[int, int]] = {}
    # openpyxl gives these only by loading every cell as an object, at many times the memory.
    with archive.open(part) as source:
        text = b""
        while chunk := source.read(2**20):
            text = text[-100:] + chunk
            for letters, first, last in _MERGED.findall(text):
                place = column_index_from_string(letters.decode()) - 1
                if int(last) > int(first) and place < limits.IMPORT_COLUMNS:
                    merged.setdefault(int(first), {})[place] = int(last)
    return merged


def _rows(sheet: Any, merged: dict[int, dict[int, int]], grid: Grid) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    spanning: dict[int, tuple[int, str]] = {}
    for number, values in enumerate(islice(sheet.values, _EXCELS_ROWS), 1):
        if values.count(None) == len(values):
            continue
        cells = list(map(as_text, values))
        for place, last in merged.get(number, {}).items():
            if place < len(cells) and cells[place]:
                spanning[place] = last, cells[place]
                grid.merged.append((place, number, last))
        for place, (last, text) in spanning.items():
            if number <= last:
                cells += [""] * (place + 1 - len(cells))
                cells[place] = text
        yield number, cells


def xlsx_bytes(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Characters")
    sheet.freeze_panes = "B2"
    for place, heading in enumerate(headings, 1):
        width = 28 if place == 1 else max(len(heading) + 2, 12)
        sheet.column_dimensions[get_column_letter(place)].width = width

    def kept_as_it_is(value: Cell) -> Any:
        # openpyxl would store "=1+1" as a formula, and "#N/A" as an error.
        if not isinstance(value, str) or not (FORMULA.match(value) or value[:1] == "#"):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    top = [WriteOnlyCell(sheet, heading) for heading in headings]
    for cell in top:
        cell.font = Font(bold=True)
    sheet.append(top)
    for row in rows:
        sheet.append([kept_as_it_is(value) for value in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
