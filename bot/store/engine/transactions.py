"""Runs statements on a caller's behalf, so that each has its `SPACE`, `SERVER` and `USER`."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import CursorResult, Executable, Table
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.access import Caller
from bot.store.engine.database import Database, Row, Values
from bot.store.models import members
from bot.store.queries import bound
from rules.text.names import name_key


@dataclass
class Transaction:
    database: Database
    connection: AsyncConnection
    caller: Caller

    async def run(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        return await self.connection.execute(statement, bound(self.caller, **values))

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

    async def _read(self, caller: Caller, statement: Executable, **values: Any) -> Sequence[Row]:
        return await self._database.read(statement, bound(caller, **values))

    @asynccontextmanager
    async def _write(self, caller: Caller) -> AsyncIterator[Transaction]:
        # The whole server's turn, since moves and the limit for an owner span its campaigns.
        async with self._database.write(caller.server_id) as connection:
            yield Transaction(self._database, connection, caller)
