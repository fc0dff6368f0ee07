"""The traits that belong to no one game."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rules import limits
from rules.core.body import within_limits
from rules.core.gear import GEAR
from rules.core.resized import RESIZED
from rules.core.shapes import SHAPE
from rules.core.trait import Choice, Measure, Number, Trait, Words, stored_fraction
from rules.text.phrase import Text
from rules.text.refusal import Refusal
from rules.units import parse_weight, weight


class Weight(Trait[Fraction]):
    """A weight that is not the body's own, in kilograms."""

    def parse(self, text: str) -> Fraction:
        return parse_weight(text).value

    def suggest(self, text: str) -> Sequence[str]:
        return WEIGHT.suggest(text)

    def show(self, value: Fraction) -> Text:
        return weight(value)

    def dump(self, value: Fraction) -> str:
        return str(value)

    def load(self, data: Any) -> Fraction:
        return within_limits("weight", stored_fraction(data))


class Link(Trait[int]):
    """Another saved character, by its id, which outlasts its name and gives nothing away."""

    def show(self, value: int) -> str:
        return "another character"

    def dump(self, value: int) -> str:
        return str(value)  # many readers of JSON would round so large a number

    def load(self, data: Any) -> int:
        if isinstance(data, str) and re.fullmatch(r"[0-9]{1,19}", data):
            return int(data)
        raise Refusal("{} must be an id from an export. Set it with `/character edit`.", self.label)


HEIGHT = Measure("height", "Height")
LENGTH = Measure("length", "Length")
SHOULDER = Measure("shoulder", "Shoulder height")
WEIGHT = Measure("weight", "Weight", also_called=("mass",))
MEASURES = {measure.key: measure for measure in (HEIGHT, LENGTH, SHOULDER, WEIGHT)}

# Any word is a race. These four are the ones that a rule knows.
KNOWN_RACE = Choice(
    "race",
    "Race",
    ("human", "elf", "dwarf", "hobbit"),
    {
        **dict.fromkeys(("humans", "man", "men"), "human"),
        **dict.fromkeys(("elves", "elven", "elfs"), "elf"),
        **dict.fromkeys(("dwarves", "dwarfs", "dwarven"), "dwarf"),
        **dict.fromkeys(("hobbits", "halfling", "halflings"), "hobbit"),
    },
)
RACE = Words("race", "Race", KNOWN_RACE.choices)
SEX = Choice(
    "sex",
    "Sex",
    ("male", "female", "neither"),
    {
        **dict.fromkeys(("m", "man", "masculine"), "male"),
        **dict.fromkeys(("f", "woman", "feminine"), "female"),
        **dict.fromkeys(("other", "nonbinary"), "neither"),
    },
)
AGE = Number("age", "Age", 0, 9_999)
STRENGTH = Number("strength", "Strength", 1, 30, also_called=("str",))
CAPACITY = Weight("capacity", "Capacity")
FOLLOWS = Link("follows", "Follows", editable=False)
IN_PARTY = Choice(
    "party",
    "In the party",
    ("yes", "no"),
    dict.fromkeys(("true", "on", "y"), "yes") | dict.fromkeys(("false", "off", "n"), "no"),
)
NOTES = Words("notes", "Notes", limit=limits.NOTES_CHARACTERS)
# How a rolled character came about, so that a GM can still tell a fair roll once it is saved.
ROLLED = Words("rolled", "Rolled", limit=500, editable=False)

COMMON_TRAITS: Sequence[Trait[Any]] = (
    *MEASURES.values(),
    RACE,
    SEX,
    AGE,
    STRENGTH,
    SHAPE,
    CAPACITY,
    FOLLOWS,
    IN_PARTY,
    NOTES,
    ROLLED,
    GEAR,
    RESIZED,
)
