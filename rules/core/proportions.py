"""Holds the ordinary proportions that estimates are made from."""

from fractions import Fraction
from math import cbrt

from rules.core.body import Body, Working
from rules.text.phrase import Phrase
from rules.units import length

HUMAN_KILOGRAMS, HUMAN_METRES = Fraction(75), Fraction(17, 10)
LENGTH_PER_SHOULDER = Fraction(3, 2)
# Each length of a body, where its shoulder height is 1.
PER_SHOULDER = {"shoulder": Fraction(1), "length": LENGTH_PER_SHOULDER, "height": Fraction(5, 4)}
# The most that a shoulder height can be, as a multiple of each other length.
HIGHEST_SHOULDER = {"height": Fraction(1), "length": Fraction(3, 2)}

_SHOULDER_AT_ONE_KG = Fraction(1, 5)
_MILLIMETRE = Fraction(1, 1000)


def human_weight(metres: Fraction) -> Fraction:
    return HUMAN_KILOGRAMS * (metres / HUMAN_METRES) ** 3


def human_height(kilograms: Fraction) -> Fraction:
    return Fraction(cbrt(kilograms / human_weight(Fraction(1))))


def working_of(body: Body, dimension: str) -> Working:
    """Says how a measurement was arrived at. A saved animal's is told from its figures."""
    if dimension in body.working:
        return body.working[dimension]
    if not (dimension in body.estimated & {"shoulder"} and body.shoulder and body.weight):
        return Working()
    millimetres = round(_SHOULDER_AT_ONE_KG / _MILLIMETRE * cbrt(body.weight))
    if abs(millimetres - body.shoulder / _MILLIMETRE) > 2:
        return Working()
    formula = "{} × the cube root of {:g} (its weight in kg) = {}"
    figures = length(_SHOULDER_AT_ONE_KG), float(body.weight), body.worded(dimension)
    return Working([Phrase(formula, *figures)])
