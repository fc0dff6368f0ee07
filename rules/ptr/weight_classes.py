"""Weight Class."""

import re
from bisect import bisect_right
from fractions import Fraction

from rules.body import GIVEN_SIZE, Body, Lacks
from rules.creature import Creature
from rules.finding import Finding
from rules.phrase import Phrase
from rules.tables import read_table
from rules.trait import Number
from rules.units import weight

_ROWS = read_table(__file__, "weight_classes.csv")
BOUNDARIES = [Fraction(row["below_kg"]) for row in _ROWS if row["below_kg"]]
HEAVIEST = len(_ROWS)

GIVEN_WEIGHT_CLASS = Number("ptr-weight-class", "PTR Weight Class", 1, HEAVIEST, fixes_size=True)

_NAMED_CLASS = re.compile(r"\s*(?:ptr\s*)?(?:wc|weight\s*class)\s*(\d{1,9})\s*", re.IGNORECASE)


def class_range(number: int) -> Phrase:
    ends = [weight(end) for end in BOUNDARIES[max(number - 2, 0) : number]]
    if len(ends) == 2:
        return Phrase("at least {} and under {}", *ends)
    return Phrase("under {}" if number == 1 else "at least {}", *ends)


def weight_class(creature: Creature) -> Finding[int]:
    if (given := GIVEN_WEIGHT_CLASS.of(creature)) is not None:
        return Finding("Weight Class", given, None, ["Taken as given"], [GIVEN_SIZE])
    body = creature.body
    if body.weight is None:
        raise Lacks("weight", "A PTR 2e Weight Class", creature.name)
    number = bisect_right(BOUNDARIES, body.weight) + 1
    step = Phrase("{} is {}", body.measurement("weight", BOUNDARIES), class_range(number))
    return Finding("Weight Class", number, steps=[step], estimate="weight" in body.estimated)


def creature_of_weight_class(text: str) -> Creature | None:
    """For text such as "WC 9"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    number = GIVEN_WEIGHT_CLASS.parse(match[1])
    ends = [Fraction(0), *BOUNDARIES][number - 1 : number + 1]
    body = Body(weight=sum(ends, Fraction(0)) / len(ends), estimated=frozenset({"weight"}))
    return Creature(f"WC {number}", body, {GIVEN_WEIGHT_CLASS.key: number})
