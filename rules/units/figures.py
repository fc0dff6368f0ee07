"""Writes numbers as text. A number is two integers here, because `Fraction` arithmetic is slow."""

from fractions import Fraction
from math import gcd

from rules.units.estimate import Estimate
from rules.units.table import GP

Ratio = tuple[int, int]

_MOST_DECIMALS = 24


def show_number(value: Fraction | int | float, decimals: int = 0, *, about: bool = True) -> str:
    """Writes a number with thousands separators and no trailing zeros.

    A half rounds away from zero. An estimate is round, and has "about" unless that is said already.
    """
    if type(value) is Estimate and value:
        return "about " * about + show_number(value.rounded(), decimals)
    top, bottom = value.as_integer_ratio()
    steps = round_to(abs(top), bottom, decimals)
    return ("-" if top < 0 and steps else "") + write(steps, decimals)


def show_figures(value: Fraction) -> str:
    """Writes a number to three significant figures, or whole if it has more digits."""
    return show_number(value, decimals_for(*abs(value).as_integer_ratio(), figures=3))


def show_coins(kilograms: Fraction) -> str:
    return f"{show_figures(kilograms / GP)} GP"


def round_to(top: int, bottom: int, decimals: int) -> int:
    """Rounds the number to a count of its last decimal place."""
    scale: int = 10**decimals
    return (2 * top * scale + bottom) // (2 * bottom)


def write(steps: int, decimals: int, grouping: str = ",") -> str:
    whole, rest = divmod(steps, 10**decimals)
    if not rest:
        return format(whole, grouping)
    return f"{whole:{grouping}}.{str(rest).zfill(decimals).rstrip('0')}"


def decimals_for(top: int, bottom: int, figures: int) -> int:
    """Says how many decimals give that many significant figures."""
    if top >= bottom:
        return max(figures - len(str(top // bottom)), 0)
    return figures - 1 + len(str((bottom - 1) // top)) if top else 0


def in_full(top: int, bottom: int, grouping: str = "") -> str:
    """Writes a number without rounding: as a decimal where there is one, else as in "5 1/3"."""
    whole, rest = divmod(top, bottom)
    if not rest:
        return format(whole, grouping)
    steps, left_over = divmod(top * 10**_MOST_DECIMALS, bottom)
    if not left_over:
        return write(steps, _MOST_DECIMALS, grouping)
    common = gcd(rest, bottom)
    fraction = f"{rest // common}/{bottom // common}"
    return f"{whole:{grouping}} {fraction}" if whole else fraction
