"""Sees that every interaction is answered in time, whatever goes wrong."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.faults.tracebacks import without_message
from bot.interactions.failures import UNDELIVERED, explain, is_undelivered, undelivered_notice
from bot.interactions.fixes import refusal_message
from bot.interactions.lateness import Lateness
from bot.options.display import asked_for_secrecy
from bot.replies.responder import Responder
from bot.runtime.client import Client
from bot.store.engine.database import MaybeSaved, StoreUnavailable
from bot.store.engine.saves import watching_saves

log = logging.getLogger(__name__)

_REMEMBERED_IDS = 4096
# An interaction that seems older than this is acknowledged before anything is done for it.
_DOUBTFUL_SECONDS = 1.0


class Dispatcher:
    def __init__(self) -> None:
        self._in_flight: set[asyncio.Task[object]] = set()
        self._seen: dict[int, None] = {}
        self._lateness = Lateness()
        # Each observer is told an interaction's name, outcome and seconds.
        self.observers: list[Callable[[str, str, float], None]] = []

    async def idle(self) -> None:
        while self._in_flight:
            await asyncio.wait(self._in_flight)

    async def run(
        self,
        interaction: discord.Interaction[Client],
        name: str,
        work: Callable[[], Awaitable[None]],
        *,
        opens_form: bool = False,
    ) -> None:
        if interaction.id in self._seen:  # delivered again after a reconnection
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            del self._seen[next(iter(self._seen))]

        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        started = time.perf_counter()
        offset = self._lateness.offset(interaction.created_at.timestamp())
        if interaction.type is discord.InteractionType.autocomplete:
            await work()
            outcome, level = "suggested", logging.DEBUG  # one for each key that is pressed
        else:
            # A form must be the first answer, and opening one changes nothing.
            age = None if opens_form else self._lateness.age(offset)
            outcome, level = await _answer(interaction, name, work, age), logging.INFO
        if interaction.response.is_done():
            self._lateness.accepted(offset)
        seconds = time.perf_counter() - started
        log.log(level, "%s %s in %.1f ms", name, outcome, 1000 * seconds)
        for observe in self.observers:
            observe(name, outcome, seconds)


async def _answer(
    interaction: discord.Interaction[Client],
    name: str,
    work: Callable[[], Awaitable[None]],
    age: float | None,
) -> str:
    message = interaction.message
    private = message.flags.ephemeral if message else asked_for_secrecy(interaction)
    responder = interaction.extras["responder"] = Responder(interaction, private=private, age=age)
    unsure = False
    with watching_saves() as saves:
        try:
            if abs(age or 0) > _DOUBTFUL_SECONDS:
                # Only Discord knows whether it is too late. If so this raises, and no work is done.
                await responder.defer()
            try:
                await work()
            except Exception as error:
                cause = _cause(error)
                if is_undelivered(cause):
                    raise cause from None
                unsure = isinstance(cause, MaybeSaved)
                outcome, refusal = explain(name, cause, saved=saves.committed)
                public, responder.private = not responder.private, True
                await responder.send(await refusal_message(interaction, refusal, public=public))
                return outcome
        except UNDELIVERED as error:
            _log_undelivered(name, "answer", error)
            if notice := undelivered_notice(name, error, saved=None if unsure else saves.committed):
                try:
                    await responder.send_notice(notice)
                except UNDELIVERED as second:
                    _log_undelivered(name, "notice of that", second)
            return "undelivered"
        finally:
            await responder.close()
            interaction.extras.clear()
    return "answered"


def _log_undelivered(name: str, what: str, error: BaseException) -> None:
    # The error's own text is left out, since it may hold the URL with the interaction's token.
    status = getattr(error, "status", None), getattr(error, "code", None)
    log.warning("%s: Discord took no %s (%s %s %s)", name, what, type(error).__name__, *status)


def _cause(error: Exception) -> BaseException:
    wrappers = (app_commands.CommandInvokeError, app_commands.TransformerError)
    return error.__cause__ or error if isinstance(error, wrappers) else error


def _log_failed_suggestions(record: logging.LogRecord) -> bool:
    """Log a failed autocomplete without the user's and server's ids, which discord.py adds."""
    error = record.exc_info and record.exc_info[1]
    if not error or "exception in autocomplete" not in str(record.msg):
        return True
    if is_undelivered(error):
        log.info("Discord took no suggestions, as when they are late (%s)", type(error).__name__)
    elif isinstance(error, StoreUnavailable):
        log.warning("Cannot suggest values: the database failed (%s)", error)
    else:
        log.error("Cannot suggest values: unexpected fault\n%s", without_message(error))
    return False


logging.getLogger("discord.app_commands.tree").addFilter(_log_failed_suggestions)


class Tree(app_commands.CommandTree[Client]):
    """Holds the slash commands, and runs each through the dispatcher."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self.dispatcher = Dispatcher()

    def add_command(self, command: Any, /, **options: Any) -> None:
        """Add a command. Cogs that declare groups of the same name share one group."""
        group = self.get_command(command.name)
        if isinstance(group, app_commands.Group) and isinstance(command, app_commands.Group):
            for subcommand in command.commands:
                group.add_command(subcommand)
        else:
            super().add_command(command, **options)

    async def _call(self, interaction: discord.Interaction[Client]) -> None:
        # discord.py has hooks before and after a command, but no public one around it.
        call, command = super()._call, interaction.command
        name = f"/{command.qualified_name}" if command else "/unknown"
        await self.dispatcher.run(interaction, name, lambda: call(interaction))

    async def on_error(
        self, interaction: discord.Interaction[Client], error: app_commands.AppCommandError, /
    ) -> None:
        if "responder" in interaction.extras:
            raise error  # on to the dispatcher
        log.warning("Cannot suggest values: %s", type(error).__name__)
