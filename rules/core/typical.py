"""Gives a creature's ordinary proportions, and the typical adult of its kind."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from math import cbrt
from typing import ClassVar

from rules.core.creature import FOLLOWING, Body, Creature, Working
from rules.core.rulings import Ruling
from rules.text.phrase import Phrase
from rules.units import length

HUMAN_KILOGRAMS, HUMAN_METRES = Fraction(75), Fraction(17, 10)
LENGTH_PER_SHOULDER = Fraction(3, 2)
# Each length of a body, where its shoulder height is 1.
PER_SHOULDER = {"shoulder": Fraction(1), "length": LENGTH_PER_SHOULDER, "height": Fraction(5, 4)}
# The most that a shoulder height can be, as a multiple of each other length.
HIGHEST_SHOULDER = {"height": Fraction(1), "length": Fraction(3, 2)}

_SHOULDER_AT_ONE_KG = Fraction(1, 5)
_MILLIMETRE = Fraction(1, 1000)


def human_weight(metres: Fraction) -> Fraction:
    return HUMAN_KILOGRAMS * (metres / HUMAN_METRES) ** 3


def human_height(kilograms: Fraction) -> Fraction:
    return Fraction(cbrt(kilograms / human_weight(Fraction(1))))


def working_of(body: Body, dimension: str) -> Working:
    """Says how a measurement was arrived at. A saved animal's is told from its figures."""
    if dimension in body.working:
        return body.working[dimension]
    if not (dimension in body.estimated & {"shoulder"} and body.shoulder and body.weight):
        return Working()
    millimetres = round(_SHOULDER_AT_ONE_KG / _MILLIMETRE * cbrt(body.weight))
    if abs(millimetres - body.shoulder / _MILLIMETRE) > 2:
        return Working()
    formula = "{} × the cube root of {:g} (its weight in kg) = {}"
    figures = length(_SHOULDER_AT_ONE_KG), float(body.weight), body.worded(dimension)
    return Working([Phrase(formula, *figures)])


# Starts the race of such as a giant chicken, which its kind's printed figures do not fit.
ATYPICAL = "atypical "
WEIGHT_ALONE = Ruling(
    "weight-alone",
    "A change of weight alone",
    "A skeleton, a statue or a petrified creature is sized by its lengths, wherever a game's size "
    "is estimated from both lengths and weight.",
    "Stone takes no more room than flesh.",
)


@dataclass(frozen=True)
class TypicalAdult:
    """Holds the listed size of a kind of creature, as the value of a trait such as its species.

    `dimension` says which of a body's measurements the listed `height` really is.
    """

    name: str
    dimension: str
    height: Fraction
    weight: Fraction
    _: KW_ONLY
    shape: str
    # A shape that tells better how it moves and what its weight says of its size, if any does.
    built_like: str | None = None
    # Red, green and blue.
    colour: tuple[int, int, int] | None = None

    # Weight goes by this power of a typed size, as the ruling says.
    weight_power: ClassVar[int] = 3
    weight_ruling: ClassVar[Ruling] = FOLLOWING

    @property
    def thresholds(self) -> Sequence[Fraction]:
        """Lists where answers change for this kind's figure, besides those for any body."""
        return ()

    def weight_at(self, size: Fraction) -> Fraction:
        return self.weight * (size / self.height) ** self.weight_power

    def measured_by(self, creature: Creature) -> str | None:
        """Names the measurement of this individual that holds the listed figure."""
        body = creature.body
        return self.dimension if body[self.dimension] else body.main_dimension

    def explains_weight(self, creature: Creature) -> bool:
        """Tells whether its weight came from its size, and was not typed."""
        dimension = self.measured_by(creature)
        size = creature.body[dimension] if dimension else None
        return creature.body.weight in (self.weight, size and self.weight_at(size))


def typical_of(creature: Creature) -> TypicalAdult | None:
    return next((kind for kind in creature.traits.values() if isinstance(kind, TypicalAdult)), None)
