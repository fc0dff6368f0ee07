"""Fits a shape's drawing to one figure's measurements and build, and puts it in a picture."""

import io
from dataclasses import replace
from math import floor, hypot, log10
from typing import NamedTuple

from PIL import Image

from bot.pictures.appearance import PLAIN, Appearance
from bot.pictures.canvas import PAPER, Box, Canvas, Colour, Part, blend
from bot.pictures.curves import Outline
from bot.pictures.drawings import Drawing, drawing_of, dressed
from rules.queries.figures import Figure

# The radius of the lens that shows a tiny figure again.
LENS = 44
# The least and the most by which a drawing can be pulled about, and still be recognised.
_STRETCH, _STRETCH_OF_A_THING = (0.72, 1.4), (0.5, 2.0)
_BREADTH, _BREADTH_OF_A_PERSON = (0.88, 1.25), (0.72, 1.9)
_PEOPLE = {"man", "woman", "child", "goblinoid", "tailed biped", "tiefling", "halfling", "orc"}
# Their weight tells what they are made of, and not their build.
_OF_ONE_BUILD = {"orb", "floating eye", "skull", "golem", "skeleton", "elemental", "swarm"}
_DARK = 120


def is_tiny(body: Drawing, scale: float) -> bool:
    return max(body.width / 2, body.height) * scale < 20


class Placed(NamedTuple):
    """Puts a silhouette at its place in a picture. `scale` is pixels to a metre."""

    body: Drawing
    middle: float
    ground: float
    scale: float

    @property
    def box(self) -> Box:
        half, top = self.body.width * self.scale / 2, self.body.height * self.scale
        return Box(self.middle - half, self.ground - top, self.middle + half, self.ground)

    def pixels(self, points: Outline) -> Outline:
        body, middle, ground, scale = self
        origin = middle - body.extent.middle * scale
        return [(origin + x * scale, ground - y * scale) for x, y in points]

    def draw(self, canvas: Canvas, colour: Colour, *, rimmed: bool = False) -> None:
        """Draws it in that colour, unless it has its own. `rimmed` outlines a dark colour."""
        body, box, tall = self.body, self.box, self.body.height * self.scale
        if body.art:
            wide = body.art.width / body.art.height * tall
            art = body.art.resize((max(round(wide), 1), max(round(tall), 1)))
            canvas.full_colour = True
            canvas.paste(art, round(self.middle - wide / 2), round(self.ground - art.height))
        else:
            parts = body.moved(self.pixels).parts
            canvas.paint(box, parts, colour, tall / 380, rimmed and max(colour) < _DARK)

    def magnify(self, canvas: Canvas, colour: Colour) -> None:
        """Draws it again, in a lens overhead."""
        body, x, y, tip = self.body, self.middle, self.ground - 44 - LENS, self.box.top - 5
        fits = 1.8 * LENS / hypot(body.width, body.height) / self.scale
        # Rounded down to two figures, so that the lens's label is exact.
        power = floor(log10(fits))
        times = floor(fits / 10 ** (power - 1)) * 10.0 ** (power - 1)
        frame, scale = blend(colour, 0.7), self.scale * times
        canvas.line([(x, y + LENS), (x, tip - 8)], frame, 2)
        canvas.shape([(x - 6, tip - 11), (x + 6, tip - 11), (x, tip)], frame)
        canvas.disc(x, y, LENS, frame)
        canvas.disc(x, y, LENS - 2.5, PAPER)
        Placed(body, x, y + body.height * scale / 2, scale).draw(canvas, colour)
        label = f"×{times:,g}" if times < 10_000 else f"×{times / 10**power:g}e{power}"
        canvas.text(x, y - LENS - 18, label)


def silhouette_of(figure: Figure, appearance: Appearance = PLAIN) -> Drawing:
    """Returns a figure's drawing, in metres."""
    if appearance.cutout:
        return _as_art(silhouette_of(figure), appearance.cutout)
    body, shape = figure.body, figure.shape
    drawing = drawing_of(shape.name, 1 if figure.whole else float(shape.body_share))
    if appearance.looks and (clothed := dressed(shape.name, appearance.looks, appearance.armor)):
        drawing = replace(drawing, parts=clothed)
    # An upright body's length is its height, and says nothing of its width.
    has_length = bool(body.length) and not (shape.posture == "upright" and shape.length == 1)
    measured = "height" if figure.dimension == "length" and not has_length else figure.dimension
    breadth = _clamped(figure.breadth, _BREADTH_OF_A_PERSON if shape.name in _PEOPLE else _BREADTH)
    breadth = 1 if shape.name in _OF_ONE_BUILD else breadth

    # How much longer than drawn it is for its height.
    stretch, spans = 1 / breadth if shape.posture == "long" else 1, drawing.spans
    upward = [name for name in (measured, "shoulder", "height") if name != "length" and body[name]]
    if upward and has_length:
        ratio = float(body.measurement("length").value / body.measurement(upward[0]).value)
        bounds = _STRETCH_OF_A_THING if shape.posture == "thing" else _STRETCH
        stretch = _clamped(ratio * spans[upward[0]] / spans["length"], bounds)
    unit = float(figure.metres) / spans[measured]
    across, up = (unit, unit / stretch) if measured == "length" else (unit * stretch, unit)

    def fitted(points: Outline) -> Outline:
        """Moves points to suit its build, which keeps what is measured, and then to metres."""
        points, back = [(x, y if y > 0 else 0) for x, y in points], spans["shoulder"]
        if shape.posture == "four-legged":  # a deeper belly, on shorter legs
            points = [(x, back * (y / back) ** breadth if y < back else y) for x, y in points]
        elif shape.posture == "upright" and not has_length:
            points = [(x * breadth ** _fleshiness(y / back), y) for x, y in points]
        return [(x * across, y * up) for x, y in points]

    metres = {name: span * (across if name == "length" else up) for name, span in spans.items()}
    drawing = replace(drawing, spans=metres, nose=drawing.nose * across, measured=measured)
    return drawing.moved(fitted)


def _clamped(value: float, bounds: tuple[float, float]) -> float:
    return min(max(value, bounds[0]), bounds[1])


def _fleshiness(level: float) -> float:
    """Says how far a person follows its build at that share of its shoulder: most at the waist."""
    from_waist, least = abs(level - 0.72) / 0.48, 0.3 if level > 0.72 else 0.7
    return least if from_waist > 1 else 1.05 - (1.05 - least) * from_waist**2 * (3 - 2 * from_waist)


def _as_art(plain: Drawing, file: bytes) -> Drawing:
    """Puts art in a figure's place: as tall as its height, or else as large as its shape."""
    art = Image.open(io.BytesIO(file)).convert("RGBA")
    height = plain.spans["height"] if plain.measured == "height" else plain.height
    if plain.measured == "length":
        height = plain.width * art.height / max(art.size)
    left = plain.extent.left
    diagonal = [(left, 0.0), (left + height * art.width / art.height, height)]
    return replace(plain, parts=[Part(diagonal)], art=art)
