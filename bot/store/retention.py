"""Erases what has been kept long enough."""

import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, Table, delete, select, union

from bot.store.database import Database
from bot.store.history import oldest_kept
from bot.store.models import characters, members, replies, seeds, spaces
from bot.store.records import oldest_kept_id

# Small, so that no command waits long for its turn to write.
_BATCH = 500


class Retention:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers(self) -> dict[int, int | None]:
        """Each server that has anything stored, and when it removed the bot."""
        stored = union(select(members.c.space_id), select(spaces.c.id))
        found: dict[int, int | None] = {row[0]: None for row in await self._database.read(stored)}
        removed = select(spaces.c.id, spaces.c.removed_at).where(spaces.c.removed_at.is_not(None))
        found |= {row[0]: row[1] for row in await self._database.read(removed)}
        return {space_id: at for space_id, at in found.items() if space_id > 0}

    async def mark_removed(self, server_ids: Collection[int]) -> None:
        if server_ids:
            now = int(time.time())
            rows = [{"id": one, "settings": "{}", "removed_at": now} for one in server_ids]
            async with self._database.write() as connection:
                await connection.execute(self._database.upsert(spaces, "removed_at"), rows)

    async def mark_present(self, server_id: int) -> None:
        removed = (spaces.c.id == server_id, spaces.c.removed_at.is_not(None))
        if await self._database.read(select(spaces.c.id).where(*removed)):
            async with self._database.write(server_id) as connection:
                await connection.execute(spaces.update().where(*removed).values(removed_at=None))

    async def erase_server(self, server_id: int) -> None:
        """Does nothing unless it removed the bot long enough ago."""
        due = (spaces.c.id == server_id, spaces.c.removed_at < oldest_kept())
        async with self._database.write(server_id) as connection:
            if (await connection.execute(delete(spaces).where(*due))).rowcount:
                for table in (members, characters, seeds, replies):
                    await connection.execute(delete(table).where(table.c.space_id == server_id))

    async def expire(self) -> None:
        await self._erase(replies, replies.c.id < oldest_kept_id())
        await self._erase(characters, characters.c.deleted_at < oldest_kept())

    async def _erase(self, table: Table, due: ColumnElement[bool]) -> None:
        while rows := await self._database.read(select(table.c.id).where(due).limit(_BATCH)):
            async with self._database.write() as connection:
                await connection.execute(
                    delete(table).where(due, table.c.id.in_([row[0] for row in rows]))
                )
