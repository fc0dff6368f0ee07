"""Extends the parts of the stand-in so that they can fail as Discord does."""

import asyncio
from collections import defaultdict, deque
from http import HTTPStatus
from itertools import chain

from bot.console.model import payloads
from bot.console.model.exchange import Exchange
from bot.console.model.limits import enforce
from bot.console.protocol import PATIENCE_SECONDS, Callback, NoAnswer, Rejected, within
from bot.console.standin.gateway import Gateway, Session
from bot.console.standin.rest import Rest, json_response
from tests.command_limits import choice_breaches, command_breaches
from tests.discord_schema import CALLBACK, COMMANDS, EDIT, FOLLOW_UP, schema_breaches

_RETRY_SECONDS = 0.05
_REPLAYABLE_EVENTS = 2000
_CLOSED_FOR_GOOD = (1000, 1001)
# Discord's codes for an answer that came too late, and for one that came twice.
_BAD_TIMING = (10062, 40060)


class Blocked(Rejected):
    """A server's settings kept out a sound message, through no fault of the bot's."""


def failure(status, code):
    """Make the response with which Discord reports an error."""
    error = {"message": HTTPStatus(status).phrase, "code": code}
    if status != HTTPStatus.TOO_MANY_REQUESTS:
        return json_response(error, status)
    response = json_response({**error, "retry_after": _RETRY_SECONDS, "global": False}, status)
    response.headers.update(
        {
            # discord.py takes a 429 without Via for a ban by Cloudflare, and does not retry.
            "Via": "1.1 google",
            "Retry-After": "1",
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset-After": str(_RETRY_SECONDS),
            "X-RateLimit-Bucket": "local",
            "X-RateLimit-Scope": "user",
        }
    )
    return response


class FaultyRest(Rest):
    """Gives the responses that a test has planned, in place of the real ones."""

    def routes(self):
        commands = "/applications/{application}/commands"
        server_commands = r"/applications/{application}/guilds/{server:\d+}/commands"
        return [
            ("GET", "/webhooks/{application}/{token}/messages/{message}", self._get_message),
            ("GET", commands, self._get_commands),
            ("GET", server_commands, self._get_commands),
            ("PUT", server_commands, self._put_commands),
            *super().routes(),
        ]

    async def _handle(self, handler, request):
        discord = self._discord
        for planned in discord.planned_failures:
            path_part, response = planned
            if path_part in request.path:
                discord.planned_failures.remove(planned)
                if exchange := discord.exchanges.get(request.match_info.get("token")):
                    exchange.excused = True
                await request.read()
                return response
        return await super()._handle(handler, request)

    async def _read(self, request):
        body, files = await super()._read(request)
        posted = CALLBACK if request.path.endswith("/callback") else FOLLOW_UP
        operation = EDIT if request.method == "PATCH" else posted
        # These are only recorded, so that the stand-in answers alike with and without the schema.
        self._discord.violations += schema_breaches(operation, body)
        return body, files

    def _record_violation(self, error, exchange):
        mistimed = exchange and exchange.excused and error.code in _BAD_TIMING
        if not (mistimed or isinstance(error, Blocked)):
            super()._record_violation(error, exchange)

    async def _put_commands(self, request):
        if int(request.match_info.get("server", 0)) in self._discord.removed_servers:
            return json_response({"message": "Missing Access", "code": 50001}, 403)
        commands = await request.json()
        enforce(chain(command_breaches(commands), schema_breaches(COMMANDS, commands)))
        discord, server = self._discord, request.match_info.get("server")
        owner = {"guild_id": server} if server else {}
        uploaded = [payloads.command(command | owner) for command in commands]
        others = [command for command in discord.commands if command.get("guild_id") != server]
        discord.commands = others + uploaded
        discord.uploads += 1
        discord.uploaded.set()
        return json_response(uploaded)

    async def _get_commands(self, request):
        return json_response(self._discord.commands_of(request.match_info.get("server")))

    async def _get_message(self, request):
        return json_response(self._exchange(request).message(request.match_info["message"]).payload)


class FaultyExchange(Exchange):
    """Can be late, be delivered twice, or have its answers blocked."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        # After a fault, or a late or second delivery, a mistimed answer is not the bot's doing.
        self.excused = False
        # Each filter sees a message before it is written, and may raise `Blocked`.
        self.filters = []
        self.repeated = asyncio.Event()

    def acknowledge(self, kind, body, files):
        if self.callback is not None:
            self.repeated.set()
        return super().acknowledge(kind, body, files)

    def _take(self, kind, body, files):
        if kind == Callback.CHOICES:
            enforce(choice_breaches(body["choices"]))
        super()._take(kind, body, files)

    def _write(self, message, body, files):
        for check in self.filters:
            check(body, files)
        return super()._write(message, body, files)


class ResumableSession(Session):
    """Remembers its events, to replay those that the bot missed while it was dropped."""

    def __init__(self, socket):
        super().__init__(socket)
        self.dropped = False
        self._recent = deque(maxlen=_REPLAYABLE_EVENTS)

    @property
    def takes_events(self):
        return self.dropped or self.connected

    @property
    def connected(self):
        return not self.dropped and not self.socket.closed

    async def _send(self, frame):
        self._recent.append(frame)
        if self.connected:
            await super()._send(frame)

    async def resume(self, socket, seen):
        if not 0 <= self._sequence - seen <= len(self._recent):
            return False
        while seen < self._sequence:
            await socket.send_str(self._recent[seen - self._sequence])
            seen += 1
        self.socket, self.dropped = socket, False
        await self.dispatch("RESUMED", {})
        return True


class FaultyGateway(Gateway):
    """Has shards, can drop its connections, and can lose a server or give it another channel."""

    def __init__(self, token, shard_count):
        super().__init__(token)
        self.identifies = self.resumes = 0
        self._shard_count = shard_count
        self._sessions = {}
        self._channels = defaultdict(list)

    async def connected(self, shards=None):
        def ready():
            wanted = shards or range(self._shard_count)
            return all(at in self._sessions and self._sessions[at].connected for at in wanted)

        while not ready():
            self._joined.clear()
            if not await within(PATIENCE_SECONDS, self._joined.wait()):
                raise NoAnswer("The bot is not connected to the gateway.")

    async def drop(self):
        """Close every connection in a way that the bot may resume."""
        for session in self._sessions.values():
            session.dropped |= session.connected
        await super().end_sessions()

    async def end_sessions(self):
        self._sessions.clear()
        await super().end_sessions()

    async def add_server(self, server_id):
        if server_id not in self.servers:
            self.servers.add(server_id)
            await self._announce(server_id, "GUILD_CREATE", self._server(server_id))

    async def _announce(self, server_id, event, data):
        """A session that has lost its connection keeps the event, in case it is resumed."""
        if session := self._sessions.get(self._shard_of(server_id)):
            await session.dispatch(event, data)

    def _shard_of(self, server_id):
        return ((server_id or 0) >> 22) % self._shard_count

    def _session_for(self, server_id):
        session = self._sessions.get(self._shard_of(server_id))
        return session if session and session.takes_events else None

    def _new_session(self, socket, shard, shards):
        if shards != self._shard_count:
            self._shard_count = shards
            self._sessions.clear()
        self._sessions[shard] = ResumableSession(socket)
        return self._sessions[shard]

    async def add_channel(self, server_id, channel):
        self._channels[server_id].append(channel)
        if server_id in self.servers:
            await self._announce(server_id, "CHANNEL_CREATE", channel)

    async def remove_server(self, server_id):
        if server_id in self.servers:
            self.servers.remove(server_id)
            await self._announce(server_id, "GUILD_DELETE", {"id": str(server_id)})

    def _server(self, server_id):
        server = super()._server(server_id)
        return server | {"channels": server["channels"] + self._channels[server_id]}

    async def _identify(self, socket, data):
        self.identifies += 1
        await super()._identify(socket, data)

    async def _resume(self, socket, data):
        for session in list(self._sessions.values()):
            if not session.dropped and session.socket.close_code in _CLOSED_FOR_GOOD:
                continue
            if session.id == data["session_id"] and await session.resume(socket, data["seq"] or 0):
                self.resumes += 1
                return
        await super()._resume(socket, data)
