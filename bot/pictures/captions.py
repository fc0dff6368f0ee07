"""Names and measurements for a line-up: under each figure if they fit, else in a numbered key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from bot.pictures.canvas import FIGURES, INK, MARGIN, WIDTH, Canvas, Colour
from bot.pictures.lettering import LARGE, NORMAL, SMALL, width_of, wrapped, writable
from rules.core.figures import Figure
from rules.core.system import Thresholds
from rules.text.phrase import Units
from rules.units import Measurement

_LINE = 33
_BADGE = 46
_SUFFIXES = {"height": "", "length": " long", "shoulder": " at shoulder", "weight": ""}


def _facts(figure: Figure, units: Units, thresholds: Thresholds) -> list[str]:
    body, facts = figure.body, []
    for dimension in (figure.shape.value, "weight"):
        if body[dimension] is not None:
            own = body.measurement(dimension)
            shown = Measurement(own.kind, own.value, None, thresholds.get(dimension, ())).show(
                units
            )
            facts.append(
                f"{'~' if dimension in body.estimated else ''}{shown}{_SUFFIXES[dimension]}"
            )
    return facts


@dataclass(frozen=True)
class Caption:
    name: list[str]
    facts: list[str]
    size: int

    @classmethod
    def within(cls, width: float, name: str, facts: Sequence[str], size: int) -> "Caption | None":
        """None where something would be cut."""
        lines = wrapped(name, size, True, width, 2)
        fitted = [wrapped(fact, SMALL, False, width, 2) for fact in facts]
        if lines is None or None in fitted:
            return None
        return cls(lines, [line for fact in fitted for line in fact or ()], size)

    @property
    def width(self) -> float:
        names = (width_of(line, self.size, True) for line in self.name)
        return max(*names, *(width_of(line, SMALL) for line in self.facts))

    @property
    def height(self) -> float:
        return (self.size + 4) * len(self.name) + _LINE * len(self.facts)

    def draw(self, canvas: Canvas, x: float, y: float, colour: Colour, align: str) -> None:
        for line in self.name:
            canvas.text(x, y + self.size / 2, line, self.size, colour, align=align, bold=True)
            y += self.size + 4
        for line in self.facts:
            canvas.text(x, y + _LINE / 2, line, colour=INK, align=align)
            y += _LINE


class Underneath:
    """`widths` is the room that each figure needs for its caption."""

    def __init__(self, captions: Sequence[Caption]) -> None:
        self._captions = captions
        self.widths = [caption.width for caption in captions]
        self.height = 24 + max(caption.height for caption in captions)

    def draw(self, canvas: Canvas, middles: Sequence[float], top: float) -> None:
        for caption, middle, colour in zip(self._captions, middles, FIGURES, strict=False):
            caption.draw(canvas, middle, top + 12, colour, "m")


class Key:
    """A name that cannot be drawn whole is left to the text, which goes by the figure's number."""

    def __init__(self, names: Sequence[str], facts: Sequence[list[str]]) -> None:
        self._columns = 3
        fitted = [self._fit(*one) for one in zip(names, facts, strict=True)]
        if len(names) in (2, 4) or not all(
            one and len(one.name + one.facts) <= 3 for one in fitted
        ):
            self._columns = 2
            fitted = [
                self._fit(names[at], some) or self._fit(_by_number(at), some)
                for at, some in enumerate(facts)
            ]
        self._captions = [caption for caption in fitted if caption]
        rows = (
            self._captions[at : at + self._columns] for at in range(0, len(names), self._columns)
        )
        self._tops = list(
            accumulate((max(one.height for one in row) + 12 for row in rows), initial=66.0)
        )
        self.widths = [float(_BADGE)] * len(names)
        self.height = self._tops[-1]

    @property
    def _pitch(self) -> float:
        return (WIDTH - 2 * MARGIN) / self._columns

    def _fit(self, name: str, facts: list[str]) -> Caption | None:
        room, line = self._pitch - _BADGE - 10, " · ".join(facts)
        return Caption.within(
            room, name, [line] if width_of(line, SMALL) <= room else facts, NORMAL
        )

    def draw(self, canvas: Canvas, middles: Sequence[float], top: float) -> None:
        for at, (caption, middle) in enumerate(zip(self._captions, middles, strict=True)):
            row, column = divmod(at, self._columns)
            x, y = MARGIN + column * self._pitch, top + self._tops[row]
            canvas.badge(middle, top + 28, at + 1, FIGURES[at])
            canvas.badge(x + 18, y + 17, at + 1, FIGURES[at])
            caption.draw(canvas, x + _BADGE, y, FIGURES[at], "l")


def _by_number(at: int) -> str:
    return f"Figure {at + 1}"


class Captions:
    def __init__(self, figures: Sequence[Figure], units: Units, thresholds: Thresholds) -> None:
        self._names = [writable(one.name) or _by_number(at) for at, one in enumerate(figures)]
        self._facts = [_facts(figure, units, thresholds) for figure in figures]

    def given(self, room: float) -> Underneath | Key:
        """`room` is the width that each figure can count on."""
        size = LARGE if len(self._names) <= 3 else NORMAL
        fitted = []
        for name, facts in zip(self._names, self._facts, strict=True):
            if (caption := Caption.within(room, name, facts, size)) is None:
                return self._key
            fitted.append(caption)
        return Underneath(fitted)

    @cached_property
    def _key(self) -> Key:
        return Key(self._names, self._facts)
