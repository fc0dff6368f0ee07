"""Uploads the slash commands, but only when Discord's copy is out of date."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING

import aiohttp
import discord
from discord import app_commands

from bot.store.database import StoreUnavailable

if TYPE_CHECKING:
    from bot.app import Stature

log = logging.getLogger(__name__)


async def sync_commands(bot: "Stature") -> None:
    """A failure is logged, and the bot serves on with whatever commands Discord has."""
    tree, guild_id = bot.tree, bot.settings.dev_guild_id
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    payload = json.dumps([command.to_dict(tree) for command in tree.get_commands()], sort_keys=True)
    fingerprint = hashlib.sha256(payload.encode()).hexdigest()
    scope = f"{bot.application_id}/{guild_id or 'global'}"
    try:
        if await bot.store.uploads.last(scope) == fingerprint:
            return
        await tree.sync(guild=guild)
        await bot.store.uploads.record(scope, fingerprint)
    except (
        discord.HTTPException,
        app_commands.AppCommandError,
        aiohttp.ClientError,
        TimeoutError,
        StoreUnavailable,
    ) as error:
        log.error("The slash commands were not uploaded; the next start tries again: %s", error)
    else:
        log.info("Uploaded the slash commands")
