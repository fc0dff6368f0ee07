"""A character's card: its figure beside a human and, if it is wounded, a chart of its body."""

from collections.abc import Mapping

from bot.pictures.canvas import (
    ALARM,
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
    Point,
    blend,
)
from bot.pictures.lettering import NORMAL, SMALL, width_of
from bot.pictures.lineup import Lineup, lineup
from bot.pictures.silhouettes import biped
from rules.core.figures import HUMAN, Figure, figure_of
from rules.core.system import PartHealth, System, Thresholds
from rules.text.phrase import Units

_CHART = 560
_SCALE = 4.5
_ROW = 78
_MOST_PIPS = 7
_WHOLE = "whole body"
_HURT: Colour = FIGURES[1]

# The body faces the reader, so its right is on the left. Top to bottom, each with its place on it.
_ON_THE_LEFT: Mapping[str, Point] = {
    "head": (-4.6, 97.5),
    "right eye": (-2.3, 92.6),
    "throat": (0, 85),
    "right arm": (-15, 60),
    "torso": (-2, 55),
    "right leg": (-5.4, 28),
}
_ON_THE_RIGHT: Mapping[str, Point] = {
    "brain": (1.4, 97.5),
    "left eye": (2.3, 92.6),
    "heart": (3.6, 74),
    "left arm": (15, 60),
    "left leg": (5.4, 28),
}


def card(
    figure: Figure,
    parts: Mapping[str, PartHealth],
    units: Units,
    system: System | None,
    thresholds: Thresholds | None = None,
) -> Canvas:
    figures = [figure, figure_of(HUMAN)]
    if not any(state.lost for state in parts.values()):
        return lineup(figures, units, system, thresholds)
    above = Lineup(figures, units, system, thresholds, tallest=260)
    canvas = Canvas(above.height + _CHART)
    above.draw(canvas)
    _chart(canvas, above.height, parts)
    return canvas


def _colour(state: PartHealth) -> Colour:
    return ALARM if not state.left else _HURT if state.lost else MUTED


def _chart(canvas: Canvas, top: float, parts: Mapping[str, PartHealth]) -> None:
    canvas.fill(Box(MARGIN, top, WIDTH - MARGIN, top + 2), FAINT)
    whole, y = parts[_WHOLE], top + 40
    title = f"Body levels left: {whole.left} of {whole.levels}"
    canvas.text(MARGIN, y, title, NORMAL, INK, align="l", bold=True)
    _pips(canvas, WIDTH - MARGIN, y, whole, -1)

    body, ground = biped(1.2), top + _CHART - MARGIN
    body.draw(canvas, WIDTH / 2, ground, _SCALE, blend(MUTED, 0.36))
    for places, side, rows in ((_ON_THE_LEFT, -1, range(6)), (_ON_THE_RIGHT, 1, (0, 1, 2, 3, 5))):
        for (name, place), row in zip(places.items(), rows, strict=True):
            at = body.place(place, WIDTH / 2, ground, _SCALE)
            _callout(canvas, name, parts[name], at, top + 96 + row * _ROW, side)


def _callout(canvas: Canvas, name: str, state: PartHealth, at: Point, y: float, side: int) -> None:
    colour, x = _colour(state), WIDTH / 2 + side * 190
    line = [(x - side * 10, y), (x - side * 50, y), at]
    xs, ys = zip(*line, strict=True)
    around = Box(min(xs) - 14, min(ys) - 14, max(xs) + 14, max(ys) + 14)
    with canvas.smooth(around, colour if state.lost else blend(MUTED, 0.6)) as pen:
        pen.line(line, 2 if state.lost else 1.4)
        pen.disc(*at, 12 if state.lost else 4)
    if state.lost:
        with canvas.smooth(Box.around(*at, 8), PAPER) as pen:
            for flip in (1, -1)[: 1 if state.left else 2]:  # a slash if hurt, a cross if lost
                pen.line([(at[0] - 6, at[1] + 6 * flip), (at[0] + 6, at[1] - 6 * flip)], 3)

    align, count = "r" if side < 0 else "l", f"{state.left}/{state.levels}"
    canvas.text(
        x,
        y - 2,
        name.capitalize(),
        NORMAL,
        INK if state.lost else MUTED,
        align=align,
        bold=bool(state.lost),
    )
    canvas.text(x, y + 32, count, colour=colour, align=align, bold=bool(state.lost))
    _pips(canvas, x + side * (width_of(count, SMALL, True) + 12), y + 33, state, side)


def _pips(canvas: Canvas, x: float, y: float, state: PartHealth, side: int) -> None:
    """A disc for each level left and a cross for each lost, or a bar where they are too many."""
    colour = _colour(state)
    if state.levels > _MOST_PIPS:
        left = min(x, x + side * 160)
        canvas.fill(Box(left, y - 7, left + 160, y + 7), FAINT)
        canvas.fill(Box(left, y - 7, left + 160 * state.left / state.levels, y + 7), colour)
        return
    left = min(x, x + side * 26 * state.levels)
    with canvas.smooth(Box(left, y - 12, left + 26 * state.levels, y + 12), colour) as pen:
        for level in range(state.levels):
            middle = left + 26 * level + 13
            if level < state.left:
                pen.disc(middle, y, 9)
            else:
                for flip in (7, -7):
                    pen.line([(middle - 7, y - flip), (middle + 7, y + flip)], 3)
