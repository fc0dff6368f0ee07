"""Holds the table of size classes, and defines what Basis keeps on a saved character."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.core.tables import read_table
from rules.core.trait import Number, Trait, stored_fraction
from rules.text.names import loose_key, quoted
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Refusal
from rules.units import Estimate, is_estimate, length, parse_length, parse_scale, show_number, span


class SizeClass:
    """One row of the table. Its sizes are in metres."""

    def __init__(self, row: dict[str, str]) -> None:
        self.number, self.damage = int(row["class"]), int(row["damage"])
        self.lower, self.upper = Fraction(row["from_cm"]) / 100, Fraction(row["to_cm"]) / 100
        self.middle = (self.lower + self.upper) / 2
        self.span = span(length(self.lower), length(self.upper))
        self.printed_multiplier = Fraction(row["weight"]) if row["weight"] else None


CLASSES = {row.number: row for row in map(SizeClass, read_table(__file__, "classes.csv"))}
BOUNDARIES = [row.upper for row in CLASSES.values()]
FIRST_OVER = len(CLASSES) + 1


# Each boundary, in metres, to the class that was chosen there.
Chosen = Mapping[Fraction, int]

_MOST_TIMES = 10**9
_CHOICE = re.compile(r"\s*(?:class\s*)?(\d{1,2})\s+at\s+(.+)", re.IGNORECASE)
_SIDES = {row.upper: (n, n + 1) for n, row in CLASSES.items() if n + 1 in CLASSES}


def times(multiplier: Fraction) -> str:
    """Writes a multiplier with the table's two decimals, or three figures where it is under 1.

    An estimate is round.
    """
    if is_estimate(multiplier):
        return "×" + show_number(Estimate(multiplier).rounded(), 12)
    value = float(multiplier)
    if value >= 1:
        return f"×{value:,.2f}"
    return "×" + show_number(Fraction(f"{value:.3g}"), 12)


class Multiplier(Trait[Fraction]):
    """A trait that holds an exact factor, such as ×120."""

    def parse(self, text: str) -> Fraction:
        try:
            return parse_scale(text)
        except Refusal:
            raise self._refusal(text) from None

    def show(self, value: Fraction) -> str:
        return times(value)

    def dump(self, value: Fraction) -> str:
        return str(value)

    def load(self, data: Any) -> Fraction:
        value = stored_fraction(str(data))
        if not 1 <= value * _MOST_TIMES <= _MOST_TIMES**2:
            raise self._refusal(str(data))
        return value

    def _refusal(self, text: str) -> Refusal:
        return Refusal(
            "{} must be a number from 0.000000001 to {:,}, not {}. Try `120` or `0.5`.",
            self.label,
            _MOST_TIMES,
            quoted(text),
        )


class BoundaryChoices(Trait[Chosen]):
    """A trait that keeps every choice, so that coming back to a boundary reopens nothing."""

    def parse(self, text: str) -> Chosen:
        chosen = {}
        for part in text.split(";"):
            match = _CHOICE.fullmatch(part)
            if not match or int(match[1]) not in _SIDES.get(at := parse_length(match[2]).value, ()):
                raise self._refusal(part)
            chosen[at] = int(match[1])
        return chosen

    def suggest(self, text: str) -> Sequence[str]:
        every = (f"{number} at {at * 100} cm" for at, sides in _SIDES.items() for number in sides)
        return [choice for choice in every if loose_key(text) in loose_key(choice)]

    def show(self, value: Chosen) -> Text:
        return joined((Phrase("{} at {}", value[at], length(at)) for at in sorted(value)), "; ")

    def dump(self, value: Chosen) -> dict[str, int]:
        """Keys the choices by the boundary in centimetres, as in {"175": 10}."""
        return {str(at * 100): value[at] for at in sorted(value)}

    def load(self, data: Any) -> Chosen:
        if not isinstance(data, dict) or not data:
            raise self._refusal(str(data))
        chosen = {stored_fraction(cm) / 100: number for cm, number in data.items()}
        if any(type(n) is not int or n not in _SIDES.get(at, ()) for at, n in chosen.items()):
            raise self._refusal(str(data))
        return chosen

    def _refusal(self, text: str) -> Refusal:
        return Refusal(
            "{} cannot be {}. Name a class and a boundary that it touches, as in `10 at 175 cm`, "
            "or type `none` to reopen the choice.",
            self.label,
            quoted(text),
        )


GIVEN_CLASS = Number(
    "basis-class", "Basis size class", 1, 99, gm_only=True, fixes_size=True, as_creature="class {}"
)
GIVEN_DAMAGE = Number(
    "basis-damage", "Basis damage modifier", -99, 999, gm_only=True, fixes_size=True
)
GIVEN_MULTIPLIER = Multiplier(
    "basis-gear-multiplier", "Basis gear multiplier", gm_only=True, fixes_size=True
)
CHOSEN = BoundaryChoices("basis-choice", "Basis boundary choice", gm_edits=True)
