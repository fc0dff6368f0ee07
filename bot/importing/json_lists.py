"""Reads a JSON file, and makes a grid of each list of records in it, however deep."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from bot.importing.columns import (
    NAME,
    NESTED,
    column_of,
    fields_in,
    means_characters,
    means_other_things,
)
from bot.spreadsheets.cells import MOST_GRIDS, Grid, GridFiller, Row, as_text
from rules import limits
from rules.core.body import DIMENSIONS
from rules.core.ruleset import Ruleset
from rules.inventory.gear import GEAR
from rules.text.refusal import Refusal

_EXAMPLE = '[{"name": "Rutger", "height": "185 cm"}]'
_LAST_WORD = re.compile(r"[\w.+\\-]*\s*")
_DEEPEST = 8
_MOST_PLACES = 2_000
_MOST_KEYS = 5_000
_FIELD_LISTS = {"attribs", "attributes", "fields", "properties", "stats", "traits"}
# A cell of Roll20's fifth edition inventory, whose weights are in pounds.
_ITEM_CELL = re.compile(r"repeating_inventory_(.+)_item(name|count|weight)")

Record = dict[str, Any]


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
        lists = ((at, list(map(as_text, record))) for at, record in enumerate(records, 1))
        filler.fill(
            grid, _rows(ruleset, records[: limits.IMPORT_ROWS + 1]) if grid.keyed else lists
        )
        if len(records) > limits.IMPORT_ROWS + (not grid.keyed):
            grid.excess = "rows"
        grids.append(grid)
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
        wanted = not owned or means_characters(ruleset, path[-1])
        listed = [element for value in values for element in _listed(ruleset, value, wanted)]
        records = [element for element in listed or values if isinstance(element, dict)]
        named = any(_is_a_character(ruleset, record) for record in records[:50])
        if listed and (named or wanted):
            yield path, listed, owned
        elif not listed and records and wanted and (named or _is_in_parts(ruleset, records[0])):
            yield path, records, owned
        if len(path) < _DEEPEST and not (path and means_other_things(path[-1]) and owned):
            inner: dict[str, list[Any]] = {}
            for record in records:
                for key, value in record.items():
                    if value and isinstance(value, dict | list):
                        inner.setdefault(key, []).append(value)
            keys = sorted(inner, key=lambda key: not means_characters(ruleset, key))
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
    words = sum(means_characters(ruleset, key) or means_other_things(key) for key in records)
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
    spare = (
        isinstance(value, str) and not column_of(ruleset, key) for key, value in record.items()
    )
    return _is_named(ruleset, record) or ("height" in fields_in(ruleset, record) and any(spare))


def _is_in_parts(ruleset: Ruleset, record: Record) -> bool:
    """Says whether a record has its name under one key and a measurement under another."""
    fields = [
        (key.split(".")[0], column.field)
        for key in _flat(ruleset, record)
        if (column := column_of(ruleset, key))
    ]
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
        elif means_characters(ruleset, key) and _listed(ruleset, value, wanted=True):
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
    flat = [
        _flat(ruleset, record) if isinstance(record, dict) else {NAME: record} for record in records
    ]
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
