"""Keeps Discord's copy of the slash commands up to date, and in one place only."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands

from bot.faults.host_error import HostError
from bot.runtime.client import Client
from bot.runtime.discord_internals import remove_commands
from bot.store.engine.database import StoreUnavailable

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 600
REREAD_IDS_SECONDS = 60
_GLOBAL = "global"
_FAULTS = (
    discord.HTTPException,
    app_commands.AppCommandError,
    aiohttp.ClientError,
    OSError,
    StoreUnavailable,
)


class NotUploaded(HostError):
    """Tells the host why the slash commands could not be uploaded."""


async def keep_commands_synced(bot: Client, added: asyncio.Event) -> None:
    """Uploads until it works, and again when the bot is `added` to the server of DEV_GUILD_ID.

    Meanwhile the bot serves on with whatever commands Discord has.
    """
    pause, force = FIRST_RETRY_SECONDS, False
    while True:
        # Discord drops a server's own commands when the app is removed from it.
        force |= added.is_set()
        added.clear()
        try:
            await sync_commands(bot, force=force)
        except NotUploaded as error:
            log.error("%s Trying again in %d s.", error, pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(added.wait(), pause)
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)
        else:
            pause, force = FIRST_RETRY_SECONDS, False
            await added.wait()


async def sync_commands(bot: Client, *, force: bool = False) -> None:
    """Uploads the commands if they or their place changed, or always with `force`."""
    server_id = bot.settings.dev_guild_id
    try:
        await _sync(bot, server_id, force)
    except _FAULTS as error:
        lines = str(error).splitlines() or [type(error).__name__]
        # Discord's later lines say which field it refused, and why. Others' may be a whole page.
        refused = isinstance(error, discord.HTTPException) and error.code
        cause = "; ".join(map(str.strip, lines)) if refused else lines[0]
        advice = ""
        if server_id and isinstance(error, discord.Forbidden):
            advice = f" Check DEV_GUILD_ID, and add the bot to that server: {bot.invite_link}"
        raise NotUploaded(f"The slash commands were not uploaded ({cause}).{advice}") from error


async def follow_command_ids(bot: Client) -> None:
    """Keeps rereading the commands' ids, in a process that leaves the upload to another."""
    while True:
        with suppress(StoreUnavailable):
            bot.use_command_ids(await bot.store.uploads.ids(_scope(bot)))
        await asyncio.sleep(REREAD_IDS_SECONDS)


async def upload(bot: Client, server: discord.Object | None = None) -> dict[str, int]:
    """Returns the id that Discord gave each top-level slash command."""
    uploaded, slash = await bot.tree.sync(guild=server), discord.AppCommandType.chat_input
    return {command.name: command.id for command in uploaded if command.type is slash}


def _scope(bot: Client) -> str:
    return f"{bot.application_id}/{bot.settings.dev_guild_id or _GLOBAL}"


def destination(server_id: int | None) -> str:
    return f"server {server_id}" if server_id else "every server"


async def _sync(bot: Client, server_id: int | None, force: bool) -> None:
    tree, uploads, prefix = bot.tree, bot.store.uploads, f"{bot.application_id}/"
    payload = json.dumps([command.to_dict(tree) for command in tree.get_commands()], sort_keys=True)
    fingerprint = hashlib.sha256(payload.encode()).hexdigest()
    scope, last = _scope(bot), await uploads.fingerprints(prefix)
    bot.use_command_ids(await uploads.ids(scope))
    if force or not bot.command_ids or last.get(scope) != fingerprint:
        server = discord.Object(server_id) if server_id else None
        if server:
            tree.copy_global_to(guild=server)
        ids = await upload(bot, server)
        bot.use_command_ids(ids)
        await uploads.record_ids(scope, ids)
        if server:
            # Another database may have made a global upload, so this one's notes are not enough.
            await uploads.record(prefix + _GLOBAL, "")
        await uploads.record(scope, fingerprint)
        log.info("Uploaded the slash commands for %s", destination(server_id))

    # Discord shows a server's own commands beside the global ones, and so each of them twice.
    for stale in (await uploads.fingerprints(prefix)).keys() - {scope}:
        place = stale.removeprefix(prefix)
        former_id = None if place == _GLOBAL else int(place)
        await uploads.record(stale, "")
        # A server that refuses has removed the app, and the commands with it.
        with suppress(discord.Forbidden, discord.NotFound):
            await remove_commands(bot, former_id)
        await uploads.forget(stale)
        log.info("Removed any slash commands uploaded for %s", destination(former_id))
