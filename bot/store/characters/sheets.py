"""Turns rows into characters, without holding up the event loop."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.store.access import UNREAD, Character, Viewer
from bot.store.engine.database import Database, Tuples
from bot.store.models import characters
from bot.store.queries import CHARACTERS, SHEET_COLUMN, bound, visible_to
from rules.core.ruleset import Ruleset
from rules.text.refusal import Refusal

T = TypeVar("T")

# How many sheets are in memory at once, in work that may take in any number of characters.
BATCH = 50
# The same, for characters whose sheets are not read.
BATCH_WITHOUT_SHEETS = 500
# Up to these, reading the rows is quicker than a trip to a thread is worth.
_FEW_ROWS, _SHORT_TEXT = 200, 20_000


def batches(items: Sequence[T], size: int = BATCH) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))


async def read_characters(
    rows: Tuples, ruleset: Ruleset, *, creatures: bool = True
) -> list[Character]:
    """Reads rows that start with the columns of `queries.CHARACTERS`.

    Many or long ones are read in a thread, which with `creatures` also works out each `creature`.
    """
    if len(rows) <= _FEW_ROWS and sum(len(row[SHEET_COLUMN] or "") for row in rows) <= _SHORT_TEXT:
        return _read(rows, ruleset, creatures=False)
    return await asyncio.to_thread(_read, rows, ruleset, creatures)


async def read_in_order(
    database: Database, viewer: Viewer, ids: Sequence[int], *, creatures: bool = True
) -> list[Character]:
    """Reads those of the characters that the viewer may see, deleted or not, in that order."""
    places = {character_id: place for place, character_id in enumerate(ids)}
    wanted = CHARACTERS.where(characters.c.id.in_(places), visible_to(viewer))
    rows = await database.read(wanted, bound(viewer.caller)) if ids else ()
    in_order = sorted(rows, key=lambda row: places[row[0]])
    return await read_characters(in_order, viewer.ruleset, creatures=creatures)


def _read(rows: Tuples, ruleset: Ruleset, creatures: bool) -> list[Character]:
    found = [Character.from_row(row, ruleset) for row in rows]
    for character in found:
        if creatures and character.sheet is not UNREAD:
            with suppress(Refusal):  # whoever needs that creature meets it again
                _ = character.creature
    return found
