from fractions import Fraction as F

import pytest

from rules import ars
from rules.core.body import Body, MissingMeasurement
from rules.core.creature import Creature
from rules.games import EVERY_GAME
from rules.queries.size import size_report


def column(text, divisor=1):
    return dict(enumerate((F(cell) / divisor for cell in text.split()), -15))


LOWER = column(
    """1.7 3.5 6.9 14 27 56 110 230 440 890 1800 3500 7100 14e3 29e3 57e3 110e3 230e3
    450e3 900e3 1.8e6 3.6e6 7.2e6 14e6 29e6 57e6 120e6 230e6 470e6 920e6 1800e6 3800e6""",
    1000,
)
AVERAGE = column(
    """2.3 4.6 9.2 18 37 73 150 290 590 1200 2300 4700 9400 19e3 38e3 75e3 150e3 300e3
    600e3 1.2e6 2.4e6 4.8e6 9.6e6 19e6 38e6 77e6 150e6 310e6 610e6 1200e6 2500e6""",
    1000,
)
HEIGHT = column(
    """5.3 6.7 8.4 11 13 17 21 27 34 43 54 67 85 110 130 170 210 270 340 430 540 680
    860 1100 1400 1700 2200 2700 3400 4300 5400""",
    100,
)
PEOPLE = {
    "Infant": -4,
    "Small child": -3,
    "Child": -2,
    "Adolescent": -1,
    "Normal human": 0,
    "Large human": 1,
    "Giant blood": 2,
    "Lesser giant": 3,
    "Greater giant": 6,
}
ANIMALS = {
    "Small insect": -15,
    "Large insect": -14,
    "Rabbit": -6,
    "Fox": -2,
    "Dog": -1,
    "Wolf": -1,
    "Deer": 0,
    "Bear": 2,
    "Horse": 3,
    "Moose": 3,
    "Elephant": 7,
    "Lesser dragon": 8,
    "Greater dragon": 9,
    "Great wurm": 10,
}
HAIR = F(1, 10**15)


def size(**measurements):
    found = ars.size(Creature(None, Body(**measurements)))
    return found.value, found.estimate


@pytest.mark.parametrize("score", range(-15, 16))
def test_a_size_holds_from_its_lower_end_to_just_under_its_upper(score):
    for weight in (LOWER[score], AVERAGE[score], LOWER[score + 1] - HAIR):
        assert size(weight=weight) == (score, False)


@pytest.mark.parametrize("score", range(-15, 16))
def test_a_named_size_gives_its_row_and_its_printed_body(score):
    creature, _ = EVERY_GAME.find_creature(f"Size {score:+}")
    report = size_report(creature, EVERY_GAME, ars.SYSTEM)
    assert (report["Size"].value, report["Size"].estimate) == (score, False)
    assert report["Weight range"].value == (LOWER[score], LOWER[score + 1])
    assert report["Average weight"].value == AVERAGE[score]
    assert report["Height if human"].value == HEIGHT[score]
    assert (creature.body.weight, creature.body.height) == (AVERAGE[score], HEIGHT[score])
    assert creature.body.estimated == {"height", "weight"}


@pytest.mark.parametrize("steps", range(1, 9))
def test_sizes_beyond_the_table_go_on_doubling_and_halving_as_estimates(steps):
    heavy, light = LOWER[16] * 2 ** (steps - 1), LOWER[-15] / 2**steps
    assert size(weight=heavy) == size(weight=2 * heavy - HAIR) == (15 + steps, True)
    assert size(weight=light) == size(weight=2 * light - HAIR) == (-15 - steps, True)


@pytest.mark.parametrize("score", range(-15, 16))
def test_a_height_alone_gives_an_estimate_by_the_cube(score):
    edge = F(1.7 * float(LOWER[score] / 75) ** (1 / 3))
    assert size(height=edge * F("1.000001")) == (score, True)
    assert size(height=edge * F("0.999999")) == (score - 1, True)


def test_weight_is_read_before_height():
    assert size(height=F(10), weight=F(57)) == (0, False)


def test_a_length_alone_gives_no_size():
    with pytest.raises(MissingMeasurement, match="weight"):
        size(length=F(2))


@pytest.mark.parametrize(("name", "score"), PEOPLE.items())
def test_people_and_giants_take_the_weight_and_height_of_their_row(name, score):
    body = EVERY_GAME.find_creature(name)[0].body
    assert (body.weight, body.height) == (AVERAGE[score], HEIGHT[score])


@pytest.mark.parametrize(("name", "score"), ANIMALS.items())
def test_animals_take_the_weight_of_their_row_and_the_bestiarys_lengths(name, score):
    body = EVERY_GAME.find_creature(name.lower())[0].body
    assert body.weight == AVERAGE[score] and "weight" not in body.estimated
    assert body == EVERY_GAME.catalogues["bestiary"].find(name).body and body.length


def test_the_apple_is_size_minus_nine():
    assert ars.size(EVERY_GAME.find_creature("apple")[0]).value == -9


@pytest.mark.parametrize(
    "part", ["Center of eye", "Eye", "Heart", "Throat", "Head", "Arm", "Leg", "Torso"]
)
def test_body_parts_are_not_creatures(part):
    assert EVERY_GAME.find_creature(part) is None
