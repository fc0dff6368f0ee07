"""Finds a creature's Size, which goes by weight, and reads a Size that is typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

from rules.ars.rulings import BEYOND_THE_TABLE, BOUNDARY, EXAMPLES, STEPS, WEIGHT_FROM_HEIGHT
from rules.bestiary.catalogue import creature_of
from rules.bestiary.entries import Entry
from rules.bestiary.identify import nearest_entry, spellings
from rules.core import typical
from rules.core.common_traits import RACE, RESIZED, rescaled
from rules.core.creature import GIVEN_SIZE, Body, Creature, MissingMeasurement, Working
from rules.core.equipment import split_cell
from rules.core.finding import Finding, signed
from rules.core.system import SizeInName
from rules.core.tables import read_table
from rules.core.trait import Number, split_sign
from rules.core.typical import human_height, human_weight, working_of
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Phrase
from rules.text.refusal import Corrections, Refusal
from rules.units import length, looks_like_measurements, parse_length, parse_weight, weight
from rules.units.figures import show_number
from rules.units.scale import cubed, doubling_scale

# The ends are the last Sizes whose middle is within the limits on a weight.
GIVEN_SIZE_SCORE = Number(
    "ars-size", "Ars Magica Size", -26, 23, fixes_size=True, as_creature="Size {}"
)
_SPAN = GIVEN_SIZE_SCORE.highest - GIVEN_SIZE_SCORE.lowest
_STEPS_TYPED = Number("steps", "A change of Size", -_SPAN, _SPAN)
_NAMED_SIZE = re.compile(r"\b(?:ars\s*)?size\s*([-+−–]?\s?\d{1,9})(?![^\s)])", re.IGNORECASE)


class SizeRow:
    """One row of the Size table, with its examples and its weights in kilograms."""

    def __init__(self, row: dict[str, str]) -> None:
        self.size = int(row["size"])
        self.parts = split_cell(row["parts"])
        self.animals = split_cell(row["animals"])
        self.people = split_cell(row["people"])
        self.average = parse_weight(row["average"]).value
        self.lower = parse_weight(row["from"]).value
        self.upper = parse_weight(row["to"]).value
        self.human_height = parse_length(row["human_height"]).value


ROWS = {row.size: row for row in map(SizeRow, read_table(__file__, "sizes.csv"))}
SMALLEST, LARGEST = min(ROWS), max(ROWS)
BOUNDARIES = [*(row.lower for row in ROWS.values()), ROWS[LARGEST].upper]


class Example:
    """One of the table's examples. The row gives its Size, and the bestiary's entry its body."""

    def __init__(self, name: str, row: SizeRow) -> None:
        self.name, self.size = name, row.size
        people = "giant" if "giant" in name.lower() else "human"
        self.race = name.lower() if name in row.animals else people

    @cached_property
    def entry(self) -> Entry:
        return spellings()[loose_key(self.name)]

    @cached_property
    def creature(self) -> Creature:
        return Creature(self.name, creature_of(self.entry).body, {RACE.key: self.race})

    def printed_size(self, creature: Creature) -> Finding[int]:
        score, rulings = self.size, [EXAMPLES]
        steps = [f"{self.name} is the table's example of Size {signed(score)}"]
        if resizing := RESIZED.of(creature):
            score = _size_once_scaled(score, resizing.factor)
            times = show_number(cubed(resizing.factor), 6)
            steps.append(f"At {times} times the weight: {signed(score)}")
            rulings += [STEPS] if score in ROWS else [STEPS, BEYOND_THE_TABLE]
        return Finding("Size", score, signed(score), steps, rulings, score not in ROWS)


_EXAMPLES = {
    name: Example(name, row) for row in ROWS.values() for name in (*row.people, *row.animals)
}
EXAMPLE_NAMES = by_loose_key(_EXAMPLES) | {"human": "Normal human"}


def example(text: str) -> Creature | None:
    key = loose_key(text)
    if key not in EXAMPLE_NAMES:
        return None
    creature = _EXAMPLES[EXAMPLE_NAMES[key]].creature
    # A human who is then given another size is no "Normal human".
    return replace(creature, name="Human") if key == "human" else creature


def _example_of(creature: Creature) -> Example | None:
    """Finds the example whose body it still has, but for a resize."""
    if creature.body.typed or not (entry := nearest_entry(RACE.of(creature) or "")):
        return None
    resizing = RESIZED.of(creature)
    for example in _EXAMPLES.values():
        if entry.race in (example.race, example.entry.race):
            listed = example.entry.body
            with suppress(Refusal):  # at that scale, this example may be past the limits
                body = rescaled(listed, Fraction(1), resizing.factor) if resizing else listed
                if body == creature.body:
                    return example
    return None


def _weight_range(size: int) -> tuple[Fraction, Fraction]:
    if size > LARGEST:
        upper = BOUNDARIES[-1] * 2 ** (size - LARGEST)
        return upper / 2, upper
    if size < SMALLEST:
        lower = BOUNDARIES[0] / 2 ** (SMALLEST - size)
        return lower, lower * 2
    return ROWS[size].lower, ROWS[size].upper


@cache
def _weights_of(score: int) -> Phrase:
    return Phrase("{} to {}", *map(weight, _weight_range(score)))


def _size_at(kilograms: Fraction) -> int:
    if kilograms >= BOUNDARIES[-1]:
        return LARGEST + (kilograms // BOUNDARIES[-1]).bit_length()
    if kilograms < BOUNDARIES[0]:
        times_lighter = -(-BOUNDARIES[0] // kilograms)
        return SMALLEST - (times_lighter - 1).bit_length()
    return SMALLEST + bisect_right(BOUNDARIES, kilograms) - 1


def _average_weight(score: int) -> Fraction:
    return ROWS[score].average if score in ROWS else sum(_weight_range(score), Fraction(0)) / 2


def _size_once_scaled(score: int, scale: Fraction) -> int:
    """Returns what becomes of a Size that does not go by the creature's own weight."""
    return _size_at(_average_weight(score) * cubed(scale))


def size(creature: Creature) -> Finding[int]:
    if (given := GIVEN_SIZE_SCORE.of(creature)) is not None:
        return Finding("Size", given, signed(given), ["Taken as given"], [GIVEN_SIZE])
    if example := _example_of(creature):
        return example.printed_size(creature)
    body = creature.body
    working = working_of(body, "weight" if body.weight else "height")
    steps, rulings = list(working.steps), list(working.rulings)
    if body.weight is not None:
        kilograms, shown = body.weight, body.measurement("weight", BOUNDARIES)
    elif body.height is not None:
        kilograms = human_weight(body.height)
        shown = weight(kilograms, BOUNDARIES)
        heavy, tall = weight(typical.HUMAN_KILOGRAMS), length(typical.HUMAN_METRES)
        steps.append(Phrase("{} × ({} / {})³ = {}", heavy, body.measurement("height"), tall, shown))
        rulings.append(WEIGHT_FROM_HEIGHT)
    else:
        raise MissingMeasurement("weight", "An Ars Magica Size", creature.name)

    score = _size_at(kilograms)
    steps.append(Phrase("{} is in the row {}", shown, _weights_of(score)))
    if kilograms == _weight_range(score)[0]:
        rulings.append(BOUNDARY)
    if score not in ROWS:
        rulings.append(BEYOND_THE_TABLE)
    estimate = body.weight is None or "weight" in body.estimated or score not in ROWS
    return Finding("Size", score, signed(score), steps, rulings, estimate)


def size_row(score: int, creature: Creature) -> Iterator[Finding[Any]]:
    """Gives the rest of the table's row. A printed Size likens nobody's weight to another's."""

    def weighs_so(body: Body) -> bool:
        return body.weight is None or _size_at(body.weight) == score

    row = ROWS.get(score)
    yield Finding("Weight range", _weight_range(score), _weights_of(score), estimate=not row)
    if row is None:
        return
    yield Finding("Average weight", row.average, weight(row.average), minor=True)
    yield Finding("Height if human", row.human_height, length(row.human_height), minor=True)
    # A polar bear is not likened to a bear.
    race = f" {RACE.of(creature) or ''}".lower()
    animals = [name for name in row.animals if not race.endswith(f" {name.lower()}")]
    alike = [name for name in (*row.people, *animals) if weighs_so(_EXAMPLES[name].entry.body)]
    if alike and weighs_so(creature.body):
        yield Finding("About as heavy as", alike, ", ".join(alike).lower())


def creature_of_size(text: str) -> Creature | None:
    """Makes a creature from text such as "Size +2"."""
    if not (match := _NAMED_SIZE.fullmatch(text.strip())):
        return None
    score = GIVEN_SIZE_SCORE.parse(match[1])
    name = f"Size {signed(score)}"
    kilograms = _average_weight(score)
    if row := ROWS.get(score):
        metres, source = row.human_height, "The table's row for"
    else:
        metres, source = human_height(kilograms), "The middle of"
    body = Body.standing_for(f"{source} {name}", height=metres, weight=kilograms)
    return Creature(name, body, {GIVEN_SIZE_SCORE.key: score})


def read_scale(text: str) -> Fraction | None:
    if not (match := _NAMED_SIZE.fullmatch(text.strip())):
        return None
    steps = _STEPS_TYPED.parse(match[1])
    if steps and not split_sign(match[1])[0]:
        either = Corrections(text, [f"Size +{steps}", f"Size -{steps}"])
        raise Refusal("A scale is a change of Size, so it needs a sign. Use {}.", either)
    return doubling_scale(steps)


def keep_given_size(resized: Creature) -> Creature:
    """Moves a Size that was given for the normal body along with a resize."""
    resizing = RESIZED.of(resized)
    if not resizing or GIVEN_SIZE_SCORE.key not in resizing.sizes:
        return resized
    normal = GIVEN_SIZE_SCORE.load(resizing.sizes[GIVEN_SIZE_SCORE.key])
    score = _size_once_scaled(normal, resizing.factor)
    storable = GIVEN_SIZE_SCORE.lowest <= score <= GIVEN_SIZE_SCORE.highest
    return GIVEN_SIZE_SCORE.put(resized, score if storable else None)


def size_in_name(text: str) -> SizeInName | None:
    """Reads `Size -1 dog`, `dog (Size -1)` and `Boar = Size +1`."""
    matches = list(_NAMED_SIZE.finditer(text))
    if len(matches) != 1:
        return None
    [match] = matches
    name = f"{text[: match.start()].rstrip(' (')} {text[match.end() :].lstrip(' )')}".strip(" =")
    if not name or looks_like_measurements(name):
        return None
    return SizeInName(name, partial(_at_size, match[1]))


def _at_size(typed: str, creature: Creature) -> Creature:
    score = GIVEN_SIZE_SCORE.parse(typed)
    if creature.body.typed:
        return GIVEN_SIZE_SCORE.put(creature, score)
    was, listed = size(creature).value, creature.body
    body = rescaled(listed, Fraction(1), doubling_scale(score - was))
    # As estimates, these give way to a typed measurement, and take the Size with them.
    body = replace(body, estimated=frozenset(body.dimensions))
    for name in body.dimensions:
        earlier = working_of(listed, name)
        step = Phrase("From Size {} to {}: {}", signed(was), signed(score), body.worded(name))
        body = body.explained(name, Working([*earlier.steps, step], [*earlier.rulings, STEPS]))
    return GIVEN_SIZE_SCORE.put(replace(creature, body=body), score)
