"""Answers /privacy, which hands over or erases all that is stored about a user."""

import asyncio
import json
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from discord import ButtonStyle, Interaction, app_commands

from bot.features.characters.ownership_cog import hand_over_buttons, holds_others_things
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import FILE_BYTES, Attachment, Button
from bot.replies.screen import Screen, lines_report
from rules import limits
from rules.core.finding import Finding
from rules.text.phrase import Phrase, Text

# Where only the user has added the bot, Discord allows the answer and five follow-ups.
_MESSAGES = 6
# Discord takes 25 MiB in one request.
_FILES_IN_A_MESSAGE = 2
_NAME = "stature-privacy"
# Leaves room for the row that passes it, and for what the compressor still holds.
PART_BYTES = int(FILE_BYTES * 0.9)


class Archive:
    """Writes a row at a time, in parts that are each zipped JSON, by kind. Every call blocks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.counts: Counter[str] = Counter()
        self.parts: list[Path] = []
        self._kind = self._comma = ""
        self._begin_part()

    def add(self, kind: str, rows: Iterable[dict[str, Any]]) -> None:
        """Writes rows. All the rows of one kind must come together."""
        self._begin_list(kind)
        for row in rows:
            if self._file.tell() > PART_BYTES:
                self.close()
                self._begin_part()
                self._begin_list(kind)
            written = self._comma + json.dumps(row, ensure_ascii=False)
            self._document.write(written.encode(errors="backslashreplace"))
            self._comma = ", "
            self.counts[kind] += 1

    def close(self) -> None:
        with self._file, self._zip, self._document:
            self._document.write(b"]}" if self._kind else b"{}")

    def attachment(self, part: Path) -> Attachment:
        """Returns one part of a closed archive. What is small enough comes as plain JSON."""
        if len(self.parts) > 1:
            return Attachment(part.name, part.read_bytes())
        with zipfile.ZipFile(part) as archive:
            [document] = archive.infolist()
            if document.file_size <= PART_BYTES:
                return Attachment(f"{_NAME}.json", archive.read(document))
        return Attachment(f"{_NAME}.zip", part.read_bytes())

    def _begin_part(self) -> None:
        number = len(self.parts) + 1
        self.parts.append(self._folder / f"{_NAME}-{number}.zip")
        self._file = self.parts[-1].open("wb")
        self._zip = zipfile.ZipFile(self._file, "w", zipfile.ZIP_DEFLATED)
        name = f"{_NAME}-{number}.json" if number > 1 else f"{_NAME}.json"
        self._document = self._zip.open(name, "w", force_zip64=True)
        self._kind = self._comma = ""

    def _begin_list(self, kind: str) -> None:
        if kind != self._kind:
            self._document.write(f"{'], ' if self._kind else '{'}{json.dumps(kind)}: [".encode())
            self._kind, self._comma = kind, ""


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
        buttons = [*export, *hand_over_buttons(here), erase, Button("Cancel", "cancel", "erased")]
        report = lines_report("Erase everything about you?", *lines)
        await request.answer(Screen(report, buttons, state))

    @pressed("forget")
    async def erase(self, press: Press) -> None:
        erased = await self.store.privacy.forget(press.request.viewer.caller.user_id)
        report = lines_report("You are forgotten", Finding("Characters erased", f"{erased:,}"))
        await press.request.answer(report, in_place=True)


async def _send(request: Request, archive: Archive) -> None:
    """Sends as many of the archive's parts as Discord takes, reading each only in its turn."""
    sent = archive.parts[: _MESSAGES * _FILES_IN_A_MESSAGE]
    step = 1 if len(sent) <= _MESSAGES else _FILES_IN_A_MESSAGE
    messages = [sent[first : first + step] for first in range(0, len(sent), step)]
    kinds = archive.counts.items()
    counts = [Finding(kind.replace("_", " ").capitalize(), f"{rows:,}") for kind, rows in kinds]
    notes = [] if counts else ["Nothing is stored."]
    if sent != archive.parts:
        notes.append(
            f"It fills {len(archive.parts)} files, and Discord takes only the first {len(sent)}. "
            "Ask whoever hosts Stature for the rest."
        )
    for at, parts in enumerate(messages, 1):
        which = f" ({at} of {len(messages)})" if len(messages) > 1 else ""
        report = lines_report(f"What is stored about you{which}", *counts, *notes, long=True)
        files = [await asyncio.to_thread(archive.attachment, part) for part in parts]
        await request.answer(Screen(report, attachments=files))
