"""Answers /privacy, which hands over or erases all that is stored about a user."""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

from discord import ButtonStyle, Interaction, app_commands

from bot.features.characters.gift_screens import hand_over_buttons, holds_others_things
from bot.features.privacy.archive import Archive
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from rules import limits
from rules.core.finding import Finding, Report
from rules.text.phrase import Phrase, Text

# Where only the user has added the bot, Discord allows the answer and five follow-ups.
_MESSAGES = 6
# Discord takes 25 MiB in one request.
_FILES_IN_A_MESSAGE = 2


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="What Stature stores about you")

    @privacy.command(extras=example())
    async def export(self, interaction: Interaction) -> None:
        """Get all that is stored about you, from every server, as a file."""
        request = await self.request(interaction, private=True)
        await request.delivery.wait_for_turn()
        with tempfile.TemporaryDirectory(prefix="stature-") as folder:
            with closing(Archive(Path(folder))) as archive:
                async for kind, rows in self.store.privacy.everything(interaction.user.id):
                    await asyncio.to_thread(archive.add, kind, rows)
            await _send(request, archive)

    @privacy.command(extras=example())
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that is stored about you, in every server. It asks first."""
        request = await self.request(interaction, private=True)
        stocked = await self.store.privacy.stocked(interaction.user.id)
        here = await self.store.lookups.with_ids(request.viewer, list(stocked)[: limits.TARGETS])
        request.show_also(*here)
        lines: list[Text] = [
            "In every server, this erases your characters with their history, your seeds, your "
            "units and your stored replies. It cannot be undone."
        ]
        if stocked:
            advice = Phrase("Hand it over first. At another table, use `/character give` there.")
            lines += [holds_others_things(list(stocked.values())), advice]
        export, state = run_buttons([RunCommand("Get a copy first", "privacy export")])
        erase = Button("Erase everything", "forget", style=ButtonStyle.danger)
        buttons = [*export, *hand_over_buttons(here), erase, Button("Cancel", "keep-data")]
        report = lines_report("Erase everything about you?", *lines)
        await request.answer(Screen(report, buttons, state))

    @pressed("forget")
    async def erase(self, press: Press) -> None:
        erased = await self.store.privacy.forget(press.request.viewer.caller.user_id)
        report = lines_report("You are forgotten", Finding("Characters erased", f"{erased:,}"))
        await press.request.answer(report, in_place=True)

    @pressed("keep-data")
    async def cancel(self, press: Press) -> None:
        await press.request.answer(Report("Nothing was erased"), in_place=True)


async def _send(request: Request, archive: Archive) -> None:
    """Sends as many of the archive's parts as Discord takes, reading each only in its turn."""
    sent = range(1, archive.parts + 1)[: _MESSAGES * _FILES_IN_A_MESSAGE]
    step = 1 if archive.parts <= _MESSAGES else _FILES_IN_A_MESSAGE
    messages = [sent[first : first + step] for first in range(0, len(sent), step)]
    counts = [
        Finding(kind.replace("_", " ").capitalize(), f"{count:,}")
        for kind, count in archive.counts.items()
    ]
    notes = [] if counts else ["Nothing is stored."]
    if len(sent) < archive.parts:
        notes.append(
            f"It fills {archive.parts} files, and Discord takes only the first {len(sent)}. "
            "Ask whoever hosts Stature for the rest."
        )
    for at, parts in enumerate(messages, 1):
        which = f" ({at} of {len(messages)})" if len(messages) > 1 else ""
        report = lines_report(f"What is stored about you{which}", *counts, *notes, long=True)
        files = [await asyncio.to_thread(archive.attachment, part) for part in parts]
        await request.answer(Screen(report, attachments=files))
