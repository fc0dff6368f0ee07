"""Reads a measurement from a cell, which may be a bare number or have words around it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from bot.spreadsheets.cells import is_unknown
from rules.text.phrase import Text
from rules.units import Kind, Measurement, Unit, parse_length, parse_weight
from rules.units.parse import Unreadable
from rules.units.table import FEET, METRES, UNITS
from rules.units.tokens import Misreading, Tokens, is_number
from rules.units.vocabulary import FILLERS, LABELS

# How feet with a point are read: 5.9 may be 5'9" or 5.9 ft.
Feet = Literal["inches", "decimal"]

POINTED_FEET = re.compile(r"(\d{1,2})[.,](\d{1,2})\s*(ft\.?|feet|foot|['’′])?", re.IGNORECASE)
_ONE_GROUP = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_DECIMAL_MARK = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])|(?<![\d.,])0([.,])\d")
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d{1,2})?")
_SWISS_THOUSANDS = re.compile(r"(?<=\d)['’](?=\d{3}(?!\d))")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_RESTATED = re.compile(r"([^(\[]+)[(\[]([^()\[\]]+)[)\]]\s*")
_VAGUE = re.compile(r"[~≈?<>+]|\b(?:about|approx|around|roughly|circa|ca?\b|nearly|almost|est)")
_BOUNDS = re.compile(r"\b(?:over|under|above|below|than|least|most|up to|maybe|perhaps|prob)")
# With one of these, the figure is not the creature's own measurement.
_RELATIVE = re.compile(
    r"\b(?:(?:tall|short|long|heavi|light|larg|small|bigg)er|times|twice|half|not|per|x)\b"
)


@dataclass(frozen=True, slots=True)
class Reading:
    """Holds a cell's measurement. `doubt` says why there is none, or why to check this one."""

    measurement: Measurement | None
    doubt: Text | None = None
    estimate: bool = False
    # A number in a column whose unit is not known, read in cm or kg until it is.
    bare: bool = False


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Returns the point or comma that the cells use for decimals, if they agree."""
    marks = {"".join(groups) for cell in cells for groups in _DECIMAL_MARK.findall(cell)}
    return marks.pop() if len(marks) == 1 else None


@dataclass
class MeasureReader:
    """Reads one column. `mark` is the file's decimal mark, or None where it could be either.

    `mark_assumed` says that no other number in the file bears it out.
    """

    kind: Kind
    unit: Unit | None
    mark: str | None
    mark_assumed: bool = False
    feet: Feet | None = None

    def pointed_feet(self, cell: str) -> re.Match[str] | None:
        match = POINTED_FEET.fullmatch(cell)
        return match if match and (match[3] or self.unit is FEET) else None

    def read(self, cell: str) -> Reading:
        if self.feet and (match := self.pointed_feet(cell)):
            if self.feet == "inches" and int(match[2]) < 12:
                return self._parse(f"{match[1]} ft {int(match[2])} in")
            return self._parse(f"{match[1]}.{match[2]:0<4} ft")
        reading = self._read(cell)
        group = _ONE_GROUP.search(cell) if self.mark_assumed else None
        if not group or group[2] != self.mark or reading.doubt or not reading.measurement:
            return reading
        if reading.measurement.unit in (METRES, FEET):  # nobody is 1,750 m tall
            return reading
        return replace(reading, doubt=f"could also be {group[0].replace('.', ',')}")

    def _read(self, cell: str) -> Reading:
        if _PLAIN_NUMBER.fullmatch(cell):  # most cells
            return self._parse(cell, unitless=True)
        text = _SWISS_THOUSANDS.sub("", cell)
        if (group := _ONE_GROUP.search(text)) and self.mark is None:
            return Reading(None, f"could be {group[1]}.{group[3]} or {group[1]}{group[3]}")
        # A fourth decimal shows that the three before it are no thousands.
        text = _ONE_GROUP.sub(
            lambda group: group.expand(r"\1.\g<3>0" if group[2] == self.mark else r"\1\3"), text
        )
        whole = self._parse(text)
        vague = _VAGUE.search(text.lower()) is not None
        if restated := self._restated(text, whole):
            return restated
        if whole.measurement:
            return Reading(whole.measurement, estimate=vague)
        return self._among_words(text, vague) or whole

    def _parse(self, text: str, *, unitless: bool = False) -> Reading:
        is_length, bare = self.kind is Kind.LENGTH, unitless and not self.unit
        if unitless:
            text += f" {self.unit.symbol}" if self.unit else " cm" if is_length else " kg"
        try:
            parse = parse_length if is_length else parse_weight
            return Reading(parse(text, notes=False), bare=bare)
        except Unreadable as refusal:
            return Reading(None, refusal.problem, bare=bare)

    def _restated(self, text: str, whole: Reading) -> Reading | None:
        """Reads a measurement that is given again in brackets, in other units."""
        if not (parts := _RESTATED.fullmatch(text)):
            return None
        first, second = (self._parse(part).measurement for part in parts.groups())
        if first is None or second is None:
            return None
        rounding = (_last_place(parts[1], first) + _last_place(parts[2], second)) / 2
        if abs(first.value - second.value) <= rounding:
            return Reading(first)
        if whole.measurement is None:
            return whole
        return Reading(first, "has two values that differ a little")

    def _among_words(self, text: str, vague: bool) -> Reading | None:
        remarks = [found for found in _BRACKETS.finditer(text) if not _has_measurement(found[1])]
        edges = [0, *(edge for remark in remarks for edge in remark.span()), len(text)]
        pieces = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        versions = [piece for piece in pieces if not is_unknown(piece.strip(" ,;"))]
        if len(remarks) > 1 and len(versions) > 1:
            return Reading(None, "has more than one version")
        text = " ".join(versions)
        try:
            tokens = Tokens(text)
        except Misreading:
            return None
        if not (span := _figures_in(tokens)):
            return None
        start, end = span
        outside = [word for word in (*tokens.words[:start], *tokens.words[end:]) if word]
        if _RELATIVE.search(" ".join(outside)):
            return Reading(None, "is a comparison, not a measurement")
        unitless = all(map(is_number, tokens.words[start:end]))
        idle = (word in FILLERS or word in LABELS or word in "?.:=+*" for word in outside)
        if unitless and not all(idle):  # "6 hands" and "Size 3" are not in the column's unit
            return None
        reading = self._parse(tokens.text(start, end), unitless=unitless)
        if reading.measurement is None or not (outside or remarks):
            return reading
        estimate = vague or _BOUNDS.search(text.lower()) is not None
        return replace(reading, doubt="has words around it", estimate=estimate)


def _has_measurement(text: str) -> bool:
    """Says whether the text has a number with a unit."""
    with suppress(Misreading):
        pairs = pairwise(Tokens(text).words)
        return any(is_number(word) and after in UNITS for word, after in pairs)
    return False


def _figures_in(tokens: Tokens) -> tuple[int, int] | None:
    """Finds the span from the first number to the last, with its unit and any minus sign."""
    words = tokens.words
    numbers = [at for at, word in enumerate(words) if is_number(word)]
    if not numbers:
        return None
    start, end = numbers[0], numbers[-1] + 1
    end += 2 if f"{words[end]} {words[end + 1]}" in UNITS else words[end] in UNITS
    end += words[end] in (")", "]") and ("(" in words[start:end] or "[" in words[start:end])
    # In "Tall-6'6" and "Tall - 6'6" the dash is no minus.
    stands_apart = start == 1 or (start > 1 and tokens.gaps[start - 1] and not tokens.gaps[start])
    return (start - 1 if stands_apart and words[start - 1] == "-" else start), end


def _last_place(text: str, measurement: Measurement) -> Fraction:
    """Returns the size of one step in the last figure that was written."""
    unit = measurement.unit
    assert unit is not None
    decimals = re.search(r"[.,](\d+)\D*$", text)
    last = unit.minor if measurement.in_two_parts and unit.minor else unit
    return last.size * Fraction(1, 10 ** (len(decimals[1]) if decimals else 0))
