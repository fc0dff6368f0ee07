"""Draws a character's card: its name, face, figure, measurements, description, load and wounds."""

import io
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.pictures import LARGE, MARGIN, NORMAL, ROOM, WIDTH
from bot.pictures.appearance import PLAIN, Appearance
from bot.pictures.canvas import ALARM, FAINT, FIGURES, INK, MUTED, PAPER, Box, Canvas, blend
from bot.pictures.curves import CIRCLE
from bot.pictures.drawings import Drawing
from bot.pictures.face import draw_face
from bot.pictures.lettering import shortened, width_of, wrapped, writable
from bot.pictures.lineup import measurement_pieces
from bot.pictures.ruler import ticks
from bot.pictures.silhouettes import Placed, silhouette_of
from bot.pictures.wound_chart import chart_height, draw_chart
from rules.core.load_rules import CarryLimits
from rules.core.system import PartHealth, Thresholds
from rules.queries.figures import HUMAN, Figure, figure_of
from rules.text.phrase import Units
from rules.units import Kind, weight

_GOLD, _PANEL, _SHADOW = (226, 188, 108), (40, 48, 66), (72, 82, 104)
_FACE, _STAGE, _GAP, _CORNER = 380, 500, 16, 24
_LINE, _MOST_LINES, _TILE, _LOAD = 44, 6, 104, 104


class Card(NamedTuple):
    """Holds all that a card shows. `kind` is the line under the name, such as "Female elf"."""

    figure: Figure
    appearance: Appearance = PLAIN
    kind: str = ""
    description: str = ""
    load: CarryLimits | None = None
    # Whose rule the load follows.
    game: str = ""
    parts: Mapping[str, PartHealth] = {}


def draw_card(card: Card, units: Units, thresholds: Thresholds | None = None) -> Canvas:
    figure, kind = card.figure, shortened(card.kind, LARGE, ROOM)
    look, face, lines = card.appearance, None, _paragraph(card.description)
    if look.portrait:
        portrait = Image.open(io.BytesIO(look.portrait)).convert("RGBA")
        # A face is more often near the top of a tall picture than in its middle.
        face = ImageOps.fit(portrait, (_FACE, _FACE), centering=(0.5, 0.15))
    elif look.looks and not look.cutout:  # a drawn face would contradict the character's own art
        face = draw_face(look.looks, _FACE)
    wounded = any(state.lost for state in card.parts.values())
    top = 164 if kind else 120
    words = top + _STAGE + _GAP + (0 if face else _TILE + _GAP)
    load = words + _LINE * len(lines) + _GAP * bool(lines)
    chart = load + _LOAD * bool(card.load) + 8
    canvas = Canvas(chart + chart_height(card.parts) * wounded)

    canvas.fill(Box(0, 0, WIDTH, 8), figure.colour or _GOLD)
    name = writable(figure.name) or "Figure 1"
    size = next((size for size in (68, 56) if width_of(name, size, True) <= ROOM), 44)
    canvas.text(MARGIN, 64, shortened(name, size, ROOM, True), size, INK, align="l", bold=True)
    if kind:
        canvas.text(MARGIN, 126, kind, LARGE, _GOLD, align="l")
    stage = Box(MARGIN, top, WIDTH - MARGIN, top + _STAGE)
    tiles = Box(MARGIN, stage.bottom + _GAP, stage.right, stage.bottom + _GAP + _TILE)
    if face:
        frame = Box(MARGIN, top, MARGIN + _FACE, top + _FACE)
        canvas.full_colour = bool(look.portrait)
        canvas.image.paste(face, (MARGIN, top), face)
        _round_corners(canvas, frame)
        stage = stage._replace(left=frame.right + _GAP)
        tiles = Box(MARGIN, frame.bottom + _GAP, frame.right, stage.bottom)
    _draw_stage(canvas, stage, card, units)
    _draw_measurements(canvas, tiles, figure, units, thresholds or {})
    for index, line in enumerate(lines):
        canvas.text(MARGIN, words + _LINE * (index + 0.5), line, LARGE, INK, align="l")
    if card.load:
        _draw_load(canvas, load, card.load, card.game, units)
    if wounded:
        draw_chart(canvas, chart, silhouette_of(figure), card.parts)
    return canvas


def _paragraph(text: str) -> list[str]:
    """Breaks text into lines, without the words that cannot be drawn or have no room."""
    words = " ".join(filter(None, (shortened(word, LARGE, ROOM - LARGE) for word in text.split())))
    lines = wrapped(words, LARGE, False, ROOM - LARGE, len(words)) or []
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + "…"]
    return lines


def _round_corners(canvas: Canvas, box: Box) -> None:
    for x, inward in ((box.left, _CORNER), (box.right, -_CORNER)):
        for y, down in ((box.top, _CORNER), (box.bottom, -_CORNER)):
            arc = [(x + inward * (1 - dx), y + down * (1 - dy)) for dx, dy in CIRCLE[:13]]
            canvas.shape([(x, y), *arc], PAPER)


@cache
def _human() -> Drawing:
    return silhouette_of(figure_of(HUMAN))


def _draw_stage(canvas: Canvas, box: Box, card: Card, units: Units) -> None:
    """Draws the figure against a ruler, and a human's shadow unless either would be too small."""
    body = silhouette_of(card.figure, card.appearance)
    cast = [body, _human()] if 0.7 <= max(body.width, body.height) <= 40 else [body]
    ground, left, right = box.bottom - 30, box.left + 108, box.right - 12
    rise, widths = ground - box.top - 28, sum(each.width for each in cast)
    scale = min(rise / max(each.height for each in cast), (right - left - _GAP) / widths)
    canvas.fill(box, _PANEL)
    for metres, text in ticks(0, rise / scale, 6, Kind.LENGTH, units):
        if 0 < metres * scale <= rise - 16:
            y = ground - metres * scale
            canvas.fill(Box(box.left, y - 1, box.right, y + 1), blend(MUTED, 0.2, _PANEL))
            canvas.text(box.left + 12, y - 20, text, NORMAL, align="l")
    canvas.fill(box._replace(top=ground), blend(MUTED, 0.2, _PANEL))
    _round_corners(canvas, box)
    spare = (right - left - widths * scale) / (len(cast) + 1)
    for human in cast[1:]:
        Placed(human, right - spare - human.width * scale / 2, ground, scale).draw(canvas, _SHADOW)
    placed = Placed(body, left + spare + body.width * scale / 2, ground, scale)
    placed.draw(canvas, card.appearance.coat or card.figure.colour or FIGURES[0], rimmed=True)


def _draw_measurements(
    canvas: Canvas, box: Box, figure: Figure, units: Units, thresholds: Thresholds
) -> None:
    known = [name for name in ("height", "length", "shoulder", "weight") if figure.body[name]]
    if box.right - box.left < ROOM:  # under a face there is room for two
        known = [name for name in known if name in (figure.dimension, "weight")]
    pitch = (box.right - box.left + _GAP) / len(known)
    for index, name in enumerate(known):
        left = box.left + index * pitch
        tile = box._replace(left=left, right=left + pitch - _GAP)
        canvas.fill(tile, _PANEL)
        _round_corners(canvas, tile)
        value, *others = measurement_pieces(figure, name, units, thresholds)
        # The second unit takes the label's place, since a unit says what it measures.
        label = others[0].strip("()") if others and len(known) < 3 else name.capitalize()
        fitting = (size for size in (44, 38, 30) if width_of(value, size, True) < pitch - 2 * _GAP)
        canvas.text(tile.middle, tile.top + 34, value, next(fitting, 24), INK, bold=True)
        canvas.text(tile.middle, tile.top + 78, shortened(label, NORMAL, pitch - _GAP), NORMAL)


def _draw_load(canvas: Canvas, top: float, limits: CarryLimits, game: str, units: Units) -> None:
    """Draws the load as a share of the most that it can carry, notched where it would slow."""
    load, most, stage = limits.load.value, limits.capacity.value, limits.speed_limit_with()
    colour = ALARM if not stage else FIGURES[8] if stage is limits.speed_limits[0] else FIGURES[1]
    amount = f"{weight(load).show(units)} of {weight(most).show(units)}".replace("about ", "~")
    amount = shortened("at least " * limits.load.at_least + amount, LARGE, ROOM - 200, True)
    canvas.text(WIDTH - MARGIN, top + 24, amount, LARGE, INK, align="r", bold=True)
    title, room = "Load" if stage else "Overloaded", ROOM - width_of(amount, LARGE, True) - _GAP
    if writable(game) and width_of(f"{title} in {game}", LARGE) <= room:
        title = f"{title} in {game}"
    canvas.text(MARGIN, top + 24, title, LARGE, align="l")
    bar, whole = Box(MARGIN, top + 54, WIDTH - MARGIN, top + 84), max(most, load) or 1
    canvas.fill(bar, FAINT)
    canvas.fill(bar._replace(right=MARGIN + ROOM * float(load / whole)), colour)
    for step in limits.speed_limits:
        x = MARGIN + ROOM * float(step.limit.value / whole)
        canvas.fill(bar._replace(left=x, right=x + 4), PAPER)
