"""Runs statements on a caller's behalf, and turns their rows into characters."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import CursorResult, Executable, Table
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.access import UNREAD, Caller, Character, Viewer
from bot.store.engine.database import Database, Row, Tuples, Values
from bot.store.models import characters, members
from bot.store.queries import CHARACTERS, SHEET_COLUMN, bound, visible_to
from rules.text.names import name_key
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


async def read_characters(rows: Tuples, viewer: Viewer, creatures: bool = True) -> list[Character]:
    """Reads many or long rows in a thread, which with `creatures` works out each `creature` too."""
    if len(rows) <= _FEW_ROWS and sum(len(row[SHEET_COLUMN] or "") for row in rows) <= _SHORT_TEXT:
        return [Character.from_row(row, viewer.ruleset) for row in rows]

    def read(row: Sequence[Any]) -> Character:
        character = Character.from_row(row, viewer.ruleset)
        if creatures and character.sheet is not UNREAD:
            with suppress(Refusal):  # whoever needs that creature meets it again
                _ = character.creature
        return character

    return await asyncio.to_thread(list, map(read, rows))


@dataclass
class Transaction:
    """Runs statements in which `SPACE`, `USER` and their like stand for the caller's."""

    database: Database
    connection: AsyncConnection
    caller: Caller

    async def run(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        return await self.connection.execute(statement, bound(self.caller, **values))

    async def rows(self, statement: Executable, **values: Any) -> Sequence[Row]:
        return (await self.run(statement, **values)).all()

    async def value(self, statement: Executable) -> Any:
        """Reads the first column of the first row, or None if there is no row."""
        return (await self.run(statement)).scalar()

    async def column(self, statement: Executable) -> Sequence[Any]:
        return (await self.run(statement)).scalars().all()

    async def put(self, table: Table, rows: Sequence[Values], *replaced: str) -> None:
        """Inserts the rows. Where a key is taken, it replaces only those columns."""
        if rows:
            upsert = self.database.upsert(table, *replaced)
            await self.database.change(self.connection, upsert, rows)

    async def remember(self, who: Caller) -> None:
        """Stores their display name and username, for labels and look-ups by owner."""
        username = who.username and name_key(who.username)
        names = {"name": who.name, "name_key": name_key(who.name), "username": username}
        member = {"space_id": who.space_id, "user_id": who.user_id}
        await self.put(members, [member | names], *names)


class StorePart:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _read(self, caller: Caller, statement: Executable) -> Sequence[Row]:
        return await self._database.read(statement, bound(caller))

    async def _characters(
        self, viewer: Viewer, ids: Sequence[int], *, creatures: bool = True
    ) -> list[Character]:
        """Reads those that the viewer may see, deleted or not, in that order."""
        places = {character_id: place for place, character_id in enumerate(ids)}
        wanted = CHARACTERS.where(characters.c.id.in_(places), visible_to(viewer))
        rows = await self._read(viewer.caller, wanted) if ids else ()
        in_order = sorted(rows, key=lambda row: places[row.id])
        return await read_characters(in_order, viewer, creatures)

    @asynccontextmanager
    async def _write(self, caller: Caller) -> AsyncIterator[Transaction]:
        # The whole server's turn, since moves and the limit for an owner span its campaigns.
        async with self._database.write(caller.server_id) as connection:
            yield Transaction(self._database, connection, caller)
