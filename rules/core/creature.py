"""Defines a creature, and the exact measurements of its body."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.core.rulings import Ruling
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import Estimate, Kind, Measurement, is_estimate, length, weight
from rules.units.table import RANGES

DIMENSIONS = ("height", "length", "shoulder", "weight")
# In the order that tells a shape: whatever has a shoulder height goes on all fours.
LENGTHS = ("shoulder", "length", "height")

_WORDING = {
    "height": "{} tall",
    "length": "{} long",
    "shoulder": "{} at the shoulder",
    "weight": "{}",
}
_WHAT_TO_ADD = {"height": ("a height or length", "185cm"), "weight": ("a weight", "185cm 80kg")}

GIVEN_SIZE = Ruling(
    "given-size",
    "A game's own size",
    "That game takes it as given. The others estimate from its printed average, else the middle of "
    "its range, or the lower end of an open range. A measurement that replaces the estimate "
    "replaces the size.",
    "Stat blocks give a size and no measurements, and the middle is never far wrong.",
)
FOLLOWING = Ruling(
    "following",
    "A measurement typed over a creature",
    "It replaces the creature's own. Estimates follow it, lengths in proportion and weight by the "
    "cube, and so does a weight that is only typical of its kind. A character's own measurements "
    "stay, unless its shoulder would be above its height or over 1.5 × its length.",
    "A 600 kg wolf is not 67 cm high, but a person who gains weight grows no taller.",
)


class Working(NamedTuple):
    """Records how a measurement that nobody typed was arrived at."""

    steps: Sequence[Text] = ()
    rulings: Sequence[Ruling] = ()


class MissingMeasurement(Refusal):
    def __init__(self, dimension: str, purpose: str, name: str | None) -> None:
        self.needs, example = _WHAT_TO_ADD[dimension]
        problem = "{} needs {}, and {} has none. Type one, as in `{}`, or use `/character edit`."
        super().__init__(problem, purpose, self.needs, name or "this body", example)


def kind_of(dimension: str) -> Kind:
    return Kind.WEIGHT if dimension == "weight" else Kind.LENGTH


def within_limits(dimension: str, value: Fraction) -> Fraction:
    lowest, highest, limit = RANGES[kind_of(dimension)]
    if lowest <= value <= highest:
        return value
    problem = "That would put the {} past the limit of {}. Try something nearer to `{}`."
    raise Refusal(problem, dimension, limit, "80 kg" if dimension == "weight" else "185 cm")


@dataclass(frozen=True, slots=True)
class Body:
    """Holds measurements in metres and kilograms, each optional. Length leaves out any tail.

    The measurements that `estimated` names, and no others, are `Estimate`s.
    """

    height: Fraction | None = None
    length: Fraction | None = None
    shoulder: Fraction | None = None
    weight: Fraction | None = None
    estimated: frozenset[str] = frozenset()
    # Lets a reply repeat a measurement in the unit that it was typed in. Never stored.
    typed: Mapping[str, Measurement] = field(default_factory=dict, compare=False, repr=False)
    # For Why?. Never stored.
    working: Mapping[str, Working] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in DIMENSIONS:
            value, guessed = getattr(self, name), name in self.estimated
            if value is not None and is_estimate(value) != guessed:
                object.__setattr__(self, name, (Estimate if guessed else Fraction)(value))

    @classmethod
    def measuring(cls, typed: Mapping[str, Measurement]) -> "Body":
        values: dict[str, Any] = {name: size.value for name, size in typed.items()}
        return cls(**values, typed=typed)

    @classmethod
    def standing_for(cls, source: str, **values: Fraction) -> "Body":
        """Makes the estimates for a game's own size. `source` names their place in its table."""
        body = cls()
        for name, value in values.items():
            body = body.with_value(name, Estimate(value))
            step = Phrase("{}: {}", source, body.worded(name))
            body = body.explained(name, Working([step], [GIVEN_SIZE]))
        return body

    def __getitem__(self, dimension: str) -> Fraction | None:
        value: Fraction | None = getattr(self, dimension)
        return value

    @property
    def dimensions(self) -> list[str]:
        """Names the measurements that it has."""
        return [name for name in DIMENSIONS if self[name] is not None]

    @property
    def main_dimension(self) -> str | None:
        return next((name for name in LENGTHS if self[name] is not None), None)

    def checked(self) -> "Body":
        """Returns the body, or refuses it if its measurements cannot all be true."""
        if self.height and self.shoulder and self.shoulder > self.height:
            raise Refusal(
                "A body {} cannot be {}. Give one of the two, or a shoulder below the height, such "
                "as `2 m` tall and `1.5 m` at the shoulder.",
                self.worded("height"),
                self.worded("shoulder"),
            )
        return self

    def with_value(self, dimension: str, value: Fraction) -> "Body":
        """Sets a value that was worked out. It is an estimate if it replaces or rests on one."""
        body = self.with_measurement(dimension, Measurement(kind_of(dimension), value))
        guessed = {dimension} if is_estimate(value) else set()
        return replace(body, estimated=self.estimated | guessed)

    def explained(self, dimension: str, working: Working) -> "Body":
        return replace(self, working={**self.working, dimension: working})

    def with_measurement(self, dimension: str, given: Measurement | None) -> "Body":
        typed = {name: other for name, other in self.typed.items() if name != dimension}
        return replace(
            self,
            estimated=self.estimated - {dimension},
            typed=typed | {dimension: given} if given else typed,
            working={name: kept for name, kept in self.working.items() if name != dimension},
            **{dimension: given.value if given else None},
        )

    def scaled(self, factor: Fraction) -> "Body":
        """Grows or shrinks it in proportion, so that weight goes by the cube."""
        values: dict[str, Any] = {
            name: within_limits(name, value * factor ** (3 if name == "weight" else 1))
            for name in DIMENSIONS
            if (value := self[name])
        }
        return Body(**values, estimated=self.estimated)

    def measurement(self, dimension: str, thresholds: Sequence[Fraction] = ()) -> Measurement:
        value, typed = self[dimension], self.typed.get(dimension)
        if typed and is_estimate(typed.value) == is_estimate(value):
            return typed.near(thresholds)
        if value is None:
            raise KeyError(dimension)
        return (weight if dimension == "weight" else length)(value, thresholds)

    def worded(
        self, dimension: str, thresholds: Sequence[Fraction] = (), about: str | None = None
    ) -> Phrase:
        """Words one measurement, as in "8.8 m long" or "about 1.3 m at the shoulder"."""
        measurement = self.measurement(dimension, thresholds)
        marked = measurement if about is None else measurement.marked(about)
        return Phrase(_WORDING[dimension], marked)


@dataclass(frozen=True, slots=True)
class Creature:
    """`name` is None for a body typed in place. Read and set `traits` through a `Trait`."""

    name: str | None = None
    body: Body = field(default_factory=Body)
    traits: Mapping[str, Any] = field(default_factory=dict)
    # True for one read from a sheet, so that advice can name a command that works on it.
    saved: bool = field(default=False, compare=False, repr=False)
    # The modifiers that keep it from moving, such as dead or petrified. They are never stored.
    states: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
