from fractions import Fraction
from hashlib import blake2b
from statistics import NormalDist

import pytest

import rules
from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.rolls import many as bulk

INCH, POUND = Fraction("0.0254"), Fraction("0.45359237")


def below(kind, value, rulings=None, **options):
    return bulk.spread_of(Roll(kind, "seed", options, rulings or {}), EVERY_GAME).share_below(
        Fraction(value)
    )


def test_each_roll_replays_from_its_own_seed_and_a_larger_count_keeps_the_first():
    few, many = (
        bulk.perform_each(Roll("odnd", "gate", count=count), EVERY_GAME) for count in (3, 20)
    )
    assert [one.creature for one in few] == [one.creature for one in many[:3]]
    assert len({one.roll.seed for one in many}) == 20 and few[0].roll.seed == "gate"
    assert rules.roll("odnd", many[7].roll.seed).creature == many[7].creature


def test_the_seeds_of_a_bulk_roll_are_pinned():
    def letter(counter):
        digest = blake2b(f"gate\0seeds\x000\0{counter}".encode(), digest_size=16).digest()
        return "23456789abcdefghjkmnpqrstuvwxyz"[int.from_bytes(digest) % 31]

    seeds = [
        one.roll.seed for one in bulk.perform_each(Roll("trainer", "gate", count=3), EVERY_GAME)
    ]
    assert "".join(seeds[1:]) == "".join(map(letter, range(16)))


@pytest.mark.parametrize("count", [0, 1001])
def test_the_count_is_limited(count):
    with pytest.raises(rules.Refusal, match="1 to 1,000"):
        bulk.perform_each(Roll("odnd", "a", count=count), EVERY_GAME)


def test_odnd_follows_3d6_and_the_build_die():
    # Under 5'4" is Size 5 or less for a man (10 in 216), and Size 8 or less for a woman (56).
    assert below("odnd", 64 * INCH, sex="male") == Fraction(10, 216)
    assert below("odnd", 64 * INCH) == Fraction(10 + 56, 432)
    assert below("odnd", 165 * POUND, sex="male", size="12") == Fraction(1, 6)
    assert below("odnd", 166 * POUND, sex="male", size="12") == Fraction(5, 6)


def test_a_pokemon_follows_two_dice():
    # Onix is under its average on totals of 2 to 999: 1 + 2 + … + 998 throws.
    exact = Fraction(998 * 999 // 2, 1000**2)
    assert below("pokemon", "8.8", species="Onix") == exact
    assert below("pokemon", 420, species="Onix", height="17.6 m") == exact
    assert below("pokemon", 5, species="Onix") == 0 and below("pokemon", 13, species="Onix") == 1


@pytest.mark.parametrize(
    ("revision", "mean", "deviation", "bmi"),
    [("original", 1.77, 0.06421, 26.6), ("revised", 1.784, 0.0769, 25.6)],
)
def test_a_trainer_follows_the_normal_curve(revision, mean, deviation, bmi):
    chosen = {"ptr-revision": revision}
    # Heights are rounded to the millimetre, so under 1.7 m is under 1.6995 m before rounding.
    expected = NormalDist(mean, deviation).cdf(1.6995)
    assert below("trainer", "1.7", chosen, sex="male") == pytest.approx(expected, abs=0.0005)
    assert below("trainer", bmi * 4, chosen, sex="male", height="2 m") == pytest.approx(
        0.5, abs=0.002
    )


def test_a_chosen_build_narrows_the_spread():
    assert below("odnd", 184 * POUND, sex="male", size="12", build="heavy") == 0


def test_the_overview_of_rolls_that_are_all_alike():
    roll = Roll("odnd", "a", {"sex": "male", "size": "12", "build": "normal"}, count=11)
    shown = bulk.overview(roll, bulk.perform_each(roll, EVERY_GAME)).show(rules.Units.IMPERIAL)
    assert "Height: 5'10\" on average, 5'10\" to 5'10\"" in shown
    assert "Weight: 165 lb on average, 165 lb to 165 lb" in shown


@pytest.mark.parametrize(
    ("kind", "options", "dimension"),
    [
        ("pokemon", {"species": "Onix"}, "length"),
        ("pokemon", {"species": "Onix", "height": "9 m"}, "weight"),
        ("trainer", {}, "height"),
        ("trainer", {"height": "2 m"}, "weight"),
    ],
)
def test_a_spread_is_of_what_was_left_to_chance(kind, options, dimension):
    assert bulk.spread_of(Roll(kind, "a", options), EVERY_GAME).dimension == dimension


def test_a_pokemons_spread_runs_from_the_lowest_dice_to_the_highest():
    spread = bulk.spread_of(Roll("pokemon", "a", {"species": "Onix"}), EVERY_GAME)
    assert spread.low == Fraction("8.8") * Fraction("0.6008")
    assert spread.high == Fraction("8.8") * Fraction("1.4")


def test_a_young_trainers_spread_is_of_that_age():
    # WHO's median boy of 10½ is 140 cm, and a man is 177 cm.
    assert below("trainer", "1.6", sex="male", age="10") > 0.99 > below("trainer", "1.6") + 0.5


def test_weight_goes_by_the_square_of_a_chosen_height():
    share = below("trainer", Fraction("26.6") * Fraction("2.25"), sex="male", height="1.5 m")
    assert share == pytest.approx(0.5, abs=0.002)
