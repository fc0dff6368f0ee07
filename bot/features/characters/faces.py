"""Puts a creature's face, or its own picture, beside a reply."""

from functools import partial
from pathlib import PurePath

from bot.replies.message import THUMBNAIL
from bot.replies.screen import Picture
from bot.store.characters.pictures import StoredPicture
from rules.core.creature import Creature
from rules.core.description import description
from rules.core.looks import Looks
from rules.queries.looks import looks_of
from rules.text.phrase import Phrase

_NAME = PurePath(THUMBNAIL).stem


def thumbnail_of(
    creature: Creature, character_id: int = 0, own: StoredPicture | None = None
) -> Picture | None:
    """Gives its own picture, else its face. A creature of no people has no face."""
    if own:
        return Picture(_NAME, "The character's own picture.", partial(_draw, own.image))
    if not (looks := looks_of(creature, character_id)):
        return None
    alt_text = Phrase("A face. {}", description(creature) or "Its looks are not given.")
    return Picture(_NAME, alt_text, partial(_draw, looks))


def _draw(subject: Looks | bytes) -> bytes:
    from bot.features.characters.thumbnails import face_png, shrunk_png

    return face_png(subject) if isinstance(subject, Looks) else shrunk_png(subject)
