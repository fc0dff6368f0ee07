"""Defines a length or a weight, and chooses the unit and the figures in which it is shown."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.text.phrase import Escape, Phrase, Showable, Units, as_is
from rules.units import table
from rules.units.estimate import Estimate
from rules.units.figures import Ratio, decimals_for, in_full, round_to, show_number, write
from rules.units.table import CENTIMETRES, FEET, HANDS, INCHES, KILOGRAMS, STONES, Kind, Unit

_Thresholds = Sequence[Fraction]
# Each unit, with the count of it at which the next takes over.
_Ladder = dict[Unit, int | None]

_METRIC: dict[Kind, _Ladder] = {
    Kind.LENGTH: {table.MILLIMETRES: 10, CENTIMETRES: 300, table.METRES: None},
    Kind.WEIGHT: {table.MILLIGRAMS: 1000, table.GRAMS: 1000, KILOGRAMS: 10_000, table.TONNES: None},
}
_IMPERIAL: dict[Kind, _Ladder] = {
    Kind.LENGTH: {INCHES: 12, FEET: None},
    Kind.WEIGHT: {table.OUNCES: 16, table.POUNDS: None},
}
_SYSTEMS = {Units.METRIC: [_METRIC], Units.IMPERIAL: [_IMPERIAL], Units.BOTH: [_METRIC, _IMPERIAL]}

_WHOLE_FEET_FROM = 10 * table.FOOT
_MOST_ADDED_DECIMALS = 12
_UNITS_OF_NOTHING = (CENTIMETRES, KILOGRAMS, INCHES, table.POUNDS)

# 5.11 ft may well mean 5'11", and 11.12 st may mean 11 st 12 lb.
DECIMALS_LIKE_A_MINOR_UNIT = {FEET: ("10", "11"), STONES: ("10", "11", "12", "13")}


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Measurement(Showable):
    """Holds a length in metres or a weight in kilograms. `unit` is None unless it was typed.

    Rounding never seems to reach or cross one of the `thresholds`, which must be sorted.
    `remarks` tell whoever typed it how it was read. `at_shoulder` is True where its unit or its
    words make it a shoulder height. `set_aside` holds the notes that were passed over to read it.
    An estimate is shown round, after the word `about`.
    """

    kind: Kind
    value: Fraction
    unit: Unit | None = field(default=None, compare=False)
    thresholds: _Thresholds = field(default=(), compare=False)
    exact: bool = field(default=False, compare=False)
    in_two_parts: bool = field(default=False, compare=False)
    remarks: tuple[Phrase, ...] = field(default=(), compare=False)
    at_shoulder: bool = field(default=False, compare=False)
    set_aside: tuple[str, ...] = field(default=(), compare=False)
    about: str = field(default="about ", compare=False)

    def near(self, thresholds: _Thresholds) -> "Measurement":
        # `dataclasses.replace` would slow sizing a body by about a tenth.
        as_typed = self.in_two_parts, self.remarks, self.at_shoulder, self.set_aside
        return Measurement(self.kind, self.value, self.unit, thresholds, self.exact, *as_typed)

    def marked(self, about: str) -> "Measurement":
        """Returns it with another mark for an estimate: "~", or none where that is said already."""
        return replace(self, about=about)

    def without_notes(self) -> "Measurement":
        """Drops the notes and their remarks, which come last, once a reader has used them."""
        kept = len(self.remarks) - len(self.set_aside)
        return replace(self, remarks=self.remarks[:kept], set_aside=())

    @property
    def typed(self) -> str:
        """Spells it as text that parses back to exactly this value."""
        unit = self.unit or (CENTIMETRES if self.kind is Kind.LENGTH else KILOGRAMS)
        return spell(self.value.as_integer_ratio(), unit, self.in_two_parts)

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        """Writes it in the reader's units. It holds no user's text, so nothing is escaped."""
        if type(self.value) is Estimate and self.value:
            ladders = (system[self.kind] for system in _SYSTEMS[units])
            first, *others = (_show_estimate(self.value, own, self.thresholds) for own in ladders)
            return self.about + first + "".join(f" ({other})" for other in others)
        value, systems = self.value.as_integer_ratio(), _SYSTEMS[units]
        own = spell(value, self.unit, self.in_two_parts, ",") if self.unit else ""
        first, repeats = self._in(systems[0], value, own)
        if len(systems) == 1:
            return f"{first} ({own})" if own and not repeats else first
        second, second_repeats = self._in(systems[1], value, own)
        is_said = repeats or second_repeats or not own
        return f"{first} ({second})" if is_said else f"{first} ({second}, {own})"

    def _in(self, system: dict[Kind, _Ladder], value: Ratio, own: str) -> tuple[str, bool]:
        """Returns the text in one system, and whether it already repeats what was typed."""
        ladder, unit, added = system[self.kind], self.unit, 0
        if unit is None:
            return _show_value(value, ladder, self.thresholds, self.exact)[0], False
        # Unlike every other unit, feet are shown in two parts.
        as_shown = own.endswith('"') if unit is FEET else not self.in_two_parts
        if as_shown and unit is _unit_before_rounding(value, ladder):
            return (f'{in_full(*_count_of(unit, value))}"' if unit is INCHES else own), True
        if unit is FEET or unit is INCHES:
            # Whole centimetres would lose a part of an inch that someone troubled to type.
            inches, per = _count_of(INCHES, value)
            added = 1 if inches % per and (system is _IMPERIAL or inches > 39 * per) else 0
        text, shown_in = _show_value(value, ladder, self.thresholds, self.exact, added)
        return (own, True) if as_shown and shown_in is unit else (text, text == own)


def length(value: Fraction, thresholds: _Thresholds = (), *, exact: bool = False) -> Measurement:
    """Makes a length from metres. `exact` adds up to two decimals if they give the whole value."""
    return Measurement(Kind.LENGTH, value, None, thresholds, exact)


def weight(value: Fraction, thresholds: _Thresholds = (), *, exact: bool = False) -> Measurement:
    """Makes a weight from kilograms. `exact` is as for `length`."""
    return Measurement(Kind.WEIGHT, value, None, thresholds, exact)


class _InMetres(Measurement):
    def _in(self, system: dict[Kind, _Ladder], value: Ratio, own: str) -> tuple[str, bool]:
        metres: dict[Kind, _Ladder] = {Kind.LENGTH: {table.METRES: None}}
        return super()._in(metres if system is _METRIC else system, value, own)


def span(low: Measurement, high: Measurement) -> Phrase:
    """Words a range. One that ends in metres starts in them too."""
    ends_in = _unit_before_rounding(high.value.as_integer_ratio(), _METRIC[high.kind])
    start = _InMetres(low.kind, low.value) if ends_in is table.METRES else low
    return Phrase("{} to {}", start, high)


def _count_of(unit: Unit, value: Ratio) -> Ratio:
    return value[0] * unit.ratio[1], value[1] * unit.ratio[0]


def _unit_before_rounding(value: Ratio, ladder: _Ladder) -> Unit:
    for unit, end in ladder.items():
        if end is None or value[0] * unit.ratio[1] < end * value[1] * unit.ratio[0]:
            break
    return unit


def _show_value(
    value: Ratio, ladder: _Ladder, thresholds: _Thresholds, exact: bool, added: int = 0
) -> tuple[str, Unit]:
    """Returns the text and the unit that it is in. `added` asks for more decimals than usual."""
    top, bottom = value
    if top < 0:
        text, unit = _show_value((-top, bottom), ladder, (), exact, added)
        return f"-{text}", unit
    if not top:
        unit = next(unit for unit in ladder if unit in _UNITS_OF_NOTHING)
        return _text(0, 0, unit), unit

    nearest: list[Ratio] = []
    if thresholds:
        above = bisect_left(thresholds, 0, key=lambda t: t.numerator * bottom - top * t.denominator)
        nearest = [t.as_integer_ratio() for t in thresholds[max(above - 1, 0) : above + 1]]
        # A value on a threshold reads as the table prints that threshold.
        exact = exact or value in nearest
    if exact:
        text, unit, shown = _rounded(value, ladder, added=2)
        if not _side(shown, value):
            return text, unit

    for more in range(added, _MOST_ADDED_DECIMALS + 1):
        text, unit, shown = _rounded(value, ladder, more)
        if not nearest or all(_side(value, at) in (0, _side(shown, at)) for at in nearest):
            break
    return text, unit


def _show_estimate(value: Estimate, ladder: _Ladder, thresholds: _Thresholds) -> str:
    """Writes an estimate as a round figure, unless that would seem to cross a threshold."""
    unit = _unit_before_rounding((abs(value.numerator), value.denominator), ladder)
    in_inches = unit is FEET and value < _WHOLE_FEET_FROM
    rounded = Fraction(value) if in_inches else value.rounded(unit.size)
    if thresholds and bisect_left(thresholds, value) != bisect_left(thresholds, rounded):
        return _show_value(value.as_integer_ratio(), ladder, thresholds, exact=False)[0]
    if unit is FEET and not in_inches:
        return f"{show_number(rounded / unit.size)} ft"
    return _show_value(rounded.as_integer_ratio(), ladder, (), exact=False)[0]


def _rounded(value: Ratio, ladder: _Ladder, added: int) -> tuple[str, Unit, Ratio]:
    """Returns the text, its unit, and the value that a reader would take from it."""
    for unit, end in ladder.items():
        size_top, size_bottom = (INCHES if unit is FEET else unit).ratio
        top, bottom = value[0] * size_bottom, value[1] * size_top
        if end is not None and top >= end * bottom:
            continue
        decimals = added
        if unit is INCHES:
            decimals += max(decimals_for(top, bottom, figures=2), 1)
        elif unit is not FEET:
            decimals += decimals_for(top, bottom, figures=3)
        steps, scale = round_to(top, bottom, decimals), 10**decimals
        shown = steps * size_top, scale * size_bottom
        if end is None or steps < end * scale:
            break
        value = shown  # carried into the next unit
    return _text(steps, decimals, unit), unit, shown


def _text(steps: int, decimals: int, unit: Unit) -> str:
    if unit is FEET:
        feet, steps = divmod(steps, 12 * 10**decimals)
        return f"{feet:,}'{write(steps, decimals)}\""
    if unit is INCHES:
        return f'{write(steps, decimals)}"'
    return f"{write(steps, decimals)} {unit.symbol}"


def _side(value: Ratio, of: Ratio) -> int:
    difference = value[0] * of[1] - of[0] * value[1]
    return (difference > 0) - (difference < 0)


def spell(value: Ratio, unit: Unit, in_two_parts: bool, grouping: str = "") -> str:
    """Writes a value in a unit. Without `grouping`, the text parses back to the same value."""
    top, bottom = _count_of(unit, value)
    whole, rest = divmod(top, bottom)
    if unit is HANDS:
        inches = in_full(*_count_of(INCHES, (rest * unit.ratio[0], bottom * unit.ratio[1])))
        if not inches.isdigit():
            return f"{whole:{grouping}} hh {inches} in"
        return f"{whole:{grouping}}.{inches} hh" if rest else f"{whole:{grouping}} hh"
    number = in_full(top, bottom, grouping)
    misleads = number.partition(".")[2] in DECIMALS_LIKE_A_MINOR_UNIT.get(unit, ())
    if unit.minor and (in_two_parts or misleads or (unit is FEET and not rest)):
        per_top, per_bottom = _count_of(unit.minor, unit.ratio)
        minor = in_full(rest * per_top, bottom * per_bottom)
        if unit is FEET:
            return f"{whole:{grouping}}'{minor}\""
        if rest:
            return f"{whole:{grouping}} {unit.symbol} {minor} {unit.minor.symbol}"
    return f"{number} {unit.symbol.removesuffix('s') if top == bottom else unit.symbol}"
