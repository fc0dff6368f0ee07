"""A creature's size class."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction

from rules.basis.rulings import (
    BOUNDARY,
    LENGTH_FROM_SHOULDER,
    ONE_CHOICE_A_BOUNDARY,
    OVER_THE_TABLE,
)
from rules.basis.table import BOUNDARIES, CLASSES, SizeClass
from rules.basis.traits import CHOSEN, GIVEN_CLASS
from rules.body import GIVEN_SIZE, Body, Lacks
from rules.creature import Creature
from rules.finding import Finding
from rules.phrase import Phrase, Text, joined
from rules.trait import in_range
from rules.units import length

LENGTH_PER_SHOULDER = Fraction(3, 2)
OVER = "over the table"

# One class, two on a boundary, or none over the table.
Classes = Finding[tuple[int, ...]]

_NAMED_CLASS = re.compile(r"\s*(?:basis\s*)?(?:size\s*)?class\s*(\d{1,9})\s*", re.IGNORECASE)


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


def size_class(creature: Creature) -> Classes:
    """One class, two on a boundary until one is chosen, or none over the table."""
    if (given := GIVEN_CLASS.of(creature)) is not None:
        return Finding("Size class", (given,), str(given), ["Taken as given"], [GIVEN_SIZE])
    size = measured_size(creature)
    number = bisect_left(BOUNDARIES, size.value) + 1
    rulings = list(size.rulings)
    classes: tuple[int, ...]
    steps: list[Text]
    if number not in CLASSES:
        classes = ()
        steps = [Phrase("{} is past the table's end at {}", size.text, length(BOUNDARIES[-1]))]
        rulings.append(OVER_THE_TABLE)
    elif size.value == CLASSES[number].upper and number + 1 in CLASSES:
        classes = (number, number + 1)
        steps = [Phrase("{} is exactly where class {} ends and {} begins", size.text, *classes)]
        rulings.append(BOUNDARY)
        if chosen := (CHOSEN.of(creature) or {}).get(size.value):
            classes = (chosen,)
            steps.append(f"Class {chosen} was chosen")
            rulings.append(ONE_CHOICE_A_BOUNDARY)
    else:
        classes = (number,)
        steps = [Phrase("{} is in the row {}", size.text, CLASSES[number].span)]
    return Finding("Size class", classes, either(classes) or OVER, steps, rulings, size.estimate)


def rows_of(classes: Classes) -> list[SizeClass]:
    return [CLASSES[number] for number in classes.value if number in CLASSES]


def class_range(creature: Creature) -> Finding[tuple[SizeClass, ...]]:
    """The sizes that share the creature's class."""
    found = size_class(creature)
    rows = rows_of(found)
    text = joined((row.span for row in rows), " or ") if rows else OVER
    return Finding("Class range", tuple(rows), text, estimate=found.estimate)


def creature_of_class(text: str) -> Creature | None:
    """For text such as "class 14"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    row = CLASSES[in_range("A Basis size class", int(match[1]), 1, len(CLASSES))]
    body = Body(height=row.middle, estimated=frozenset({"height"}))
    return Creature(f"Class {row.number}", body, {GIVEN_CLASS.key: row.number})
