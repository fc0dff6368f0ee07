"""The bot's hourly round: it erases what is due, and notices servers that left while it was off."""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from bot.store import Store
from bot.store.database import StoreUnavailable
from bot.store.history import oldest_kept

if TYPE_CHECKING:
    from bot.app import Stature

log = logging.getLogger(__name__)

ROUND_SECONDS = 3600
# Discord's ids start with a time. Smaller ones are the console's servers, which never leave.
_SMALLEST_DISCORD_ID = 2**50


async def keep_house(bot: "Stature") -> None:
    await bot.wait_until_ready()
    while True:
        try:
            await bot.store.retention.expire()
            # The console's stand-in knows none of the real servers, so it must not judge them.
            if not bot.local and bot.is_connected:
                await settle_servers(bot.store, {guild.id for guild in bot.guilds}, bot.serves)
        except StoreUnavailable as fault:
            log.warning("Housekeeping waits for the next round: %s", fault)
        await asyncio.sleep(ROUND_SECONDS)


async def settle_servers(
    store: Store, present: Collection[int], ours: Callable[[int], bool]
) -> None:
    """`ours` says whether a server falls to this process's shards."""
    retention = store.retention
    left = []
    for server_id, removed_at in (await retention.servers()).items():
        if not ours(server_id):
            continue
        if server_id in present:
            if removed_at is not None:
                await retention.mark_present(server_id)
        elif removed_at is None:
            if server_id >= _SMALLEST_DISCORD_ID:
                left.append(server_id)
        elif removed_at < oldest_kept():
            await retention.erase_server(server_id)
    await retention.mark_removed(left)
