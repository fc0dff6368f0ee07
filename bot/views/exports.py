"""Sends characters as files."""

import asyncio
from collections.abc import Sequence

from bot.replies.message import Attachment
from bot.rosters.writing import export
from bot.scene import Scene
from bot.store.access import Character
from rules.editing import EDITABLE
from rules.finding import Finding, Report, Section
from rules.phrase import Phrase, Text
from rules.sheets import TRAITS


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
