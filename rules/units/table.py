"""Lists the units, with their sizes and their names."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules import limits


class Kind(StrEnum):
    LENGTH = "length"
    WEIGHT = "weight"


INCH = Fraction(254, 10_000)
FOOT = 12 * INCH
POUND = Fraction(45_359_237, 100_000_000)
GP = POUND / 10
EVERYDAY_DENOMINATOR = 16  # a ruler is marked in sixteenths of an inch

# The least and the most that a measurement can be, and the same in words.
RANGES = {
    Kind.LENGTH: (limits.SHORTEST_METRES, limits.LONGEST_METRES, "0.1 mm to 100 km"),
    Kind.WEIGHT: (limits.LIGHTEST_KILOGRAMS, limits.HEAVIEST_KILOGRAMS, "1 mg to 1,000,000 t"),
}


@dataclass(slots=True, eq=False, repr=False)
class Unit:
    """A unit is `size` metres or kilograms. `minor` is what the 11 counts in 5'11."""

    symbol: str
    kind: Kind
    size: Fraction
    ratio: tuple[int, int]
    metric: bool
    minor: "Unit | None"

    def __repr__(self) -> str:
        return self.symbol


# Commonest first, which is the order in which a misspelling is corrected.
UNITS: dict[str, Unit] = {}


def _unit(
    symbol: str, kind: Kind, size: Fraction, words: str, short: str = "", minor: Unit | None = None
) -> Unit:
    """Adds a unit to `UNITS`. `words` also take a plural. Only metric units are a power of ten."""
    metric = str(size.numerator * size.denominator).rstrip("0") == "1"
    unit = Unit(symbol, kind, size, size.as_integer_ratio(), metric, minor)
    names = [word + ending for word in words.split(",") for ending in ("", "s")]
    UNITS.update(dict.fromkeys([symbol, *short.split(), *names], unit))
    return unit


_LENGTH, _WEIGHT = Kind.LENGTH, Kind.WEIGHT

CENTIMETRES = _unit("cm", _LENGTH, Fraction(1, 100), "centimetre,centimeter", "cms")
METRES = _unit("m", _LENGTH, Fraction(1), "metre,meter,mtr", minor=CENTIMETRES)
INCHES = _unit("in", _LENGTH, INCH, "inch", '" ins inches')
FEET = _unit("ft", _LENGTH, FOOT, "foot", "' feet fts", minor=INCHES)
GRAMS = _unit("g", _WEIGHT, Fraction(1, 1000), "gram,gramme,gm", "gr")
KILOGRAMS = _unit("kg", _WEIGHT, Fraction(1), "kilogram,kilogramme,kilo", "kgs", minor=GRAMS)
OUNCES = _unit("oz", _WEIGHT, POUND / 16, "ounce", "ozs")
POUNDS = _unit("lb", _WEIGHT, POUND, "pound", "lbs lbm #", minor=OUNCES)
STONES = _unit("st", _WEIGHT, 14 * POUND, "stone", "sts", minor=POUNDS)
MILLIMETRES = _unit("mm", _LENGTH, Fraction(1, 1000), "millimetre,millimeter", "mms")
_unit("km", _LENGTH, Fraction(1000), "kilometre,kilometer", "kms")
_unit("dm", _LENGTH, Fraction(1, 10), "decimetre,decimeter")
_unit("yd", _LENGTH, 3 * FOOT, "yard", "yds")
_unit("mi", _LENGTH, 5280 * FOOT, "mile")
HANDS = _unit("hh", _LENGTH, 4 * INCH, "hand", minor=INCHES)
MILLIGRAMS = _unit("mg", _WEIGHT, Fraction(1, 1_000_000), "milligram,milligramme", "mgs")
_unit("hg", _WEIGHT, Fraction(1, 10), "hectogram,hectogramme")
TONNES = _unit("t", _WEIGHT, Fraction(1000), "tonne,metric ton,metric tonne")
_unit("short tons", _WEIGHT, 2000 * POUND, "short ton,us ton")
_unit("long tons", _WEIGHT, 2240 * POUND, "long ton,imperial ton,uk ton")
_METALS = ("gold", "silver", "copper", "electrum", "platinum")
_COIN_WORDS = ",".join(f"{metal[0]}p,{metal} piece,{metal} coin" for metal in _METALS)
COINS = _unit("coins", _WEIGHT, GP, f"{_COIN_WORDS},coin", "gold")

FIRST_OF_TWO_WORDS = frozenset(name.split()[0] for name in UNITS if " " in name)
ANY_TON = ("ton", "tons")
UNIT_WORDS = frozenset({*UNITS, *ANY_TON, *FIRST_OF_TWO_WORDS})
