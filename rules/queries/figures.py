"""Decides how a creature is drawn: its shape, its scale and whether it reaches its size's band."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from math import cbrt, sqrt

from rules.bestiary import shape_of
from rules.bestiary.tails import saved_with_its_tail, tail_share
from rules.core.creature import LENGTHS, Body, Creature, MissingMeasurement
from rules.core.rulings import Rulings
from rules.core.shapes import FLESH_KILOGRAMS_PER_CUBIC_METRE, Shape
from rules.core.system import System
from rules.core.typical import HUMAN_METRES, TypicalAdult, human_height, typical_of
from rules.text.phrase import show
from rules.text.refusal import Refusal
from rules.units import Estimate

HUMAN = Creature("Human", Body(height=HUMAN_METRES))


@dataclass(frozen=True)
class Figure:
    """Holds a creature as it is drawn. `dimension` sets its scale, and may be an estimate."""

    name: str | None
    body: Body
    shape: Shape
    dimension: str
    # Whether its length reaches the tip of the drawing's tail, as a species' or an airship's does.
    whole: bool = False
    # Its species, whose listed weight says nothing of how broad it is.
    species: TypicalAdult | None = None

    @property
    def colour(self) -> tuple[int, int, int] | None:
        return self.species.colour if self.species else None

    @property
    def metres(self) -> Fraction:
        return self.body.measurement(self.dimension).value

    @property
    def estimate(self) -> bool:
        return self.dimension in self.body.estimated

    @property
    def breadth(self) -> float:
        """Gives 1 for an ordinary build. At one size, weight goes by the square of breadth."""
        body, shape = self.body, self.shape
        if body.weight is None or self.species or shape.posture == "thing":
            return 1
        main = body[shape.measure] or self.metres / shape.proportion(self.dimension)
        volume = shape.cubic_metres * (main * shape.body_share if self.whole else main) ** 3
        if body.length and shape.posture == "four-legged":
            volume *= body.length / (main * shape.length)
        return sqrt(body.weight / (FLESH_KILOGRAMS_PER_CUBIC_METRE * volume))


def figure_of(creature: Creature) -> Figure:
    body = creature.body
    if not drawable(creature):
        raise MissingMeasurement("height", "A picture", creature.name)
    shape, typical = shape_of(creature), typical_of(creature)
    if body.weight and not body.main_dimension:
        by_bulk = cbrt(body.weight / (FLESH_KILOGRAMS_PER_CUBIC_METRE * shape.cubic_metres))
        # A man's height is as the games' rules estimate it.
        metres = human_height(body.weight) if shape.name == "man" else by_bulk
        body = body.with_value(shape.measure, Estimate(metres))
        return Figure(creature.name, body, shape, shape.measure, species=typical)
    usual = typical.measured_by(creature) if typical else shape.measure
    # What a user gave comes before what only follows from it.
    following = body.estimated if creature.saved or body.typed else frozenset()
    dimension = min(
        (name for name in LENGTHS if body[name]),
        key=lambda name: (name in following, name != usual),
    )
    whole = not tail_share(creature) or saved_with_its_tail(creature)
    return Figure(creature.name, body, shape, dimension, whole, typical)


def drawable(creature: Creature) -> bool:
    return bool(creature.body.dimensions)


def reaches_its_band(creature: Creature, system: System, rulings: Rulings) -> bool:
    """Says whether its figure is marked in the band of its own size. A length reaches no band."""
    figure = figure_of(creature)
    if not system.bands or figure.dimension == "length":
        return False
    try:
        size = show(system.headlines[0](creature, rulings)[0].at_a_glance)
    except Refusal:
        return False
    names, ends = system.bands()
    # One that stands exactly on a boundary touches both bands.
    touched = names[bisect_left(ends, figure.metres) : bisect_right(ends, figure.metres) + 1]
    return any(name in touched for name in size.split(" or "))
