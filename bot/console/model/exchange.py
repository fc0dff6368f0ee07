"""Holds the bot to Discord's rules for answering an interaction."""

import asyncio
import time
from typing import NamedTuple

from bot.console.model.limits import enforce, form_breaches
from bot.console.model.message import Attachments, File, Message
from bot.console.protocol import EPHEMERAL, LOADING, Callback, InteractionType, Json, Rejected
from bot.replies.colours import SENT_PRIVATELY

DEADLINE_SECONDS = 3.0
_TOKEN_SECONDS = 15 * 60
_FOLLOW_UPS_WITHOUT_INSTALL = 5

_NEW = {Callback.MESSAGE, Callback.DEFER_MESSAGE}
# These are also allowed where a message was pressed.
_IN_PLACE = {Callback.UPDATE, Callback.DEFER_UPDATE}
_ALLOWED = {
    InteractionType.COMMAND: _NEW | {Callback.FORM},
    InteractionType.COMPONENT: _NEW | {Callback.FORM},
    InteractionType.AUTOCOMPLETE: {Callback.CHOICES},
    InteractionType.FORM: _NEW,
}


class Sent(NamedTuple):
    """Records one write to a message: what the bot sent, and how the message then looked."""

    body: Json
    files: list[File]
    message: Message
    shown: Json


class Exchange:
    """Holds an interaction, with everything that the bot sent in answer."""

    def __init__(
        self, interaction: Json, pressed: Message | None, files: Attachments, violations: list[str]
    ) -> None:
        self.interaction = interaction
        self.pressed = pressed
        self.callback: int | None = None
        self.sent: list[Sent] = []
        self.form: Json | None = None
        self.choices: list[Json] = []
        self.original: Message | None = None
        self.rejection: str | None = None
        self.acknowledged = asyncio.Event()
        self.answered = asyncio.Event()
        self.removed = asyncio.Event()
        self._follow_ups: dict[str, Message] = {}
        self._attachments = files
        self._violations = violations
        self.began = time.monotonic()

    def acknowledge(self, kind: int, body: Json, files: list[File]) -> Json:
        if self.callback is not None:
            raise Rejected(400, 40060, "Interaction has already been acknowledged")
        if time.monotonic() - self.began > DEADLINE_SECONDS:
            raise Rejected(404, 10062, "Unknown interaction: answered after 3 seconds")
        allowed = _ALLOWED[self.interaction["type"]] | (_IN_PLACE if self.pressed else set())
        if kind not in allowed:
            raise Rejected(400, 50035, f"Invalid Form Body: response type {kind} does not fit")
        self._take(kind, body, files)
        self.callback = kind
        self.acknowledged.set()
        about: Json = {"id": self.interaction["id"], "type": self.interaction["type"]}
        resource: Json = {"type": self.callback}
        if self.original:
            about["response_message_id"] = self.original.payload["id"]
            about["response_message_loading"] = self.original.loading
            about["response_message_ephemeral"] = self.original.private
            if self.callback in (Callback.MESSAGE, Callback.UPDATE):
                resource["message"] = self.original.payload
        return {"interaction": about, "resource": resource}

    def follow_up(self, body: Json, files: list[File]) -> Json:
        self._check_token()
        flags = body.get("flags") or 0
        message = self.original
        if message and message.loading and not message.deleted:
            if bool(flags & EPHEMERAL) != message.private:
                self._violations.append(
                    "The first follow-up after a deferral edits it, and cannot change its privacy"
                )
            return self._write(message, body, files)
        installed = "0" in self.interaction["authorizing_integration_owners"]
        if not installed and len(self._follow_ups) >= _FOLLOW_UPS_WITHOUT_INSTALL:
            raise Rejected(400, 40094, "This interaction has hit the maximum number of follow-ups")
        message = Message(self.interaction, flags)
        self._write(message, body, files)
        self._follow_ups[message.payload["id"]] = message
        return message.payload

    def edit(self, message_id: str, body: Json, files: list[File]) -> Json:
        return self._write(self.message(message_id), body, files)

    def delete(self, message_id: str) -> None:
        self.message(message_id).deleted = True
        self.removed.set()

    def message(self, message_id: str) -> Message:
        self._check_token()
        message = self._follow_ups.get(message_id)
        if self.original and message_id in ("@original", self.original.payload["id"]):
            message = self.original
        if message is None or message.deleted:
            raise Rejected(404, 10008, "Unknown Message")
        return message

    def _check_token(self) -> None:
        if self.callback is None:
            raise Rejected(404, 10015, "Unknown Webhook: the interaction is not acknowledged")
        if time.monotonic() - self.began > _TOKEN_SECONDS:
            raise Rejected(401, 50027, "Invalid Webhook Token: over 15 minutes old")

    def _take(self, kind: int, body: Json, files: list[File]) -> None:
        flags = body.get("flags") or 0
        if kind == Callback.CHOICES:
            self.choices = body["choices"]
        elif kind == Callback.FORM:
            enforce(form_breaches(body))
            self.form = body
        elif kind == Callback.DEFER_MESSAGE:
            self.original = Message(self.interaction, flags & EPHEMERAL | LOADING)
        else:
            message = self.pressed if kind in _IN_PLACE else Message(self.interaction, flags)
            if message and kind != Callback.DEFER_UPDATE:
                self._write(message, body, files)
            self.original = message

    def _write(self, message: Message, body: Json, files: list[File]) -> Json:
        if (body.get("flags") or 0) & EPHEMERAL and not (message.private or message.loading):
            self._violations.append("An edit cannot make a public message private")
        message.write(body, files, self._attachments)
        shown = message.payload
        self.sent.append(Sent({**body, "flags": shown["flags"]}, files, message, shown))
        if body.get("content") != SENT_PRIVATELY:
            self.answered.set()
        return shown
