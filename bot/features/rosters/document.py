"""Stature's own JSON format, which carries everything on a sheet. docs/rosters.md describes it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.spreadsheets.grid import past_limit
from bot.store.access import Character
from bot.store.roster import Doubt, Entry, Roster
from rules import limits
from rules.core.sheet_data import ESTIMATED, from_data, to_data
from rules.games import EVERY_GAME
from rules.text.names import clean_name, quoted
from rules.text.refusal import Refusal

FORMAT, VERSION = "stature", 1
EXAMPLE = '[{"name": "Rutger", "height": "185 cm"}]'


@dataclass
class Document:
    characters: list[Any]


def json_bytes(characters: Sequence[Character]) -> bytes:
    """One character a line, so that two exports can be compared."""
    lines = ",\n".join(
        json.dumps(
            {"name": one.name, "group": one.group, "hidden": one.hidden, "sheet": one.sheet},
            ensure_ascii=False,
        )
        for one in characters
    )
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "characters": [\n{lines}\n]}}\n'.encode()


def is_ours(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def read(data: dict[str, Any]) -> Document:
    version, characters = data.get("version"), data.get("characters")
    if version not in range(1, VERSION + 1):
        raise Refusal(
            "That export has version {}, and this Stature reads up to {}. Ask its host to upgrade, "
            "or export again with `/character export format:csv`.",
            quoted(str(version)),
            VERSION,
        )
    if not isinstance(characters, list):
        raise Refusal("That export has lost its `characters`. Run `/character export` again.")
    if len(characters) > limits.IMPORT_ROWS:
        raise past_limit("rows")
    return Document(characters)


def roster_of(document: Document) -> Roster:
    roster = Roster(columns=["whole sheets, from a Stature export"], whole=True)
    for row, data in enumerate(document.characters, 1):
        try:
            roster.entries.append(_entry(row, data, roster.doubts))
        except Refusal as refusal:
            roster.doubts.append(Doubt(row, "", "", refusal.phrase, "Row skipped"))
    roster.keep_names_apart()
    return roster


def _entry(row: int, data: Any, doubts: list[Doubt]) -> Entry:
    match data:
        case {"name": str(name), "group": str() | None as group, "hidden": bool(hidden)} if (
            isinstance(data.get("sheet"), dict)
        ):
            name, group = clean_name(name), group and clean_name(group, "group's name")
            sheet = _checked(row, name, data["sheet"], doubts)
            return Entry(row, name, sheet, group or None, hidden)
    raise Refusal("A character needs `name`, `group`, `hidden` and `sheet`.")


def _checked(row: int, name: str, sheet: dict[str, Any], doubts: list[Doubt]) -> dict[str, Any]:
    try:
        return to_data(from_data(name, sheet, EVERY_GAME), EVERY_GAME)
    except Refusal:
        sound = {}
    for key in sorted(sheet, key=lambda key: key == ESTIMATED):
        try:
            from_data(name, {key: sheet[key]}, EVERY_GAME)
            sound[key] = sheet[key]
        except Refusal as refusal:
            doubts.append(Doubt(row, name, key[:40], refusal.phrase))
    return to_data(from_data(name, sound, EVERY_GAME), EVERY_GAME)
