"""Picks round numbers to mark along an axis, in the reader's units."""

from fractions import Fraction
from math import ceil, floor

from rules.text.phrase import Units
from rules.units import FOOT, INCH, POUND, Kind, show_number

Tick = tuple[float, str]

# Each unit, largest first: the value from which an axis is marked in it, its size and its symbol.
_Ladder = list[tuple[float | Fraction, float | Fraction, str]]
_METRIC: dict[Kind, _Ladder] = {
    Kind.LENGTH: [(3000, 1000, " km"), (3, 1, " m"), (0.02, 0.01, " cm"), (0, 0.001, " mm")],
    Kind.WEIGHT: [(10_000, 1000, " t"), (1, 1, " kg"), (0.001, 0.001, " g"), (0, 1e-6, " mg")],
}
_IMPERIAL: dict[Kind, _Ladder] = {
    Kind.LENGTH: [(2 * FOOT, FOOT, "'"), (0, INCH, '"')],
    Kind.WEIGHT: [(POUND, POUND, " lb"), (0, POUND / 16, " oz")],
}


def round_step(least: float) -> Fraction:
    """Returns the smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    steps = (factor * Fraction(10) ** power for power in range(-12, 13) for factor in (1, 2, 5))
    return next(step for step in steps if step >= least)


def ticks(low: float, high: float, most: float, kind: Kind, units: Units) -> list[Tick]:
    """Lists up to about `most` marks. `Units.BOTH` gives the metric ones alone."""
    ladder = (_IMPERIAL if units is Units.IMPERIAL else _METRIC)[kind]
    unit, symbol = next((float(size), symbol) for start, size, symbol in ladder if high >= start)
    least = (high - low) / unit / most
    step = round_step(least)
    if symbol == "'" and least <= 0.5:
        step = next(Fraction(inches, 12) for inches in (1, 2, 3, 6) if inches / 12 >= least)
    counts = range(ceil(low / unit / step), floor(high / unit / step + 1e-9) + 1)
    marks = []
    for value in (count * step for count in counts):
        label = show_number(value, 12) + symbol
        if symbol == "'" and step < 1:
            label = "{}'{}\"".format(*divmod(int(value * 12), 12))
        marks.append((float(value) * unit, label if value else "0"))
    return marks
