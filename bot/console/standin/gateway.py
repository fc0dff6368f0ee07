"""Stands in for Discord's gateway, with a session for each shard."""

import asyncio
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from bot.console.model import payloads
from bot.console.model.payloads import snowflake
from bot.console.model.waiting import PATIENCE_SECONDS, within
from bot.console.protocol import Json, NoAnswer

_HEARTBEAT_MS = 41_250
_CLOSED_FOR_GOOD = (1000, 1001)
_UNKNOWN_ERROR, _AUTHENTICATION_FAILED, _INVALID_SHARD = 4000, 4004, 4010


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Session:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.id = snowflake()
        self.socket: web.WebSocketResponse | None = socket
        self._sequence = 0

    @property
    def takes_events(self) -> bool:
        return self.socket is not None

    async def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        await self._send(
            json.dumps({"op": Op.DISPATCH, "t": event, "s": self._sequence, "d": data})
        )

    async def _send(self, frame: str) -> None:
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    session_class = Session

    def __init__(self, token: str, application_id: int, shard_count: int) -> None:
        self.url = ""
        self.servers: set[int] = set()
        self._token = token
        self._application_id = application_id
        self._shard_count = shard_count
        self._sessions: dict[int, Session] = {}
        self._sockets: set[web.WebSocketResponse] = set()
        self._changed = asyncio.Condition()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": _HEARTBEAT_MS}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._receive(socket, frame.json())
        finally:
            self._forget(socket)
        return socket

    async def connected(self, shards: Iterable[int] | None = None) -> None:
        wanted = list(shards or ())
        await self._until(lambda: all(map(self._is_live, wanted or range(self._shard_count))))

    async def reachable(self, server_id: int | None) -> Session:
        """Wait until that server's shard has a session that takes events, and return it."""

        def ready() -> bool:
            session = self._sessions.get(self._shard_of(server_id))
            return session is not None and session.takes_events

        if not ready():
            await self._until(ready)
        return self._sessions[self._shard_of(server_id)]

    async def add_server(self, server_id: int) -> None:
        if server_id not in self.servers:
            self.servers.add(server_id)
            await self._announce(server_id, "GUILD_CREATE", self._server(server_id))

    async def end_sessions(self) -> None:
        self._sessions.clear()
        await self._close_sockets()

    async def _close_sockets(self) -> None:
        await asyncio.gather(*(socket.close(code=_UNKNOWN_ERROR) for socket in self._sockets))

    def _server(self, server_id: int) -> Json:
        return payloads.server(server_id, self._application_id)

    async def _receive(self, socket: web.WebSocketResponse, frame: Json) -> None:
        op, data = frame["op"], frame.get("d") or {}
        if op == Op.HEARTBEAT:
            await socket.send_json({"op": Op.HEARTBEAT_ACK})
        elif op in (Op.IDENTIFY, Op.RESUME):
            if data.get("token") != self._token:
                await socket.close(code=_AUTHENTICATION_FAILED)
                return
            await (self._identify if op == Op.IDENTIFY else self._resume)(socket, data)
            async with self._changed:
                self._changed.notify_all()

    async def _identify(self, socket: web.WebSocketResponse, data: Json) -> None:
        shard, shard_count = data.get("shard") or (0, 1)
        if not 0 <= shard < shard_count:
            await socket.close(code=_INVALID_SHARD)
            return
        if shard_count != self._shard_count:
            self._shard_count = shard_count
            self._sessions.clear()
        session = self._sessions[shard] = self.session_class(socket)
        servers = [server_id for server_id in self.servers if self._shard_of(server_id) == shard]
        ready = {
            "v": 10,
            "user": payloads.bot_user(self._application_id),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shard_count],
            "application": {"id": str(self._application_id), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for server_id in servers:
            await session.dispatch("GUILD_CREATE", self._server(server_id) | {"unavailable": False})

    async def _resume(self, socket: web.WebSocketResponse, data: Json) -> None:
        """Refuse to resume, which makes the bot identify itself again."""
        await socket.send_json({"op": Op.INVALID_SESSION, "d": False})

    def _forget(self, socket: web.WebSocketResponse) -> None:
        self._sockets.discard(socket)
        for shard, session in list(self._sessions.items()):
            if session.socket is socket:
                session.socket = None
                if socket.close_code in _CLOSED_FOR_GOOD:
                    del self._sessions[shard]

    async def _announce(self, server_id: int, event: str, data: Json) -> None:
        if session := self._sessions.get(self._shard_of(server_id)):
            await session.dispatch(event, data)

    async def _until(self, ready: Callable[[], bool]) -> None:
        async with self._changed:
            if not await within(PATIENCE_SECONDS, self._changed.wait_for(ready)):
                raise NoAnswer("The bot is not connected to the gateway.")

    def _is_live(self, shard: int) -> bool:
        return shard in self._sessions and self._sessions[shard].socket is not None

    def _shard_of(self, server_id: int | None) -> int:
        return ((server_id or 0) >> 22) % self._shard_count
