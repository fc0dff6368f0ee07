"""Paints the hair and beards of hair.toml, lock by lock."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import dist
from random import Random

from bot.pictures.curves import Outline, Point, curve, oval, points_in, tapered
from bot.pictures.face.brush import Brush
from bot.pictures.face.sitter import Sitter, table

_CURL_GAP = 3.7


class _Sheet:
    """Holds a sheet of hair, which flows along its guides, each from root to tip."""

    def __init__(self, guides: list[Outline]) -> None:
        self.guides = guides
        tips, roots = ([guide[end] for guide in guides] for end in (-1, 0))
        self.outline = [*guides[0], *curve(tips), *guides[-1][::-1], *curve(roots)[::-1]]
        self.breadth = sum(max(map(dist, a[:-3:4], b[:-3:4])) for a, b in pairwise(guides))

    def strand(self, across: float, part: slice = slice(None)) -> Outline:
        index, share = divmod(min(across, 0.999) * (len(self.guides) - 1), 1)
        pairs = zip(self.guides[int(index)][part], self.guides[int(index) + 1][part], strict=True)
        return [(x + (to_x - x) * share, y + (to_y - y) * share) for (x, y), (to_x, to_y) in pairs]


@cache
def _sheets(piece: str) -> list[_Sheet]:
    sheets = []
    for row in table("hair")["pieces"][piece].strip().splitlines():
        guides = [curve(points_in(guide.split())) for guide in row.removeprefix("both").split("/")]
        sheets.append(_Sheet(guides))
        if row.startswith("both"):
            sheets.append(_Sheet([[(-x, y) for x, y in guide] for guide in guides]))
    return sheets


def _paint_locks(brush: Brush, sheet: _Sheet, tone: str, gap: float) -> None:
    count, length = int(sheet.breadth / gap) + 2, len(sheet.guides[0])
    dark, light = ("hair-shade", "hair-light") if tone == "hair" else ("hair-line", "hair")
    chance = brush.sitter.chance(f"locks {sheet.guides[-1][-1]}")
    for place in range(count):
        across = (place + chance.uniform(0.2, 0.8)) / count
        if place % 2:
            lock = sheet.strand(across, slice(chance.randrange(length // 3), None))
            brush.fill(tapered(lock, gap * chance.uniform(0.2, 0.5)), dark, 0.6)
        else:
            start = chance.randrange(1, length // 4 + 1)
            lock = sheet.strand(across, slice(start, start + length // 2 + chance.randrange(2)))
            brush.fill(tapered(lock, gap * chance.uniform(0.4, 0.9)), light, 0.42)


@cache
def _curls(piece: str) -> list[Point]:
    chance, curls = Random(piece), list[Point]()
    for sheet in _sheets(piece):
        count = int(2 * sheet.breadth / _CURL_GAP) + 1
        for place in range(count + 1):
            for x, y in sheet.strand(place / count):
                if all(dist((x, y), other) > _CURL_GAP for other in curls):
                    curls.append((x + chance.uniform(-0.5, 0.5), y + chance.uniform(-0.5, 0.5)))
    return curls


@cache
def _coil(radius: float, eighth: int) -> Outline:
    return tapered((oval(0, 0, radius, radius)[::6] * 3)[eighth : eighth + 5], 0.7)


def paint_hair(
    brush: Brush, pieces: Sequence[str], tone: str = "hair", beard: bool = False
) -> None:
    """Paints pieces as one mass. A beard has no outline, and fades into the skin instead."""
    chance, curly = brush.sitter.chance("curls"), bool(brush.sitter["curls"]) and not beard
    sheets = [sheet for piece in pieces for sheet in _sheets(piece)]
    curls = [curl for piece in pieces for curl in _curls(piece)] if curly else []
    for sheet in sheets:
        if beard:
            brush.fill(sheet.outline, "hair-shade", 0.9, 0.8, "head")
        elif tone == "hair":
            shadow = [(x + 0.4, y + 1.6 + 1.5 * curly) for x, y in sheet.outline[::2]]
            brush.fill(shadow, "shade", 0.7, 0.9, "head")
            brush.edge(sheet.outline, "hair-line", 0.9)
    for curl in curls:
        brush.disc(curl, 3.0, "hair-line")
    for sheet in sheets:
        brush.fill(sheet.outline, tone)
        if not curly:
            _paint_locks(brush, sheet, tone, 1.15 if beard else 1.7)
    for curl in curls:
        brush.disc(curl, 2.7, tone)
    for x, y in curls if tone == "hair" else ():
        start = chance.randrange(8)
        brush.fill([(x + a, y + b) for a, b in _coil(2.3, start)], "hair-shade")
        brush.fill([(x + a, y + b) for a, b in _coil(1.3, start + 1)], "hair-light", 0.6)


def cut_of(sitter: Sitter) -> dict[str, list[str]]:
    """Returns the pieces of hair that lie behind the head, beside it and over it."""
    sex, high = sitter.looks.sex, sitter["forehead"]
    cuts = table("hair")["cuts"].get(sitter.looks.hair_length, [])
    fitting = [cut for cut in cuts if cut.get("sex", sex) == sex and not (high and "low" in cut)]
    return sitter.pick("cut", fitting) if cuts and not sitter["snout"] else {}
