"""Extends the stand-in for Discord with the faults and inspections that only tests need."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.console.client.player import Player
from bot.console.client.reply import Reply, plain, texts
from bot.console.client.typed_line import TypingError, parse
from bot.console.model import payloads
from bot.console.protocol import (
    EPHEMERAL,
    Callback,
    InteractionType,
    button_labels,
    form_inputs,
    menu_labels,
    within,
)
from bot.console.standin.local_discord import LocalDiscord
from tests.command_limits import USER_COMMAND
from tests.faulty_discord import Blocked, FaultyExchange, FaultyGateway, FaultyRest, failure

_MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")
_SNOWFLAKE_TIME_SHIFT = 22
_REDELIVERY_SECONDS = 0.5


class Harness(LocalDiscord):
    exchange_class = FaultyExchange

    def __init__(self, shards=1):
        super().__init__()
        self.shards = shards
        self.gateway = FaultyGateway(self.token, shards)
        self.uploads = 0
        # How many seconds the bot's clock is ahead of Discord's.
        self.clock_error = 0.0
        # Each is a part of a path, and the response for the next request whose path holds it.
        self.planned_failures = []
        self.removed_servers = set()
        self._next_delay = 0.0
        self._servers_without_bot_user = set()
        self._forums = set()
        self._filters = defaultdict(list)

    def routes(self):
        return FaultyRest(self)

    def player(self, user_id=1, server_id=1, gm=True, channel_id=None, name=None, **options):
        self.people.meet(user_id, name)
        return HarnessPlayer(self, user_id, server_id, gm, channel_id, **options)

    def commands_of(self, server_id):
        """List the commands uploaded for that server alone or, with None, the global ones."""
        server = server_id and str(server_id)
        return [command for command in self.commands if command.get("guild_id") == server]

    async def connected(self, shards=None):
        """Wait until those shards, or all of them, have a live session."""
        await self.gateway.connected(shards)

    def _record_lateness(self, exchange):
        if not exchange.excused:
            super()._record_lateness(exchange)

    def fail_next(self, path_part, status, code=0, times=1):
        self.planned_failures += [(path_part, failure(status, code)) for _ in range(times)]

    async def drop_gateway(self):
        await self.gateway.drop()

    async def redeliver(self, reply):
        """Send an interaction again, and give the bot time to act on it or ignore it."""
        exchange = reply.exchange
        exchange.excused = True
        exchange.repeated.clear()
        session = await self.gateway.reachable(reply.server_id)
        await session.dispatch("INTERACTION_CREATE", exchange.interaction)
        await within(_REDELIVERY_SECONDS, exchange.repeated.wait())
        await self.settled()

    def delay_next(self, seconds):
        """Make the next interaction that old when it arrives, as after a resume."""
        self._next_delay = seconds

    async def add_server(self, server_id, *, bot_user=True):
        """With only the `applications.commands` scope, the gateway never lists the server."""
        self.removed_servers.discard(server_id)
        if bot_user:
            self._servers_without_bot_user.discard(server_id)
            await super().add_server(server_id)
        else:
            self._servers_without_bot_user.add(server_id)
            await self.gateway.remove_server(server_id)

    async def remove_server(self, server_id):
        """Remove the bot. The server's players go on as users who have added it for themselves."""
        self.removed_servers.add(server_id)
        own = self.commands_of(server_id)
        self.commands = [command for command in self.commands if command not in own]
        await self.gateway.remove_server(server_id)

    async def add_forum(self, server_id, channel_id):
        """A post in it is a player's `thread_id`, with the forum as their `channel_id`.

        An interaction names the post and its parent's id. Only the gateway gives the parent's type.
        """
        self._forums.add((server_id, channel_id))
        forum = payloads.server_channel(server_id, channel_id) | {"type": 15, "name": "forum"}
        await self.gateway.add_channel(server_id, forum)

    def block_word(self, server_id, word):
        """From now on, the server's AutoMod refuses any message that holds the word."""
        blocked = Blocked(400, 200000, "Message was blocked by automatic moderation")
        self._refuse(
            server_id, blocked, lambda body, _: word in json.dumps(body, ensure_ascii=False)
        )

    def limit_uploads(self, server_id):
        blocked = Blocked(403, 400001, "Access to file uploads has been limited for this guild")
        self._refuse(server_id, blocked, lambda _, files: files)

    def deny_files(self, server_id):
        blocked = Blocked(403, 50013, "Missing Permissions")
        self._refuse(server_id, blocked, lambda _, files: files)

    def _refuse(self, server_id, blocked, applies):
        def check(body, files):
            if applies(body, files):
                raise blocked

        self._filters[server_id].append(check)

    async def new_exchange(self, player, fields, pressed):
        if (player.server_id, player.channel_id) in self._forums and player.thread_id is None:
            raise TypingError("A forum takes commands only in its posts.")
        joined = player.is_installed and player.server_id not in self._servers_without_bot_user
        if pressed and pressed.payload["channel_id"] == fields["channel_id"]:
            # A press on a reply from a user's own install names that user, whoever presses.
            owners = pressed.payload["interaction_metadata"]["authorizing_integration_owners"]
            if "0" not in owners:
                fields = fields | {"authorizing_integration_owners": owners}
        age, self._next_delay = self._next_delay, 0
        # A player with no server keeps theirs off the gateway.
        asker = player if joined else replace(player, server_id=None)
        exchange = await super().new_exchange(asker, fields, pressed)
        shift = round((age + self.clock_error) * 1000) << _SNOWFLAKE_TIME_SHIFT
        exchange.interaction["id"] = str(int(exchange.interaction["id"]) - shift)
        exchange.began -= age
        exchange.filters = self._filters[player.server_id]
        exchange.excused = age > 0
        return exchange

    async def interact(self, player, fields, pressed):
        return HarnessReply(**vars(await super().interact(player, fields, pressed)))


class Choice(NamedTuple):
    name: str
    value: str | int | float


@dataclass
class HarnessPlayer(Player):
    thread_id: int | None = None
    roles: tuple[int, ...] = ()
    # False if only the user has added the bot, to their own account.
    installed: bool = True
    # An earlier reply, which is then all that this player sees.
    on: Reply | None = None

    @property
    def is_installed(self):
        return self.installed and self.server_id not in self.discord.removed_servers

    async def commands(self):
        """List the commands that this user is offered here."""
        await super().commands()
        context, install = int(self.server_id is None), int(not self.is_installed)
        offered = [
            command
            for command in self.discord.commands_of(None)
            if context in (command.get("contexts") or (context,))
            and install in (command.get("integration_types") or (install,))
        ]
        if self.server_id is None or not self.is_installed:
            return offered
        return self.discord.commands_of(self.server_id) + offered

    async def presses(self, label, on=None):
        return await Player.presses(replace(self, on=on), label)

    async def chooses(self, *labels, on=None):
        return await Player.chooses(replace(self, on=on), *labels)

    async def fills(self, *texts, on=None):
        return await Player.fills(replace(self, on=on), *texts)

    async def completes(self, line):
        return [Choice(each["name"], each["value"]) for each in await super().completes(line)]

    def screen(self):
        if self.on is None:
            return super().screen()
        return ((sent.message, sent.shown) for sent in reversed(self.on.exchange.sent))

    def open_form(self):
        return self.on or super().open_form()

    def place(self):
        place = super().place()
        if self.server_id is not None:
            place["member"]["roles"] = [str(role_id) for role_id in self.roles]
        if not self.is_installed:
            place["authorizing_integration_owners"] = {"1": str(self.user_id)}
        return place

    def _channel(self):
        if self.thread_id is None or self.server_id is None:
            return super()._channel()
        return {
            "id": str(self.thread_id),
            "guild_id": str(self.server_id),
            "parent_id": str(self.channel_id or self.server_id),
            "owner_id": str(self.server_id),
            "type": 11,
            "name": "thread",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": "2024-01-01T00:00:00+00:00",
            },
        }

    async def right_clicks(self, user_id, command=None):
        for menu in await self.commands():
            if menu["type"] == USER_COMMAND and command in (None, menu["name"]):
                builder = self._data()
                target = builder._resolve_user(user_id)
                data = builder._data([menu], []) | {"target_id": target}
                return await self._sends(InteractionType.COMMAND, data)
        raise TypingError("The bot offers no such command when a member is right-clicked.")

    async def picks(self, line, containing="", *, edited=False):
        """Send the line, with the first suggestion for its last option that holds those words.

        Once a filled option has been `edited`, Discord sends the label in place of the value.
        """
        offered = [choice for choice in await self.completes(line) if containing in choice.name]
        if not offered:
            raise TypingError(f"No suggestion holds {containing!r}.")
        typed = parse(line, await self.commands())
        last = next(reversed(typed.texts), next(iter(typed.options)))
        picked = {last: offered[0].name if edited else str(offered[0].value)}
        data = self._data().slash(replace(typed, texts=typed.texts | picked))
        return await self._sends(InteractionType.COMMAND, data)


@dataclass(frozen=True)
class Form:
    title: str
    labels: list[str]


class Facts:
    """Reads a `text` that holds its facts as `Label: value`."""

    def __getitem__(self, label):
        fact = rf"(?:^ *| · ){re.escape(label)}: (.*?)(?= · [^·:\n]+: |$)"
        if found := re.search(fact, self.text, re.MULTILINE):
            return found[1].strip()
        raise KeyError(f"No fact is labelled {label!r} in: {self.text}")

    def __contains__(self, words):
        return words in self.text


@dataclass
class Section(Facts):
    text: str


class HarnessReply(Facts, Reply):
    """`messages` lists every message, and the rest describe the last one, or the form."""

    def __repr__(self):
        return f"<Reply {self.text!r}>"

    @property
    def messages(self):
        return [sent.body for sent in self.exchange.sent]

    @property
    def text(self):
        return "\n".join([self.form.title, *self.form.labels]) if self.form else super().text

    @property
    def title(self):
        return self.form.title if self.form else super().title

    @property
    def private(self):
        return self.exchange.form is not None or bool(self._shown.get("flags", 0) & EPHEMERAL)

    @property
    def deferred(self):
        return self.exchange.callback in (Callback.DEFER_MESSAGE, Callback.DEFER_UPDATE)

    @property
    def updated(self):
        return any(sent.message is self.exchange.pressed for sent in self.exchange.sent)

    @property
    def buttons(self):
        return button_labels(self._shown)

    @property
    def menu(self):
        return menu_labels(self._shown)

    @property
    def form(self):
        form = self.exchange.form
        return form and Form(form["title"], [field["label"] for field in form_inputs(form)])

    def section(self, name):
        blocks = [text.partition("\n") for text in texts(self._shown) if text.startswith("**")]
        values = [plain(lines) for heading, _, lines in blocks if plain(heading) == name]
        if not values:
            raise KeyError(f"No section is named {name!r} in: {self.text}")
        return Section("\n".join(values))

    def refused_with(self, cause):
        """Say whether this is a refusal that gives that cause."""
        return self.refused and cause in self

    @property
    def pinged(self):
        """List the mentions, such as `<@2>`, that notified someone."""
        exchange, pings = self.exchange, []
        # Only a new message notifies, and the answer to a deferral is an edit.
        seen = {exchange.pressed}
        if exchange.callback == Callback.DEFER_MESSAGE:
            seen.add(exchange.original)
        for sent in exchange.sent:
            if sent.message not in seen and not sent.message.private:
                pings += set(
                    _pings("\n".join(texts(sent.shown)), sent.body.get("allowed_mentions"))
                )
            seen.add(sent.message)
        return pings


def _pings(content, allowed):
    """An interaction's default allows the mentions of users."""
    allowed = {"parse": ["users"]} if allowed is None else allowed
    return [
        mention[0]
        for mention in _MENTION.finditer(content)
        for kind in [mention.lastgroup]
        if kind in allowed.get("parse", ()) or mention[kind] in map(str, allowed.get(kind, ()))
    ]
