"""Draws a body in its own shape, with the state of each part called out beside it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import dist

from bot.pictures import MARGIN, NORMAL, ROOM, SMALL, WIDTH
from bot.pictures.canvas import ALARM, FAINT, FIGURES, INK, MUTED, PAPER, Box, Canvas, Colour, blend
from bot.pictures.curves import Point
from bot.pictures.drawings import Drawing
from bot.pictures.lettering import width_of
from bot.pictures.silhouettes import Placed
from rules.core.system import PartHealth

_ROW, _BODY_WIDTH, _BODY_HEIGHT, _GAP = 78, 430, 450, 32
_WHOLE = "whole body"
_LIMBS = ("foreleg", "hind leg", "wing", "fin", "flipper", "claw", "tentacle")


def places_on(body: Drawing) -> dict[str, Point]:
    """Maps each part that this body has to its place."""
    marks, head = body.marks, body.marks.get("head")
    torso = marks.get("torso", (body.extent.middle, body.height / 2))
    places = {"torso": torso, "heart": marks.get("heart", torso)}
    arm, far_arm = marks.get("arm"), marks.get("far_arm")
    faces_reader = head and arm and far_arm and far_arm[0] < head[0] < arm[0]
    if eye := marks.get("eye", head):
        places |= {"left eye": eye, "right eye": eye}
    if head:
        throat = 0.65 * head[0] + 0.35 * torso[0], 0.65 * head[1] + 0.35 * torso[1]
        places |= {"head": head, "brain": head, "throat": marks.get("throat", throat)}
    if head and eye and faces_reader:
        brow, apart = (eye[1] + body.spans["height"]) / 2, abs(eye[0] - head[0])
        places |= {"left eye": (head[0] + apart, eye[1]), "right eye": (head[0] - apart, eye[1])}
        places |= {"head": (head[0] - apart, brow), "brain": (head[0] + apart, brow)}
    if "tail" in marks:
        places["tail"] = marks["tail"]
    for limb in marks.keys() & {"arm", "leg", "foreleg", "wing"}:
        # From the side it shows its right, as does a centaur's horse.
        from_front = faces_reader and (limb == "arm" or "foreleg" not in marks)
        near, far = ("left", "right") if from_front else ("right", "left")
        places[f"{near} {limb}"] = marks[limb]
        places[f"{far} {limb}"] = marks.get(f"far_{limb}", marks[limb])
    return places


def _points(placed: Placed, names: Collection[str]) -> dict[str, Point]:
    """Places the named parts. A limb with no mark takes the arm's or leg's, if that is free."""
    places = places_on(placed.body)
    for name in names:
        side, _, limb = name.partition(" ")
        mark = f"{side} {'leg' if limb == 'hind leg' else 'arm'}"
        if name not in places and limb in _LIMBS and mark in places and mark not in names:
            places[name] = places.pop(mark)
    return dict(zip(places, placed.pixels([*places.values()]), strict=True))


def chart_height(parts: Collection[str]) -> int:
    return 102 + max(len(parts) // 2, 6) * _ROW  # two to a row, and none for the whole body


def draw_chart(canvas: Canvas, top: float, body: Drawing, parts: Mapping[str, PartHealth]) -> None:
    """Draws the chart. A part that the drawing lacks is listed only if wounded, with no line."""
    canvas.fill(Box(MARGIN, top, WIDTH - MARGIN, top + 2), FAINT)
    whole, names = parts[_WHOLE], [name for name in parts if name != _WHOLE]
    title = f"Body levels left: {'about ' * whole.estimate}{whole.left} of {whole.levels}"
    canvas.text(MARGIN, top + 40, title, NORMAL, INK, align="l", bold=True)
    _draw_levels(canvas, WIDTH - MARGIN, top + 40, whole, -1)

    widest = max((width_of(name.capitalize(), NORMAL, True) for name in names), default=0)
    width = min(_BODY_WIDTH, ROOM - 2 * (widest + _GAP))
    scale = min(width / body.width, _BODY_HEIGHT / body.height)
    ground = top + (chart_height(parts) + _ROW + body.height * scale) / 2
    placed = Placed(body, WIDTH / 2, ground, scale)
    placed.draw(canvas, blend(MUTED, 0.42))
    points = _points(placed, parts)
    names = [name for name in names if name in points or parts[name].lost]
    reach = max(body.width * scale / 2 + _GAP, 190)
    ys = [top + down for down in range(100, chart_height(parts) - 2, _ROW)]
    slots = _nearest_slots(names, points, [(WIDTH / 2 + x, y) for y in ys for x in (-reach, reach)])
    # The worst last, so that nothing covers a wound's mark.
    for name in sorted(names, key=lambda name: parts[name].lost / parts[name].levels):
        _call_out(canvas, name.capitalize(), parts[name], slots[name], points.get(name))


def _nearest_slots(
    names: Sequence[str], points: Mapping[str, Point], slots: Sequence[Point]
) -> dict[str, Point]:
    """Swaps slots until no swap shortens the lines, by when none cross."""
    order = [*names, *[""] * (len(slots) - len(names))]

    def line(name: str, slot: Point) -> float:
        return dist(points[name], slot) if name in points else 0

    swapped = True
    while swapped:
        swapped = False
        for (a, here), (b, there) in combinations(enumerate(slots), 2):
            now = line(order[a], here) + line(order[b], there)
            if line(order[b], here) + line(order[a], there) < now - 0.01:
                order[a], order[b], swapped = order[b], order[a], True
    return dict(zip(order, slots, strict=True))


def _colour(state: PartHealth) -> Colour:
    return ALARM if not state.left else FIGURES[1] if state.lost else MUTED


def _cross(canvas: Canvas, x: float, y: float, rises: Sequence[int], colour: Colour) -> None:
    for rise in rises:
        canvas.line([(x - abs(rise), y + rise), (x + abs(rise), y - rise)], colour, 3)


def _call_out(canvas: Canvas, name: str, state: PartHealth, slot: Point, at: Point | None) -> None:
    """Writes a part's state in its slot, with a line to where it is on the body."""
    (x, y), hurt, count = slot, bool(state.lost), f"{state.left}/{state.levels}"
    side, align = (1, "l") if x > WIDTH / 2 else (-1, "r")
    canvas.text(x, y - 2, name, NORMAL, INK if hurt else MUTED, align=align, bold=hurt)
    canvas.text(x, y + 32, count, colour=_colour(state), align=align, bold=hurt)
    _draw_levels(canvas, x + side * (width_of(count, SMALL, True) + 12), y + 33, state, side)
    if at:
        colour = _colour(state) if hurt else blend(MUTED, 0.75)
        canvas.line([(x - side * 10, y), at], colour, 2.3 if hurt else 1.2)
        canvas.disc(*at, 12 if hurt else 4, colour)
        if hurt:  # only a slash, unless the part is lost
            _cross(canvas, *at, [6] if state.left else [6, -6], PAPER)


def _draw_levels(canvas: Canvas, x: float, y: float, state: PartHealth, side: int) -> None:
    """Draws a disc for each level left and a cross for each lost, or a bar for over five."""
    colour, left = _colour(state), min(x, x + side * 26 * min(state.levels, 5))
    if state.levels > 5:
        canvas.fill(Box(left, y - 7, left + 130, y + 7), FAINT)
        canvas.fill(Box(left, y - 7, left + 130 * state.left / state.levels, y + 7), colour)
        return
    for level in range(state.levels):
        if level < state.left:
            canvas.disc(left + 26 * level + 13, y, 9, colour)
        else:
            _cross(canvas, left + 26 * level + 13, y, [7, -7], colour)
