"""The shapes that a creature or thing can have. bot/pictures/shapes/ has a drawing of each."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.tables import read_table
from rules.core.trait import Choice
from rules.text.names import loose_key


@dataclass(frozen=True)
class Shape:
    """The figures are for one of ordinary build whose main measurement, `measure`, is 1 m."""

    name: str
    measure: str
    # One of upright, four-legged, long and thing.
    posture: str
    cubic_metres: float
    length: Fraction
    height: Fraction

    def proportion(self, dimension: str) -> Fraction:
        """One of its lengths, as a multiple of its main measurement."""
        if dimension == self.measure:
            return Fraction(1)
        if dimension == "shoulder":
            return self.height * Fraction(4, 5)
        return self.length if dimension == "length" else self.height


_ROWS = read_table(__file__, "shapes.csv")
SHAPES = {
    row["name"]: Shape(
        row["name"],
        row["measure"],
        row["posture"],
        float(row["volume"]),
        Fraction(row["length"]),
        Fraction(row["height"]),
    )
    for row in _ROWS
}
# Stored only where a user has set it. Otherwise the shape comes from what the creature is.
SHAPE = Choice(
    "shape",
    "Shape",
    tuple(SHAPES),
    {loose_key(one): row["name"] for row in _ROWS for one in row["also_called"].split(";") if one},
)
