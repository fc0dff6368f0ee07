"""Creatures on one ground line, true to scale, against a ruler."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor, hypot, log10

from bot.pictures.canvas import (
    FAINT,
    FIGURES,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    WIDTH,
    Box,
    Canvas,
    Colour,
    blend,
)
from bot.pictures.captions import Captions
from bot.pictures.lettering import SMALL, width_of
from bot.pictures.ruler import Tick, ticks
from bot.pictures.silhouettes import UNITS, Silhouette, silhouette_of
from rules.core.figures import Figure, Shape
from rules.core.system import System, Thresholds
from rules.text.phrase import Units
from rules.units import Kind

TALLEST, LOWEST_STAGE = 440, 200
GAP = 22
# A figure under this many pixels tall, and twice as many wide, is shown again in a lens.
VISIBLE = 22
LENS = 44
_HEADROOM = 22
_TITLE = 44
_LABEL = 30


@dataclass(frozen=True)
class _Actor:
    shape: Shape
    silhouette: Silhouette
    metres_per_unit: float
    colour: Colour

    def width(self, scale: float) -> float:
        return self.silhouette.width * self.metres_per_unit * scale

    def height(self, scale: float) -> float:
        return self.silhouette.height * self.metres_per_unit * scale

    def tiny(self, scale: float) -> bool:
        return max(self.width(scale) / 2, self.height(scale)) < VISIBLE


class Lineup:
    """`scale` is pixels to a metre."""

    def __init__(
        self,
        figures: Sequence[Figure],
        units: Units,
        system: System | None = None,
        thresholds: Thresholds | None = None,
        tallest: float = TALLEST,
    ) -> None:
        self._units, self._system = units, system
        self._actors = [
            _Actor(figure.shape, silhouette_of(figure), float(figure.metres) / UNITS, colour)
            for figure, colour in zip(figures, FIGURES, strict=False)
        ]
        # The margins depend on the scale, and the scale on the margins. They only ever widen.
        self._left, self._right = float(MARGIN), float(WIDTH - MARGIN)
        captions = Captions(figures, units, thresholds or {})
        while True:
            room = (self._right - self._left) / len(figures) - GAP
            self._captions = captions.given(room)
            self.scale = self._largest_scale(tallest)
            self._stage = max(
                _HEADROOM + max(one.height(self.scale) for one in self._actors), LOWEST_STAGE
            )
            left = MARGIN + 16 + max(width_of(text, SMALL) for _, text in self._ticks(units))
            right = WIDTH - MARGIN - self._band_width() - self._second_ruler_width()
            if left <= self._left and right >= self._right:
                break
            self._left, self._right = max(left, self._left), min(right, self._right)
        self._top = MARGIN + (_TITLE if system else 6)
        self.ground = round(self._top + self._stage)
        self.height = self.ground + self._captions.height + MARGIN / 2

    def _slots(self, scale: float) -> list[float]:
        return [
            max(actor.width(scale), caption, 2 * LENS * actor.tiny(scale)) + GAP
            for actor, caption in zip(self._actors, self._captions.widths, strict=True)
        ]

    def _largest_scale(self, tallest: float) -> float:
        scale = min(
            tallest / max(actor.height(1) for actor in self._actors),
            WIDTH / max(actor.width(1) for actor in self._actors),
        )
        # Ends, at the latest, when the widest is a lens like the rest.
        while sum(self._slots(scale)) > self._right - self._left and not all(
            actor.width(scale) < 2 * LENS for actor in self._actors
        ):
            scale *= 0.98
        return scale

    def _ticks(self, units: Units) -> list[Tick]:
        return ticks(0, self._stage / self.scale, self._stage / 42, Kind.LENGTH, units)

    def _second_ruler_width(self) -> float:
        if self._units is not Units.BOTH:
            return 0
        return 16 + max(width_of(text, SMALL) for _, text in self._ticks(Units.IMPERIAL))

    def _bands(self) -> list[tuple[str, float, float]]:
        """Each band's name, if there is room for it, and its ends in pixels above the ground."""
        if self._system is None or self._system.bands is None:
            return []
        names, ends = self._system.bands()
        heights = [0, *(min(float(end) * self.scale, self._stage) for end in ends), self._stage]
        return [
            (name if high - low >= _LABEL - 6 else "", low, high)
            for name, (low, high) in zip(names, pairwise(heights), strict=True)
        ]

    def _band_width(self) -> float:
        return max((width_of(name, SMALL) + 14 for name, *_ in self._bands() if name), default=0)

    def draw(self, canvas: Canvas) -> None:
        edge = self._right + self._band_width()
        self._draw_bands(canvas, edge)
        self._draw_ruler(canvas, self._left, self._units, -1)
        if self._units is Units.BOTH:
            self._draw_ruler(canvas, edge, Units.IMPERIAL, 1)
        slots = self._slots(self.scale)
        spare = (self._right - self._left - sum(slots)) / (len(slots) + 1)
        middles = [
            self._left + sum(slots[:at]) + slot / 2 + spare * (at + 1)
            for at, slot in enumerate(slots)
        ]
        for actor, middle in zip(self._actors, middles, strict=True):
            scale = actor.metres_per_unit * self.scale
            actor.silhouette.draw(canvas, middle, self.ground, scale, actor.colour)
            if actor.tiny(self.scale):
                self._draw_lens(canvas, actor, middle)
            elif actor.shape is Shape.QUADRUPED:
                self._mark_shoulder(canvas, actor, middle)
        canvas.fill(Box(self._left, self.ground, edge, self.ground + 3), MUTED)
        self._captions.draw(canvas, middles, self.ground + 8)

    def _draw_bands(self, canvas: Canvas, edge: float) -> None:
        if self._system is None:
            return
        title = f"Bands: {self._system.name} sizes, by a human shape's height"
        canvas.text(WIDTH - MARGIN, MARGIN + 10, title, colour=blend(MUTED, 0.8), align="r")
        for at, (_, low, high) in enumerate(bands := self._bands()):
            shade = blend(INK, 0.06 if at % 2 else 0.022)
            canvas.fill(Box(self._left, self.ground - high, edge, self.ground - low), shade)
        for name, low, high in bands:
            if name:
                y = self.ground - (low + high) / 2
                canvas.text(edge - 7, y - 1, name, colour=blend(MUTED, 0.75), align="r")

    def _draw_ruler(self, canvas: Canvas, x: float, units: Units, outward: int) -> None:
        canvas.fill(Box(x - 1, self._top, x + 1, self.ground + 3), MUTED)
        for metres, text in self._ticks(units):
            y = self.ground - metres * self.scale
            ends = sorted((x, x + 9 * outward))
            canvas.fill(Box(ends[0], y - 1, ends[1], y + 1), MUTED)
            canvas.text(x + 15 * outward, y - 2, text, align="r" if outward < 0 else "l")
            if metres and self._system is None and outward < 0:
                canvas.fill(Box(x + 1, y, self._right, y + 1), FAINT)

    def _mark_shoulder(self, canvas: Canvas, actor: _Actor, middle: float) -> None:
        """Its head stands above the height that was measured."""
        y = self.ground - UNITS * actor.metres_per_unit * self.scale
        width = actor.width(self.scale)
        for x in range(round(middle - width / 2), round(middle + width * 0.1), 12):
            canvas.fill(Box(x, y - 2, x + 6, y), blend(actor.colour, 0.6))

    def _draw_lens(self, canvas: Canvas, actor: _Actor, x: float) -> None:
        y = self.ground - 62 - LENS
        shape, true_scale = actor.silhouette, actor.metres_per_unit * self.scale
        fits = 1.72 * LENS / hypot(shape.width, shape.height) / true_scale
        # Rounded down to two figures, so that the lens's label is exact.
        power = floor(log10(fits))
        times = floor(fits / 10 ** (power - 1)) * 10.0 ** (power - 1)
        tip = self.ground - actor.height(self.scale) - 5
        with canvas.smooth(
            Box(x - LENS, y - LENS, x + LENS, self.ground), blend(actor.colour, 0.7)
        ) as pen:
            pen.line([(x, y + LENS), (x, tip - 8)], 2)
            pen.polygon([(x - 6, tip - 11), (x + 6, tip - 11), (x, tip)])
            pen.disc(x, y, LENS)
        with canvas.smooth(Box.around(x, y, LENS), PAPER) as pen:
            pen.disc(x, y, LENS - 2.5)
        scale = true_scale * times
        shape.draw(canvas, x, y + shape.height * scale / 2, scale, actor.colour)
        label = f"×{times:,g}" if times < 10_000 else f"×{times / 10**power:g}e{power}"
        canvas.text(x, y - LENS - 18, label)


def lineup(
    figures: Sequence[Figure],
    units: Units,
    system: System | None = None,
    thresholds: Thresholds | None = None,
) -> Canvas:
    layout = Lineup(figures, units, system, thresholds)
    canvas = Canvas(layout.height)
    layout.draw(canvas)
    return canvas
