"""Holds the game's own units, its rounding, and the lengths at which sizes change."""

from fractions import Fraction
from math import floor

from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.srd5.rulings import revised
from rules.units import FOOT, POUND, Kind, Measurement, show_number, weight
from rules.units.table import POUNDS

GAME = "Fifth edition"
# What follows a speed.
FEET = " ft"
ROWS = read_table(__file__, "sizes.csv")
STEPS = {row["name"]: step for step, row in enumerate(ROWS)}
# In metres, between the sizes.
BOUNDARIES = [int(row["up_to_ft"]) * FOOT for row in ROWS[:-1]]


def step_of(metres: Fraction) -> int:
    """Finds a length's size, from 0 for Tiny. On a boundary it takes the one nearer Medium."""
    return sum(
        metres >= end if step < STEPS["Medium"] else metres > end
        for step, end in enumerate(BOUNDARIES)
    )


def feet(distance: Fraction | int) -> str:
    """Words a distance on the grid, which is in feet whatever the reader's units."""
    return f"{show_number(Fraction(distance), 2)} ft"


def pounds(kilograms: Fraction) -> Measurement:
    """Words a weight in the reader's units, and in pounds too if it is a round figure in those."""
    if kilograms and (kilograms / POUND * 100).denominator == 1:
        return Measurement(Kind.WEIGHT, kilograms, POUNDS)
    return weight(kilograms)


def rounded(number: Fraction, rulings: Rulings) -> Fraction:
    """Rounds down under 5.2. There is no such rule in 5.1."""
    return Fraction(floor(number)) if revised(rulings) else number
