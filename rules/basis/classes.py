"""A creature's size class, and the damage modifier that comes with it."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.basis.rulings import BOUNDARY, LENGTH_FROM_SHOULDER, OVER_THE_TABLE
from rules.body import GIVEN_SIZE, Body, Lacks
from rules.creature import Creature
from rules.finding import Finding, signed
from rules.phrase import Phrase, Text
from rules.tables import read_table
from rules.trait import Number, in_range
from rules.units import length

LENGTH_PER_SHOULDER = Fraction(3, 2)

GIVEN_CLASS = Number("basis-class", "Basis size class", 1, 99, gm_only=True, fixes_size=True)

_NAMED_CLASS = re.compile(r"\s*(?:basis\s*)?(?:size\s*)?class\s*(\d{1,9})\s*", re.IGNORECASE)


@dataclass(frozen=True)
class SizeClass:
    number: int
    lower: Fraction
    upper: Fraction
    damage: int
    printed_multiplier: Fraction | None

    @property
    def middle(self) -> Fraction:
        return (self.lower + self.upper) / 2

    @property
    def span(self) -> Phrase:
        return Phrase("{} to {}", length(self.lower), length(self.upper))


CLASSES = {
    int(row["class"]): SizeClass(
        int(row["class"]),
        Fraction(row["from_cm"]) / 100,
        Fraction(row["to_cm"]) / 100,
        int(row["damage"]),
        Fraction(row["weight"]) if row["weight"] else None,
    )
    for row in read_table(__file__, "classes.csv")
}
BOUNDARIES = [row.upper for row in CLASSES.values()]


def either(values: Iterable[object]) -> str:
    """Each distinct result that a boundary allows, as in "0 or +1"."""
    return " or ".join(dict.fromkeys(map(str, values)))


def measured_size(creature: Creature) -> Finding[Fraction]:
    """Length for whatever has one, else height."""
    body = creature.body
    for dimension in ("length", "height"):
        if (metres := body[dimension]) is not None:
            worded = body.worded(dimension, BOUNDARIES)
            return Finding("Size", metres, worded, estimate=dimension in body.estimated)
    if body.shoulder is None:
        raise Lacks("height", "A Basis size class", creature.name)
    metres = LENGTH_PER_SHOULDER * body.shoulder
    worded = Phrase("1.5 × {} = {} long", body.worded("shoulder"), length(metres, BOUNDARIES))
    return Finding("Size", metres, worded, rulings=[LENGTH_FROM_SHOULDER], estimate=True)


def size_class(creature: Creature) -> Finding[tuple[int, ...]]:
    """One class, two on a boundary, or none over the table."""
    if (given := GIVEN_CLASS.of(creature)) is not None:
        return Finding("Size class", (given,), str(given), ["Taken as given"], [GIVEN_SIZE])
    size = measured_size(creature)
    number = bisect_left(BOUNDARIES, size.value) + 1
    rulings = list(size.rulings)
    classes: tuple[int, ...]
    step: Text
    if number not in CLASSES:
        classes = ()
        step = Phrase("{} is past the table's end at {}", size.text, length(BOUNDARIES[-1]))
        rulings.append(OVER_THE_TABLE)
    elif size.value == CLASSES[number].upper and number + 1 in CLASSES:
        classes = (number, number + 1)
        step = Phrase("{} is exactly where class {} ends and {} begins", size.text, *classes)
        rulings.append(BOUNDARY)
    else:
        classes = (number,)
        step = Phrase("{} is in the row {}", size.text, CLASSES[number].span)
    text = either(classes) or "over the table"
    return Finding("Size class", classes, text, [step], rulings, size.estimate)


def damage_modifier(creature: Creature) -> Finding[tuple[int, ...]]:
    """For a melee weapon made for the creature's own class."""
    found = size_class(creature)
    rows = [CLASSES[number] for number in found.value if number in CLASSES]
    if not rows:
        return Finding("Damage modifier", (), "over the table", rulings=[OVER_THE_TABLE])
    return Finding(
        "Damage modifier",
        tuple(dict.fromkeys(row.damage for row in rows)),
        either(signed(row.damage) for row in rows),
        [Phrase("Class {} gives {}", row.number, signed(row.damage)) for row in rows],
        estimate=found.estimate,
    )


def creature_of_class(text: str) -> Creature | None:
    """For text such as "class 14"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    row = CLASSES[in_range("A Basis size class", int(match[1]), 1, len(CLASSES))]
    body = Body(height=row.middle, estimated=frozenset({"height"}))
    return Creature(f"Class {row.number}", body, {GIVEN_CLASS.key: row.number})
