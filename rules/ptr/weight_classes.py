"""Finds a creature's Weight Class."""

import re
from bisect import bisect_right
from fractions import Fraction
from functools import cache

from rules.core.creature import GIVEN_SIZE, Body, Creature, MissingMeasurement
from rules.core.finding import Finding
from rules.core.tables import read_table
from rules.core.trait import Number
from rules.inventory.armor import ARMOR
from rules.inventory.gear import GEAR
from rules.inventory.weighing import equipped_weight, estimated_armor
from rules.ptr import rulings
from rules.ptr.categories import bounded, middle_of, row_between
from rules.text.phrase import Phrase, joined
from rules.units import is_estimate, weight

_ROWS = read_table(__file__, "weight_classes.csv")
BOUNDARIES = [Fraction(row["below_kg"]) for row in _ROWS if row["below_kg"]]
HEAVIEST = len(_ROWS)

GIVEN_WEIGHT_CLASS = Number(
    "ptr-weight-class", "PTR Weight Class", 1, HEAVIEST, fixes_size=True, as_creature="WC {}"
)
WEIGHT_SHIFT = Number("ptr-weight-shift", "PTR Weight Class shift", 1 - HEAVIEST, HEAVIEST - 1)

_NAMED_CLASS = re.compile(r"\s*(?:ptr\s*)?(?:wc|weight\s*class)\s*(\d{1,9})\s*", re.IGNORECASE)


@cache
def class_range(number: int) -> Phrase:
    return row_between([weight(end) for end in BOUNDARIES], number - 1)


def weight_class(creature: Creature) -> Finding[int]:
    """Finds the creature's Weight Class, counting its equipped gear, armour and shift."""
    unshifted = _unshifted(creature)
    if not (shift := WEIGHT_SHIFT.of(creature)):
        return unshifted
    arithmetic = f"With a shift: Weight Class {unshifted.value} {shift:+}"
    number, step = bounded(unshifted.value + shift, 1, HEAVIEST, arithmetic)
    steps, cited = [*unshifted.steps, step], [*unshifted.rulings, rulings.WEIGHT_SHIFT]
    return Finding(unshifted.label, number, None, steps, cited, unshifted.estimate)


def _unshifted(creature: Creature) -> Finding[int]:
    gear = equipped_weight(creature) if GEAR.of(creature) or ARMOR.of(creature) else None
    if (given := GIVEN_WEIGHT_CLASS.of(creature)) is not None:
        cited = [GIVEN_SIZE, rulings.GIVEN_CLASS_GEAR] if gear else [GIVEN_SIZE]
        return Finding("Weight Class", given, None, ["Taken as given"], cited)
    body = creature.body
    if body.weight is None:
        raise MissingMeasurement("weight", "A PTR 2e Weight Class", creature.name)
    total, steps = body.measurement("weight", BOUNDARIES), []
    if gear:
        own, total = total, weight(body.weight + gear, BOUNDARIES)
        worn = suit.weight if (suit := estimated_armor(creature)) else Fraction(0)
        parts = [(gear - worn, "equipped gear"), (worn, f"{ARMOR.of(creature)} armour")]
        added = (Phrase("{} of {}", weight(amount), what) for amount, what in parts if amount)
        steps.append(Phrase("{} = {}", joined([own, *added], " + "), total))
        steps += [Phrase("The armour is taken as {}", suit.working)] if suit else []
    number = bisect_right(BOUNDARIES, total.value) + 1
    steps.append(Phrase("{} is {}", total, class_range(number)))
    return Finding("Weight Class", number, steps=steps, estimate=is_estimate(total.value))


def creature_of_class(text: str) -> Creature | None:
    """Makes a creature from text such as "WC 9"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    number = GIVEN_WEIGHT_CLASS.parse(match[1])
    source = f"The {'start' if number == HEAVIEST else 'middle'} of WC {number}"
    body = Body.standing_for(source, weight=middle_of(BOUNDARIES, number - 1))
    return Creature(f"WC {number}", body, {GIVEN_WEIGHT_CLASS.key: number})
