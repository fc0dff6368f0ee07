"""Paints shapes on a sitter, in a square 100 units wide, with x from its middle and y down."""

from collections.abc import Callable
from functools import cache
from math import ceil, cos, floor, radians, sin, tanh
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.pictures.canvas import Box
from bot.pictures.curves import Outline, Point, curve, outlines_of, tapered
from bot.pictures.face.sitter import Sitter, table

_NECK_Y = 70


def _bump(y: float, middle: float, reach: float) -> float:
    return max(0, 1 - ((y - middle) / reach) ** 2) ** 2


# How far each dial swells the head, at each y.
_SWELLS = [
    (0.08 * _bump(y, 58, 20), 0.045 * (_bump(y, 52, 9) - _bump(y, 63, 9)), 0.14 * _bump(y, 72, 18))
    for y in range(100)
]


@cache
def _layers(part: str) -> list[tuple[Outline, str, float, dict[str, Any]]]:
    """Reads a part of layers.toml, as each shape's outline, colour, alpha and other options."""
    layers = []
    for row in table("layers")[part].strip().splitlines():
        head, text = row.split(": ")
        colour, *words = head.split()
        options: dict[str, Any] = dict(word.split("=") for word in words)
        alpha, options["blur"] = float(options.pop("alpha", 1)), float(options.get("blur", 0))
        layers += [(outline, colour, alpha, options) for outline in outlines_of(text)]
    return layers


class Brush:
    """Paints in the sitter's colours, by name. `pose` is the `on_` method that places the paint."""

    def __init__(self, sitter: Sitter, pixels: int) -> None:
        self.sitter, self._colours, self._unit = sitter, sitter.palette, pixels / 100
        self.image = Image.new("RGB", (pixels, pixels), self._colours["ground"])
        self._draw, self._glaze = ImageDraw.Draw(self.image), ImageDraw.Draw(self.image, "RGBA")
        for colour, radius in (("halo", 0.43), ("glow", 0.37)):
            self._draw.circle((pixels / 2, pixels / 2), radius * pixels, self._colours[colour])
        self.pose: Callable[[Outline], Outline] = self.on_scalp
        # The shapes that paint can be kept within, each as a mask and its top left corner.
        self._named: dict[str, tuple[Image.Image, int, int]] = {}
        # The dials of a heavy dwarf with a round face add up to more than a head can take.
        self._breadth = 1 + 0.16 * tanh(sitter["width"] / 2.2)
        cheeks, bones, jaw = sitter["cheeks"], sitter["cheekbones"], sitter["jaw"]
        self._swells = [0.2 * tanh((cheeks * a + bones * b + jaw * c) / 0.2) for a, b, c in _SWELLS]
        self._turn = 1.07 * cos(radians(sitter["tilt"])), 1.07 * sin(radians(sitter["tilt"]))

    def on_body(self, points: Outline) -> Outline:
        bulk, unit = self.sitter["bulk"], self._unit
        breadth, rise = 1 + 0.11 * bulk, bulk / 20
        return [((x * breadth + 50) * unit, (y - rise * (100 - y)) * unit) for x, y in points]

    def _tilted(self, points: Outline, breadth: float, lift: float) -> Outline:
        (c, s), unit, neck = self._turn, self._unit, _NECK_Y + lift
        left = (50 + neck * s) * unit
        top = (_NECK_Y - neck * c + 2.5 + self.sitter["stoop"]) * unit
        c, s, wide_c, wide_s = c * unit, s * unit, c * unit * breadth, s * unit * breadth
        return [(left + x * wide_c - y * s, top + x * wide_s + y * c) for x, y in points]

    def on_face(self, points: Outline) -> Outline:
        return self._tilted(points, 1, self.sitter["chin-up"])

    def on_scalp(self, points: Outline) -> Outline:
        """Fits points that were drawn for the plain head to this one's breadth and forehead."""
        if forehead := self.sitter["forehead"]:
            points = [
                (x, y - forehead * max(0, min((38 - y) / 10, max(0.3, (y - 8) / 20))))
                for x, y in points
            ]
        return self._tilted(points, self._breadth, 0)

    def on_skull(self, points: Outline) -> Outline:
        """Fits points to the cheeks, jaw and chin as well."""
        swells, chin = self._swells, 3.5 * tanh(self.sitter["chin"] / 3.5)
        points = [(x + x * swells[int(y)], y) if 38 < y < 100 else (x, y) for x, y in points]
        return self.on_scalp(
            [(x, y + chin * min(1, (y - 64) / 10) if 64 < y < 100 else y) for x, y in points]
        )

    def _mask(self, pixels: Outline, shade: int, blur: float) -> tuple[Image.Image, int, int]:
        radius = blur * self._unit
        # A soft shape is drawn small and enlarged, since blurring is slow.
        step, box = max(1, int(radius / 1.1)), Box.around(pixels).grown(2.5 * radius)
        left, top = floor(box.left), floor(box.top)
        across, down = ceil((box.right - left) / step) + 1, ceil((box.bottom - top) / step) + 1
        mask = Image.new("L", (across, down))
        small = [((x - left) / step, (y - top) / step) for x, y in pixels]
        ImageDraw.Draw(mask).polygon(small, shade)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(radius / step))
            mask = mask.resize((across * step, down * step), Image.Resampling.BILINEAR)
        return mask, left, top

    def fill(
        self,
        outline: Outline,
        colour: str,
        alpha: float = 1,
        blur: float = 0,
        within: str = "",
        name: str = "",
        edge: str = "",
    ) -> None:
        """Paints a shape. One with a `name` is remembered, so that later ones can stay `within`."""
        if alpha <= 0 or (within and within not in self._named):
            return
        pixels, shade = self.pose(outline), round(255 * min(alpha, 1))
        if blur or within:
            mask, left, top = self._mask(pixels, shade, blur)
            if within:
                limit, limit_left, limit_top = self._named[within]
                x, y = left - limit_left, top - limit_top
                mask = ImageChops.darker(mask, limit.crop((x, y, x + mask.width, y + mask.height)))
            if box := mask.getbbox():  # most of a mask is often blank, and pasting is slow
                corner = left + box[0], top + box[1]
                self.image.paste(self._colours[colour], corner, mask.crop(box))
        else:
            draw = self._draw if shade == 255 else self._glaze
            draw.polygon(pixels, (*self._colours[colour], shade))
        if edge:
            self.edge(outline, edge, 0.45)
        if name:
            self._named[name] = self._mask(pixels, 255, 0)

    def disc(self, middle: Point, radius: float, colour: str) -> None:
        self._draw.circle(self.pose([middle])[0], radius * self._unit, self._colours[colour])

    def edge(self, outline: Outline, colour: str, width: float) -> None:
        pixels = self.pose([*outline, outline[0]])
        self._draw.line(pixels, self._colours[colour], max(1, round(width * self._unit)))

    def line(self, points: Outline, colour: str, width: float, alpha: float = 1) -> None:
        """Draws a curved stroke that is pointed at both ends."""
        self.fill(tapered(curve(points), width), colour, alpha)

    def paint(
        self, part: str, strength: float = 1, move: Callable[[float, float], Point] | None = None
    ) -> None:
        """Paints a part as faintly as `strength` says, with each point where `move` puts it."""
        for drawn, colour, alpha, options in _layers(part) if strength > 0 else ():
            outline = [move(x, y) for x, y in drawn] if move else drawn
            self.fill(outline, colour, alpha * strength, **options)
