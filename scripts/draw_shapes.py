"""Draws shapes on one sheet: python -m scripts.draw_shapes FILE.png [SHAPE ...]

Naming a few draws them large, on a grid, with their marks and where they are measured.
"""

import sys
from math import ceil

from PIL import Image, ImageDraw

from bot.pictures.drawings import Drawing, drawing_of
from bot.pictures.lettering import font
from rules.core.shapes import SHAPES

_WIDTH = 1600
_OVERSIZE = 2
_GRID = 20


def _tile(name: str, drawing: Drawing, size: int, guides: bool) -> Image.Image:
    side = size * _OVERSIZE
    xs, ys = zip(*(point for part in drawing.parts for point in part.outline), strict=True)
    scale = 0.82 * side / max(max(xs) - min(xs), max(ys))
    left, ground = (side - (max(xs) + min(xs)) * scale) / 2, side * 0.86
    image = Image.new("RGB", (side, side), "white")
    pen, face = ImageDraw.Draw(image), font(13 * _OVERSIZE, False)

    def at(x: float, y: float) -> tuple[float, float]:
        return left + x * scale, ground - y * scale

    for outline, shade, _ in drawing.parts:
        assert isinstance(shade, int)
        pen.polygon([at(*point) for point in outline], (255 - shade,) * 3)
    if guides:
        for step in range(-30 * _GRID, 30 * _GRID, _GRID):
            pen.line([(at(step, 0)[0], 0), at(step, 0)], "lightblue")
            pen.line([(0, at(0, step)[1]), (side, at(0, step)[1])], "lightblue")
            pen.text(at(step, 0), str(step), "steelblue", face, "ma")
            pen.text((0, at(0, step)[1]), str(step), "steelblue", face, "lm")
        for end in drawing.ends:
            pen.line([(at(end, 0)[0], 0), at(end, 0)], "green", 2)
        for dimension in ("height", "shoulder"):
            y = at(0, drawing.spans[dimension])[1]
            pen.line([(0, y), (side, y)], "orange", 2)
        for mark, point in drawing.marks.items():
            pen.text(at(*point), f"•{mark}", "red", face, "lm")
    pen.text((side / 2, side * 0.97), name, "black", font(17 * _OVERSIZE, False), "ms")
    return image.reduce(_OVERSIZE)


def sheet(names: list[str], across: int, guides: bool = False) -> Image.Image:
    size = _WIDTH // across
    image = Image.new("RGB", (_WIDTH, size * ceil(len(names) / across)), "white")
    for number, name in enumerate(names):
        row, column = divmod(number, across)
        image.paste(_tile(name, drawing_of(name), size, guides), (column * size, row * size))
    return image


if __name__ == "__main__":
    file, *chosen = sys.argv[1:]
    few = 0 < len(chosen) <= 6
    sheet(chosen or list(SHAPES), 3 if few else 6 if chosen else 10, few).save(file)
