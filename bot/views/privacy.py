"""Hands a user all that is stored about them."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from bot.replies.message import FILE_BYTES, Attachment
from bot.scene import Scene
from bot.store.privacy import Rows
from rules.finding import Finding, Report, Section
from rules.phrase import Phrase

WARNING = Report(
    "Erase everything about you?",
    [
        Section(
            None,
            notes=[
                "In every server, this erases your characters with their history, your seeds, "
                "your units and your stored replies. It cannot be undone.",
                Phrase("To keep a copy, use `/character export` or `/privacy export` first."),
            ],
        )
    ],
)


def _documents(stored: Mapping[str, Rows]) -> list[bytes]:
    """Each is whole JSON, and small enough for Discord."""
    parts: list[dict[str, list[Any]]] = [{kind: [] for kind in stored}]
    size = 0
    for kind, rows in stored.items():
        for row in rows:
            row_size = len(json.dumps(row)) + 2
            if size and size + row_size > FILE_BYTES * 0.9:
                parts.append({})
                size = 0
            parts[-1].setdefault(kind, []).append(row)
            size += row_size
    return [json.dumps(part, ensure_ascii=False).encode() for part in parts]


async def send_everything(scene: Scene, stored: Mapping[str, Rows]) -> None:
    documents = await asyncio.to_thread(_documents, stored)
    counts = [
        Finding(kind.replace("_", " ").capitalize(), f"{len(rows):,}")
        for kind, rows in stored.items()
        if rows
    ]
    summary = Section(None, counts, [] if counts else ["Nothing is stored."])
    for number, document in enumerate(documents, 1):
        part = f" ({number} of {len(documents)})" if len(documents) > 1 else ""
        name = f"stature-privacy{f'-{number}' if part else ''}.json"
        report = Report(f"What is stored about you{part}", [summary])
        await scene.reply(report, attachments=[Attachment(name, document)])
