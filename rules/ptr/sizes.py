"""Finds a Size Category and what follows from it on the map, and a Weight Class."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from rules.core.creature import GIVEN_SIZE, Body, Creature, MissingMeasurement
from rules.core.finding import Finding
from rules.core.tables import read_table
from rules.core.trait import Choice, Number
from rules.core.typical import working_of
from rules.inventory.armor import ARMOR
from rules.inventory.gear import GEAR
from rules.inventory.weighing import equipped_weight, estimated_armor, has_unweighed
from rules.ptr import rulings
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Escape, Phrase, Showable, Text, Units, as_is, joined
from rules.text.refusal import Refusal
from rules.units import FOOT, Kind, Measurement, is_estimate, length, show_number, weight
from rules.units.table import METRES


class Category:
    """A Size Category. Its distances are in metres, which are also the map's squares."""

    def __init__(self, row: dict[str, str]) -> None:
        self.name, self.catmod = row["category"], int(row["catmod"])
        self.token, self.range_multiplier = Fraction(row["token"]), Fraction(row["range"])
        self.reach, self.wide_line = int(row["reach"]), int(row["wide_line"])

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class MapDistance(Showable):
    """A distance on the map. A metre is one square, so imperial units also count the squares.

    A `brief` one leaves the squares out.
    """

    metres: Fraction | int
    brief: bool = False

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        metric = f"{show_number(Fraction(self.metres), 2)} m"
        if units is Units.METRIC:
            return metric
        feet = f"{show_number(self.metres / FOOT, 1)} ft"
        if units is Units.BOTH:
            return f"{metric} ({feet})"
        if self.brief:
            return feet
        squares = show_number(Fraction(self.metres), 2)
        return f"{feet} ({squares} {'square' if self.metres <= 1 else 'squares'})"


_ROWS = read_table(__file__, "categories.csv")
CATEGORIES = [Category(row) for row in _ROWS]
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
            raise Refusal(rulings.SIZE_SHIFT.reason)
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


def bounded(value: int, lowest: int, highest: int, arithmetic: str) -> tuple[int, str]:
    """Returns the clamped value, and a step that finishes the arithmetic."""
    kept = min(max(value, lowest), highest)
    step = f"{arithmetic} = {value}"
    return kept, step if kept == value else f"{step}, kept within {lowest} to {highest}"


def row_between(ends: Sequence[Measurement], row: int) -> Phrase:
    """Words a row, counted from 0, of a table whose rows meet at those `ends`."""
    if 0 < row < len(ends):
        return Phrase("at least {} and under {}", ends[row - 1], ends[row])
    return Phrase("at least {}", ends[-1]) if row else Phrase("under {}", ends[0])


def middle_of(ends: Sequence[Fraction], row: int) -> Fraction:
    """Gives the middle of such a row, or the start of the last, which has no end."""
    lower = ends[row - 1] if row else Fraction(0)
    return (lower + ends[row]) / 2 if row < len(ends) else lower


def _in_full(metres: Fraction) -> Measurement:
    # From 10 m a threshold has six figures, which only a measurement with its own unit shows.
    return length(metres, exact=True) if metres < 10 else Measurement(Kind.LENGTH, metres, METRES)


@cache
def category_range(catmod: int, dimension: str) -> Phrase:
    return row_between([_in_full(end) for end in BOUNDARIES[dimension]], catmod)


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
    row = category_range(catmod, column)
    step = Phrase("{} is {} in the {} column", measurement, row, COLUMNS[column])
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
    natural = _NATURAL[-1] if name == MAX else name
    place = "lower end" if natural == _NATURAL[-1] else "middle"
    height = middle_of(BOUNDARIES["height"], BY_NAME[natural].catmod)
    body = Body.standing_for(f"The {place} of the heights for {name}", height=height)
    creature = Creature(name, body, {GIVEN_CATEGORY.key: natural})
    return SIZE_SHIFT.put(creature, 1) if name == MAX else creature


_CLASSES = read_table(__file__, "weight_classes.csv")
WEIGHT_BOUNDARIES = [Fraction(row["below_kg"]) for row in _CLASSES if row["below_kg"]]
HEAVIEST = len(_CLASSES)

GIVEN_WEIGHT_CLASS = Number(
    "ptr-weight-class", "PTR Weight Class", 1, HEAVIEST, fixes_size=True, as_creature="WC {}"
)
WEIGHT_SHIFT = Number("ptr-weight-shift", "PTR Weight Class shift", 1 - HEAVIEST, HEAVIEST - 1)

_NAMED_CLASS = re.compile(r"\s*(?:ptr\s*)?(?:wc|weight\s*class)\s*(\d{1,9})\s*", re.IGNORECASE)


@cache
def class_range(number: int) -> Phrase:
    return row_between([weight(end) for end in WEIGHT_BOUNDARIES], number - 1)


def weight_class(creature: Creature) -> Finding[int]:
    """Finds the creature's Weight Class, counting its equipped gear, armour and shift."""
    unshifted = _natural_class(creature)
    if not (shift := WEIGHT_SHIFT.of(creature)):
        return unshifted
    arithmetic = f"With a shift: Weight Class {unshifted.value} {shift:+}"
    number, step = bounded(unshifted.value + shift, 1, HEAVIEST, arithmetic)
    steps, cited = [*unshifted.steps, step], [*unshifted.rulings, rulings.WEIGHT_SHIFT]
    return Finding(unshifted.label, number, None, steps, cited, unshifted.estimate)


def _natural_class(creature: Creature) -> Finding[int]:
    gear = equipped_weight(creature) if GEAR.of(creature) or ARMOR.of(creature) else None
    if (given := GIVEN_WEIGHT_CLASS.of(creature)) is not None:
        cited = [GIVEN_SIZE, rulings.GIVEN_CLASS_GEAR] if gear else [GIVEN_SIZE]
        return Finding("Weight Class", given, None, ["Taken as given"], cited)
    body = creature.body
    if body.weight is None:
        raise MissingMeasurement("weight", "A PTR 2e Weight Class", creature.name)
    total, steps = body.measurement("weight", WEIGHT_BOUNDARIES), []
    if gear:
        own, total = total, weight(body.weight + gear, WEIGHT_BOUNDARIES)
        worn = suit.weight if (suit := estimated_armor(creature)) else Fraction(0)
        parts = [(gear - worn, "equipped gear"), (worn, f"{ARMOR.of(creature)} armour")]
        added = (Phrase("{} of {}", weight(amount), what) for amount, what in parts if amount)
        steps.append(Phrase("{} = {}", joined([own, *added], " + "), total))
        steps += [Phrase("The armour is taken as {}", suit.working)] if suit else []
    number = bisect_right(WEIGHT_BOUNDARIES, total.value) + 1
    steps.append(Phrase("{} is {}", total, class_range(number)))
    return Finding("Weight Class", number, steps=steps, estimate=is_estimate(total.value))


def creature_of_class(text: str) -> Creature | None:
    """Makes a creature from text such as "WC 9"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    number = GIVEN_WEIGHT_CLASS.parse(match[1])
    source = f"The {'start' if number == HEAVIEST else 'middle'} of WC {number}"
    body = Body.standing_for(source, weight=middle_of(WEIGHT_BOUNDARIES, number - 1))
    return Creature(f"WC {number}", body, {GIVEN_WEIGHT_CLASS.key: number})


GAME = "PTR 2e"
THRESHOLDS = {**BOUNDARIES, "weight": WEIGHT_BOUNDARIES}


def named(creature: Creature) -> Text:
    body = creature.body
    return creature.name or joined(body.worded(name, THRESHOLDS[name]) for name in body.dimensions)


def size_used(creature: Creature) -> list[Finding[Any]]:
    """Gives the measurement behind its Size Category, unless that was given directly."""
    body = creature.body
    dimension = measured_by(creature)
    if dimension is None or GIVEN_CATEGORY.of(creature):
        return []
    text = body.worded(dimension, BOUNDARIES[column_for(creature, dimension)])
    return [Finding("Body", body[dimension], text)]


def weight_used(creature: Creature) -> list[Finding[Any]]:
    """Gives the weight behind its Weight Class, unless that was given directly."""
    body = creature.body
    if body.weight is None or GIVEN_WEIGHT_CLASS.of(creature):
        return []
    text = body.worded("weight", WEIGHT_BOUNDARIES)
    if gear := equipped_weight(creature):
        text = Phrase("{} and {} of gear", text, weight(gear))
    at_least = has_unweighed(creature, equipped_only=True)
    return [Finding("Weight", body.weight + gear, text, at_least=at_least)]
