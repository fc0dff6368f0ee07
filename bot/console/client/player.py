"""Acts as one user in one place, and does what Discord's app lets them do."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.console.client import controls
from bot.console.client.command_data import CommandData
from bot.console.client.people import People
from bot.console.client.reply import Reply
from bot.console.client.typed_line import TypingError, parse
from bot.console.model import payloads
from bot.console.model.message import Attachments, Message
from bot.console.protocol import PATIENCE_SECONDS, InteractionType, Json, NoAnswer, within


class Discord(ABC):
    """Holds what a player can see of the stand-in."""

    def __init__(self) -> None:
        self.people = People()
        self.commands: list[Json] = []
        self.uploaded = asyncio.Event()
        self.attachments = Attachments()
        self.history: deque[Reply] = deque()

    @abstractmethod
    async def interact(self, player: "Player", fields: Json, pressed: Message | None) -> Reply: ...


@dataclass
class Player:
    discord: Discord = field(repr=False)
    user_id: int
    server_id: int | None
    gm: bool
    # None means the server's first channel.
    channel_id: int | None = None

    @property
    def name(self) -> str:
        return self.discord.people.name(self.user_id)

    async def commands(self) -> list[Json]:
        if not await within(PATIENCE_SECONDS, self.discord.uploaded.wait()):
            raise NoAnswer("The bot has uploaded no commands.")
        return self.discord.commands

    async def types(self, line: str) -> Reply:
        typed = parse(line, await self.commands())
        return await self._sends(InteractionType.COMMAND, self._data().slash(typed))

    async def presses(self, label: str) -> Reply:
        message, data = controls.press(self.screen(), label)
        return await self._sends(InteractionType.COMPONENT, data, message)

    async def chooses(self, *labels: str) -> Reply:
        message, data = controls.choose(self.screen(), labels, self._data())
        return await self._sends(InteractionType.COMPONENT, data, message)

    async def fills(self, *texts: str) -> Reply:
        opened = self.open_form()
        if opened is None or opened.exchange.form is None:
            raise TypingError("There is no form to fill in. Press a button that opens one first.")
        data = controls.fill(opened.exchange.form, texts, self._data())
        return await self._sends(InteractionType.FORM, data, opened.exchange.pressed)

    async def completes(self, line: str) -> list[Json]:
        """Return what is suggested for the last option in the line."""
        typed = parse(line, await self.commands())
        if not typed.options:
            return []
        name = next(reversed(typed.texts), next(iter(typed.options)))
        option, text = typed.options[name], typed.texts.get(name, "")
        if option.get("autocomplete"):
            text = text if typed.tail.lstrip().startswith('"') else typed.tail
            data = self._data().autocomplete(typed, option, text)
            return (await self._sends(InteractionType.AUTOCOMPLETE, data)).exchange.choices
        fixed = option.get("choices") or ()
        return [choice for choice in fixed if text.casefold() in choice["name"].casefold()]

    def screen(self) -> Iterator[tuple[Message, Json]]:
        """Yield the messages in view, newest first."""
        for reply in self._replies_here():
            for sent in reversed(reply.exchange.sent):
                message = sent.message
                if not message.deleted and (reply.user_id == self.user_id or not message.private):
                    yield message, message.payload

    def open_form(self) -> Reply | None:
        """Find the form that this user was last shown, unless they have sent it since."""
        for reply in self._replies_here():
            if reply.user_id == self.user_id:
                if reply.exchange.interaction["type"] == InteractionType.FORM:
                    break
                if reply.exchange.form:
                    return reply
        return None

    def _replies_here(self) -> Iterator[Reply]:
        here = self.server_id, self._channel()["id"]
        for reply in reversed(self.discord.history):
            if (reply.server_id, reply.exchange.interaction["channel_id"]) == here:
                yield reply

    def _data(self) -> CommandData:
        return CommandData(self.discord.people, self.discord.attachments, self.server_id)

    async def _sends(self, kind: int, data: Json, pressed: Message | None = None) -> Reply:
        fields = {"type": kind, "data": data, **self.place()}
        return await self.discord.interact(self, fields, pressed)

    def _channel(self) -> Json:
        if self.server_id is None:
            user = self.discord.people.user(self.user_id)
            return {"id": user["id"], "type": 1, "recipients": [user]}
        return payloads.server_channel(self.server_id, self.channel_id)

    def place(self) -> Json:
        """Build the fields of an interaction that say who asks, and where."""
        user, channel = self.discord.people.user(self.user_id), self._channel()
        place: Json = {"channel": channel, "channel_id": channel["id"]}
        place["authorizing_integration_owners"] = {"0": str(self.server_id or 0)}
        if self.server_id is None:
            return place | {"context": 1, "user": user}
        server, member = str(self.server_id), {**payloads.member(gm=self.gm), "user": user}
        return place | {"context": 0, "guild_id": server, "guild": {"id": server}, "member": member}
