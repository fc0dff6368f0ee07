"""How a creature is drawn: its shape, and the one measurement that sets its scale."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from math import sqrt

from rules.core.body import Body, MissingMeasurement
from rules.core.creature import Creature
from rules.core.proportions import HUMAN_KILOGRAMS, HUMAN_METRES, human_height
from rules.core.typical import typical_of

HUMAN = Creature("Human", Body(height=HUMAN_METRES))


class Shape(Enum):
    """A body's outline. Each value names the measurement that sets its scale in a picture."""

    QUADRUPED = "shoulder"
    SERPENT = "length"
    BIPED = "height"


# The weight of each shape, of ordinary build, when its measurement is 1 m. The quadruped's
# follows from the estimate of an animal's shoulder height; the serpent's is a stout snake's.
_ORDINARY_KILOGRAMS = {
    Shape.BIPED: float(HUMAN_KILOGRAMS / HUMAN_METRES**3),
    Shape.QUADRUPED: 125.0,
    Shape.SERPENT: 2.0,
}


@dataclass(frozen=True)
class Figure:
    """A creature as it is drawn. Its height is estimated if it had only a weight."""

    name: str | None
    body: Body
    shape: Shape
    metres: Fraction

    @property
    def breadth(self) -> float:
        """1 for an ordinary build. At one size, weight goes by the square of breadth."""
        if self.body.weight is None:
            return 1
        return sqrt(self.body.weight / (_ORDINARY_KILOGRAMS[self.shape] * self.metres**3))

    @property
    def estimate(self) -> bool:
        return self.shape.value in self.body.estimated


def figure_of(creature: Creature) -> Figure:
    body = creature.body
    typical = typical_of(creature)
    if dimension := typical.measured_by(creature) if typical else body.main_dimension:
        return Figure(creature.name, body, Shape(dimension), body.measurement(dimension).value)
    if body.weight is None:
        raise MissingMeasurement("height", "A picture", creature.name)
    metres = human_height(body.weight)
    guessed = Body(metres, None, None, body.weight, body.estimated | {"height"}, body.typed)
    return Figure(creature.name, guessed, Shape.BIPED, metres)


def drawable(creature: Creature) -> bool:
    return bool(creature.body.dimensions)
