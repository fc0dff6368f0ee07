"""Rosters and homebrew tables, as files."""

import csv
import io
import json
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

from bot.features.homebrew.cog import as_file, read_file
from bot.features.rosters.export import Export
from bot.importing.uploads import ImportChoices, Uploads
from bot.spreadsheets.workbooks import xlsx_bytes
from bot.store.access import Character
from bot.store.characters.imports import Entry
from fuzz.cases import Case, same, unless_refused
from fuzz.measurements import a_length, a_weight
from fuzz.mutation import damaged, damaged_file, respelt
from rules.core.sheet_data import from_data
from rules.games import EVERY_GAME
from rules.homebrew.table import from_rows
from rules.text.phrase import Units, show

Rows = list[list[str]]

_NAMES = ("Rutger", "Ælfwyn", "O'Neil", "Bo, the Bold", 'Ada "Ace"', "小明", "Wolf 2")
_COLUMNS = {
    "Race": ("elf", "human", "ogre"),
    "Age": ("31", "7"),
    "Strength": ("12", "18"),
    "Species": ("Onix", "Eevee"),
    "Group": ("Crew", ""),
    "Notes": ("=1+1", "Tall; grim"),
}


def _written(chance: Random, rows: Rows, endings: tuple[str, ...]) -> tuple[str, bytes]:
    """The same cells, in any of the ways that programs save them."""
    ending = chance.choice(endings)
    if ending == "xlsx":
        printable = [["".join(filter(str.isprintable, cell)) for cell in row] for row in rows]
        return "file.xlsx", xlsx_bytes(printable[0], printable[1:])
    if ending == "json":
        records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        return "file.json", json.dumps(chance.choice((records, {"npcs": records}))).encode()
    csv.writer(
        text := io.StringIO(),
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(("\n", "\r\n", "\n\n")),
        quoting=csv.QUOTE_ALL if chance.random() < 0.3 else csv.QUOTE_MINIMAL,
    ).writerows(rows)
    return "file.csv", text.getvalue().encode(chance.choice(("utf-8", "utf-8-sig")))


def _damaged(chance: Random, rows: Rows, endings: tuple[str, ...]) -> tuple[str, bytes]:
    if chance.random() < 0.5:
        name, data = _written(chance, rows, endings)
        return name, damaged_file(chance, data)
    cells = [
        [damaged(chance, one) if chance.random() < 0.1 else one for one in row] for row in rows
    ]
    return _written(chance, cells, endings)


def roster(chance: Random) -> Case:
    others = chance.sample(list(_COLUMNS), chance.randint(0, 3))
    rows, bodies = [["Name", "Height", "Weight", *others]], {}
    for name in chance.sample(_NAMES, chance.randint(1, 5)):
        (height, metres), (weight, kilograms) = a_length(chance), a_weight(chance)
        rows.append([name, height, weight, *(chance.choice(_COLUMNS[one]) for one in others)])
        bodies[name] = {"height": metres, "weight": kilograms}
    endings = ("csv",) * 6 + ("json", "json", "xlsx")
    if (kind := chance.random()) < 0.25:
        order = chance.sample(range(len(rows[0])), len(rows[0]))
        rows = [[row[at] for at in order] for row in rows]
        return partial(roster_holds, *_written(chance, rows, endings), bodies)
    if kind < 0.4:
        entries = _entries(*_written(chance, rows, ("json",)))
        data = damaged_file(chance, _exported(entries, "json"))
        return partial(roster_reads_back, "file.json", data)
    return partial(roster_reads_back, *_damaged(chance, rows, endings))


def _entries(name: str, data: bytes) -> list[Entry]:
    held = json.loads(json.dumps(Uploads(EVERY_GAME, {}).parse(name, data)))  # as it is stored
    found = ImportChoices("1", name).read(EVERY_GAME, held).roster
    assert all(show(doubt.cause) for doubt in found.doubts)
    return found.entries


def _exported(entries: list[Entry], ending: str) -> bytes:
    saved = [
        Character(at, 1, "Owner", one.name, one.group, False, False, one.sheet, EVERY_GAME)
        for at, one in enumerate(entries)
    ]
    with tempfile.TemporaryDirectory() as folder:
        export = Export(Path(folder), EVERY_GAME, ending, Units.METRIC, ())
        export.add(saved)
        export.finish_part()
        return export.parts[0].read_bytes()


def roster_holds(name: str, data: bytes, bodies: dict[str, dict[str, Fraction]]) -> None:
    entries = _entries(name, data)
    same([one.name for one in entries], list(bodies))
    for one in entries:
        for key in bodies[one.name].keys() & one.sheet.keys():  # a doubtful cell is left empty
            same(Fraction(one.sheet[key]), bodies[one.name][key])


def roster_reads_back(name: str, data: bytes) -> None:
    if not (entries := unless_refused(_entries, name, data)):
        return
    for one in entries:
        from_data(one.name, one.sheet, EVERY_GAME)
    whole = _entries("export.json", _exported(entries, "json"))
    same([(one.name, one.sheet) for one in whole], [(one.name, one.sheet) for one in entries])
    as_cells = _entries("export.csv", _exported(entries, "csv"))
    same([one.name for one in as_cells], [one.name for one in entries])


def homebrew(chance: Random) -> Case:
    make = chance.choice((a_length, a_weight))
    texts = {value: text for text, value in (make(chance) for _ in range(chance.randint(1, 6)))}
    bounds = sorted(texts)
    rows = [["Size", "Up to", "Reach"]]
    rows += [[name, texts[one], "5 ft"] for name, one in zip(_NAMES, bounds, strict=False)]
    rows += chance.choice(([], [["Vast", "", "far, far"]]))
    endings = ("csv",) * 8 + ("xlsx",)
    if chance.random() < 0.3:
        rows = [[name, respelt(chance, bound), reach] for name, bound, reach in rows]
        return partial(table_holds, *_written(chance, rows, ("csv",)), bounds)
    return partial(table_reads_back, *_damaged(chance, rows, endings))


def table_holds(name: str, data: bytes, bounds: list[Fraction]) -> None:
    if found := unless_refused(read_file, "Skerry", name, data):
        same(found[0].bounds, bounds)


def table_reads_back(name: str, data: bytes) -> None:
    if found := unless_refused(read_file, "Skerry", name, data):
        table = found[0]
        same(from_rows("Skerry", table.rows), table)
        same(read_file("Skerry", "export.csv", as_file(table).data)[0], table)
