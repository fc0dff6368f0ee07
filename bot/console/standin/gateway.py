"""Stands in for Discord's gateway, for a bot with one shard."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.console.model import payloads
from bot.console.model.payloads import APPLICATION_ID
from bot.console.protocol import PATIENCE_SECONDS, Json, NoAnswer, within

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME = 0, 1, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_UNKNOWN_ERROR, _AUTHENTICATION_FAILED, _INVALID_SHARD = 4000, 4004, 4010


class Session:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.id = payloads.snowflake()
        self.socket = socket
        self._sequence = 0

    async def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        await self._send(json.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data}))

    async def _send(self, frame: str) -> None:
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, token: str) -> None:
        self.url = ""
        self.servers: set[int] = set()
        self._token = token
        self._session: Session | None = None
        self._sockets: set[web.WebSocketResponse] = set()
        self._joined = asyncio.Event()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._receive(socket, frame.json())
        finally:
            self._sockets.discard(socket)
        return socket

    async def reachable(self, server_id: int | None) -> Session:
        """Wait until a session takes that server's events, and return it."""
        while not (session := self._session_for(server_id)):
            self._joined.clear()
            if not await within(PATIENCE_SECONDS, self._joined.wait()):
                raise NoAnswer("The bot is not connected to the gateway.")
        return session

    async def add_server(self, server_id: int) -> None:
        if server_id not in self.servers:
            self.servers.add(server_id)
            if session := self._session_for(server_id):
                await session.dispatch("GUILD_CREATE", self._server(server_id))

    async def end_sessions(self) -> None:
        await asyncio.gather(*(socket.close(code=_UNKNOWN_ERROR) for socket in self._sockets))

    def _session_for(self, server_id: int | None) -> Session | None:
        return self._session if self._session and not self._session.socket.closed else None

    def _new_session(self, socket: web.WebSocketResponse, shard: int, shards: int) -> Session:
        self._session = Session(socket)
        return self._session

    def _server(self, server_id: int) -> Json:
        return payloads.server(server_id, APPLICATION_ID)

    async def _receive(self, socket: web.WebSocketResponse, frame: Json) -> None:
        op, data = frame["op"], frame.get("d") or {}
        if op == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif op in (_IDENTIFY, _RESUME):
            if data.get("token") != self._token:
                await socket.close(code=_AUTHENTICATION_FAILED)
                return
            await (self._identify if op == _IDENTIFY else self._resume)(socket, data)
            self._joined.set()

    async def _identify(self, socket: web.WebSocketResponse, data: Json) -> None:
        shard, shard_count = data.get("shard") or (0, 1)
        if not 0 <= shard < shard_count:
            await socket.close(code=_INVALID_SHARD)
            return
        session = self._new_session(socket, shard, shard_count)
        servers = [server for server in self.servers if self._session_for(server) is session]
        ready = {
            "v": 10,
            "user": payloads.BOT_USER,
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shard_count],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for server_id in servers:
            await session.dispatch("GUILD_CREATE", self._server(server_id) | {"unavailable": False})

    async def _resume(self, socket: web.WebSocketResponse, data: Json) -> None:
        """Refuse to resume, which makes the bot identify itself again."""
        await socket.send_json({"op": _INVALID_SESSION, "d": False})
