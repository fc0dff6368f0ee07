"""The replies to /character export, each with a file."""

from collections.abc import Sequence

from bot.features.rosters.writing import export
from bot.interactions.request import Request
from bot.replies.message import Attachment
from bot.replies.screen import Screen
from bot.store.access import Character
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Phrase, Text


def export_screens(request: Request, characters: Sequence[Character], ending: str) -> list[Screen]:
    files, screens = export(request.ruleset, characters, ending, request.units), []
    notes: list[Text] = [Phrase("`/character import` reads it back.")]
    present = {key for character in characters for key in character.sheet}
    lost = [
        one.label
        for key, one in request.ruleset.traits.items()
        if key in present and not one.editable
    ]
    if lost and ending != "json":
        notes.append(Phrase("Left out: {}. For everything, use `format:json`.", ", ".join(lost)))
    section = Section(None, [Finding("Characters", f"{len(characters):,}")], notes)
    for number, data in enumerate(files, 1):
        part = f" ({number} of {len(files)})" if len(files) > 1 else ""
        name = f"characters{f'-{number}' if part else ''}.{ending}"
        screens.append(
            Screen(Report(f"Export{part}", [section]), attachments=[Attachment(name, data)])
        )
    return screens
