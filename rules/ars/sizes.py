"""Size, which in these house rules goes by weight."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

from rules.ars.rulings import BEYOND_THE_TABLE, BOUNDARY, WEIGHT_FROM_HEIGHT
from rules.core.body import GIVEN_SIZE, Body, MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, signed
from rules.core.proportions import (
    HUMAN_KILOGRAMS,
    HUMAN_METRES,
    human_height,
    human_weight,
    working_of,
)
from rules.core.tables import read_table
from rules.core.trait import Number
from rules.text.phrase import Phrase
from rules.units import length, parse_length, parse_weight, weight

# The ends are the last Sizes whose middle is within the limits on a weight.
GIVEN_SIZE_SCORE = Number(
    "ars-size", "Ars Magica Size", -26, 23, fixes_size=True, as_creature="Size {}"
)

_NAMED_SIZE = re.compile(r"\s*(?:ars\s*)?size\s*([-+−–]?\s?\d{1,9})\s*", re.IGNORECASE)


@dataclass(frozen=True)
class SizeRow:
    """One row of the Size table, with its examples and its weights in kilograms."""

    size: int
    parts: list[str]
    animals: list[str]
    people: list[str]
    average: Fraction
    lower: Fraction
    upper: Fraction
    human_height: Fraction


def _names(cell: str) -> list[str]:
    return cell.split(";") if cell else []


ROWS = {
    int(row["size"]): SizeRow(
        int(row["size"]),
        _names(row["parts"]),
        _names(row["animals"]),
        _names(row["people"]),
        parse_weight(row["average"]).value,
        parse_weight(row["from"]).value,
        parse_weight(row["to"]).value,
        parse_length(row["human_height"]).value,
    )
    for row in read_table(__file__, "sizes.csv")
}
SMALLEST, LARGEST = min(ROWS), max(ROWS)
BOUNDARIES = [*(row.lower for row in ROWS.values()), ROWS[LARGEST].upper]


def weight_range(size: int) -> tuple[Fraction, Fraction]:
    if size > LARGEST:
        upper = BOUNDARIES[-1] * 2 ** (size - LARGEST)
        return upper / 2, upper
    if size < SMALLEST:
        lower = BOUNDARIES[0] / 2 ** (SMALLEST - size)
        return lower, lower * 2
    return ROWS[size].lower, ROWS[size].upper


def _size_at(kilograms: Fraction) -> int:
    if kilograms >= BOUNDARIES[-1]:
        return LARGEST + (kilograms // BOUNDARIES[-1]).bit_length()
    if kilograms < BOUNDARIES[0]:
        times_lighter = -(-BOUNDARIES[0] // kilograms)
        return SMALLEST - (times_lighter - 1).bit_length()
    return SMALLEST + bisect_right(BOUNDARIES, kilograms) - 1


def size(creature: Creature) -> Finding[int]:
    if (given := GIVEN_SIZE_SCORE.of(creature)) is not None:
        return Finding("Size", given, signed(given), ["Taken as given"], [GIVEN_SIZE])
    body = creature.body
    working = working_of(body, "weight" if body.weight else "height")
    steps, rulings = list(working.steps), list(working.rulings)
    if body.weight is not None:
        kilograms, shown = body.weight, body.measurement("weight", BOUNDARIES)
    elif body.height is not None:
        kilograms = human_weight(body.height)
        shown = weight(kilograms, BOUNDARIES)
        human = weight(HUMAN_KILOGRAMS), body.measurement("height"), length(HUMAN_METRES)
        steps.append(Phrase("{} × ({} / {})³ = {}", *human, shown))
        rulings.append(WEIGHT_FROM_HEIGHT)
    else:
        raise MissingMeasurement("weight", "An Ars Magica Size", creature.name)

    score = _size_at(kilograms)
    lower, upper = weight_range(score)
    steps.append(Phrase("{} is in the row {} to {}", shown, weight(lower), weight(upper)))
    if kilograms == lower:
        rulings.append(BOUNDARY)
    if score not in ROWS:
        rulings.append(BEYOND_THE_TABLE)
    estimate = body.weight is None or "weight" in body.estimated or score not in ROWS
    return Finding("Size", score, signed(score), steps, rulings, estimate)


def size_row(score: int) -> list[Finding[object]]:
    """The rest of the table's row."""
    lower, upper = weight_range(score)
    span = Phrase("{} to {}", weight(lower), weight(upper))
    findings: list[Finding[object]] = [
        Finding("Weight range", (lower, upper), span, estimate=score not in ROWS)
    ]
    if row := ROWS.get(score):
        findings += [
            Finding("Average weight", row.average, weight(row.average), minor=True),
            Finding("Height if human", row.human_height, length(row.human_height), minor=True),
        ]
        if examples := row.people + row.animals:
            findings.append(Finding("About as heavy as", examples, ", ".join(examples).lower()))
    return findings


def creature_of_size(text: str) -> Creature | None:
    """For text such as "Size +2"."""
    if not (match := _NAMED_SIZE.fullmatch(text)):
        return None
    score = GIVEN_SIZE_SCORE.parse(match[1])
    name = f"Size {signed(score)}"
    if row := ROWS.get(score):
        kilograms, metres, source = row.average, row.human_height, "The table's row for"
    else:
        kilograms = sum(weight_range(score), Fraction(0)) / 2
        metres, source = human_height(kilograms), "The middle of"
    body = Body.standing_for(f"{source} {name}", height=metres, weight=kilograms)
    return Creature(name, body, {GIVEN_SIZE_SCORE.key: score})
