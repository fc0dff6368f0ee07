"""Draws creatures in one or more rows, all to one scale, against a ruler."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.pictures import LARGE, MARGIN, NORMAL, SMALL, WIDTH
from bot.pictures.appearance import PLAIN, Appearance
from bot.pictures.canvas import FAINT, FIGURES, INK, MUTED, Box, Canvas, blend
from bot.pictures.lettering import on_lines, shortened, width_of, wrapped, writable
from bot.pictures.rows import Actor, arrange, stacked
from bot.pictures.ruler import Tick, ticks
from bot.pictures.silhouettes import LENS, Placed, is_tiny, silhouette_of
from rules.core.system import System, Thresholds
from rules.queries.figures import Figure
from rules.text.phrase import Units
from rules.units import Kind, Measurement

_TALLEST, _TICK_PITCH, _WIDEST_BAND_NAME = 500, 46, 200
# A name in a colour darker than this is lightened.
_READABLE = 180
_SUFFIXES = {"length": ["long"], "shoulder": ["at shoulder"]}
# For up to so many figures: the size of a name, and the widths that a caption tries in turn.
_STYLES = ((3, LARGE, 240, 340), (6, NORMAL, 160, 230), (12, NORMAL, 160, 220))


def lineup(
    figures: Sequence[Figure],
    units: Units,
    system: System | None = None,
    thresholds: Thresholds | None = None,
    appearances: Sequence[Appearance] = (),
) -> Canvas:
    looks = enumerate(appearances or [PLAIN] * len(figures))
    actors = [_actor(figures, index, look, units, thresholds or {}) for index, look in looks]
    # The margins depend on the scale, and the scale on the margins. They only ever widen.
    left, top, right = MARGIN + 60.0, MARGIN + (44 if system else 6), float(WIDTH - MARGIN)
    while True:
        scale, rows = arrange(actors, right - left, _TALLEST)
        stages = stacked(rows, scale, top, above=22, below=46, lowest=100)
        rise = max(stage.ground - stage.top for stage in stages)
        axis = 0, rise / scale, rise / _TICK_PITCH, Kind.LENGTH
        left_ticks = ticks(*axis, units)
        right_ticks = ticks(*axis, Units.IMPERIAL) if units is Units.BOTH else []
        names = [width_of(name, SMALL) + 14 for name, _, _ in _bands(system, scale, rise) if name]
        names_width = max(names, default=0)
        free_from = MARGIN + _ruler_width(left_ticks)
        free_to = WIDTH - MARGIN - names_width - _ruler_width(right_ticks)
        if free_from <= left and free_to >= right:
            break
        left, right = max(left, free_from), min(right, free_to)

    canvas = Canvas(stages[-1].bottom)
    if system:
        game = shortened(system.name, SMALL, WIDTH / 3) or "the game's"
        canvas.text(WIDTH - MARGIN, MARGIN + 10, f"Bands: {game} sizes", align="r")
    for stage in stages:
        box = Box(left, stage.top, right + names_width, stage.ground)
        for index, (name, low, high) in enumerate(_bands(system, scale, box.bottom - box.top)):
            band = box._replace(top=box.bottom - high, bottom=box.bottom - low)
            canvas.fill(band, blend(INK, 0.06 if index % 2 else 0.022))
            if name:
                canvas.text(box.right - 7, (band.top + band.bottom) / 2 - 1, name, align="r")
        _draw_ruler(canvas, box, -1, left_ticks, scale, ruled=system is None)
        if right_ticks:
            _draw_ruler(canvas, box, 1, right_ticks, scale, ruled=False)
        slots = [actor.slot(scale) for actor in stage.actors]
        spare = (right - left - sum(slots)) / (len(slots) + 1)
        for index, actor in enumerate(stage.actors):
            middle = left + sum(slots[:index]) + slots[index] / 2 + spare * (index + 1)
            _draw_actor(canvas, actor, Placed(actor.body, middle, stage.ground, scale))
        canvas.fill(box._replace(top=box.bottom, bottom=box.bottom + 3), MUTED)
    return canvas


def laid_out_name(name: str | None, among: int) -> tuple[list[str] | None, int, int]:
    """Returns a name's lines, or None if it cannot be drawn whole, with their size and room."""
    size, narrow, wide = next(style for most, *style in _STYLES if among <= most)
    text = writable(name)
    for room, most in ((narrow, 2), (wide, 3)):
        if text and (lines := wrapped(text, size, True, room, most)):
            return lines, size, room
    return None, size, narrow


def measurement_pieces(
    figure: Figure, dimension: str, units: Units, thresholds: Thresholds
) -> list[str]:
    """Words a measurement in pieces, between which a line may break."""
    own = figure.body.measurement(dimension)
    value = Measurement(own.kind, own.value, None, thresholds.get(dimension, ())).marked("~")
    return re.split(r" (?=\()", value.show(units))


def _actor(
    figures: Sequence[Figure], index: int, look: Appearance, units: Units, thresholds: Thresholds
) -> Actor:
    figure, facts = figures[index], []
    lines, size, room = laid_out_name(figure.name, len(figures))
    # A crowd in both units has no room for weights, which the text gives.
    weighed = figure.body.weight and (len(figures) <= 6 or units is not Units.BOTH)
    for dimension in [figure.dimension, "weight"] if weighed else [figure.dimension]:
        pieces = measurement_pieces(figure, dimension, units, thresholds)
        pieces += _SUFFIXES.get(dimension, [])
        facts += on_lines((f"{piece} " for piece in pieces), NORMAL, False, room)
    body, colour = silhouette_of(figure, look), look.coat or figure.colour or FIGURES[index]
    name = lines or [f"Figure {index + 1}"]
    return Actor(body, colour, name, facts, size, body.width, body.height, 2 * LENS)


def _bands(system: System | None, scale: float, rise: float) -> list[tuple[str, float, float]]:
    """Lists each band's name, if it has room, and its ends in pixels above the ground."""
    if system is None or system.bands is None:
        return []
    names, ends = system.bands()
    heights = [0, *(min(float(end) * scale, rise) for end in ends), rise]
    return [
        (shortened(name, SMALL, _WIDEST_BAND_NAME) if high - low >= SMALL else "", low, high)
        for name, (low, high) in zip(names, pairwise(heights), strict=True)
    ]


def _ruler_width(marks: list[Tick]) -> float:
    return max((16 + width_of(text, SMALL) for _, text in marks), default=0)


def _draw_ruler(
    canvas: Canvas, box: Box, side: int, marks: list[Tick], scale: float, *, ruled: bool
) -> None:
    """Draws a ruler on the box's left or right. A `ruled` one's marks run right across."""
    x, align = (box.left, "r") if side < 0 else (box.right, "l")
    canvas.fill(Box(x - 1, box.top, x + 1, box.bottom + 3), MUTED)
    for metres, text in marks:
        if (y := box.bottom - metres * scale) < box.top - 1:
            break
        canvas.fill(Box.around([(x, y - 1), (x + 9 * side, y + 1)]), MUTED)
        canvas.text(x + 15 * side, y - 2, text, align=align)
        if metres and ruled:
            canvas.fill(Box(x + 1, y, box.right, y + 1), FAINT)


def _draw_actor(canvas: Canvas, actor: Actor, placed: Placed) -> None:
    """Draws a figure with a lens, a bar under its length, or a line at its shoulder or crown."""
    body, box, colour = actor.body, placed.box, actor.colour
    ink = colour if max(colour) >= _READABLE else blend(colour, 0.5, INK)
    placed.draw(canvas, colour, rimmed=True)
    if is_tiny(body, placed.scale):
        placed.magnify(canvas, ink)
    elif body.measured == "length":
        (left, y), (right, _) = placed.pixels([(end, 0) for end in body.ends])
        canvas.fill(Box(left, y + 11, right, y + 14), blend(ink, 0.75))
        for x in (left, right - 2):
            canvas.fill(Box(x, y + 6, x + 2, y + 19), blend(ink, 0.75))
    else:
        y = box.bottom - body.spans[body.measured] * placed.scale
        for x in range(round(box.left) - 6, round(box.right) + 2, 12):
            canvas.fill(Box(x, y - 2, x + 6, y), blend(ink, 0.6))
    actor.write_caption(canvas, placed.middle, box.bottom + 24, ink)
