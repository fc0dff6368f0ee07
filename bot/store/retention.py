"""Erases expired replies, deleted characters and campaigns, unused pictures and former servers."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence

from sqlalchemy import ColumnElement, Executable, Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.characters.pictures import beyond_recall
from bot.store.engine.database import StoreUnavailable
from bot.store.engine.transactions import StorePart
from bot.store.models import (
    campaigns,
    changes,
    characters,
    homebrew_tables,
    listed_servers,
    metadata,
    pictures,
    replies,
    spaces,
)
from bot.store.queries import SERVER, oldest_kept
from bot.store.replies.stored_replies import oldest_kept_id
from rules import limits

log = logging.getLogger(__name__)

# Small, so that no command waits long for its turn to write.
_BATCH = 500

_UNLIST = delete(listed_servers).where(listed_servers.c.id == SERVER)


class Retention(StorePart):
    async def listed(self) -> set[int]:
        return {row.id for row in await self._database.read(select(listed_servers.c.id))}

    async def countdowns(self) -> dict[int, int]:
        """Maps each server that is counting down to its erasure to when it removed the bot."""
        removed = select(spaces.c.id, spaces.c.removed_at).where(spaces.c.removed_at.is_not(None))
        return {row.id: row.removed_at for row in await self._database.read(removed)}

    async def mark_removed(self, server_ids: Collection[int]) -> None:
        """Starts the countdown to erasing those servers."""
        start = self._database.upsert(spaces, "removed_at")
        start = start.values(id=SERVER, settings="{}", removed_at=int(time.time()))
        await self._mark(server_ids, start, listed=True)

    async def mark_present(self, server_ids: Collection[int], *, listed: bool = True) -> None:
        """Stops their countdowns. A server may be in use without the gateway listing it."""
        stop = spaces.update().where(spaces.c.id == SERVER).values(removed_at=None)
        await self._mark(server_ids, stop, listed)

    async def _mark(self, server_ids: Collection[int], countdown: Executable, listed: bool) -> None:
        listing = self._database.upsert(listed_servers).values(id=SERVER) if listed else _UNLIST
        if rows := [{"server": server_id} for server_id in server_ids]:
            async with self._database.write() as connection:
                await connection.execute(countdown, rows)
                await connection.execute(listing, rows)

    async def erase_server(self, server_id: int) -> int | None:
        """Erases a server whose time is up, and returns how many characters went, else None."""
        due = (spaces.c.id == server_id, spaces.c.removed_at < oldest_kept())
        async with self._database.write(server_id) as connection:
            if not (await connection.execute(delete(spaces).where(*due))).rowcount:
                return None
            await connection.execute(_UNLIST, {"server": server_id})
            await connection.execute(delete(pictures).where(pictures.c.server_id == server_id))
            its_campaigns = select(campaigns.c.id).where(campaigns.c.server_id == server_id)
            campaign_ids = await connection.scalars(its_campaigns)
            count = await _erase_spaces(connection, [server_id, *campaign_ids])
        cause = f"removed the bot over {limits.DAYS_KEPT} days ago"
        log.warning("Erased server %d, which %s. Characters erased: %d", server_id, cause, count)
        return count

    async def expire(self) -> None:
        await self._erase(replies, replies.c.id < oldest_kept_id())
        await self._erase(characters, characters.c.deleted_at < oldest_kept())
        await self._database.write_one(
            delete(homebrew_tables).where(homebrew_tables.c.removed_at < oldest_kept())
        )
        due = select(campaigns.c.id, campaigns.c.server_id)
        due = due.where(campaigns.c.deleted_at < oldest_kept())
        for campaign_id, server_id in await self._database.read(due):
            async with self._database.write(server_id) as connection:
                if await connection.scalar(due.where(campaigns.c.id == campaign_id)):
                    await _erase_spaces(connection, [campaign_id])
        await self._erase(pictures, beyond_recall())

    async def _erase(self, table: Table, due: ColumnElement[bool]) -> None:
        while rows := await self._database.read(select(table.c.id).where(due).limit(_BATCH)):
            batch = table.c.id.in_([row.id for row in rows])
            await self._database.write_one(delete(table).where(due, batch))


async def _erase_spaces(connection: AsyncConnection, ids: Sequence[int]) -> int:
    """Erases all that they hold, and returns how many characters that was."""
    erased = await connection.execute(delete(characters).where(characters.c.space_id.in_(ids)))
    for table in reversed(metadata.sorted_tables):
        # History has gone with its characters, and has no index by space.
        if "space_id" in table.c and table is not changes:
            await connection.execute(delete(table).where(table.c.space_id.in_(ids)))
    await connection.execute(delete(spaces).where(spaces.c.id.in_(ids)))
    return erased.rowcount


class Departures:
    """Counts down from when the gateway stops listing a server, until it returns or is used."""

    def __init__(self, retention: Retention) -> None:
        self._retention = retention
        # Servers that were once listed, as all with a countdown were. Using another needs no write.
        self._watched: set[int] = set()
        # Servers in use since the last round, though the gateway does not list them.
        self._used: set[int] = set()
        # Keeps the writes in the order of the events.
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        self._watched = await self._retention.listed()

    async def listed(self, server_ids: Collection[int]) -> None:
        async with self._turn:
            await self._retention.mark_present(server_ids)
            self._watched.update(server_ids)

    async def removed(self, server_id: int) -> None:
        self._used.discard(server_id)
        self._watched.add(server_id)
        async with self._turn:
            await self._retention.mark_removed([server_id])

    async def used(self, server_id: int) -> None:
        """Notes the use of a server that the gateway does not list, and stops its countdown."""
        self._used.add(server_id)
        if server_id in self._watched:
            self._watched.remove(server_id)
            try:
                async with self._turn:
                    await self._retention.mark_present([server_id], listed=False)
            except StoreUnavailable as fault:
                self._watched.add(server_id)
                log.warning("Cannot note yet that server %d is in use: %s", server_id, fault)

    async def reconcile(self, present: Callable[[], set[int]], ours: Callable[[int], bool]) -> None:
        """Starts and stops countdowns to match the gateway, and erases overdue servers.

        `present` gives the gateway's list, and `ours` tells the servers of this process's shards.
        """
        retention = self._retention
        async with self._turn:
            listed, countdowns = await retention.listed(), await retention.countdowns()
            self._watched = set(listed)
            here, used = present(), set(self._used)
            await retention.mark_present(here - (listed - set(countdowns)))
            await retention.mark_present((used - here) & self._watched, listed=False)
            absent = set(filter(ours, self._watched - here - used))
            self._watched = (self._watched - used) | here
            self._used -= used

            await retention.mark_removed(absent - set(countdowns))
            for server_id in absent & set(countdowns):
                overdue = countdowns[server_id] < oldest_kept()
                if overdue and server_id not in self._used | present():
                    await retention.erase_server(server_id)
