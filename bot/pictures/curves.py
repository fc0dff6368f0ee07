"""Makes smooth outlines through a few points, and reads the curves of docs/pictures.md."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from math import atan2, cos, hypot, pi, sin
from typing import Any

Point = tuple[float, float]
Outline = list[Point]

CIRCLE = [(cos(step * pi / 24), sin(step * pi / 24)) for step in range(48)]
# What each of four points adds to a Catmull-Rom curve, at five steps from the second to the third.
_WEIGHTS = [
    (-t * u * u / 2, u + t * u * (1 - 1.5 * t), t + t * u * (1 - 1.5 * u), -t * t * u / 2)
    for t, u in ((step / 5, 1 - step / 5) for step in range(5))
]


def _steps(a: float, b: float, c: float, d: float) -> list[float]:
    return [p * a + q * b + r * c + s * d for p, q, r, s in _WEIGHTS]


def loop(points: Sequence[Sequence[float]], corners: Collection[int] = ()) -> list[Any]:
    """Returns a closed curve through the points, which is sharp at the indexes in `corners`."""
    outline: list[tuple[float, ...]] = []
    for index, start in enumerate(points):
        end_index = (index + 1) % len(points)
        end = points[end_index]
        before = start if index in corners else points[index - 1]
        after = end if end_index in corners else points[(index + 2) % len(points)]
        outline += zip(*map(_steps, before, start, end, after), strict=True)
    return outline


def curve(points: Sequence[Sequence[float]]) -> list[Any]:
    """Returns an open curve through the points."""
    return loop(points, (0, len(points) - 1))[: 1 - len(_WEIGHTS)]


def oval(x: float, y: float, across: float, up: float) -> Outline:
    return [(x + across * dx, y + up * dy) for dx, dy in CIRCLE]


@cache
def _swell(count: int, start: float) -> list[float]:
    return [abs(sin(pi * (start + (1 - start) * i / (count - 1)))) ** 0.7 / 2 for i in range(count)]


def tapered(line: Outline, width: float, start: float = 0) -> Outline:
    """Returns a stroke that ends in a point. A `start` of 0 begins in one too, and 0.5 is blunt."""
    left, right = [], []
    before, after = [line[0], *line], [*line[1:], line[-1]]
    for (x, y), a, b, swell in zip(line, before, after, _swell(len(line), start), strict=False):
        dx, dy = b[0] - a[0], b[1] - a[1]
        reach = width * swell / (hypot(dx, dy) or 1)
        dx, dy = dx * reach, dy * reach
        left.append((x - dy, y + dx))
        right.append((x + dy, y - dx))
    return left + right[::-1]


def _limb(joints: Sequence[Sequence[float]]) -> Outline:
    """Returns a shape with round ends. Each joint is a point on its middle line, and a radius."""
    spine = curve(joints)
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(spine)]
    headings = [atan2(a[1] + b[1], a[0] + b[0]) for a, b in pairwise([steps[0], *steps, steps[-1]])]

    def edge(index: int, turn: float) -> Point:
        x, y, radius = spine[index]
        return x + radius * cos(headings[index] + turn), y + radius * sin(headings[index] + turn)

    cap = [pi * step / 8 for step in range(1, 8)]
    return [
        *(edge(index, pi / 2) for index in range(len(spine))),
        *(edge(-1, pi / 2 - turn) for turn in cap),
        *(edge(index, -pi / 2) for index in reversed(range(len(spine)))),
        *(edge(0, -pi / 2 - turn) for turn in cap),
    ]


def _dots(left: float, bottom: float, right: float, top: float, pitch: float = 3) -> list[Outline]:
    """Fills a box with staggered rows of small diamonds, for rings of mail or studs."""
    return [
        oval(left + (column + row % 2 / 2) * pitch, bottom + row * pitch, 1, 0.8)[::12]
        for row in range(int((top - bottom) / pitch) + 1)
        for column in range(int((right - left) / pitch - row % 2 / 2) + 1)
    ]


def thinned(outline: Outline, tolerance: float) -> Outline:
    """Drops each point that lies within the tolerance of the line between its neighbours."""
    kept = outline[:1]
    for (x, y), (next_x, next_y) in pairwise(outline[1:]):
        last_x, last_y = kept[-1]
        across, up = next_x - last_x, next_y - last_y
        if abs(across * (y - last_y) - up * (x - last_x)) > tolerance * hypot(across, up):
            kept.append((x, y))
    return [*kept, outline[-1]]


def points_in(words: Sequence[str]) -> list[list[float]]:
    return [[float(number) for number in word.rstrip("!").split(",")] for word in words]


def outlines_of(text: str) -> list[Outline]:
    """Reads "limb 0,0,4 10,20,2", "both loop ..." for a pair, or "whole loop ..." for a half."""
    kind, *words = text.removeprefix("both ").removeprefix("whole ").split()
    if text.startswith("whole"):
        words += [f"-{word}" for word in words[-2:0:-1]]
    points = points_in(words)
    if kind == "oval":
        outlines = [oval(*points[0])]
    elif kind == "dots":
        outlines = _dots(*points[0])
    elif kind == "limb":
        outlines = [_limb(points)]
    elif kind == "line":
        outlines = [tapered(curve(points[1:]), *points[0])]
    elif kind == "polygon":
        outlines = [[(x, y) for x, y in points]]
    else:
        outlines = [loop(points, [index for index, word in enumerate(words) if "!" in word])]
    if text.startswith("both"):
        outlines += [[(-x, y) for x, y in reversed(outline)] for outline in outlines]
    return outlines
