"""Answers one interaction: in time, once, and as privately as it must be."""

import asyncio
from enum import Enum, auto

import discord

from bot.replies.colours import SENT_PRIVATELY
from bot.replies.layout import arguments, modal
from bot.replies.message import Form, Message
from rules.text.refusal import Refusal

# Discord drops an interaction that is not acknowledged within 3 s. In a rush, hundreds of
# deferrals may fall due together, and each must wait its turn.
WATCHDOG_SECONDS = 1.0
# A form cannot open after a deferral, so it gets nearly all the time that there is.
_FORM_SECONDS = 2.5


class _State(Enum):
    UNANSWERED = auto()
    DEFERRED_PUBLICLY = auto()
    DEFERRED_PRIVATELY = auto()
    # A press was acknowledged with nothing shown, which leaves every kind of answer open.
    DEFERRED_UPDATE = auto()
    ANSWERED = auto()


class Responder:
    """Tracks whether an interaction was deferred or answered, and defers it if time runs short."""

    def __init__(
        self, interaction: discord.Interaction, *, private: bool, age: float | None
    ) -> None:
        """Start the watchdog. `age` is the seconds that it took to arrive, or None for a form."""
        self.interaction = interaction
        # This may turn True at any time before the answer, and never turns back.
        self.private = private
        self._state = _State.UNANSWERED
        self._turn = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(
            _FORM_SECONDS if age is None else WATCHDOG_SECONDS - max(age, 0), self._defer_now
        )

    @property
    def updates_in_place(self) -> bool:
        """Say whether the pressed message can be rewritten without showing anything private."""
        message = self.interaction.message
        return not self.private or (message is not None and message.flags.ephemeral)

    async def defer(self) -> None:
        async with self._turn:
            if self._state is not _State.UNANSWERED:
                return
            if self.interaction.message is not None:
                await self.interaction.response.defer()
                self._state = _State.DEFERRED_UPDATE
            else:
                private = self.private
                await self.interaction.response.defer(ephemeral=private, thinking=True)
                self._state = _State.DEFERRED_PRIVATELY if private else _State.DEFERRED_PUBLICLY

    async def send(self, message: Message) -> None:
        interaction = self.interaction
        async with self._turn:
            if self._state is _State.DEFERRED_PUBLICLY and self.private:
                # A deferral fixes the reply's privacy, so close it and follow up.
                await interaction.edit_original_response(content=SENT_PRIVATELY)
                self._state = _State.ANSWERED
            if self._state is _State.DEFERRED_PUBLICLY and message.ping is not None:
                # An edit notifies nobody, so a new message takes the deferral's place.
                await interaction.delete_original_response()
                self._state = _State.ANSWERED
            if self._state is _State.UNANSWERED:
                keywords = arguments(message, editing=False)
                await interaction.response.send_message(ephemeral=self.private, **keywords)
            elif self._state in (_State.DEFERRED_PUBLICLY, _State.DEFERRED_PRIVATELY):
                await interaction.edit_original_response(**arguments(message, editing=True))
            else:
                keywords = arguments(message, editing=False)
                await interaction.followup.send(ephemeral=self.private, **keywords)
            self._state = _State.ANSWERED

    async def update(self, message: Message) -> None:
        """Rewrite the message that was pressed, unless that would show something private."""
        if not self.updates_in_place:
            await self.send(message)
            return
        async with self._turn:
            keywords = arguments(message, editing=True)
            if self._state is _State.UNANSWERED:
                await self.interaction.response.edit_message(**keywords)
            else:
                await self.interaction.edit_original_response(**keywords)
            self._state = _State.ANSWERED

    async def send_notice(self, text: str) -> None:
        """Send bare text in place of an answer that Discord refused, and end any "thinking"."""
        interaction = self.interaction
        async with self._turn:
            if self._state is _State.UNANSWERED:
                await interaction.response.send_message(text, ephemeral=True)
            elif self._state in (_State.DEFERRED_PUBLICLY, _State.DEFERRED_PRIVATELY):
                await interaction.edit_original_response(content=text)
            else:
                await interaction.followup.send(text, ephemeral=True)
            self._state = _State.ANSWERED

    async def ask(self, form: Form, reply_id: str) -> None:
        async with self._turn:
            if self._state is not _State.UNANSWERED:
                raise Refusal("That took too long for a form to open. Try again.")
            await self.interaction.response.send_modal(modal(form, reply_id))
            self._state = _State.ANSWERED

    async def close(self) -> None:
        self._watchdog.cancel()
        if self._deferring is not None:
            # If it failed, so did the answer after it, and that is what gets logged.
            await asyncio.gather(self._deferring, return_exceptions=True)

    def _defer_now(self) -> None:
        self._deferring = asyncio.create_task(self.defer())
