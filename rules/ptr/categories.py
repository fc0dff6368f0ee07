"""Size Category, and what follows from it on the map."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.core.body import GIVEN_SIZE, Body, MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.proportions import working_of
from rules.core.tables import read_table
from rules.core.trait import Choice, Number
from rules.ptr import rulings
from rules.ptr.bounds import bounded
from rules.ptr.distance import MapDistance
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, length
from rules.units.table import METRES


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
NAMES = by_loose_key(BY_NAME)
# In the order that a body is read, each with the column that it is read against.
COLUMNS = {"shoulder": "quad", "length": "length", "height": "height"}
BOUNDARIES = {
    dimension: [Fraction(row[column]) for row in _ROWS if row[column]]
    for dimension, column in COLUMNS.items()
}

*_NATURAL, MAX = BY_NAME


class NaturalCategory(Choice):
    """A Size Category that a creature can have without a size shift: any but Max."""

    def parse(self, text: str) -> str:
        if loose_key(text) == loose_key(MAX):
            raise Refusal(
                "No creature is naturally more than `Titanic`. Max takes a size shift: "
                "`field:ptr-size-shift value:+1`."
            )
        return super().parse(text)


GIVEN_CATEGORY = NaturalCategory(
    "ptr-category", "PTR Size Category", tuple(_NATURAL), fixes_size=True, as_creature="{}"
)
SIZE_SHIFT = Number("ptr-size-shift", "PTR size shift", -8, 8)
# Set only where a Pokémon has gained a measurement that would otherwise be read first.
MEASURED_BY = Choice("ptr-measured-by", "PTR measures it by", tuple(COLUMNS), editable=False)


def measured_by(creature: Creature) -> str | None:
    kept = MEASURED_BY.of(creature)
    return kept if kept and creature.body[kept] else creature.body.main_dimension


def column_for(creature: Creature, dimension: str) -> str:
    """The key in `BOUNDARIES`. A species has its own, whatever its figure measures."""
    species = creature.traits.get("species")
    return str(species.column) if species and species.dimension == dimension else dimension


def _in_full(metres: Fraction) -> Measurement:
    # From 10 m a threshold has six figures, which only a measurement with its own unit shows.
    return length(metres, exact=True) if metres < 10 else Measurement(Kind.LENGTH, metres, METRES)


@cache
def category_range(catmod: int, dimension: str) -> Phrase:
    ends = [_in_full(end) for end in BOUNDARIES[dimension][max(catmod - 1, 0) : catmod + 1]]
    if len(ends) == 2:
        return Phrase("at least {} and under {}", *ends)
    return Phrase("at least {}" if catmod else "under {}", *ends)


def size_category(creature: Creature) -> Finding[Category]:
    """With its size shift, if it has one."""
    found = natural_category(creature)
    if not (shift := SIZE_SHIFT.of(creature)):
        return found
    natural = found.value
    arithmetic = f"{natural} with a size shift: CatMod {natural.catmod} {shift:+}"
    catmod, step = bounded(natural.catmod + shift, 0, len(CATEGORIES) - 1, arithmetic)
    steps, cited = [*found.steps, step], [*found.rulings, rulings.SIZE_SHIFT]
    return Finding(found.label, CATEGORIES[catmod], None, steps, cited, found.estimate)


def natural_category(creature: Creature) -> Finding[Category]:
    if given := GIVEN_CATEGORY.of(creature):
        return Finding("Size Category", BY_NAME[given], None, ["Taken as given"], [GIVEN_SIZE])
    body = creature.body
    dimension = measured_by(creature)
    if dimension is None:
        raise MissingMeasurement("height", "A PTR 2e Size Category", creature.name)
    column, working = column_for(creature, dimension), working_of(body, dimension)
    boundaries = BOUNDARIES[column]
    measurement = body.measurement(dimension, boundaries)
    catmod = bisect_right(boundaries, measurement.value)
    row = category_range(catmod, column)
    cited = [] if column == "height" else [rulings.THRESHOLDS]
    return Finding(
        "Size Category",
        CATEGORIES[catmod],
        steps=[
            *working.steps,
            Phrase("{} is {} in the {} column", measurement, row, COLUMNS[column]),
        ],
        rulings=[*working.rulings, *cited, *([rulings.QUAD] if column != dimension else [])],
        estimate=dimension in body.estimated,
    )


def on_the_map(found: Finding[Category]) -> dict[str, Finding[object]]:
    """The rest of the category's row, by label."""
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
    row = {cell[0]: Finding(*cell, steps, estimate=found.estimate) for cell in cells}
    row["Token"].short = Phrase("{} a side", MapDistance(category.token, brief=True))
    row["Reach"].short = MapDistance(category.reach, brief=True)
    row["Wide line"].short = MapDistance(category.wide_line, brief=True)
    row["Range multiplier"].minor = category.range_multiplier == 1
    return row


def creature_of_category(text: str) -> Creature | None:
    """For text such as "Huge"."""
    if not (name := NAMES.get(loose_key(text))):
        return None
    ends = [Fraction(0), *BOUNDARIES["height"]]
    row = ends[min(BY_NAME[name].catmod, len(ends) - 1) :][:2]
    source = f"The {'middle' if len(row) == 2 else 'lower end'} of the heights for {name}"
    body = Body.standing_for(source, height=sum(row, Fraction(0)) / len(row))
    if name == MAX:
        return Creature(name, body, {GIVEN_CATEGORY.key: _NATURAL[-1], SIZE_SHIFT.key: 1})
    return Creature(name, body, {GIVEN_CATEGORY.key: name})
