"""Declares the traits that belong to no one game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules import limits
from rules.core.creature import Body, Creature, within_limits
from rules.core.look_traits import LOOKS, LOOKS_SEED
from rules.core.shapes import SHAPE
from rules.core.trait import Choice, Delta, Measure, Number, Trait, Words, stored_fraction
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal
from rules.units import parse_scale, parse_weight, weight
from rules.units.figures import show_number
from rules.units.scale import cubed

_MOST_DIGITS = 40


class Resizing(NamedTuple):
    """Holds the factor, and in `sizes` the stored given sizes that described the normal body."""

    factor: Fraction
    sizes: Mapping[str, Any]


class ResizedTrait(Trait[Resizing]):
    def show(self, value: Resizing) -> str:
        return f"×{show_number(value.factor, 6)}"

    def dump(self, value: Resizing) -> dict[str, Any]:
        return {"factor": str(value.factor), "sizes": dict(value.sizes)}

    def load(self, data: Any) -> Resizing:
        match data:
            case {"factor": str(factor), "sizes": dict(sizes)} if stored_fraction(factor):
                if len(factor) > _MOST_DIGITS:
                    raise Refusal("That is one resize too many. Use `scale:normal` first.")
                return Resizing(Fraction(factor), sizes)
        raise Refusal("A resize must be laid out as `{}`.", '{"factor": "2", "sizes": {}}')


RESIZED = ResizedTrait("resized", "Resized", editable=False)


def factor_of(creature: Creature) -> Fraction:
    """Gives how many times its normal length a creature is."""
    resizing = RESIZED.of(creature)
    return resizing.factor if resizing else Fraction(1)


def rescaled(body: Body, was: Fraction, now: Fraction) -> Body:
    """Takes a body from one scale to another, so that going back gives the very same figures."""
    scaled = body.scaled(now / was)
    return replace(scaled, weight=body.weight and body.weight * cubed(now) / cubed(was))


_MULTIPLE = re.compile(r"^[x×*]|(?:[x×%]|times)$|^(?:half|double|twice|triple)$")
_USUAL_MULTIPLES = ("x2", "x1.5", "x0.5")
_MOST_TIMES = 1000


@dataclass(frozen=True, slots=True)
class Multiple:
    """Stands for so many times what a game's own rule gives."""

    times: Fraction

    def __str__(self) -> str:
        times = self.times
        return f"x{times if times.denominator == 3 else format(float(times), 'g')}"


class Capacity(Trait[Fraction | Multiple]):
    """Holds the most that a creature can carry: kilograms, or a multiple of each game's figure."""

    def parse(self, text: str) -> Fraction | Multiple:
        if not _MULTIPLE.search(text.strip().casefold()):
            return parse_weight(text).value
        times = parse_scale(text)
        if not 1 <= times * _MOST_TIMES <= _MOST_TIMES**2:
            raise Refusal(
                "A capacity can be multiplied or divided by {:,} at most. Try `x2`.", _MOST_TIMES
            )
        return Multiple(times)

    def suggest(self, text: str) -> Sequence[str]:
        multiples = [times for times in _USUAL_MULTIPLES if times.startswith(text.strip().lower())]
        return [*WEIGHT.suggest(text), *multiples]

    def show(self, value: Fraction | Multiple) -> Text:
        return str(value).replace("x", "×") if isinstance(value, Multiple) else weight(value)

    def dump(self, value: Fraction | Multiple) -> str:
        return str(value)

    def load(self, data: Any) -> Fraction | Multiple:
        if isinstance(data, str) and data.startswith("x"):
            return self.parse(data)
        return within_limits("weight", stored_fraction(data))


class Link(Trait[int]):
    """Points to another saved character by its id, which outlasts a name and gives nothing away."""

    def show(self, value: int) -> str:
        return "another character"

    def dump(self, value: int) -> str:
        return str(value)  # many readers of JSON would round so large a number

    def load(self, data: Any) -> int:
        if isinstance(data, str) and re.fullmatch(r"[0-9]{1,19}", data):
            return int(data)
        raise Refusal("{} must be an id from an export. Set it with `/character edit`.", self.label)


class PictureLink(Link):
    """Points to a stored picture by its id. Only an upload sets it, and no file holds it."""

    def show(self, value: int) -> str:
        return "its own"

    def describe(self, change: Delta, creature: Creature | None = None) -> list[Phrase]:
        had, has = any(change.before.values()), any(change.after.values())
        done = "replaced" if had and has else "added" if has else "removed"
        return [Phrase("{}: {}", self.label, Strong(done))]


HEIGHT = Measure("height", "Height")
LENGTH = Measure("length", "Length")
SHOULDER = Measure("shoulder", "Shoulder height")
WEIGHT = Measure("weight", "Weight", also_called=("mass",))
MEASURES = {measure.key: measure for measure in (HEIGHT, LENGTH, SHOULDER, WEIGHT)}

# Any word is a race. These four are the ones that a rule knows.
KNOWN_RACE = Choice.spelled(
    "race",
    "Race",
    human="humans man men",
    elf="elves elven elfs",
    dwarf="dwarves dwarfs dwarven",
    hobbit="hobbits halfling halflings",
)
RACE = Words("race", "Race", KNOWN_RACE.choices)
SEX = Choice.spelled(
    "sex", "Sex", male="m man masculine", female="f woman feminine", neither="other nonbinary"
)
AGE = Number("age", "Age", 0, 9_999)
STRENGTH = Number("strength", "Strength", 1, 30, also_called=("str",))
CAPACITY = Capacity("capacity", "Capacity")
FOLLOWS = Link("follows", "Follows", editable=False)
PICTURE = PictureLink("picture", "Picture", editable=False)
IN_PARTY = Choice.yes_or_no("party", "In the party")
NOTES = Words("notes", "Notes", limit=limits.NOTES_CHARACTERS)
# How a rolled character came about, so that a GM can still tell a fair roll once it is saved.
ROLLED = Words("rolled", "Rolled", limit=500, editable=False)
# Its body began as that of a race that was typed, and so does not make it that race's monster.
BODY_OF_RACE = Choice("body-of-race", "Body", ("typical of its race",), editable=False)

_Traits = Sequence[Trait[Any]]
# In the order of a sheet.
SHOWN_FIRST: _Traits = (RACE, SEX, AGE, STRENGTH, RESIZED, CAPACITY, IN_PARTY)
_OF_THE_BODY: _Traits = (*MEASURES.values(), RACE, SEX, AGE, STRENGTH, SHAPE, CAPACITY)
_OF_THE_SHEET: _Traits = (FOLLOWS, PICTURE, IN_PARTY, NOTES, ROLLED, BODY_OF_RACE, RESIZED)
COMMON_TRAITS: _Traits = (*_OF_THE_BODY, *_OF_THE_SHEET, *LOOKS, LOOKS_SEED)
