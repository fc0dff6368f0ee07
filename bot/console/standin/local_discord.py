"""Stands in for Discord, with a server on loopback and the players who use it."""

from collections import deque
from collections.abc import Iterable
from typing import Self

from aiohttp import web

from bot.console.client.people import People
from bot.console.client.player import Player
from bot.console.client.reply import Reply
from bot.console.model import payloads
from bot.console.model.exchange import Exchange
from bot.console.model.message import Message
from bot.console.model.payloads import snowflake
from bot.console.model.waiting import InProcessBot, final_answer
from bot.console.protocol import LARGEST_FILE, Json
from bot.console.standin.rest import API_PATH, DiscordState, Rest

APPLICATION_ID = 1_000_000_000_000_000_001
_KEPT_EXCHANGES = 5000


class LocalDiscord(DiscordState):
    exchange_class = Exchange

    def __init__(self, *, shards: int = 1, application_id: int = APPLICATION_ID) -> None:
        super().__init__(shards, application_id)
        self.api_url = self.gateway_url = ""
        # A bot in this process is set here, since it can say when it has nothing more to send.
        self.bot: InProcessBot | None = None
        self.people = People()
        self.history: deque[Reply] = deque()
        application = self.routes().application()
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)

    def routes(self) -> Rest:
        return Rest(self)

    async def __aenter__(self) -> Self:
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

    @property
    def commands(self) -> list[Json]:
        """List every uploaded command. A command that belongs to a server has a `guild_id`."""
        return [command for scope in self.registry.by_server.values() for command in scope]

    def player(
        self,
        user_id: int = 1,
        server_id: int | None = 1,
        gm: bool = True,
        name: str | None = None,
        roles: Iterable[int] = (),
        installed: bool = True,
        channel_id: int | None = None,
    ) -> Player:
        self.people.meet(user_id, name)
        return Player(self, user_id, server_id, gm, tuple(roles), installed, channel_id)

    async def connected(self, shards: Iterable[int] | None = None) -> None:
        """Wait until those shards, or all of them, have a live session."""
        await self.gateway.connected(shards)

    async def add_server(self, server_id: int) -> None:
        await self.gateway.add_server(server_id)

    def interaction(self, fields: Json) -> Json:
        interaction_id = snowflake()
        return {
            "id": interaction_id,
            "token": f"interaction.{interaction_id}",
            "application_id": str(self.application_id),
            "version": 1,
            "locale": "en-US",
            "entitlements": [],
            "app_permissions": str(payloads.EVERYDAY_PERMISSIONS),
            "attachment_size_limit": LARGEST_FILE,
            **fields,
        }

    async def new_exchange(self, player: Player, fields: Json, pressed: Message | None) -> Exchange:
        if player.server_id is not None and player.installed:
            await self.gateway.add_server(player.server_id)
        interaction = self.interaction(fields | ({"message": pressed.payload} if pressed else {}))
        return self.exchange_class(interaction, pressed, self.attachments, self.violations)

    async def interact(self, player: Player, fields: Json, pressed: Message | None) -> Reply:
        session = await self.gateway.reachable(player.server_id)
        exchange = await self.new_exchange(player, fields, pressed)
        interaction = exchange.interaction
        reply = Reply(exchange, player.user_id, player.server_id)
        self.exchanges[interaction["token"]] = exchange
        self.history.append(reply)
        if len(self.history) > _KEPT_EXCHANGES:
            del self.exchanges[self.history.popleft().exchange.interaction["token"]]
        await session.dispatch("INTERACTION_CREATE", interaction)
        await final_answer(exchange, self.bot)
        return reply
