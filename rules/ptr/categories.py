"""Size Category, and what follows from it on the map."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

from rules.body import GIVEN_SIZE, Body, Lacks
from rules.creature import Creature
from rules.finding import Finding
from rules.phrase import Phrase, Text
from rules.ptr.distance import MapDistance
from rules.ptr.rulings import THRESHOLDS
from rules.tables import read_table
from rules.trait import Choice
from rules.units import length


@dataclass(frozen=True)
class Category:
    """Distances are in metres, which are also the map's squares."""

    name: str
    catmod: int
    token: Fraction
    reach: int
    range_multiplier: Fraction
    wide_line: int

    def __str__(self) -> str:
        return self.name


_ROWS = read_table(__file__, "categories.csv")
CATEGORIES = [
    Category(
        row["category"],
        int(row["catmod"]),
        Fraction(row["token"]),
        int(row["reach"]),
        Fraction(row["range"]),
        int(row["wide_line"]),
    )
    for row in _ROWS
]
BY_NAME = {category.name: category for category in CATEGORIES}
# In the order that a body is read, each with the column that it is read against.
COLUMNS = {"shoulder": "quad", "length": "length", "height": "height"}
BOUNDARIES = {
    dimension: [Fraction(row[column]) for row in _ROWS if row[column]]
    for dimension, column in COLUMNS.items()
}

GIVEN_CATEGORY = Choice("ptr-category", "PTR Size Category", tuple(BY_NAME), fixes_size=True)


def measured_by(body: Body) -> str | None:
    return next((dimension for dimension in COLUMNS if body[dimension] is not None), None)


def size_category(creature: Creature) -> Finding[Category]:
    if given := GIVEN_CATEGORY.of(creature):
        return Finding("Size Category", BY_NAME[given], None, ["Taken as given"], [GIVEN_SIZE])
    body = creature.body
    dimension = measured_by(body)
    if dimension is None:
        raise Lacks("height", "A PTR 2e Size Category", creature.name)
    boundaries = BOUNDARIES[dimension]
    measurement = body.measurement(dimension, boundaries)
    catmod = bisect_right(boundaries, measurement.value)
    ends = [length(end, exact=True) for end in boundaries[max(catmod - 1, 0) : catmod + 1]]
    if len(ends) == 2:
        row = Phrase("at least {} and under {}", *ends)
    else:
        row = Phrase("at least {}" if catmod else "under {}", *ends)
    return Finding(
        "Size Category",
        CATEGORIES[catmod],
        steps=[Phrase("{} is {} in the {} column", measurement, row, COLUMNS[dimension])],
        rulings=() if dimension == "height" else [THRESHOLDS],
        estimate=dimension in body.estimated,
    )


def on_the_map(found: Finding[Category]) -> list[Finding[object]]:
    """The rest of the category's row."""
    category = found.value
    cells: list[tuple[str, object, Text | None]] = [
        ("CatMod", category.catmod, None),
        ("Token", category.token, Phrase("{} a side", MapDistance(category.token))),
        ("Reach", category.reach, MapDistance(category.reach)),
        (
            "Range multiplier",
            category.range_multiplier,
            Phrase("×{:.2f}", float(category.range_multiplier)),
        ),
        ("Wide line", category.wide_line, MapDistance(category.wide_line)),
    ]
    steps = [f"From the {category} row"]
    return [Finding(*cell, steps, estimate=found.estimate) for cell in cells]


def creature_of_category(text: str) -> Creature | None:
    """For text such as "Huge"."""
    if not (name := GIVEN_CATEGORY.find(text)):
        return None
    ends = [Fraction(0), *BOUNDARIES["height"]]
    row = ends[min(BY_NAME[name].catmod, len(ends) - 1) :][:2]
    body = Body(height=sum(row, Fraction(0)) / len(row), estimated=frozenset({"height"}))
    return Creature(name, body, {GIVEN_CATEGORY.key: name})
