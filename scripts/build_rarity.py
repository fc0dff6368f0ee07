"""Writes rules/ptr/rarity.csv: python -m scripts.build_rarity

With dice of n sides, a height total a and a weight total b, a Pokémon has
(3n + 2a)(4n + b) / 25n² of its species' weight. The table holds exact quantiles of that
numerator. Counting them takes about a minute, which is why a roll does not.
"""

import csv
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rules.ptr.rolls import DIE, SHARES, WHOLE, throws_up_to

TABLE = Path(__file__).parents[1] / "rules" / "ptr" / "rarity.csv"


def counter(sides: int) -> Callable[[int], int]:
    """Counts the throws of all four dice whose product is at most a given one."""
    heights = [
        (3 * sides + 2 * total, throws_up_to(total, sides) - throws_up_to(total - 1, sides))
        for total in range(2, 2 * sides + 1)
    ]
    weights_up_to = [throws_up_to(factor - 4 * sides, sides) for factor in range(15 * sides)]

    @cache
    def count(product: int) -> int:
        return sum([ways * weights_up_to[product // height] for height, ways in heights])

    return count


def quantiles(sides: int) -> Iterator[tuple[str, int, int]]:
    count, throws = counter(sides), sides**4
    products = range(7 * sides * 6 * sides + 1)
    for share in SHARES:
        needed = -(-share * throws // WHOLE)
        yield (
            f"{share / 10_000:g}",
            bisect_left(products, needed, key=count),
            bisect_left(products, throws - needed + 1, key=count),
        )


def main() -> None:
    rows = [(revision, *row) for revision, sides in DIE.items() for row in quantiles(sides)]
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        header = ("revision", "percent", "heavier_above", "lighter_below")
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    main()
