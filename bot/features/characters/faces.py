"""Puts a creature's face, or its own picture, beside a reply."""

import io
from functools import lru_cache, partial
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
# Discord shows a thumbnail 80 points wide, and a phone has three pixels to the point.
_PIXELS = 240


def thumbnail_of(
    creature: Creature, character_id: int = 0, own: StoredPicture | None = None
) -> Picture | None:
    """Gives its own picture, else its face. A creature of no people has no face."""
    if own:
        return Picture(_NAME, "The character's own picture.", partial(shrunk_png, own.image))
    if not (looks := looks_of(creature, character_id)):
        return None
    alt_text = Phrase("A face. {}", description(creature) or "Its looks are not given.")
    return Picture(_NAME, alt_text, partial(face_png, looks))


@lru_cache(maxsize=256)
def face_png(looks: Looks) -> bytes:
    from bot.pictures import canvas, face  # Pillow is slow to import

    return canvas.png_of(face.draw_face(looks, _PIXELS))


@lru_cache(maxsize=16)
def shrunk_png(stored: bytes, side: int = _PIXELS) -> bytes:
    from PIL import Image

    from bot.pictures.canvas import png_of

    image = Image.open(io.BytesIO(stored))
    image.thumbnail((side, side))
    return png_of(image)
