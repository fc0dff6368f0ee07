"""Defines a trait, one field of a creature: how it is typed, shown, stored and changed back."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from rules import limits
from rules.core.creature import Creature, kind_of, within_limits
from rules.core.finding import Finding, signed
from rules.text.names import clean_name, cut_short, loose_key, quoted, which_of
from rules.text.phrase import Phrase, Strong, Text, show
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, parse_length, parse_weight, readings

# A field's JSON data, cut into the pieces that change separately, such as items of gear.
Parts = dict[str, Any]
# The name of the one part of a field that is not cut up.
WHOLE = ""


@dataclass(frozen=True, slots=True)
class Delta:
    """Holds the old and new data of the parts that changed. None stands for absent."""

    before: Parts
    after: Parts
    # Where each removed part stood in its list, so that an undo puts it back there.
    positions: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def between(cls, old: Parts, new: Parts) -> "Delta":
        changed = [part for part in old | new if old.get(part) != new.get(part)]
        return cls(
            {part: old.get(part) for part in changed},
            {part: new.get(part) for part in changed},
            {part: at for at, part in enumerate(old) if part != WHOLE and part not in new},
        )

    def overlaps(self, other: "Delta") -> bool:
        return not self.before.keys().isdisjoint(other.before)

    def put_back(self, now: Parts) -> Parts:
        """Returns the parts as they are now, with those that changed as they were before."""
        parts = list((now | self.before).items())
        for part, position in sorted(self.positions.items(), key=lambda pair: pair[1]):
            parts.remove(returning := (part, self.before[part]))
            parts.insert(position, returning)
        return {part: data for part, data in parts if data is not None}


T = TypeVar("T")

_WHOLE = re.compile(r"([+-]?) ?(\d{1,12})(?:[.,]0{1,2})?")
_STORED_FRACTION = re.compile(r"\d{1,400}(?:/[1-9]\d{0,400}|\.\d{1,100})?")
_LONGEST_SHOWN = 80
_MINUS_SIGNS = str.maketrans("−–—", "---")


def whole_number(text: str) -> int | None:
    """Reads the number in "12", "+2", "−3" or a spreadsheet's "12.0"."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).strip())
    return int(match[1] + match[2]) if match else None


def split_sign(text: str) -> tuple[str, str]:
    """Splits off the "+" or "-" that the text starts with, if it has one."""
    text = text.strip()
    sign = unicodedata.normalize("NFKC", text[:1]).translate(_MINUS_SIGNS)
    return (sign, text[1:].strip()) if sign in ("+", "-") else ("", text)


def in_range(label: str, value: int, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        problem = "{} must be from {:,} to {:,}, not {:,}. Try `{}`."
        raise Refusal(problem, label, lowest, highest, value, min(max(value, lowest), highest))
    return value


def stored_fraction(data: object) -> Fraction:
    if not isinstance(data, str) or not _STORED_FRACTION.fullmatch(data):
        raise Refusal("{} is not an exact number, such as `37/20`.", quoted(str(data)))
    return Fraction(data)


@dataclass(frozen=True)
class Trait(Generic[T]):
    """Describes one field of a creature. `key` names it in stored sheets, so it never changes."""

    key: str
    label: str
    _: KW_ONLY
    gm_only: bool = False
    # True where a rule lets the owner set it, and only a GM may then edit it.
    gm_edits: bool = False
    # False for what has commands of its own, such as gear.
    editable: bool = True
    # True for a size that was given directly, and so is dropped once the body is scaled.
    fixes_size: bool = False
    # How a value of it is typed as a creature, such as "class {}".
    as_creature: str = ""
    # Other names that a user may type for the field.
    also_called: tuple[str, ...] = ()

    @property
    def is_gms(self) -> bool:
        return self.gm_only or self.gm_edits

    def parse(self, text: str) -> T:
        """Reads the value that a user typed, or refuses it."""
        raise NotImplementedError

    def suggest(self, text: str) -> Sequence[str]:
        return ()

    def show(self, value: T) -> Text:
        return str(value)

    def dump(self, value: T) -> Any:
        return value

    def load(self, data: Any) -> T:
        """Reads the value back from JSON data, and checks it, since it may be a user's file."""
        if isinstance(data, str | int):
            return self.parse(str(data))
        raise Refusal("{} must be text or a whole number, not {}.", self.label, quoted(str(data)))

    def split(self, data: Any) -> Parts:
        """Cuts JSON data into the parts that change separately. The history stores only those."""
        return {WHOLE: data}

    def join(self, parts: Parts) -> Any:
        return parts[WHOLE]

    def merged(self, held: T, filed: T) -> T:
        """Gives the value once a file has updated it."""
        return filed

    def conflicts(self, earlier: Delta, later: Delta) -> bool:
        """Tells whether the earlier change cannot be undone while the later one stands."""
        return earlier.overlaps(later)

    def revert(self, change: Delta, now: Parts) -> Parts:
        """Returns the parts without one change, which no later change conflicts with."""
        return change.put_back(now)

    def describe(self, change: Delta, creature: Creature | None = None) -> list[Phrase]:
        """Writes a line such as "Weight: 80 kg → 90 kg" for each part, to suit the `creature`."""
        lines = []
        for part, old in change.before.items():
            new = change.after[part]
            before, after = (
                "none" if data is None else self.show_part(part, data) for data in (old, new)
            )
            label = self.label_part(part, old if new is None else new)
            lines.append(Phrase("{}: {} → {}", label, before, Strong(after)))
        return lines

    def label_part(self, part: str, data: Any) -> str:
        return self.label

    def show_part(self, part: str, data: Any) -> Text:
        text = self.show(self.load(data))
        plain = show(text)
        return text if len(plain) <= _LONGEST_SHOWN else cut_short(plain, _LONGEST_SHOWN)

    def of(self, creature: Creature) -> T | None:
        return creature.traits.get(self.key)

    def put(self, creature: Creature, value: T | None) -> Creature:
        """Returns a copy of the creature with this value. None clears it."""
        traits = {key: other for key, other in creature.traits.items() if key != self.key}
        return replace(creature, traits=traits if value is None else traits | {self.key: value})

    def finding(self, value: T) -> Finding[T]:
        return Finding(self.label, value, self.show(value))


@dataclass(frozen=True)
class Number(Trait[int]):
    lowest: int
    highest: int

    def parse(self, text: str) -> int:
        value = whole_number(text)
        if value is None:
            problem = "{} must be a whole number from {:,} to {:,}, not {}. Try `{}`."
            # The middle of a wide range, such as 4,999 damage, is nothing that a player would type.
            example = min((self.lowest + self.highest) // 2, max(self.lowest, 10))
            raise Refusal(problem, self.label, self.lowest, self.highest, quoted(text), example)
        return self.check(value)

    def check(self, value: int) -> int:
        return in_range(self.label, value, self.lowest, self.highest)

    def suggest(self, text: str) -> Sequence[str]:
        values = (self.show(value) for value in range(self.lowest, self.highest + 1))
        return [value for value in values if text.strip() in value]

    def show(self, value: int) -> str:
        return signed(value) if self.lowest < 0 else str(value)


@dataclass(frozen=True)
class Choice(Trait[str]):
    """Holds one of a fixed list of words."""

    choices: Sequence[str]
    # Other spellings, by loose key.
    aliases: Mapping[str, str] = field(default_factory=dict, compare=False)

    @staticmethod
    def spelled(key: str, label: str, **spellings: str) -> "Choice":
        """Makes one from each choice's other spellings, which are separated by spaces."""
        aliases = {word: choice for choice, words in spellings.items() for word in words.split()}
        return Choice(key, label, tuple(spellings), aliases)

    @staticmethod
    def yes_or_no(key: str, label: str) -> "Choice":
        return Choice.spelled(key, label, yes="true on y", no="false off n")

    def find(self, text: str) -> str | None:
        if text in self.choices:
            return text
        key = loose_key(text)
        spelled = (word for word in self.choices if loose_key(word) == key)
        return next(spelled, self.aliases.get(key))

    def parse(self, text: str) -> str:
        if choice := self.find(text):
            return choice
        raise Refusal("{} cannot be {}. {}", self.label, quoted(text), which_of(text, self.choices))

    def suggest(self, text: str) -> Sequence[str]:
        return [choice for choice in self.choices if loose_key(text) in loose_key(choice)]


@dataclass(frozen=True)
class SizeLadder(Choice):
    """Holds one of a game's named sizes, each about twice as long as the one before."""

    _: KW_ONLY
    # Names a creature's size under a table's toggles, whether or not this field is set.
    size_of: Callable[[Creature, Mapping[str, str]], str | None]


@dataclass(frozen=True)
class Words(Trait[str]):
    """Holds free text. `usual` values are suggested, and take their usual spelling."""

    usual: Sequence[str] = ()
    limit: int = limits.NAME_CHARACTERS

    def parse(self, text: str) -> str:
        words = clean_name(text, f"{self.label.lower()} field", self.limit)
        return next((word for word in self.usual if word.casefold() == words.casefold()), words)

    def suggest(self, text: str) -> Sequence[str]:
        return [word for word in self.usual if loose_key(text) in loose_key(word)]


class Measure(Trait[Measurement]):
    """Holds one of the body's four measurements."""

    def parse(self, text: str) -> Measurement:
        return (parse_weight if kind_of(self.key) is Kind.WEIGHT else parse_length)(text)

    def suggest(self, text: str) -> Sequence[str]:
        sign, amount = split_sign(text)
        return [sign + reading.typed for reading in readings(amount, kind_of(self.key))]

    def show(self, value: Measurement) -> Text:
        return value

    def dump(self, value: Measurement) -> str:
        return str(value.value)

    def load(self, data: Any) -> Measurement:
        return Measurement(kind_of(self.key), within_limits(self.key, stored_fraction(data)))

    def of(self, creature: Creature) -> Measurement | None:
        body = creature.body
        return None if body[self.key] is None else body.measurement(self.key)

    def put(self, creature: Creature, value: Measurement | None) -> Creature:
        return replace(creature, body=creature.body.with_measurement(self.key, value))
