"""Defines the bot, and starts and stops it."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.faults.host_error import HostError
from bot.faults.tracebacks import without_message
from bot.features import FEATURES
from bot.games import GAMES, Games, ruleset_of
from bot.interactions import presses
from bot.interactions.dispatch import Tree
from bot.options.caller import server_of
from bot.options.descriptions import describe_usual_options
from bot.replies import text
from bot.runtime import sync
from bot.runtime.client import Client
from bot.runtime.discord_internals import point_at
from bot.runtime.housekeeping import run_housekeeping
from bot.runtime.pacing import Pacing
from bot.settings import Settings
from bot.store import Store, open_store
from bot.store.engine.database import StoreUnavailable
from bot.store.retention import Departures

log = logging.getLogger(__name__)

FINISHING_SECONDS = 20
_AUTHENTICATION_FAILED = 4004
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_WHERE_TOKENS_ARE = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications, "
    "and put it in .env as DISCORD_TOKEN=..."
)


class Stature(Client):
    def __init__(
        self, settings: Settings, store: Store, games: Games = GAMES, *, local: bool = False
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),  # type: ignore[arg-type]
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.settings = settings
        self.store = store
        self.local = local
        self.command_ids = {}
        self.ruleset = ruleset_of(games)
        self._cogs = (*FEATURES, *games)
        self.dispatcher = cast(Tree, self.tree).dispatcher
        self.pacing = Pacing()
        self.actions: dict[str, presses.Action] = {}
        self.connected = asyncio.Event()
        self.departures = Departures(store.retention)
        self._dev_server_joined = asyncio.Event()
        self._chores: set[asyncio.Task[None]] = set()

    async def add_cogs(self) -> None:
        for make in self._cogs:
            cog = make(self)
            await self.add_cog(cog)
            self.actions |= presses.actions_of(cog)
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                describe_usual_options(command)

    async def setup_hook(self) -> None:
        await self.add_cogs()

    async def start_chores(self) -> None:
        with suppress(StoreUnavailable):  # each round loads it again
            await self.departures.load()
        self._in_background("Housekeeping", run_housekeeping(self))
        if self.local:
            # The console's stand-in starts empty, and must not count as the real upload.
            self.use_command_ids(await sync.upload(self))
        elif self.settings.uploads_commands:
            uploading = sync.keep_commands_synced(self, self._dev_server_joined)
            self._in_background("Uploading", uploading)
        else:
            self._in_background("Reading the commands' ids", sync.follow_command_ids(self))

    async def connect(self, *, reconnect: bool = True) -> None:
        # Every interaction's task descends from this one, and so inherits the ids.
        text.command_ids.set(self.command_ids)
        await super().connect(reconnect=reconnect)

    def _in_background(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        chore = asyncio.create_task(work, name=name)
        self._chores.add(chore)
        chore.add_done_callback(self._chore_ended)

    def _chore_ended(self, chore: asyncio.Task[None]) -> None:
        self._chores.discard(chore)
        if not chore.cancelled() and (fault := chore.exception()):
            log.error("%s stopped: unexpected fault\n%s", chore.get_name(), without_message(fault))

    async def on_shard_connect(self, shard_id: int) -> None:
        self.connected.set()
        if not self.local:
            listed = [guild.id for guild in self.guilds if guild.shard_id == shard_id]
            with suppress(StoreUnavailable):  # the next round notes them
                await self.departures.listed(listed)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.dev_guild_id:
            self._dev_server_joined.set()
        # The console's stand-in lists whatever server it is asked about.
        await (self.departures.used(guild.id) if self.local else self.departures.listed([guild.id]))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.departures.removed(guild.id)

    async def on_interaction(self, interaction: discord.Interaction[Client]) -> None:
        if (server_id := server_of(interaction)) and self.get_guild(server_id) is None:
            self._in_background("Noting a server's use", self.departures.used(server_id))
        if interaction.type in _PRESSES:
            name = presses.action_name(interaction.data)
            await self.dispatcher.run(
                interaction,
                f"[{name}]",
                lambda: presses.answer(interaction, self.actions),
                opens_form=name in self.actions and self.actions[name].opens_form,
            )

    async def idle(self) -> None:
        await self.dispatcher.idle()

    async def close(self) -> None:
        # The gateway goes first, so that no command is begun which cannot be finished.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), FINISHING_SECONDS)
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await super().close()


@asynccontextmanager
async def _logged_in(
    settings: Settings, games: Games = GAMES, local: bool = False
) -> AsyncIterator[Stature]:
    if settings.discord_token is None:
        raise HostError(f"DISCORD_TOKEN is not set. {_WHERE_TOKENS_ARE}")
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    async with (
        open_store(settings.database_url, ruleset_of(games)) as store,
        Stature(settings, store, games, local=local) as bot,
    ):
        with _as_host_errors():
            await bot.login(settings.discord_token)
        yield bot


@contextmanager
def _as_host_errors() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", _AUTHENTICATION_FAILED) == _AUTHENTICATION_FAILED:
            raise HostError(f"Discord refused DISCORD_TOKEN. {_WHERE_TOKENS_ARE}") from error
        raise HostError(f"Discord closed the connection ({error}). Check the settings.") from error
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise HostError(
            f"Cannot reach Discord ({str(error).partition(chr(10))[0][:200]}). "
            "Check the network and DISCORD_API_URL, and start again in a minute."
        ) from error


@asynccontextmanager
async def _connected(bot: Stature, until: asyncio.Event) -> AsyncIterator[None]:
    """Enters once the event is set, or raises what ended the connection. Leaving closes the bot."""
    with _as_host_errors():
        await bot.start_chores()
        connection, waiting = asyncio.create_task(bot.connect()), asyncio.create_task(until.wait())
        await asyncio.wait([connection, waiting], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if connection.done():
            connection.result()
    try:
        yield
    finally:
        await bot.close()
        connection.cancel()
        await asyncio.gather(connection, return_exceptions=True)


@asynccontextmanager
async def running(
    settings: Settings, games: Games = GAMES, *, local: bool
) -> AsyncIterator[Stature]:
    """Yields the connected bot, for the console and the tests."""
    async with _logged_in(settings, games, local) as bot, _connected(bot, until=bot.connected):
        yield bot


async def upload_commands(settings: Settings) -> str:
    """Uploads the slash commands, changed or not, and returns a line for the host."""
    async with _logged_in(settings) as bot:
        await sync.sync_commands(bot, force=True)
    return f"Uploaded the slash commands for {sync.destination(settings.dev_guild_id)}."


async def serve(settings: Settings) -> None:
    """Serves until SIGTERM or Ctrl-C, then finishes the commands in flight."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            loop.add_signal_handler(number, stop.set)
    async with _logged_in(settings) as bot, AsyncExitStack() as extras:
        if settings.metrics_port:
            from bot.runtime.monitoring import monitored  # only then is its memory spent

            await extras.enter_async_context(monitored(bot, bot.dispatcher.observers))
        print(f"Add Stature to a server: {bot.invite_link}", flush=True)
        print(f"Add it to your account: {bot.account_link}", flush=True)
        await extras.enter_async_context(_connected(bot, until=stop))
