"""Finds the tables that a file could mean, such as a JSON file's lists, and picks one to read."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from bot.importing.columns import NAME, NESTED, column_of, fields_in, find_headings, heading_key
from bot.spreadsheets.cells import MOST_GRIDS, Grid, GridFiller, Row, as_text, past_limit
from rules import limits
from rules.core.creature import DIMENSIONS
from rules.core.ruleset import Ruleset
from rules.inventory.gear import GEAR
from rules.text.names import loose_key
from rules.text.refusal import Refusal

_EXAMPLE = '[{"name": "Rutger", "height": "185 cm"}]'
_LAST_WORD = re.compile(r"[\w.+\\-]*\s*")
_DEEPEST = 8
_MOST_PLACES = 2_000
_MOST_KEYS = 5_000
_FIELD_LISTS = {"attribs", "attributes", "fields", "properties", "stats", "traits"}
# A cell of Roll20's fifth edition inventory, whose weights are in pounds.
_ITEM_CELL = re.compile(r"repeating_inventory_(.+)_item(name|count|weight)")
# How strongly a column suggests that the rows are characters. Gear has a weight too.
_SCORES = {NAME: 5, "height": 3, "shoulder": 3, "weight": 0.5, "length": 0.5}
_SCORES |= dict.fromkeys(("race", "sex", "age", "species"), 1)
_NOT_THE_CHARACTER = re.compile(
    r"items?|inventor(?:y|ies)|equipment|equipped|gear|loot|possessions|belongings|(?:back)?packs?"
    r"|weapons?|armou?rs?|shields?|spells?|skills?|feats|features|effects|attacks|actions|moves"
    r"|class(?:es)?|backgrounds?|meta(?:data)?|settings|config|images?|owner|user|author|player"
    r"|attribs|consumables|folders?|mounts?|pets?|familiars?|companions?|locations?|places|ships?|vehicles?"
)
_CHARACTERS = re.compile(
    r"(?:player)?characters?|members|actors?|n?pcs?|party|cast|roster|players|people|persons?"
    r"|monsters?|creatures?|hero(?:es)?|villains|enemies|bestiary"
)

Record = dict[str, Any]


class Sources:
    """Holds a file's non-empty sheets or lists, by index, and reads the chosen or the likeliest."""

    def __init__(self, ruleset: Ruleset, grids: Sequence[Grid], chosen: int | None) -> None:
        self.ruleset = ruleset
        self.grids = {at: grid for at, grid in enumerate(grids) if grid.rows}
        if not self.grids:
            raise Refusal("That file is empty. It needs headings and rows, as in `name,height`.")
        titles = {at: grid.title.rpartition(".")[2] for at, grid in self.grids.items()}
        if chosen is None:
            chosen = max(titles, key=lambda at: _likelihood(ruleset, grids[at], titles[at]))
        self.chosen, self.grid = chosen, grids[chosen]
        if self.grid.excess:
            raise past_limit(self.grid.excess)
        likely = [at for at, title in titles.items() if not _means_other_things(title)]
        self.sure = len(self.grids) == 1 or likely == [chosen]


def _likelihood(ruleset: Ruleset, grid: Grid, title: str) -> float:
    at, _ = find_headings(ruleset, grid)
    if at is not None and at + 1 == len(grid.rows):
        return -100  # headings alone
    fields = fields_in(ruleset, [] if at is None else grid.rows[at][1])
    score = sum(_SCORES.get(field, 0) for field in fields)
    if grid.is_secondary:
        score -= 2.5 if grid.keyed else 5
    return score + 3 * _means_characters(ruleset, title) - 8 * _means_other_things(title)


def with_transposed(ruleset: Ruleset, grids: Sequence[Grid]) -> list[Grid]:
    """Adds a transposed copy of each grid whose headings run down its first column."""
    offered = []
    for grid in grids:
        rows = [cells for _, cells in grid.rows]
        is_small = not grid.excess and len(rows) <= limits.IMPORT_COLUMNS
        down = fields_in(ruleset, (cells[0] for cells in rows if is_small and any(cells[1:])))
        across = (len(fields_in(ruleset, cells)) for cells in rows)
        if down.isdisjoint(DIMENSIONS) or max(across) >= len(down):
            offered.append(grid)
            continue
        columns = list(enumerate(map(list, zip_longest(*rows, fillvalue="")), 1))
        whose = f"{grid.title}'s" if grid.title else "the"
        turned = replace(grid, title=f"{whose} columns", delimited=False, merged=[])
        turned.rows = [(number, cells) for number, cells in columns if any(cells)]
        offered += [turned, replace(grid, title=f"{whose} rows")]
    return offered[:MOST_GRIDS]


def _means_characters(ruleset: Ruleset, title: str) -> bool:
    """Says whether a sheet's title or a JSON key is a word such as "NPCs"."""
    return _CHARACTERS.fullmatch(heading_key(ruleset, title)) is not None


def _means_other_things(title: str) -> bool:
    """Says whether a sheet's title or a JSON key is a word such as "inventory"."""
    return _NOT_THE_CHARACTER.fullmatch(loose_key(title)) is not None


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 or UTF-16 text. Save it again as `UTF-8`.") from None
    except (ValueError, RecursionError) as error:
        if data.lstrip().startswith(b"<"):
            raise Refusal(
                "That file is a web page, not JSON. Copy the page's text into a plain text file, "
                "such as `sheet.json`."
            ) from None
        fault = "it cannot be read"
        if isinstance(error, json.JSONDecodeError):
            fault = f"it goes wrong at line {error.lineno}, column {error.colno}"
            if error.msg.startswith("Unterminated") or _LAST_WORD.fullmatch(error.doc, error.pos):
                fault = "it is cut off before its end"
        raise Refusal(
            "That file is not valid JSON: {}. Export it again, or write a list such as `{}`.",
            fault,
            _EXAMPLE,
        ) from None


def json_grids(ruleset: Ruleset, data: Any) -> list[Grid]:
    """Makes a grid of each list, outer ones first. A record that stands alone is a list of one."""
    filler = GridFiller()
    grids = []
    for path, records, owned in islice(_lists(ruleset, data), MOST_GRIDS):
        grid = Grid(".".join(path), is_secondary=owned)
        grid.keyed = not all(isinstance(record, list) for record in records)
        if grid.keyed:
            rows = _rows(ruleset, records[: limits.IMPORT_ROWS + 1])
        else:
            rows = ((at, list(map(as_text, record))) for at, record in enumerate(records, 1))
        grids.append(filler.fill(grid, rows))
        if len(records) > limits.IMPORT_ROWS + (not grid.keyed):
            grid.excess = "rows"
    if not grids:
        raise Refusal("That file holds no list of characters, such as `{}`.", _EXAMPLE)
    return grids


def _lists(ruleset: Ruleset, data: Any) -> Iterator[tuple[list[str], list[Any], bool]]:
    """Yields each list of records, with its path and whether it is inside a named record.

    What the records of a list hold under one key is pooled, as are the members of several teams.
    """
    waiting: deque[tuple[list[str], list[Any], bool]] = deque([([], [data], False)])
    for _ in range(_MOST_PLACES):
        if not waiting:
            return
        path, values, owned = waiting.popleft()
        wanted = not owned or _means_characters(ruleset, path[-1])
        listed = [element for value in values for element in _listed(ruleset, value, wanted)]
        records = [element for element in listed or values if isinstance(element, dict)]
        named = any(_is_a_character(ruleset, record) for record in records[:50])
        if listed and (named or wanted):
            yield path, listed, owned
        elif not listed and records and wanted and (named or _is_in_parts(ruleset, records[0])):
            yield path, records, owned
        if len(path) < _DEEPEST and not (path and _means_other_things(path[-1]) and owned):
            inner: dict[str, list[Any]] = {}
            for record in records:
                for key, value in record.items():
                    if value and isinstance(value, dict | list):
                        inner.setdefault(key, []).append(value)
            keys = sorted(inner, key=lambda key: not _means_characters(ruleset, key))
            for key in keys[:_MOST_PLACES]:
                waiting.append(([*path, key], inner[key], owned or named))


def _listed(ruleset: Ruleset, value: Any, wanted: bool) -> list[Any]:
    """Returns a list's items, or the records that an object keeps under their names or ids."""
    if isinstance(value, list):
        return value if any(isinstance(element, dict | list | str) for element in value) else []
    if not wanted or not isinstance(value, dict) or _is_named(ruleset, value):
        return []
    records = {key: element for key, element in value.items() if isinstance(element, dict)}
    if not records or (len(records) < len(value) and len(records) < 2):
        return []
    first = list(records.values())[:50]
    words = sum(_means_characters(ruleset, key) or _means_other_things(key) for key in records)
    if 2 * words >= len(records):
        return []
    if all(named := [_is_named(ruleset, element) for element in first]):
        return list(records.values())
    each_ones_fields = (fields_in(ruleset, _flat(ruleset, element)) for element in first)
    if any(named) or not any(fields and NAME not in fields for fields in each_ones_fields):
        return []
    return [{NAME: key} | element for key, element in records.items()]


def _is_named(ruleset: Ruleset, record: Record) -> bool:
    return any(
        (column := column_of(ruleset, key))
        and column.field == NAME
        and (isinstance(value, str | int) or (isinstance(value, dict) and column.rank == 0))
        for key, value in record.items()
    )


def _is_a_character(ruleset: Ruleset, record: Record) -> bool:
    """Says whether a record has a name, or a height and some text that could be its name."""
    texts = (key for key, value in record.items() if isinstance(value, str))
    spare = (not column_of(ruleset, key) for key in texts)
    return _is_named(ruleset, record) or ("height" in fields_in(ruleset, record) and any(spare))


def _is_in_parts(ruleset: Ruleset, record: Record) -> bool:
    """Says whether a record has its name under one key and a measurement under another."""
    columns = {key: column_of(ruleset, key) for key in _flat(ruleset, record)}
    fields = [(key.split(".")[0], column.field) for key, column in columns.items() if column]
    named = {part for part, field in fields if field == NAME}
    return bool(named) and any(field in DIMENSIONS and part not in named for part, field in fields)


def _flat(ruleset: Ruleset, record: Record, prefix: str = "", depth: int = 0) -> Record:
    """Flattens a record, giving keys such as system.details.height."""
    flat: Record = {}
    for key, value in record.items():
        path = prefix + key.strip()
        if key.lower() in _FIELD_LISTS and isinstance(value, list):
            value = _by_name(ruleset, value) or value
        elif isinstance(value, list) and GEAR.key in fields_in(ruleset, [key]):
            value = "\n".join(map(_item_line, value))
        if not isinstance(value, dict) or depth == _DEEPEST:
            # A list of records has a grid of its own.
            nested = isinstance(value, list) and value and isinstance(value[0], dict)
            flat[path] = "…" if nested or isinstance(value, dict) else value
        elif value.get("value") is not None and (unit := value.get("unit") or value.get("units")):
            flat[path] = f"{as_text(value['value'])} {as_text(unit)}"
        elif _means_characters(ruleset, key) and _listed(ruleset, value, wanted=True):
            flat[path] = "…"
        else:
            flat |= _flat(ruleset, value, f"{path}.", depth + 1)
    return flat


def _by_name(ruleset: Ruleset, fields: list[Any]) -> Record:
    """Makes a record from a list such as [{"name": "height", "value": "170 cm"}]."""
    record: Record = {}
    items: dict[str, Record] = {}
    for field in fields:
        if isinstance(field, dict) and isinstance(name := field.get("name"), str):
            value = field.get("current", field.get("value"))
            if value and (cell := _ITEM_CELL.fullmatch(name)):
                items.setdefault(cell[1], {})[cell[2]] = value
                items[cell[1]]["unit"] = "lb"
            elif value is not None and column_of(ruleset, name):
                record[name] = value
    return record | ({"inventory": list(items.values())} if items else {})


def _item_line(item: Any) -> str:
    """Writes an item as it would be typed. A weight with no unit is left to the list of items."""
    if not isinstance(item, dict):
        return as_text(item)
    if isinstance(system := item.get("system"), dict):  # Foundry lists spells and feats as items
        item = {"quantity": 0} | system | {"name": item.get("name")}
    name = as_text(item.get("name"))
    count = next((as_text(item[key]) for key in ("quantity", "qty", "count") if key in item), "")
    weight = f"{as_text(item.get('weight'))} {as_text(item.get('unit'))}"
    if re.fullmatch(r"[\d.]*[1-9][\d.]* *[a-z]+ ?", weight):
        name = f"{re.sub(r',|[(].*', '', name)} {weight}"
    return f"{count} {name}" if name and count != "0" else ""


def _rows(ruleset: Ruleset, records: list[Any]) -> Iterator[Row]:
    flat = [_flat(ruleset, each) if isinstance(each, dict) else {NAME: each} for each in records]
    headings: dict[str, str] = {}
    for record in flat:
        for key in record if len(headings) < _MOST_KEYS else ():
            headings.setdefault(key.casefold(), key)
    if len(headings) > limits.IMPORT_COLUMNS:
        # A virtual tabletop's sheet has thousands of inner keys, and few say anything of a body.
        def remoteness(key: str) -> int:
            column = column_of(ruleset, headings[key])
            return column.rank if column else NESTED * _DEEPEST * 2 + key.count(".")

        kept = set(sorted(headings, key=remoteness)[: limits.IMPORT_COLUMNS])
        headings = {key: heading for key, heading in headings.items() if key in kept}
    yield 0, list(headings.values())
    for number, record in enumerate(flat, 1):
        cells = {key.casefold(): value for key, value in record.items()}
        yield number, [as_text(cells.get(key)) for key in headings]
