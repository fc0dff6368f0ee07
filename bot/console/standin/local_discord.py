"""Stands in for Discord, with a server on loopback and the players who use it."""

import asyncio
from collections.abc import Awaitable
from typing import Self

from aiohttp import web

from bot.app import Stature
from bot.console.client.player import Player
from bot.console.client.reply import Reply
from bot.console.model.exchange import DEADLINE_SECONDS, Exchange
from bot.console.model.message import Message
from bot.console.model.payloads import EVERYDAY_PERMISSIONS, snowflake
from bot.console.protocol import LARGEST_FILE, PATIENCE_SECONDS, Callback, Json, NoAnswer, within
from bot.console.standin.rest import API_PATH, DiscordState, Rest

_KEPT_EXCHANGES = 5000
_GRACE_SECONDS = 2.0


class LocalDiscord(DiscordState):
    exchange_class = Exchange

    def __init__(self) -> None:
        super().__init__()
        self.api_url = self.gateway_url = ""
        # A bot in this process is set here, since it can say when it has nothing more to send.
        self.bot: Stature | None = None

    def routes(self) -> Rest:
        return Rest(self)

    async def __aenter__(self) -> Self:
        application = self.routes().application()
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.attachments.base_url = f"http://{address}"
        self.api_url = f"http://{address}{API_PATH}"
        self.gateway_url = self.gateway.url = f"ws://{address}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.gateway.end_sessions()
        await self._runner.cleanup()

    def player(
        self,
        user_id: int = 1,
        server_id: int | None = 1,
        gm: bool = True,
        channel_id: int | None = None,
    ) -> Player:
        self.people.meet(user_id)
        return Player(self, user_id, server_id, gm, channel_id)

    async def connected(self) -> None:
        await self.gateway.reachable(None)

    async def add_server(self, server_id: int) -> None:
        await self.gateway.add_server(server_id)

    def interaction(self, fields: Json) -> Json:
        interaction_id = snowflake()
        return {
            "id": interaction_id,
            "token": f"interaction.{interaction_id}",
            "application_id": str(self.application_id),
            "version": 1,
            "app_permissions": str(EVERYDAY_PERMISSIONS),
            "attachment_size_limit": LARGEST_FILE,
            **fields,
        }

    async def new_exchange(self, player: Player, fields: Json, pressed: Message | None) -> Exchange:
        if player.server_id is not None:
            await self.gateway.add_server(player.server_id)
        interaction = self.interaction(fields | ({"message": pressed.payload} if pressed else {}))
        return self.exchange_class(interaction, pressed, self.attachments, self.violations)

    async def interact(self, player: Player, fields: Json, pressed: Message | None) -> Reply:
        session = await self.gateway.reachable(player.server_id)
        exchange = await self.new_exchange(player, fields, pressed)
        reply = Reply(exchange, player.user_id, player.server_id)
        self.exchanges[exchange.interaction["token"]] = exchange
        self.history.append(reply)
        if len(self.history) > _KEPT_EXCHANGES:
            del self.exchanges[self.history.popleft().exchange.interaction["token"]]
        await session.dispatch("INTERACTION_CREATE", exchange.interaction)
        if not await within(DEADLINE_SECONDS, exchange.acknowledged.wait()):
            self._record_lateness(exchange)
            raise _silence(exchange, "within 3 seconds")
        await self._final_answer(exchange)
        return reply

    async def settled(self) -> None:
        await within(_GRACE_SECONDS, self._idle(or_else_seconds=0.05))

    async def _final_answer(self, exchange: Exchange) -> None:
        """Wait for the bot to finish answering. Discord's protocol has no signal for that."""
        if exchange.callback in (Callback.MESSAGE, Callback.CHOICES):
            return
        if exchange.callback == Callback.DEFER_MESSAGE:
            await _first(exchange.answered.wait(), exchange.removed.wait())
            if exchange.answered.is_set():
                return
            if not exchange.removed.is_set():
                raise _silence(exchange, "after deferring")
        # What is left may or may not be followed by more.
        if not (exchange.answered.is_set() or exchange.form):
            await _first(exchange.answered.wait(), self._idle(or_else_seconds=_GRACE_SECONDS))
        await self.settled()

    async def _idle(self, or_else_seconds: float) -> None:
        await (self.bot.idle() if self.bot else asyncio.sleep(or_else_seconds))

    def _record_lateness(self, exchange: Exchange) -> None:
        self.violations.append("An interaction was not acknowledged within 3 seconds")


async def _first(*waits: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        await asyncio.wait(tasks, timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


def _silence(exchange: Exchange, when: str) -> NoAnswer:
    cause = f" Its last try was rejected: {exchange.rejection}." if exchange.rejection else ""
    return NoAnswer(f"The bot did not answer {when}.{cause}")
