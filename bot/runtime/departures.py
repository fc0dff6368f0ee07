"""Decides which servers have removed the bot, and erases them when their time is up.

A countdown starts when the gateway stops listing a server. Its return, or any use, cancels it.
"""

import asyncio
import logging
from collections.abc import Callable, Collection

from bot.store.engine.database import StoreUnavailable
from bot.store.queries import oldest_kept
from bot.store.retention import Retention
from rules import limits

log = logging.getLogger(__name__)


class Departures:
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
                    await self._erase(server_id)

    async def _erase(self, server_id: int) -> None:
        count = await self._retention.erase_server(server_id)
        if count is not None:
            log.warning(
                "Erased server %d, which removed the bot over %d days ago. Characters erased: %d",
                server_id,
                limits.DAYS_KEPT,
                count,
            )
