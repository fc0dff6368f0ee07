"""Defines seeded dice, and the recipe of a roll, which always gives the same creature."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from hashlib import blake2b
from typing import Any, NamedTuple

from rules import limits
from rules.core.creature import Creature
from rules.core.finding import Section
from rules.core.rulings import Rulings
from rules.text.names import clean_name, name_key
from rules.text.phrase import Text

# What a fresh seed is made of: easy to read out and to type on a phone.
SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
SEED_LENGTH = 8
# What was typed for a roll, by each option's name.
Options = Mapping[str, str]


def clean_seed(text: str) -> str:
    return clean_name(text, "seed", limits.SEED_CHARACTERS)


class Dice:
    """Rolls the dice of one seed. Any change to what is hashed here changes every saved seed."""

    def __init__(self, seed: str, rerolls: Mapping[str, int] | None = None) -> None:
        self._seed = name_key(seed)
        self._rerolls = rerolls or {}
        self._thrown: dict[str, int] = {}

    @property
    def traits(self) -> list[str]:
        """Lists the traits that dice were thrown for, in order."""
        return list(self._thrown)

    def roll(self, trait: str, sides: int) -> int:
        counter = self._thrown.get(trait, 0)
        self._thrown[trait] = counter + 1
        message = f"{self._seed}\0{trait}\0{self._rerolls.get(trait, 0)}\0{counter}"
        # With 128 bits, the bias of the remainder is far below anything a table could see.
        return int.from_bytes(blake2b(message.encode(), digest_size=16).digest()) % sides + 1

    def discard(self, trait: str) -> None:
        """Takes back the trait's throws, so that it has no dice or starts afresh."""
        self._thrown.pop(trait, None)

    def several(self, trait: str, count: int, sides: int) -> list[int]:
        return [self.roll(trait, sides) for _ in range(count)]

    def pick(self, trait: str, by_face: Sequence[str]) -> tuple[str, list[str]]:
        """Rolls a die that has a word on each face, and gives the word with the steps to it."""
        face = self.roll(trait, len(by_face))
        key = ", ".join(f"{number} {word}" for number, word in enumerate(by_face, 1))
        return by_face[face - 1], [thrown([face], len(by_face)), key]


def thrown(faces: list[int], sides: int) -> str:
    """Words a throw, as in "3d6: 4 + 2 + 6 = 12"."""
    if len(faces) == 1:
        return f"d{sides}: {faces[0]}"
    return f"{len(faces)}d{sides}: {' + '.join(map(str, faces))} = {sum(faces)}"


@dataclass(frozen=True)
class Roll:
    """Holds all that decides a roll. `options` are text as typed, so it stores as plain JSON."""

    kind: str
    seed: str
    options: Options = field(default_factory=dict)
    rulings: Rulings = field(default_factory=dict)
    seed_chosen: bool = True
    rerolls: Mapping[str, int] = field(default_factory=dict)
    # The name of the saved seed that it came from. Its result was known beforehand.
    replayed: str | None = None
    count: int = 1
    # What it took from tables that may yet be corrected, such as a people's typical height.
    basis: Mapping[str, str] = field(default_factory=dict)

    def rerolling(self, trait: str) -> "Roll":
        return replace(self, rerolls={**self.rerolls, trait: self.rerolls.get(trait, 0) + 1})

    def to_data(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value or key != "basis"}


@dataclass(frozen=True)
class Outcome:
    """Holds what a game makes of the dice. `title` says what was rolled, as in "Human male"."""

    title: Text
    creature: Creature
    sections: Sequence[Section]
    # The first screen, under a title that has the measurements. By default, all the sections.
    glance: Sequence[Section] = ()


class Spread(NamedTuple):
    """Says how one measurement of a roll should fall: nearly always from `low` to `high`."""

    dimension: str
    low: Fraction
    high: Fraction
    share_below: Callable[[Fraction], Fraction]
    # For results that come in whole steps, such as inches.
    step: Fraction | None = None


@dataclass(frozen=True)
class Roller:
    """Describes one kind of roll that a game has: its options, its dice and their distribution."""

    kind: str
    options: Sequence[str]
    roll: Callable[[Options, Dice, Rulings], Outcome]
    spread: Callable[[Options, Rulings], Spread] | None = None
    # What several of its results are called, as in "6 trainers".
    plural: str = "rolls"
    # Looks up a roll's `basis` from its options. `roll` and `spread` get both, as one mapping.
    basis: Callable[[Options], Mapping[str, str]] = lambda _: {}
