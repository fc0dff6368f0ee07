"""Times line-ups of twelve, of every shape and size."""

import random
import statistics
import time
from fractions import Fraction

from bot.pictures.lineup import lineup
from rules import SYSTEMS, Body, Creature, Units, limits
from rules.core.shapes import SHAPES
from rules.queries.figures import Figure, figure_of

LINEUPS = 300
BUDGET_SECONDS, BUDGET_BYTES = 0.100, 150_000
# Powers of ten, in metres: the whole allowed range, insects to giants, and people.
SPANS = [(-4.0, 5.0), (-1.3, 1.8), (0.1, 0.3)]


def cast(chance: random.Random) -> list[Figure]:
    """All new, so that no cache helps but that of the drawings."""
    span, figures = chance.choice(SPANS), []
    for _ in range(limits.FIGURES):
        metres = Fraction(10 ** chance.uniform(*span))
        sizes: list[Fraction | None] = [metres, None, None]
        chance.shuffle(sizes)
        kilograms = Fraction(min(max(float(metres) ** 3 * 10 ** chance.uniform(0, 2.5), 1e-6), 1e9))
        name = " ".join(f"Name{chance.randrange(10**4)}" for _ in range(chance.randint(1, 5)))
        figures.append(
            figure_of(
                Creature(
                    name,
                    Body(sizes[0], sizes[1], sizes[2], kilograms),
                    {"shape": chance.choice(list(SHAPES))},
                )
            )
        )
    return figures


def main() -> None:
    chance = random.Random(0)
    lineup(cast(chance), Units.METRIC).png()  # loads the fonts
    seconds, sizes = [], []
    for _ in range(LINEUPS):
        figures, units, system = (
            cast(chance),
            chance.choice(list(Units)),
            chance.choice(SYSTEMS[:3]),
        )
        started = time.perf_counter()
        sizes.append(len(lineup(figures, units, system).png()))
        seconds.append(time.perf_counter() - started)
    print("| Twelve creatures | Median | Worst | Worst, as a share of budget |\n|---|--:|--:|--:|")
    middle, worst = statistics.median(seconds), max(seconds)
    print(f"| Time | {middle * 1e3:.0f} ms | {worst * 1e3:.0f} ms | {worst / BUDGET_SECONDS:.2f} |")
    middle, worst = statistics.median(sizes), max(sizes)
    print(f"| File | {middle / 1e3:.0f} kB | {worst / 1e3:.0f} kB | {worst / BUDGET_BYTES:.2f} |")
