"""Reads a shape's drawing from shapes/, and dresses a person from outfits.toml."""

import tomllib
from array import array
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import Image

from bot.pictures.canvas import Box, Colour, Part, blend
from bot.pictures.curves import Outline, Point, outlines_of, thinned
from bot.pictures.face.sitter import Sitter, table
from rules.core.looks import Looks

FOLDER = Path(__file__).with_name("shapes")
_SHADES = {"solid": 255, "behind": 150, "hole": 0}
_CROWN, _CHIN, _SHOULDER, _HIP = 200, 170, 160, 100
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# How much of an ink each tint keeps, and what it mixes in.
_TINTS = {"dark": (0.76, _BLACK), "light": (0.45, _WHITE), "plain": (1.0, _BLACK)}
_POINTED_EARS = {"elf", "half-elf", "gnome", "orc", "half-orc", "tiefling"}


@dataclass(frozen=True)
class Drawing:
    """A drawing faces right or the reader, and stands on y = 0, with y upwards."""

    # Back to front.
    parts: list[Part]
    # How high its crown and shoulder are, and how long it is.
    spans: dict[str, float]
    # Where its length ends.
    nose: float
    # Where its head, torso and other parts are.
    marks: dict[str, Point]
    # The span that is true to a figure's measurement, once it is fitted to one.
    measured: str = "height"
    # A character's own art, which is drawn in place of the parts.
    art: Image.Image | None = None

    @property
    def ends(self) -> tuple[float, float]:
        return self.nose - self.spans["length"], self.nose

    @cached_property
    def extent(self) -> Box:
        points = [point for part in self.parts for point in part.outline]
        if self.measured == "length":  # a winding snake is longer than its drawing is wide
            points += [(end, 0) for end in self.ends]
        return Box.around(points)

    @property
    def width(self) -> float:
        return self.extent.right - self.extent.left

    @property
    def height(self) -> float:
        return self.extent.bottom

    def moved(self, move: Callable[[Outline], Outline]) -> "Drawing":
        parts = [Part(move(outline), fill, edge) for outline, fill, edge in self.parts]
        marks = dict(zip(self.marks, move([*self.marks.values()]), strict=True))
        return replace(self, parts=parts, marks=marks)


@cache
def _read(shape: str) -> dict[str, Any]:
    """Keeps each outline as its x and y in turn, which takes a tenth of the memory of points."""
    data = tomllib.loads((FOLDER / f"{shape.replace(' ', '-')}.toml").read_text(encoding="utf-8"))
    data["parts"] = [
        (array("f", chain(*outline)), _SHADES[shade])
        for shade, curve in (text.split(maxsplit=1) for text in data["parts"])
        for outline in outlines_of(curve)
    ]
    return data


def drawing_of(shape: str, share: float = 1) -> Drawing:
    """Returns a shape's drawing, with that share of its length measured, from the nose back."""
    data = _read(shape)
    parts = [Part([*zip(xy[::2], xy[1::2], strict=True)], shade) for xy, shade in data["parts"]]
    tail, nose = data["length"]
    spans = {"height": data["height"], "shoulder": data["shoulder"]}
    marks = {name: (x, y) for name, (x, y) in data.get("marks", {}).items()}
    return Drawing(parts, spans | {"length": (nose - tail) * share}, nose, marks)


@cache
def _outlines(curve: str) -> list[Outline]:
    return [thinned(outline, 0.12) for outline in outlines_of(curve)]


def dressed(shape: str, looks: Looks, armor: str | None) -> list[Part]:
    """Returns the parts of that person in its clothes, or none if the shape has no clothes."""
    outfits = table("../outfits")
    if shape not in outfits["proportions"]:
        return []
    sitter = Sitter(looks)
    chance = sitter.chance("outfit")
    colours = sitter.palette | {name: tuple(rgb) for name, rgb in outfits["inks"].items()}
    colours |= {name: tuple(chance.choice(dyes)) for name, dyes in outfits["dyes"].items()}
    woman = looks.sex == "female"
    holds = {
        "cloak": chance.random() < 0.4,
        "gown": not armor and (shape == "robed" or (woman and chance.random() < 0.6)),
        "beard": looks.beard,
        "ram": sitter.pick("horns", (False, True)),
        "pointed": looks.people in _POINTED_EARS,
        "tusks": looks.people.endswith("orc"),
    }
    facts = {armor or "bare", looks.people, looks.hair_length, *filter(holds.get, holds)}
    head, width, hip = outfits["proportions"][shape]
    chin = _CROWN - (_CROWN - _CHIN) * head

    def on_head(x: float, y: float) -> Point:
        return x * head, _CROWN - (_CROWN - y) * head

    def on_body(x: float, y: float) -> Point:
        if y < _HIP:
            return x * width, y * hip / _HIP
        narrowed = 1 - 0.12 * min((y - _HIP) / (_SHOULDER - _HIP), 1) if woman else 1
        return x * width * narrowed, hip + (y - _HIP) * (chin - hip) / (_CHIN - _HIP)

    parts = []
    layers = {"behind": on_body, "hair": on_head, "body": on_body, "head": on_head}
    for layer, moved in layers.items():
        for line in outfits[layer]:
            conditions, _, part = line.rpartition(":")
            if all((word.lstrip("-") in facts) != (word[0] == "-") for word in conditions.split()):
                name, curve = part.split(maxsplit=1)
                base, _, tint = name.partition("-")
                fill: Colour = blend(colours[base], *_TINTS[tint or "plain"])
                edge = None if tint else blend(fill, 0.5, _BLACK)
                for outline in _outlines(curve):
                    parts.append(Part([moved(x, y) for x, y in outline], fill, edge))
    return parts
