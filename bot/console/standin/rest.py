"""Serves the REST routes that an interactions-only bot uses, and holds what they remember."""

import json
import secrets
from functools import partial

from aiohttp import BodyPartReader, web
from aiohttp.typedefs import Handler

from bot.console.client.player import Discord
from bot.console.model import payloads
from bot.console.model.exchange import Exchange
from bot.console.model.message import File
from bot.console.protocol import LARGEST_FILE, Json, Rejected
from bot.console.standin.gateway import Gateway

API_PATH = "/api/v10"


def json_response(data: object, status: int = 200) -> web.Response:
    # discord.py reads a body as JSON only if the type has no charset after it.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")


async def read_upload(request: web.Request) -> tuple[Json, list[File]]:
    """Read a request's JSON and the files that came with it."""
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read()), []
    body: Json = {}
    uploads: list[tuple[str, str, bytes]] = []
    async for part in await request.multipart():
        if not isinstance(part, BodyPartReader):
            continue
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            uploads.append((part.name or "", part.filename or "file", data))
    entries = (body.get("data") or body).get("attachments") or ()
    described = {f"files[{entry['id']}]": entry.get("description") for entry in entries}
    return body, [File(name, data, described.get(field)) for field, name, data in uploads]


class DiscordState(Discord):
    application_id = payloads.APPLICATION_ID
    shards = 1

    def __init__(self) -> None:
        super().__init__()
        self.token = f"local.{secrets.token_hex(16)}"
        self.violations: list[str] = []
        self.gateway = Gateway(self.token)
        self.exchanges: dict[str, Exchange] = {}


class Rest:
    _read = staticmethod(read_upload)

    def __init__(self, discord: DiscordState) -> None:
        self._discord = discord

    def routes(self) -> list[tuple[str, str, Handler]]:
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", self._follow_up),
            ("PATCH", message, self._edit_message),
            ("DELETE", message, self._delete_message),
            ("GET", "/users/@me", partial(_fixed, payloads.BOT_USER)),
            ("GET", "/oauth2/applications/@me", partial(_fixed, payloads.APPLICATION)),
            ("GET", "/gateway/bot", self._gateway),
            ("PUT", "/applications/{application}/commands", self._put_commands),
            ("*", "/{rest:.*}", self._unknown),
        ]

    def application(self) -> web.Application:
        app = web.Application(client_max_size=11 * LARGEST_FILE)
        for method, path, handler in self.routes():
            app.router.add_route(method, API_PATH + path, partial(self._handle, handler))
        app.router.add_get("/attachments/{id}/{name}", self._attachment)
        app.router.add_get("/", self._discord.gateway.serve)
        return app

    async def _handle(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        """Check a request's token, and answer a rejection as Discord would."""
        token = request.match_info.get("token")
        if token is None and request.headers.get("Authorization") != f"Bot {self._discord.token}":
            return json_response({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await handler(request)
        except Rejected as error:
            if exchange := self._discord.exchanges.get(token or ""):
                exchange.rejection = str(error)
            self._record_violation(error, exchange)
            return json_response({"message": str(error), "code": error.code}, error.status)
        except ConnectionError:  # The bot was stopped in the middle of its request.
            return web.Response(status=400)

    def _record_violation(self, error: Rejected, exchange: Exchange | None) -> None:
        self._discord.violations.append(str(error))

    async def _callback(self, request: web.Request) -> web.Response:
        body, files = await self._read(request)
        exchange = self._exchange(request)
        return json_response(exchange.acknowledge(body["type"], body.get("data") or {}, files))

    async def _follow_up(self, request: web.Request) -> web.Response:
        return json_response(self._exchange(request).follow_up(*await self._read(request)))

    async def _edit_message(self, request: web.Request) -> web.Response:
        body, files = await self._read(request)
        message_id = request.match_info["message"]
        return json_response(self._exchange(request).edit(message_id, body, files))

    async def _delete_message(self, request: web.Request) -> web.Response:
        self._exchange(request).delete(request.match_info["message"])
        return web.Response(status=204)

    async def _gateway(self, request: web.Request) -> web.Response:
        url, shards = self._discord.gateway.url, self._discord.shards
        logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return json_response({"url": url, "shards": shards, "session_start_limit": logins})

    async def _put_commands(self, request: web.Request) -> web.Response:
        self._discord.commands = list(map(payloads.command, await request.json()))
        self._discord.uploaded.set()
        return json_response(self._discord.commands)

    async def _attachment(self, request: web.Request) -> web.Response:
        file = self._discord.attachments.by_id.get(request.match_info["id"])
        return web.Response(body=file.data) if file else web.Response(status=404)

    async def _unknown(self, request: web.Request) -> web.Response:
        raise Rejected(404, 0, f"The stand-in does not serve {request.method} {request.path}")

    def _exchange(self, request: web.Request) -> Exchange:
        if exchange := self._discord.exchanges.get(request.match_info["token"]):
            return exchange
        raise Rejected(404, 10062, "Unknown interaction")


async def _fixed(data: Json, _: web.Request) -> web.Response:
    return json_response(data)
