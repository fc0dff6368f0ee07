"""Two PTR tokens and their reach, on a grid of metre squares."""

from collections.abc import Sequence
from math import ceil

from bot.pictures.canvas import FIGURES, INK, MARGIN, PAPER, WIDTH, Box, Canvas, blend
from bot.pictures.lettering import NORMAL, width_of, writable
from rules.ptr import Category
from rules.ptr.distance import MapDistance
from rules.text.phrase import Units

_TALLEST_GRID = 470
_LARGEST_SQUARE = 110
_ROW = 76


def footprint(sides: Sequence[tuple[str | None, Category]], units: Units) -> Canvas:
    """They stand as far apart as the longer reach allows."""
    first, second = (category for _, category in sides)
    spans = ceil(first.token), ceil(second.token)
    gap = max(first.reach, second.reach) - 1
    columns = first.reach + spans[0] + gap + spans[1] + second.reach
    rows = max(spans[0] + 2 * first.reach, spans[1] + 2 * second.reach)
    square = min((WIDTH - 2 * MARGIN) // columns, _TALLEST_GRID // rows, _LARGEST_SQUARE)
    across = (WIDTH - 2 * MARGIN) // square
    left, floor = (WIDTH - across * square) / 2, MARGIN + rows * square
    canvas = Canvas(floor + 62 + 2 * _ROW + 8)

    start = (across - columns) // 2 + first.reach
    tokens = []
    for span, column in zip(spans, (start, start + spans[0] + gap), strict=True):
        x, y = left + column * square, MARGIN + (rows - span) // 2 * square
        tokens.append(Box(x, y, x + span * square, y + span * square))
    for line in range(across + 1):
        x = left + line * square
        canvas.fill(Box(x - 1, MARGIN, x + 1, floor), blend(INK, 0.13))
    for line in range(rows + 1):
        y = MARGIN + line * square
        canvas.fill(Box(left, y - 1, left + across * square, y + 1), blend(INK, 0.13))

    for box, category, colour in zip(tokens, (first, second), FIGURES, strict=False):
        reach = category.reach * square
        zone = _grown(box, reach)
        with canvas.smooth(zone, colour) as pen:
            pen.rounded(zone, reach)
            pen.rounded(_grown(zone, -3), reach - 3, shade=40)
    for at, (box, (name, category)) in enumerate(zip(tokens, sides, strict=True)):
        token = _grown(box, (float(category.token) - spans[at]) * square / 2)
        _token(canvas, token, at)
        _entry(canvas, floor + 82 + at * _ROW, at, name, category, units)
    scale = (
        f"One square is 1 m{'' if units is Units.METRIC else ' (3.3 ft)'}. Each outline is a reach."
    )
    canvas.text(WIDTH / 2, floor + 28, scale)
    return canvas


def _grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _token(canvas: Canvas, box: Box, at: int) -> None:
    side, x, y = box.right - box.left, (box.left + box.right) / 2, (box.top + box.bottom) / 2
    with canvas.smooth(box, FIGURES[at]) as pen:
        pen.rounded(box, side * 0.12)
    if side >= 24:
        canvas.text(x, y - 1, str(at + 1), colour=PAPER, bold=True)
    else:
        canvas.text(x, box.top - 18, str(at + 1), colour=INK, bold=True)


def _entry(
    canvas: Canvas, y: float, at: int, name: str | None, category: Category, units: Units
) -> None:
    x, name = MARGIN + 46, writable(name)
    if name is None or width_of(f"{name}: {category}", NORMAL, True) > WIDTH - MARGIN - x:
        name = ("Attacker", "Target")[at]
    token, reach = (MapDistance(one).show(units) for one in (category.token, category.reach))
    canvas.badge(MARGIN + 18, y + 2, at + 1, FIGURES[at])
    canvas.text(x, y, f"{name}: {category}", NORMAL, FIGURES[at], align="l", bold=True)
    canvas.text(x, y + 33, f"Token {token} · reach {reach}", colour=INK, align="l")
