"""Draws two tokens and their reach on a grid of squares."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bot.pictures import MARGIN, NORMAL, ROOM, WIDTH
from bot.pictures.canvas import FIGURES, INK, PAPER, Box, Canvas, Part, blend
from bot.pictures.lettering import width_of, writable

_TALLEST_GRID, _LARGEST_SQUARE, _CAPTION = 470, 110, 76


class Token(NamedTuple):
    """A token is one creature. `side` and `reach` are in squares, and `caption` words them."""

    name: str | None
    size: str
    side: Fraction
    reach: int
    caption: str


def footprint(tokens: Sequence[Token], legend: str, *, free_diagonals: bool = False) -> Canvas:
    """Draws the attacker and the target, as far apart as the longer reach allows.

    With `free_diagonals` a diagonal step counts as one square, so that a reach is square too.
    """
    first, second = tokens
    spans = ceil(first.side), ceil(second.side)
    gap = max(first.reach, second.reach) - 1
    columns = first.reach + spans[0] + gap + spans[1] + second.reach
    rows = max(spans[0] + 2 * first.reach, spans[1] + 2 * second.reach)
    square = min(ROOM // columns, _TALLEST_GRID // rows, _LARGEST_SQUARE)
    across = ROOM // square
    left, floor = (WIDTH - across * square) // 2, MARGIN + rows * square
    canvas = Canvas(floor + 70 + 2 * _CAPTION)
    for x in range(left, left + across * square + 1, square):
        canvas.fill(Box(x - 1, MARGIN, x + 1, floor), blend(INK, 0.13))
    for y in range(MARGIN, floor + 1, square):
        canvas.fill(Box(left, y - 1, left + across * square, y + 1), blend(INK, 0.13))

    boxes, column = [], (across - columns) // 2 + first.reach
    for token, span, colour in zip(tokens, spans, FIGURES, strict=False):
        x, y = left + column * square, MARGIN + (rows - span) // 2 * square
        box = Box(x, y, x + span * square, y + span * square)
        zone = box.grown(token.reach * square)
        corner = 4 if free_diagonals else token.reach * square
        inside = zone.grown(-3).rounded(corner - 3)
        canvas.paint(zone, [Part(zone.rounded(corner)), Part(inside, 40)], colour)
        boxes.append(box.grown((float(token.side) - span) * square / 2))
        column += span + gap
    for index, (token, box) in enumerate(zip(tokens, boxes, strict=True)):
        _draw_token(canvas, index, token, box, floor + 82 + index * _CAPTION)
    canvas.text(WIDTH / 2, floor + 28, legend)
    return canvas


def _draw_token(canvas: Canvas, index: int, token: Token, box: Box, y: float) -> None:
    """Draws a token in the box, and its caption at y."""
    number, colour, side = str(index + 1), FIGURES[index], box.right - box.left
    canvas.shape(box.rounded(side * 0.12), colour)
    if side >= 24:
        canvas.text(box.middle, box.top + side / 2 - 1, number, colour=PAPER, bold=True)
    else:
        canvas.text(box.middle, box.top - 18, number, colour=INK, bold=True)
    x, name = MARGIN + 46, writable(token.name)
    if name is None or width_of(f"{name}: {token.size}", NORMAL, True) > WIDTH - MARGIN - x:
        name = ("Attacker", "Target")[index]
    canvas.disc(MARGIN + 18, y + 2, 18, colour)
    canvas.text(MARGIN + 18, y + 1, number, colour=PAPER, bold=True)
    canvas.text(x, y, f"{name}: {token.size}", NORMAL, colour, align="l", bold=True)
    canvas.text(x, y + 33, token.caption, colour=INK, align="l")
