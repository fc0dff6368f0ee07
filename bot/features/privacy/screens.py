"""Hands a user all that is stored about them."""

from collections.abc import Iterator, Sequence

import discord

from bot.features.characters.gift_screens import hand_over_buttons, holds_others_things
from bot.features.privacy.archive import Archive
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Phrase

# Where only the user has added the bot, Discord allows the answer and five follow-ups.
_MESSAGES = 6
# Discord takes 25 MiB in one request.
_FILES_IN_A_MESSAGE = 2

_CONFIRM = [
    Button("Erase everything", "forget", style=discord.ButtonStyle.danger),
    Button("Cancel", "keep-data"),
]
_WARNING = (
    "In every server, this erases your characters with their history, your seeds, your units and "
    "your stored replies. It cannot be undone."
)


def warning_screen(stocked: Sequence[str], here: Sequence[Character]) -> Screen:
    """Asks before erasing. `stocked` names their shared characters with gear, at any table."""
    advice = Phrase("Hand it over first. At another table, use `/character give` there.")
    more = [holds_others_things(stocked), advice] if stocked else []
    report = lines_report("Erase everything about you?", _WARNING, *more)
    export, state = run_buttons([RunCommand("Get a copy first", "privacy export")])
    return Screen(report, [*export, *hand_over_buttons(here), *_CONFIRM], state)


def archive_screens(archive: Archive) -> Iterator[Screen]:
    """Yields the messages. Each reads its files, so take them off the event loop."""
    numbers = range(1, archive.parts + 1)[: _MESSAGES * _FILES_IN_A_MESSAGE]
    per_message = 1 if archive.parts <= _MESSAGES else _FILES_IN_A_MESSAGE
    messages = [
        numbers[first : first + per_message] for first in range(0, len(numbers), per_message)
    ]
    for at, parts in enumerate(messages, 1):
        which = f" ({at} of {len(messages)})" if len(messages) > 1 else ""
        report = Report(
            f"What is stored about you{which}", [_summary(archive, len(numbers))], long=True
        )
        yield Screen(report, attachments=[archive.attachment(part) for part in parts])


def _summary(archive: Archive, sent: int) -> Section:
    counts = [
        Finding(kind.replace("_", " ").capitalize(), f"{count:,}")
        for kind, count in archive.counts.items()
    ]
    notes = [] if counts else ["Nothing is stored."]
    if sent < archive.parts:
        notes.append(
            f"It fills {archive.parts} files, and Discord takes only the first {sent}. "
            "Ask whoever hosts Stature for the rest."
        )
    return Section(None, counts, notes)
