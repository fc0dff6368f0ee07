"""Finds a Size Category, and what follows from it on the map."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial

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
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, is_estimate, length
from rules.units.table import METRES


@dataclass(frozen=True)
class Category:
    """A Size Category. Its distances are in metres, which are also the map's squares."""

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
                "set it to +1 with Edit on its sheet."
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
    """Returns the key in `BOUNDARIES`. A species has its own, whatever its figure measures."""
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
    """Finds the creature's Size Category, with its size shift if it has one."""
    unshifted = natural_category(creature)
    if not (shift := SIZE_SHIFT.of(creature)):
        return unshifted
    natural = unshifted.value
    arithmetic = f"{natural} with a size shift: CatMod {natural.catmod} {shift:+}"
    catmod, step = bounded(natural.catmod + shift, 0, len(CATEGORIES) - 1, arithmetic)
    steps, cited = [*unshifted.steps, step], [*unshifted.rulings, rulings.SIZE_SHIFT]
    return replace(unshifted, value=CATEGORIES[catmod], steps=steps, rulings=cited)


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
    step = Phrase(
        "{} is {} in the {} column", measurement, category_range(catmod, column), COLUMNS[column]
    )
    steps, cited = [*working.steps, step], list(working.rulings)
    if column != "height":
        cited.append(rulings.THRESHOLDS)
    if column != dimension:
        cited.append(rulings.QUAD)
    estimate = is_estimate(measurement.value)
    return Finding("Size Category", CATEGORIES[catmod], None, steps, cited, estimate)


def on_the_map(size: Finding[Category]) -> dict[str, Finding[object]]:
    """Gives the rest of the category's row, by label."""
    category = size.value
    cell = partial(Finding[object], steps=[f"From the {category} row"], estimate=size.estimate)

    def distance(label: str, metres: Fraction | int, template: str = "{}") -> Finding[object]:
        text, short = (Phrase(template, MapDistance(metres, brief)) for brief in (False, True))
        return cell(label, metres, text, short=short)

    multiplier = category.range_multiplier
    row = [
        cell("CatMod", category.catmod),
        distance("Token", category.token, "{} a side"),
        distance("Reach", category.reach),
        cell("Range multiplier", multiplier, f"×{float(multiplier):.2f}", minor=multiplier == 1),
        distance("Wide line", category.wide_line),
    ]
    return {str(finding.label): finding for finding in row}


def creature_of_category(text: str) -> Creature | None:
    """Makes a creature from text such as "Huge"."""
    if not (name := NAMES.get(loose_key(text))):
        return None
    ends = [Fraction(0), *BOUNDARIES["height"]]
    row = ends[min(BY_NAME[name].catmod, len(ends) - 1) :][:2]
    source = f"The {'middle' if len(row) == 2 else 'lower end'} of the heights for {name}"
    body = Body.standing_for(source, height=sum(row, Fraction(0)) / len(row))
    if name == MAX:
        return Creature(name, body, {GIVEN_CATEGORY.key: _NATURAL[-1], SIZE_SHIFT.key: 1})
    return Creature(name, body, {GIVEN_CATEGORY.key: name})
