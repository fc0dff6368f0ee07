"""Makes the small pictures that stand beside a reply, and keeps the latest."""

import io
from functools import lru_cache

from PIL import Image

from bot.pictures.canvas import png_of
from bot.pictures.face import draw_face
from rules.core.looks import Looks

# Discord shows a thumbnail 80 points wide, and a phone has three pixels to the point.
_PIXELS = 240


@lru_cache(maxsize=256)
def face_png(looks: Looks) -> bytes:
    return png_of(draw_face(looks, _PIXELS))


@lru_cache(maxsize=16)
def shrunk_png(stored: bytes, side: int = _PIXELS) -> bytes:
    image = Image.open(io.BytesIO(stored))
    image.thumbnail((side, side))
    return png_of(image)
