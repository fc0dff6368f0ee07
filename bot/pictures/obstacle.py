"""Draws a party against an obstacle: each one in a bay of its own, and all to one scale."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import sin
from typing import NamedTuple

from PIL import Image

from bot.pictures import MARGIN, NORMAL, ROOM, WIDTH
from bot.pictures.canvas import ALARM, INK, MUTED, PAPER, Box, Canvas, Colour, blend
from bot.pictures.drawings import Drawing
from bot.pictures.lettering import shortened, width_of, wrapped, writable
from bot.pictures.rows import Actor, arrange, stacked
from bot.pictures.silhouettes import Placed, is_tiny, silhouette_of
from rules.obstacles.passage import Obstacle, Passage
from rules.text.phrase import Units
from rules.units import length, weight

_PASSES, _STRUGGLES = (104, 218, 146), (250, 196, 84)
_STONE, _DARK, _WATER, _WOOD = (92, 100, 120), (6, 8, 14), (58, 140, 232), (176, 130, 84)
_ALOFT = {"flies", "swims", "floats"}
_WITH_EFFORT = {"stoops", "squeezes", "crawls", "crawls sideways", "can be dragged", "climbs"}
_TITLE, _NAME, _FLOOR = 44, 170, 44
_TICK, _CROSS = [[(-10, 1), (-3, 8), (10, -9)]], [[(-9, -9), (9, 9)], [(-9, 9), (9, -9)]]
# For each kind: the measure that decides a passage, its caption, and the words of the tally.
_WORDS = {
    "opening": ("height", "{} high", "can pass"),
    "height": ("height", "reach {}", "can get up"),
    "gap": ("width", "jump {}", "can cross"),
    "water": ("height", "wades up to\n{}", "can cross easily"),
    "weight": ("weight", "{}", "can cross alone"),
    "trigger": ("weight", "{}", "can pass safely"),
}


def obstacle_scene(obstacle: Obstacle, passages: Sequence[Passage], units: Units) -> Canvas:
    """Draws the passages, each of which must have a figure."""
    cast = {_actor(obstacle, each, number, units): each for number, each in enumerate(passages, 1)}
    scale, rows = arrange(list(cast), ROOM, 400)
    stages = stacked(rows, scale, 122, above=36, below=_FLOOR + 80)
    canvas = Canvas(stages[-1].bottom)
    _draw_title(canvas, obstacle, passages, units)
    scenes = {"opening": _opening, "height": _height, "gap": _gap, "water": _water}
    scene = scenes.get(obstacle.kind, _weight)
    for actors, top, ground, _ in stages:
        spare = (ROOM - sum(actor.slot(scale) for actor in actors)) / len(actors)
        right = float(MARGIN)
        for actor in actors:
            left, right = right, right + actor.slot(scale) + spare
            box = Box(round(left), top, round(right), ground)
            passage = cast[actor]
            placed = scene(_Bay(canvas, box, scale, obstacle, passage, actor.body, actor.colour))
            if is_tiny(actor.body, scale):
                placed.magnify(canvas, actor.colour)
            _draw_verdict(canvas, box.middle, ground + _FLOOR + 10, passage, actor.colour)
            actor.write_caption(canvas, box.middle, ground + _FLOOR + 58, INK)
    return canvas


def _shown(value: Fraction, obstacle: Obstacle, units: Units) -> str:
    """Words a measure, rounded so that it never seems to cross the obstacle's own."""
    limits = filter(None, (obstacle.width, obstacle.height, obstacle.depth, obstacle.weight))
    others = sorted(limit for limit in limits if limit != value)
    return (weight if obstacle.weight else length)(value, others).marked("~").show(units)


def _actor(obstacle: Obstacle, passage: Passage, number: int, units: Units) -> Actor:
    assert passage.figure
    name, body = writable(passage.figure.name) or f"Figure {number}", silhouette_of(passage.figure)
    cuts = (shortened(name, NORMAL, _NAME * share) for share in (2, 1.6, 1.3, 0.9))
    lines = next(filter(None, (wrapped(cut, NORMAL, True, _NAME, 2) for cut in cuts)), ["…"])
    measure, words, _ = _WORDS[obstacle.kind]
    if obstacle.kind == "opening" and passage.verdict not in ("walks", "fits"):
        wide, high = (
            (getattr(passage, side) or 0) / getattr(obstacle, side) for side in ("width", "height")
        )
        measure = "width" if wide > high else "height"
        words = "needs\n{} wide" if wide > high else "needs\n{} high"
    value = getattr(passage, measure)
    fact = words.format(_shown(value, obstacle, units)) if value else ""
    facts = fact.replace(" (", "\n(").split("\n")
    passing = _STRUGGLES if passage.verdict in _WITH_EFFORT else _PASSES
    colour = {True: passing, False: ALARM, None: MUTED}[passage.passes]
    least = max(_tag_width(passage), 280 if obstacle.kind == "gap" else 150)
    room = _extent(obstacle, passage, body)
    return Actor(body, colour, lines, facts, NORMAL, *room, least, passage.verdict in _ALOFT)


def _tag_width(passage: Passage) -> float:
    return width_of(passage.verdict, NORMAL, True) + 62


def _draw_verdict(canvas: Canvas, x: float, y: float, passage: Passage, colour: Colour) -> None:
    """Writes the verdict on a tag, with a tick, a cross or a query."""
    tag = Box(x - _tag_width(passage) / 2, y, x + _tag_width(passage) / 2, y + 42)
    canvas.shape(tag.rounded(21), colour)
    if passage.passes is None:
        canvas.text(tag.left + 26, y + 20, "?", NORMAL, PAPER, bold=True)
    for stroke in {True: _TICK, False: _CROSS, None: []}[passage.passes]:
        canvas.line([(tag.left + 26 + dx, y + 21 + dy) for dx, dy in stroke], PAPER, 5)
    canvas.text(x + 15, y + 19, passage.verdict, NORMAL, PAPER, bold=True)


def _draw_title(
    canvas: Canvas, obstacle: Obstacle, passages: Sequence[Passage], units: Units
) -> None:
    def as_typed(value: Fraction) -> str:
        typed = obstacle.typed.get(value)
        return typed.show(units) if typed else _shown(value, obstacle, units)

    sizes = {"wide": obstacle.width, "high": obstacle.height, "deep": obstacle.depth}
    facts = [f"{as_typed(size)} {word}" for word, size in sizes.items() if size]
    if obstacle.weight:
        verb = "goes off at" if obstacle.kind == "trigger" else "holds"
        facts = [f"{verb} {as_typed(obstacle.weight)}"]
    name = shortened(obstacle.name, _TITLE, 400) or obstacle.kind
    canvas.text(MARGIN, 44, name[0].upper() + name[1:], _TITLE, INK, align="l", bold=True)
    canvas.text(MARGIN, 90, ", ".join(facts), NORMAL, align="l")
    outcomes = [passage.passes for passage in passages]
    if len(outcomes) > 1 and None not in outcomes:
        tally = f"{outcomes.count(True)} of {len(outcomes)} {_WORDS[obstacle.kind][2]}"
        colour = _PASSES if all(outcomes) else _STRUGGLES if any(outcomes) else ALARM
        canvas.text(WIDTH - MARGIN, 44, tally, _TITLE, colour, align="r", bold=True)


def _extent(obstacle: Obstacle, passage: Passage, body: Drawing) -> tuple[float, float]:
    """Returns the width and height, in metres, that a creature's bay must show."""
    across, up = float(obstacle.width or 0), float(obstacle.height or obstacle.depth or 0)
    if obstacle.kind == "gap":
        return body.width + 1.3 * across, max(body.height + across / 8, across / 3)
    if obstacle.kind == "opening":
        return 1.15 * max(body.width, across), max(body.height, up)
    height = body.height + up if passage.verdict == "flies" else max(body.height, up)
    if obstacle.kind == "height":
        return 1.6 * body.width, max(height, float(passage.height or 0))
    return body.width, height


class _Bay(NamedTuple):
    """Holds one creature's part of the picture. The bottom of `box` is the ground."""

    canvas: Canvas
    box: Box
    scale: float
    obstacle: Obstacle
    passage: Passage
    body: Drawing
    colour: Colour

    @property
    def floor(self) -> Box:
        return self.box._replace(top=self.box.bottom, bottom=self.box.bottom + _FLOOR)

    def pixels(self, metres: Fraction | float | None) -> float:
        return float(metres or 0) * self.scale

    def stand(self, x: float, lift: float = 0) -> Placed:
        placed = Placed(self.body, x, self.box.bottom - lift, self.scale)
        placed.draw(self.canvas, self.colour)
        return placed

    def masonry(self, box: Box, shade: float = 1) -> None:
        """Lays courses of stone, whose joints run on from one bay to the next."""
        self.canvas.fill(box, blend(_STONE, 0.62 * shade))
        for course, y in enumerate(range(round(box.bottom), round(box.top), -22)):
            for x in range(int(box.left) // 52 * 52 - course % 2 * 26, int(box.right), 52):
                stone = Box(max(x + 2, box.left), max(y - 20, box.top), min(x + 52, box.right), y)
                self.canvas.fill(stone, blend(_STONE, shade * (0.8 + (x * 7 + y) % 5 / 20)))


def _opening(bay: _Bay) -> Placed:
    """Draws one that passes in its posture, before its own shadow at full height."""
    canvas, passage, body = bay.canvas, bay.passage, bay.body
    middle, ground = bay.box.middle, bay.box.bottom
    wide, high = bay.pixels(bay.obstacle.width), bay.pixels(bay.obstacle.height)
    hole = Box(middle - wide / 2, ground - high, middle + wide / 2, ground)
    whole = Placed(body, middle, ground, bay.scale)
    bay.masonry(bay.box, 0.5)
    bay.masonry(bay.floor)
    upright = passage.figure and passage.figure.shape.posture == "upright"
    if passage.passes and upright and whole.box.top < hole.top:
        whole.draw(canvas, blend(bay.colour, 0.45))
    canvas.fill(hole, _DARK)
    if not passage.passes:
        whole.draw(canvas, bay.colour)
    left, top, right, _ = hole.grown(1)
    for side in pairwise([(left, ground), (left, top), (right, top), (right, ground)]):
        canvas.fill(Box.around([*side]).grown(2), INK)
    if passage.passes:
        # From the front, a crawler is a head and chest. A beast's hindquarters are still inside.
        crawls = upright and ("crawls" in passage.verdict or high < 0.6 * bay.pixels(body.height))
        seen = min(0.95 * high / bay.scale, body.height / (2 if crawls else 1))
        sunk, up = (body.height - seen, 1.0) if crawls else (0.0, seen / body.height)
        across = min(wide / bay.pixels(body.width), 1) if upright else 1
        bent = body.moved(lambda points: [(x * across, (y - sunk) * up) for x, y in points])
        posed = whole._replace(body=bent)
        outside = posed.box._replace(left=max(posed.box.left, hole.left) + 1, bottom=ground - 1)
        canvas.paint(outside, bent.moved(posed.pixels).parts, bay.colour)
    return whole


def _height(bay: _Bay) -> Placed:
    canvas, box, flies = bay.canvas, bay.box, bay.passage.verdict == "flies"
    high, wide = bay.pixels(bay.obstacle.height), bay.pixels(bay.body.width)
    cliff = min((box.right - box.left - wide) / 2, 150)
    face, top = box.middle + (wide - cliff) / 2 + 8, box.bottom - high
    bay.masonry(bay.floor)
    bay.masonry(Box(face, top, face + cliff, box.bottom))
    for dash in range(round(box.left), round(box.right) - 8, 16):
        canvas.fill(Box(dash, top - 1, dash + 8, top + 1), blend(INK, 0.5))
    canvas.fill(Box(face, top - 2, face + cliff, top + 3), INK)
    placed = bay.stand(x := face - 8 - wide / 2, high * flies)
    if bay.passage.height and not flies:
        y = box.bottom - bay.pixels(bay.passage.height)
        canvas.fill(Box(x - 24, y - 2, face, y + 3), bay.colour)
        if placed.box.top - y > 24:
            canvas.line([(x, placed.box.top - 6), (x, y + 6)], bay.colour)
            canvas.line([(x - 9, y + 16), (x, y + 5), (x + 9, y + 16)], bay.colour)
    return placed


def _gap(bay: _Bay) -> Placed:
    gap, jump, wide = map(bay.pixels, (bay.obstacle.width, bay.passage.width, bay.body.width))
    edge, floor = bay.box.middle + (wide - 1.2 * gap) / 2, bay.floor
    bay.canvas.fill(floor._replace(left=edge, right=edge + gap, top=floor.top + 30), _DARK)
    for left, right in (floor.left + 7, edge), (edge + gap, floor.right - 7):
        bay.masonry(floor._replace(left=left, right=right))
        bay.canvas.fill(Box(left, floor.top, right, floor.top + 3), INK)
    if bay.passage.verdict == "flies":
        return bay.stand(edge + (gap - wide) / 2, gap / 8)
    if jump:
        # A jump that falls short drops on into the gap, and a very long one leaves the bay.
        short = min(jump + 24, gap - 4, 1.25 * jump)
        end = min(jump, floor.right - 16 - edge) if bay.passage.passes else max(short, 1)
        rise = min(1, 1.3 * gap / jump)
        steps = (end * step / 24 for step in range(25))
        arc = [(edge + x, floor.top - max(rise * x * (1 - x / jump), -_FLOOR)) for x in steps]
        bay.canvas.line(arc, bay.colour, 5)
        if end == jump or not bay.passage.passes:
            bay.canvas.disc(*arc[-1], 9, bay.colour)
    return bay.stand(edge - wide / 2)


def _water(bay: _Bay) -> Placed:
    box, deep, verdict = bay.box, bay.pixels(bay.obstacle.depth), bay.passage.verdict
    bay.masonry(bay.floor)
    afloat = max(deep - 0.7 * bay.pixels(bay.body.height), 0) if verdict in _ALOFT else 0
    placed = bay.stand(box.middle, deep if verdict == "flies" else afloat)
    left, top, right, bottom = map(round, box._replace(top=box.bottom - deep))
    bay.canvas.image.paste(_WATER, (left, top), Image.new("L", (right - left, bottom - top), 90))
    waves = [(float(x), top + 2 * sin(x / 9)) for x in range(left - 1, right + 3, 3)]
    bay.canvas.line(waves, blend(INK, 0.5, _WATER))
    return placed


def _weight(bay: _Bay) -> Placed:
    """Draws a bridge or a plate, and under it a gauge with the limit marked."""
    canvas, box, gives = bay.canvas, bay.box, bay.passage.passes is False
    x, ground, half = box.middle, box.bottom, max(bay.pixels(bay.body.width) / 2, 46)
    if bay.obstacle.kind == "trigger":
        bay.masonry(Box(box.left, ground + 2, box.right, ground + 16))
        canvas.fill(Box(x - half - 3, ground, x + half + 3, ground + 16), PAPER)
        canvas.fill(Box(x - half, ground + 9 * gives, x + half, ground + 7 + 9 * gives), _WOOD)
    else:
        rail, span = min(bay.scale, ground - box.top - 8), box.right - x
        sag = [(x + span * at / 8, ground - rail * (0.75 + at**2 / 256)) for at in range(-8, 9)]
        canvas.line(sag, blend(_WOOD, 0.5), 3)
        for post in (box.left, box.right - 3):
            canvas.fill(Box(post, ground - rail - 4, post + 3, ground), blend(_WOOD, 0.6))
        for plank in range(round(box.left), round(box.right) - 8, 20):
            if not gives or abs(plank + 8 - x) > half:
                canvas.fill(Box(plank, ground, min(plank + 17, box.right), ground + 10), _WOOD)
    if bay.passage.weight and bay.obstacle.weight:
        share = min(float(bay.passage.weight / bay.obstacle.weight), 1.5)
        for full, colour in (100, blend(INK, 0.18)), (max(100 * share, 2), bay.colour):
            canvas.fill(Box(x - 75, ground + 25, x - 75 + full, ground + 41), colour)
        canvas.fill(Box(x + 23, ground + 19, x + 27, ground + 47), INK)
    return bay.stand(x, 16 * (bay.passage.verdict == "flies") - 9 * gives)
