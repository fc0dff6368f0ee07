"""Reads and writes Stature's own JSON format for whole sheets, which docs/rosters.md describes."""

import json
from collections.abc import Collection
from typing import Any

from bot.importing.sheets import Json
from bot.spreadsheets.cells import past_limit
from bot.store.access import Character
from bot.store.characters.imports import Doubt, Entry, Roster
from rules import limits
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED, from_data, to_data
from rules.text.names import clean_name, quoted
from rules.text.refusal import Refusal

FORMAT, VERSION = "stature", 1
# An export has one character on each line between these, so that two can be compared.
OPENING = f'{{"format": "{FORMAT}", "version": {VERSION}, "characters": [\n'.encode()
BETWEEN, CLOSING = b",\n", b"\n]}\n"


def json_line(character: Character, leader_ids: Collection[int]) -> bytes:
    """Writes one character. It has an id only if another follows it."""
    labels = {"name": character.name, "group": character.group, "hidden": character.hidden}
    labels |= {"shared": True} if character.shared else {}
    known_by = {"id": str(character.id)} if character.id in leader_ids else {}
    return json.dumps({**labels, "sheet": character.sheet, **known_by}, ensure_ascii=False).encode()


def characters_in(data: Json) -> list[Any]:
    version, characters = data.get("version"), data.get("characters")
    if version not in range(1, VERSION + 1):
        raise Refusal(
            "That export has version {}, and this Stature reads up to {}. Use `/character export "
            "format:csv` instead.",
            quoted(str(version)),
            VERSION,
        )
    if not isinstance(characters, list):
        raise Refusal("That export has lost its `characters`. Run `/character export` again.")
    if len(characters) > limits.IMPORT_ROWS:
        raise past_limit("rows")
    return characters


def roster_of(ruleset: Ruleset, characters: list[Any]) -> Roster:
    roster = Roster(columns=["whole sheets, from a Stature export"], whole=True)
    for row, data in enumerate(characters, 1):
        try:
            roster.entries.append(_entry(ruleset, row, data, roster.doubts))
        except Refusal as refusal:
            roster.doubts.append(Doubt(row, "", "", refusal.phrase, "Row skipped"))
    roster.number_repeated_names()
    return roster


def _entry(ruleset: Ruleset, row: int, data: Any, doubts: list[Doubt]) -> Entry:
    match data:
        case {"name": str(name), "group": str() | None as group, "hidden": bool(hidden)} if (
            isinstance(data.get("sheet"), dict)
        ):
            name, group = clean_name(name), group and clean_name(group, "group's name")
            entry = Entry(row, name, {}, group or None, hidden, shared=data.get("shared") is True)
            entry.id = data["id"] if isinstance(data.get("id"), str) else None
            entry.sheet = _valid_fields(ruleset, entry, data["sheet"], doubts)
            return entry
    raise Refusal("A character needs `name`, `group`, `hidden` and `sheet`.")


def _valid_fields(ruleset: Ruleset, entry: Entry, sheet: Json, doubts: list[Doubt]) -> Json:
    try:
        return to_data(from_data(entry.written, sheet, ruleset), ruleset)
    except Refusal:
        valid = {}
    for key in sorted(sheet, key=lambda key: key == ESTIMATED):
        try:
            from_data(entry.written, {key: sheet[key]}, ruleset)
            valid[key] = sheet[key]
        except Refusal as refusal:
            doubts.append(Doubt(entry.row, entry.written, key[:40], refusal.phrase))
    return to_data(from_data(entry.written, valid, ruleset), ruleset)
