"""Draws smooth shapes and text on a picture, and notes where each text lies."""

import io
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import SMALL, WIDTH
from bot.pictures.curves import Outline, oval
from bot.pictures.lettering import font

Colour = tuple[int, int, int]

# The picture brings its own background, so it reads the same on Discord's dark and light themes.
PAPER: Colour = (24, 29, 41)
INK: Colour = (238, 241, 247)
MUTED: Colour = (160, 170, 190)
FAINT: Colour = (52, 61, 80)
# Keeps a dark figure apart from the dark paper.
RIM: Colour = (128, 138, 160)
ALARM: Colour = (240, 96, 96)
FIGURES: Sequence[Colour] = (
    (86, 204, 190),
    (247, 183, 84),
    (173, 160, 248),
    (244, 132, 120),
    (108, 182, 250),
    (184, 216, 112),
    (240, 150, 204),
    (222, 200, 164),
    (112, 214, 140),
    (248, 150, 84),
    (150, 220, 240),
    (236, 224, 110),
)

# Pillow's shapes have hard edges, so they are drawn this much larger and then reduced.
_OVERSIZE = 3


class Part(NamedTuple):
    """Holds an outline and its inks. Each ink is a colour, or an opacity out of 255."""

    outline: Outline
    fill: Colour | int | None = 255
    edge: Colour | int | None = None


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Outline) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def rounded(self, radius: float) -> Outline:
        left, top, right, bottom = self.grown(-radius)
        corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
        return [
            (x + radius * cos(radians(degrees)), y + radius * sin(radians(degrees)))
            for turn, (x, y) in enumerate(corners)
            for degrees in range(90 * turn, 90 * turn + 91, 3)
        ]


def blend(colour: Colour, share: float, under: Colour = PAPER) -> Colour:
    red, green, blue = (round(b + (a - b) * share) for a, b in zip(colour, under, strict=True))
    return red, green, blue


def png_of(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


@lru_cache(maxsize=256)
def _text_mask(text: str, size: int, bold: bool, align: str) -> tuple[Image.Image, tuple[int, int]]:
    """Returns text as a mask, with its offset from its anchor. It is cached, as numbers recur."""
    face, anchor = font(size, bold), f"{align}m"
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
    return mask, (left, top)


class Canvas:
    def __init__(self, height: float) -> None:
        self.image = Image.new("RGB", (WIDTH, ceil(height)), PAPER)
        self.labels: list[tuple[str, Box]] = []
        # A user's art needs it. Our own few colours fit a palette, which is quicker and smaller.
        self.full_colour = False

    def fill(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            self.image.paste(colour, (left, top, right, bottom))

    def paint(
        self, box: Box, parts: Sequence[Part], colour: Colour, edge: float = 0, rimmed: bool = False
    ) -> None:
        """Draws parts within the box, in their own colours or else in shades of that one."""
        coloured = isinstance(parts[0].fill, tuple)
        left, top = floor(box.left) - 2, floor(box.top) - 2
        size = (ceil(box.right) + 2 - left) * _OVERSIZE, (ceil(box.bottom) + 2 - top) * _OVERSIZE
        draw = ImageDraw.Draw(art := Image.new("RGBa" if coloured else "L", size))
        for part in parts:
            points = [((x - left) * _OVERSIZE, (y - top) * _OVERSIZE) for x, y in part.outline]
            if part.fill is not None:
                draw.polygon(points, part.fill)
                points.append(points[0])
            if part.edge:
                draw.line(points, part.edge, ceil(edge * _OVERSIZE), "curve")
        art = art.reduce(_OVERSIZE)
        if coloured:
            self.paste(art.convert("RGBA"), left, top)
            return
        if rimmed:
            any_shade = art.point(lambda shade: 2 * shade)
            for across, down in product((-2, 0, 2), repeat=2):
                self.image.paste(RIM, (left + across, top + down), any_shade)
        self.image.paste(colour, (left, top), art)

    def shape(self, outline: Outline, colour: Colour) -> None:
        self.paint(Box.around(outline), [Part(outline)], colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.shape(oval(x, y, radius, radius), colour)

    def line(self, points: Outline, colour: Colour, width: float = 4) -> None:
        self.paint(Box.around(points).grown(width), [Part(points, None, 255)], colour, width)

    def paste(self, art: Image.Image, left: int, top: int) -> None:
        """Lays an RGBA image over the picture, with a rim."""
        mask = art.getchannel("A")
        for across, down in product((-1, 1), repeat=2):
            self.image.paste(RIM, (left + across, top + down), mask)
        self.image.paste(art, (left, top), art)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = SMALL,
        colour: Colour = MUTED,
        *,
        align: str = "m",
        bold: bool = False,
    ) -> None:
        """Writes one line. `y` is its middle, and `align` is l, m or r."""
        mask, (left, top) = _text_mask(text, size, bold, align)
        left, top = round(x) + left, round(y) + top
        self.image.paste(colour, (left, top), mask)
        self.labels.append((text, Box(left, top, left + mask.width, top + mask.height)))

    def png(self) -> bytes:
        if self.full_colour:
            return png_of(self.image)
        return png_of(self.image.quantize(method=Image.Quantize.FASTOCTREE))
