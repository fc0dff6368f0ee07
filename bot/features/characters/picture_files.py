"""Turns an uploaded file into a picture to store: a trimmed figure, or else a portrait."""

import io
import re
import struct
from bisect import bisect_right
from contextlib import suppress
from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat, UnidentifiedImageError

from bot.store.characters.pictures import StoredPicture
from rules import limits
from rules.text.refusal import Refusal

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
# In pixels: the longest side while it is trimmed, and those tried in turn until the file fits.
_WORKING_SIDE = 2048
_SIDES = (1024, 768, 512, 384, 256, 128)
# A pixel this near to the background, out of 255, is part of it. JPEG blurs a flat colour so much.
_TOLERANCE = 24
# How much of the edge must be background. A figure on a clear one is often cropped to touch it.
_CLEAR_SHARE, _PLAIN_SHARE = 0.5, 0.9
_BLANK_RUN = re.compile(b"\0+")


def read_picture(data: bytes) -> StoredPicture:
    """Decodes, trims and encodes a picture, or refuses it. It blocks."""
    image = _decoded(data)
    figure = _figure_in(image)
    kept = figure or image
    for side in _SIDES:
        kept.thumbnail((side, side))
        kept.save(file := io.BytesIO(), "WEBP", quality=85, method=2)
        if file.tell() <= limits.PICTURE_STORED_BYTES:
            break
    return StoredPicture(file.getvalue(), stands=figure is not None)


def _decoded(data: bytes) -> Image.Image:
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (_SIDES[0], _SIDES[0]))
        image.load()
    except UnidentifiedImageError:
        raise Refusal(
            "That file is not a PNG, JPEG or WebP picture. Save it as one, such as `rutger.png`."
        ) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(
            "A picture may have up to {} megapixels. Shrink it, such as to `2000 × 3000`.",
            limits.PICTURE_PIXELS // 10**6,
        ) from None
    except _DAMAGE:
        raise Refusal(
            "That picture is damaged or cut short. Save it again, such as `rutger.png`."
        ) from None
    with suppress(*_DAMAGE, TypeError):  # bad EXIF spoils nothing else
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting would clip its greys to white
        image = image.point(lambda grey: grey / 257)
    image = image.convert("RGBA")
    image.info.clear()
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    return image


def _figure_in(image: Image.Image) -> Image.Image | None:
    """Cuts the figure out of a clear or plain background. Returns None if there is neither."""
    drawn = _above(image.getchannel("A"), _TOLERANCE)
    if _blank_share_of_edge(drawn) >= _CLEAR_SHARE:
        figure = _trimmed(image, drawn)
    else:
        background = tuple(ImageStat.Stat(_edge(image)).median)
        drawn = _unlike(image, background)
        if _blank_share_of_edge(drawn) < _PLAIN_SHARE:
            return None
        figure = _trimmed(image, drawn)
        inside = ImageOps.crop(figure, min(figure.size) // 50)
        if _blank_share_of_edge(_unlike(inside, background)) < 0.1 and not inside.getcolors(2000):
            return None  # the plain colour was only a border around a scene of many tones
        figure.thumbnail((_SIDES[0], _SIDES[0]))
        solid = _with_holes_filled(_unlike(figure, background))
        softened = ImageChops.darker(solid, solid.filter(ImageFilter.BoxBlur(1)))
        figure.putalpha(ImageChops.darker(softened, figure.getchannel("A")))
    return figure.crop(_above(figure.getchannel("A"), _TOLERANCE).getbbox())


def _above(band: Image.Image, level: int) -> Image.Image:
    return band.point(lambda value: 255 * (value > level))


def _unlike(image: Image.Image, colour: tuple[int, ...]) -> Image.Image:
    """Makes a mask of the pixels that are not of that colour."""
    difference = ImageChops.difference(image, Image.new(image.mode, image.size, colour))
    return _above(reduce(ImageChops.lighter, difference.split()), _TOLERANCE)


def _edge(image: Image.Image) -> Image.Image:
    """Lays the four outermost lines of pixels end to end."""
    width, height = image.size
    rows = [(0, y, width, y + 1) for y in (0, height - 1)]
    columns = [(x, 0, x + 1, height) for x in (0, width - 1)]
    pixels = b"".join(image.crop(line).tobytes() for line in rows + columns)
    return Image.frombytes(image.mode, (2 * (width + height), 1), pixels)


def _blank_share_of_edge(drawn: Image.Image) -> float:
    return 1 - ImageStat.Stat(_edge(drawn)).mean[0] / 255


def _trimmed(image: Image.Image, drawn: Image.Image) -> Image.Image:
    """Crops an image to what is drawn. A stray speck would shrink the figure, so is left out."""
    if box := _above(drawn.filter(ImageFilter.BoxBlur(2)), 100).getbbox():
        return image.crop(box)
    raise Refusal("That picture is blank. Attach one with something in it, such as `rutger.png`.")


def _with_holes_filled(drawn: Image.Image) -> Image.Image:
    """Fills whatever blank does not reach the edge, such as the white of an eye.

    It floods whole runs of pixels, since Pillow's own flood takes seconds.
    """
    padded = ImageOps.expand(drawn, 1)
    width, pixels = padded.width, padded.tobytes()
    runs = [
        run.span()
        for row in range(0, len(pixels), width)
        for run in _BLANK_RUN.finditer(pixels, row, row + width)
    ]
    ends = [end for _, end in runs]
    solid, reached, waiting = bytearray(b"\xff") * len(pixels), {0}, [0]
    while waiting:
        start, end = runs[waiting.pop()]
        solid[start:end] = bytes(end - start)
        for shift in (-width, width):
            beside = bisect_right(ends, start + shift)
            while beside < len(runs) and runs[beside][0] < end + shift:
                if beside not in reached:
                    reached.add(beside)
                    waiting.append(beside)
                beside += 1
    return ImageOps.crop(Image.frombytes("L", padded.size, bytes(solid)), 1)
