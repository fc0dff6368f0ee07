from bisect import bisect_left, bisect_right
from fractions import Fraction as F
from itertools import accumulate, product

import pytest

from rules.core.tables import read_table
from rules.ptr import rolls
from rules.ptr.rolls import height_rarity, weight_rarity
from scripts.build_rarity import quantiles

SHARES = [F(share, 10**6) for share in rolls.SHARES]


def ways(sides):
    return {total: sides - abs(total - sides - 1) for total in range(2, 2 * sides + 1)}


def expected(below, above, throws):
    reached = [share for share in SHARES if share * throws <= max(below, above)]
    return max(reached, default=0) * (1 if below > above else -1)


def test_height_rarity_matches_a_count_of_every_throw():
    totals = sorted(map(sum, product(range(1, 1001), repeat=2)))
    for halves in [*range(-5, 4010, 13), 4, 5, 2001, 2002, 2003, 4000, 4001]:
        ratio = F("0.6") + F("0.8") * F(halves, 4000)
        below, above = bisect_left(totals, halves / 2), 10**6 - bisect_right(totals, halves / 2)
        assert height_rarity("height", ratio, "original").value == expected(below, above, 10**6)


def test_the_script_matches_a_count_of_every_throw_of_small_dice():
    throws = sorted(
        (30 + 2 * (a + b)) * (40 + c + d) for a, b, c, d in product(range(1, 11), repeat=4)
    )
    for share, (_, heavier_above, lighter_below) in zip(SHARES, quantiles(10), strict=True):
        needed = -(-share * len(throws) // 1)
        assert (heavier_above, lighter_below) == (throws[needed - 1], throws[-needed])


def test_every_original_quantile_matches_a_count_of_every_pair_of_totals():
    two_dice = ways(1000)
    heights, before = [3000 + 2 * a for a in two_dice], [0, *accumulate(two_dice.values())]
    rows = [
        row for row in read_table(rolls.__file__, "rarity.csv") if row["revision"] == "original"
    ]
    edges = [int(row[column]) for row in rows for column in ("heavier_above", "lighter_below")]
    for value in (edge + nudge for edge in edges for nudge in (-0.5, 0, 0.5)):
        below = above = 0
        for b, count in two_dice.items():
            below += count * before[bisect_left(heights, value / (4000 + b))]
            above += count * (10**6 - before[bisect_right(heights, value / (4000 + b))])
        found = weight_rarity(F(value) / (5000 * 5000), "original")
        assert found.value == expected(below, above, 10**12)


@pytest.mark.parametrize("ratio", ["0.48", "0.5", "0.61", "0.9", "1", "1.2", "1.55", "1.66", "1.7"])
def test_revised_weight_rarity_matches_a_count_by_weight_total(ratio):
    sides, two_dice = 20_000, ways(20_000)
    heights, before = [3 * sides + 2 * a for a in two_dice], [0, *accumulate(two_dice.values())]
    value, below, above = int(F(ratio) * 25 * sides**2), 0, 0
    for b, count in two_dice.items():
        below += count * before[bisect_left(heights, value / (4 * sides + b))]
        above += count * (sides**2 - before[bisect_right(heights, value / (4 * sides + b))])
    assert weight_rarity(F(ratio), "revised").value == expected(below, above, sides**4)


@pytest.mark.parametrize(
    ("faces", "text"),
    [
        # Totals under 1,500 come up in 1,000,000 - 501 × 502 / 2 = 874,249 throws.
        ([750, 750], "longer than 87% of its species"),
        ([1, 1], "shorter than 99.999% of its species"),
        ([500, 501], "the very middle of its species"),
    ],
)
def test_a_roll_says_how_rare_its_size_is(scripted, faces, text):
    report = scripted("pokemon", {"species": "Onix"}, {"height": (1000, faces)})
    assert report["Length rarity"].text == text


def test_a_chosen_height_may_be_beyond_the_dice(scripted):
    report = scripted("pokemon", {"species": "Snorlax", "height": "5 m"}, {})
    assert report["Height rarity"].text == "taller than any that the dice give"
    assert report["Weight rarity"].text == "heavier than any that the dice give"
