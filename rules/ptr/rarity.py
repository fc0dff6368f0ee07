"""Ranks a Pokémon's height and weight among those that the dice give its species."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import cache

from rules.core.finding import Finding
from rules.core.tables import read_table
from rules.ptr.rulings import RARITY
from rules.units import show_number

DIE = {"original": 1000, "revised": 20_000}

WHOLE = 1_000_000
# The shares that a reply can name, in millionths: whole percents, then finer in the tail.
SHARES = (*range(500_000, 990_000, 10_000), *range(990_000, WHOLE, 1000), 999_900, 999_990, WHOLE)

_WORDS = {
    "length": ("Length rarity", "shorter", "longer"),
    "weight": ("Weight rarity", "lighter", "heavier"),
}


def throws_up_to(total: int, sides: int) -> int:
    """Counts the throws of two dice that come to that total or less."""
    if total <= sides:
        return total * (total - 1) // 2 if total > 0 else 0
    short = max(2 * sides - total, 0)
    return sides**2 - short * (short + 1) // 2


def height_rarity(dimension: str, ratio: Fraction, revision: str) -> Finding[Fraction]:
    """Ranks a height, given as a `ratio` to the species' own.

    The value is the share that it exceeds or, negative, the share that exceeds it.
    """
    sides = DIE[revision]
    top, bottom = ratio.as_integer_ratio()
    # The height formula, solved for the total of the dice.
    total, between = divmod(sides * (5 * top - 3 * bottom), 2 * bottom)
    throws = sides**2
    below = throws_up_to(total if between else total - 1, sides)
    above = throws - throws_up_to(total, sides)
    over, under = (bisect_right(SHARES, count * WHOLE // throws) for count in (below, above))
    step = f"Of the {throws:,} throws of 2d{sides}, {below:,} give less and {above:,} give more"
    return _rarity(dimension, over, under, step)


def weight_rarity(ratio: Fraction, revision: str) -> Finding[Fraction]:
    """Ranks a weight as `height_rarity` ranks a height."""
    sides = DIE[revision]
    heavier_above, lighter_below = _quantiles(revision)
    product, between = divmod(ratio.numerator * 25 * sides**2, ratio.denominator)
    over = bisect_left(heavier_above, product + bool(between))
    under = bisect_left(lighter_below, -product)
    throws = f"all throws of 2d{sides} for height and 2d{sides} for weight"
    step = f"{show_number(ratio, 4)} of the species' weight, ranked among {throws}"
    return _rarity("weight", over, under, step)


@cache
def _quantiles(revision: str) -> tuple[list[int], list[int]]:
    """Reads the table of scripts/build_rarity.py. The second list is negated, so both ascend."""
    rows = [row for row in read_table(__file__, "rarity.csv") if row["revision"] == revision]
    return [int(row["heavier_above"]) for row in rows], [-int(row["lighter_below"]) for row in rows]


def _rarity(dimension: str, over: int, under: int, step: str) -> Finding[Fraction]:
    """Words a rank. `over` and `under` count the `SHARES` that it reaches on each side."""
    label, less, more = _WORDS.get(dimension, ("Height rarity", "shorter", "taller"))
    if not over and not under:
        return Finding(label, Fraction(0), "the very middle of its species", [step], [RARITY])
    share = SHARES[(over or under) - 1]
    others = "any that the dice give" if share == WHOLE else f"{share / 10_000:g}% of its species"
    value = Fraction(share if over else -share, WHOLE)
    return Finding(label, value, f"{more if over else less} than {others}", [step], [RARITY])
