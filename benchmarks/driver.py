"""A stand-in that checks nothing, so that its own time does not hide the bot's."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from aiohttp import web

from bot.console.client.command_data import CommandData
from bot.console.client.reply import is_refusal
from bot.console.client.typed_line import parse
from bot.console.model.message import Message
from bot.console.model.payloads import snowflake
from bot.console.protocol import Callback, InteractionType, Json
from bot.console.standin.local_discord import LocalDiscord
from bot.console.standin.rest import Rest, json_response, read_upload

PATIENCE_SECONDS = 60


@dataclass
class Answer:
    """`seconds` runs from sending the interaction until its answer or deferral arrives."""

    sent: float
    seconds: float = 0
    body: Json = field(default_factory=dict)
    finished: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def succeeded(self) -> bool:
        shown = self.body.get("components") and not is_refusal(self.body)
        return bool(self.body.get("choices") or shown)


class Driver(LocalDiscord):
    def __init__(self) -> None:
        super().__init__()
        self.waiting: dict[str, Answer] = {}

    def routes(self) -> Rest:
        return _Unchecked(self)

    def compose(
        self, line: str, commands: list[Json], user_id: int = 1, server_id: int = 1
    ) -> Json:
        """Builds an interaction ahead of the clock. A line that ends in … is being typed."""
        player = self.player(user_id, server_id, gm=False)
        typed = parse(line.rstrip("…"), commands)
        data = CommandData(self.people, self.attachments, server_id)
        if not line.endswith("…"):
            return {"type": InteractionType.COMMAND, "data": data.slash(typed), **player.place()}
        name, text = list(typed.texts.items())[-1]
        asked = data.autocomplete(typed, typed.options[name], text)
        return {"type": InteractionType.AUTOCOMPLETE, "data": asked, **player.place()}

    async def ask(self, fields: Json) -> Answer:
        interaction = self.interaction(fields)
        session = await self.gateway.reachable(int(fields["guild_id"]))
        answer = self.waiting[interaction["token"]] = Answer(time.perf_counter())
        await session.dispatch("INTERACTION_CREATE", interaction)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await answer.finished.wait()
        del self.waiting[interaction["token"]]
        return answer

    async def run(self, interactions: Iterable[Json], at_once: int = 1) -> list[float]:
        """Times each interaction. A refusal is quick and proves nothing, so it stops the run."""
        seconds, left = [], iter(interactions)

        async def work() -> None:
            for fields in left:
                answer = await self.ask(fields)
                if not answer.succeeded:
                    raise RuntimeError(f"{fields['data']} got {answer.body}")
                seconds.append(answer.seconds)

        await asyncio.gather(*(work() for _ in range(at_once)))
        return seconds


class _Unchecked(Rest):
    def __init__(self, driver: Driver) -> None:
        super().__init__(driver)
        self._driver = driver
        user = driver.people.user(1)
        self._message = Message(
            {
                "id": snowflake(),
                "type": 2,
                "application_id": "1",
                "channel_id": "1",
                "user": user,
                "data": {},
                "authorizing_integration_owners": {},
            },
            0,
        ).payload

    async def _callback(self, request: web.Request) -> web.Response:
        body, _ = await read_upload(request)
        answer = self._driver.waiting[request.match_info["token"]]
        answer.seconds = time.perf_counter() - answer.sent
        resource = {"type": body["type"]}
        if body["type"] != Callback.DEFER_MESSAGE:
            answer.body = body["data"]
            answer.finished.set()
        if body["type"] == Callback.MESSAGE:
            resource["message"] = self._echo(answer.body)
        about = {"id": request.match_info["id"], "type": InteractionType.COMMAND}
        return json_response({"interaction": about, "resource": resource})

    async def _edit_message(self, request: web.Request) -> web.Response:
        answer = self._driver.waiting[request.match_info["token"]]
        body, _ = await read_upload(request)
        if body.get("components"):
            answer.body = body
            answer.finished.set()
        return json_response(self._echo(body))

    _follow_up = _edit_message

    def _echo(self, body: Json) -> Json:
        """Discord sends the message back, and discord.py spends time on reading it."""
        return self._message | {"components": body.get("components") or []}
