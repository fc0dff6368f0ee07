"""Keeps a number that rests on a guess marked so through every calculation."""

from collections.abc import Callable
from fractions import Fraction
from math import floor, log10
from typing import Any


class Estimate(Fraction):
    """An estimate is a fraction that is shown round, with "about". Arithmetic gives another.

    `_guessed` is how much of it rests on a guess: all of it at first, but only 1 lb of a 147 lb
    load with one estimated pound in it. That decides how far it is rounded.
    """

    __slots__ = ("_guessed",)
    _guessed: float

    @property
    def guessed_share(self) -> float:
        """Gives the part of it that rests on a guess, from 0 to 1."""
        whole = _size(self)
        return whole and min(getattr(self, "_guessed", whole) / whole, 1)

    def rounded(self, unit: Fraction | int = 1) -> Fraction:
        """Rounds it to two figures of its guessed part, in half steps where those are 10 to 19.

        The figures are those that it has in the `unit`. This works in integers, for speed.
        """
        (top, bottom), (size, per) = self.as_integer_ratio(), unit.as_integer_ratio()
        if not (guessed := self.guessed_share * abs(top * per / (bottom * size))):
            return Fraction(top, bottom)
        power = floor(log10(guessed))
        step, parts = size * 10 ** max(power - 1, 0), per * 10 ** max(1 - power, 0)
        if power >= 2 and guessed < 2 * 10**power:  # or 175 cm would be 180
            parts *= 2
        return Fraction((2 * top * parts + bottom * step) // (2 * bottom * step) * step, parts)


def _size(value: Fraction) -> float:
    return abs(value.numerator / value.denominator)


def is_estimate(value: object) -> bool:
    return type(value) is Estimate  # `isinstance` is slow for an abstract number's subclass


def is_marginal(value: Fraction) -> bool:
    """Tells whether a difference is smaller than the rounding of the estimates that it is from."""
    return 0 < abs(value) < getattr(value, "_guessed", 0) / 40


def estimated_if(guessed: bool, value: Fraction) -> Fraction:
    """Returns the value as an estimate if it is `guessed`, and otherwise as it is."""
    return Estimate(value) if guessed and not is_estimate(value) else value


def _keeping_the_mark(name: str) -> Callable[..., Any]:
    operate, is_a_sum = getattr(Fraction, name), name.endswith(("add__", "sub__"))

    def operation(*operands: Any) -> Any:
        result = operate(*operands)
        if type(result) is not Fraction:
            return result
        estimate = Estimate(result.numerator, result.denominator)
        estimate._guessed = 0
        for number in operands:
            if type(number) is Estimate:
                estimate._guessed += number.guessed_share * _size(number if is_a_sum else result)
        return estimate

    return operation


for _name in "add radd sub rsub mul rmul truediv rtruediv pow neg abs".split():  # noqa: SIM905
    setattr(Estimate, f"__{_name}__", _keeping_the_mark(f"__{_name}__"))
