"""Draws a histogram of a bulk roll, beside the counts that the dice's odds predict."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from bot.pictures import LARGE, MARGIN, SMALL, WIDTH
from bot.pictures.canvas import FAINT, FIGURES, INK, MUTED, Box, Canvas, blend
from bot.pictures.lettering import width_of
from bot.pictures.ruler import round_step, ticks
from rules.core.common_traits import MEASURES
from rules.core.creature import kind_of
from rules.core.dice import Spread
from rules.text.phrase import Units

_LEFT, _RIGHT, _TOP, _FLOOR = 84, WIDTH - MARGIN - 20, 132, 520
_ROLLED, _EXPECTED = blend(FIGURES[0], 0.85), FIGURES[1]


def binned(
    values: Sequence[Fraction], spread: Spread
) -> tuple[list[Fraction], list[int], list[float]]:
    """Returns the bars' edges, and how many rolls each has and is expected to have."""
    low, high = min(spread.low, *values), max(spread.high, *values)
    if spread.step:
        # Each possible result sits in the middle of a bar, with an empty bar at either end.
        width, count = spread.step, int((high - low) / spread.step) + 3
        low -= width * 3 / 2
    else:
        count = min(max(round(len(values) ** 0.5), 7), 22)
        width = (high - low) * Fraction(1_000_001, 1_000_000) / count
    edges = [low + width * index for index in range(count + 1)]
    rolled = Counter((value - low) // width for value in values)
    shares = pairwise(map(spread.share_below, edges))
    expected = [float(upper - lower) * len(values) for lower, upper in shares]
    return edges, [rolled[index] for index in range(count)], expected


def histogram(values: Sequence[Fraction], spread: Spread, units: Units) -> Canvas:
    edges, rolled, expected = binned(values, spread)
    rulers = [Units.METRIC, Units.IMPERIAL] if units is Units.BOTH else [units]
    canvas = Canvas(_FLOOR + 28 + 36 * len(rulers))
    title = f"{MEASURES[spread.dimension].label} of {len(values):,} rolls"
    canvas.text(MARGIN, 42, title, LARGE, INK, align="l", bold=True)
    canvas.fill(Box(MARGIN, 78, MARGIN + 30, 100), _ROLLED)
    canvas.text(MARGIN + 42, 88, "Rolled", colour=INK, align="l")
    canvas.line([(170, 89), (214, 89)], _EXPECTED, 3)
    canvas.disc(192, 89, 7, _EXPECTED)
    canvas.text(226, 88, "Expected, from the dice's exact odds", colour=INK, align="l")

    peak = max(*rolled, *expected)
    rise, pitch = (_FLOOR - _TOP) / peak, (_RIGHT - _LEFT) / len(rolled)
    for count in range(0, int(peak) + 1, int(round_step(max(peak / 6, 1)))):
        y = _FLOOR - count * rise
        canvas.fill(Box(_LEFT, y, _RIGHT, y + 1), FAINT)
        canvas.text(_LEFT - 10, y - 2, str(count), align="r")
    canvas.fill(Box(_LEFT, _FLOOR, _RIGHT, _FLOOR + 3), MUTED)
    points = []
    for index, count in enumerate(rolled):
        left = _LEFT + index * pitch
        canvas.fill(Box(left + 3, _FLOOR - count * rise, left + pitch - 3, _FLOOR), _ROLLED)
        points.append((left + pitch / 2, _FLOOR - expected[index] * rise))
    canvas.line(points, _EXPECTED, 3)
    for point in points:
        canvas.disc(*point, 7, _EXPECTED)

    low, high = float(edges[0]), float(edges[-1])
    for row, shown in enumerate(rulers):
        free_from = 0.0
        for value, text in ticks(low, high, 8, kind_of(spread.dimension), shown):
            x = _LEFT + (value - low) / (high - low) * (_RIGHT - _LEFT)
            half = width_of(text, SMALL) / 2
            if x - half > free_from and x + half < WIDTH - 4:
                if row == 0:
                    canvas.fill(Box(x - 1, _FLOOR, x + 1, _FLOOR + 12), MUTED)
                canvas.text(x, _FLOOR + 30 + 36 * row, text)
                free_from = x + half + 14
    return canvas
