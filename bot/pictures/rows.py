"""Shares captioned figures among rows, at the one scale at which they all fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from bot.pictures import NORMAL
from bot.pictures.canvas import INK, Canvas, Colour
from bot.pictures.drawings import Drawing
from bot.pictures.lettering import width_of
from bot.pictures.silhouettes import is_tiny

_GAP, _LINE, _STAGE_FOR_A_LENS = 18, 36, 166
# Another row must make the figures this many times as large.
_WORTH_A_ROW = 1.7
# How much each further row adds to the height that the figures may take.
_TALLER_BY = 0.2


@dataclass(frozen=True, eq=False)
class Actor:
    """Holds a figure, its caption and the room that it needs."""

    body: Drawing
    colour: Colour
    # The lines of its caption, and the size of its name.
    name: list[str]
    facts: list[str]
    size: int
    # The metres that its place must show, and the fewest pixels across.
    width: float
    height: float
    least: float
    aloft: bool = False

    @cached_property
    def _narrowest(self) -> float:
        names = (width_of(line, self.size, True) for line in self.name)
        return max(self.least, *names, *(width_of(line, NORMAL) for line in self.facts))

    def slot(self, scale: float) -> float:
        return max(self.width * scale, self._narrowest) + _GAP

    def write_caption(self, canvas: Canvas, x: float, y: float, colour: Colour) -> None:
        for line in self.name:
            canvas.text(x, y + self.size / 2, line, self.size, colour, bold=True)
            y += self.size + 4
        for index, line in enumerate(self.facts):
            canvas.text(x, y + _LINE * (index + 0.5), line, NORMAL, INK)


Rows = list[list[Actor]]


class Stage(NamedTuple):
    """Holds a row of figures, with the y of its top, its ground and the end of its captions."""

    actors: list[Actor]
    top: float
    ground: int
    bottom: float


def stacked(
    rows: Rows, scale: float, top: float, *, above: float, below: float, lowest: float = 0
) -> list[Stage]:
    """Stacks rows, with so many pixels `above` the figures and `below` them beside the captions."""
    stages = []
    for row in rows:
        rises = [lowest, *(actor.height * scale + above for actor in row)]
        for actor in row:
            if is_tiny(actor.body, scale):
                rises.append(_STAGE_FOR_A_LENS + actor.height * scale * actor.aloft)
        ground = round(top + max(rises))
        captions = ((actor.size + 4) * len(actor.name) + _LINE * len(actor.facts) for actor in row)
        stages.append(Stage(row, top, ground, ground + below + max(captions)))
        top = stages[-1].bottom
    return stages


def arrange(actors: Sequence[Actor], room: float, tallest: float) -> tuple[float, Rows]:
    """Returns the pixels to a metre, and who stands in each row, in their order."""
    count = len(_flow(actors, 0, room))
    scale = _largest_scale(actors, count, room, tallest)
    if len(actors) > 3 and count < 3:
        larger = _largest_scale(actors, count + 1, room, tallest)
        if larger >= scale * _WORTH_A_ROW:
            scale = larger
    rows = _flow(actors, scale, room)
    # Even the rows out, so that none is left with a straggler.
    for narrower in range(int(room), int(room / 2), -24):
        evener = _flow(actors, scale, narrower)
        if len(evener) > len(rows):
            break
        if _height(evener) <= 1.15 * _height(rows):
            rows = evener
    return scale, rows


def _flow(actors: Sequence[Actor], scale: float, room: float) -> Rows:
    rows: Rows = []
    used = 0.0
    for actor in actors:
        used += actor.slot(scale)
        if used > room or not rows:
            rows.append([])
            used = actor.slot(scale)
        rows[-1].append(actor)
    return rows


def _height(rows: Rows) -> float:
    return sum(max(actor.height for actor in row) for row in rows)


def _largest_scale(actors: Sequence[Actor], count: int, room: float, tallest: float) -> float:
    high = min(min(tallest / actor.height, (room - _GAP) / actor.width) for actor in actors)
    low = high / 100
    for _ in range(12):
        scale = sqrt(low * high)
        rows = _flow(actors, scale, room)
        allowed = tallest * (1 + _TALLER_BY * (len(rows) - 1))
        fits = len(rows) <= count and _height(rows) * scale <= allowed
        low, high = (scale, high) if fits else (low, scale)
    return low
