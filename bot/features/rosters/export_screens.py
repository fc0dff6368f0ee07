"""Sends characters as files."""

import asyncio
from collections.abc import Sequence

from bot.features.rosters.writing import export
from bot.interactions.request import Scene
from bot.replies.message import Attachment
from bot.store.access import Character
from rules.changes.edit import EDITABLE
from rules.core.finding import Finding, Report, Section
from rules.core.sheet_data import TRAITS
from rules.text.phrase import Phrase, Text


async def send_export(scene: Scene, characters: Sequence[Character], ending: str) -> None:
    files = await asyncio.to_thread(export, characters, ending, scene.units)
    notes: list[Text] = [Phrase("`/character import` reads it back.")]
    present = {key for character in characters for key in character.sheet}
    lost = [one.label for key, one in TRAITS.items() if key in present and key not in EDITABLE]
    if lost and ending != "json":
        notes.append(Phrase("Left out: {}. For everything, use `format:json`.", ", ".join(lost)))
    section = Section(None, [Finding("Characters", f"{len(characters):,}")], notes)
    for number, data in enumerate(files, 1):
        part = f" ({number} of {len(files)})" if len(files) > 1 else ""
        name = f"characters{f'-{number}' if part else ''}.{ending}"
        await scene.reply(Report(f"Export{part}", [section]), attachments=[Attachment(name, data)])
