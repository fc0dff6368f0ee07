from fractions import Fraction as F

import pytest

from rules import ars, describe
from rules.changes.resize import read_scale, resize
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.core.sheet_data import from_data, to_data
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
def test_animals_have_their_rows_size_and_the_bestiarys_body(name, score):
    example = EVERY_GAME.find_creature(name.lower())[0]
    listed = EVERY_GAME.catalogues["bestiary"].find(name)
    assert example.body == listed.body and example.body.length
    for creature in (example, listed, from_data("Saved", to_data(example, EVERY_GAME), EVERY_GAME)):
        found = ars.size(creature)
        assert (found.value, found.estimate) == (score, False)


@pytest.mark.parametrize(
    ("who", "score"),
    [("fox", -2), ("vixen", -2), ("war elephant", 7), ("fox 5kg", -4), ("fox 63cm long", -4)],
)
def test_a_printed_size_holds_until_a_measurement_is_typed(who, score):
    assert ars.size(describe(who)).value == score


def test_a_fox_has_a_real_weight_and_is_likened_to_nothing_in_its_row():
    assert 4 < describe("fox").body.weight < 6
    assert "About as heavy as" not in size_report(describe("fox"), EVERY_GAME, ars.SYSTEM).show()
    child = size_report(describe("20kg"), EVERY_GAME, ars.SYSTEM)
    assert child["About as heavy as"].value == ["Child"]


@pytest.mark.parametrize(
    "sheet",
    [
        {"length": "19/20", "shoulder": "11/20", "weight": "19", "estimated": ["length"]},
        # A saved example is known by its figures, so changing those of the fox takes a migration.
        {"length": "0.627", "shoulder": "0.38", "weight": "4.82", "estimated": ["shoulder"]},
    ],
)
def test_a_stored_fox_keeps_its_size(sheet):
    assert ars.size(from_data("Reynard", sheet | {"race": "fox"}, EVERY_GAME)).value == -2


@pytest.mark.parametrize(
    ("who", "scale", "score"),
    [
        ("fox", "x2", 1),
        ("fox", "Size +1", -1),
        ("fox", "size −2", -4),
        ("elephant", "Size +1", 8),
        ("Size +1 fox", "Size +1", 2),
        ("Size +2", "Size -1", 1),
        ("55kg", "Size +1", 1),
    ],
)
def test_a_size_moves_with_a_resize_and_comes_back(who, scale, score):
    creature = describe(who)
    grown = resize(creature, read_scale(scale, EVERY_GAME), EVERY_GAME).creature
    stored = from_data(creature.name, to_data(grown, EVERY_GAME), EVERY_GAME)
    assert ars.size(stored).value == score
    assert resize(stored, None, EVERY_GAME).creature == creature


def test_steps_of_size_double_the_weight_exactly_however_many_are_taken():
    creature, step = describe("1m 10kg"), read_scale("Size +1", EVERY_GAME)
    for steps in range(1, 10):
        creature = resize(creature, step, EVERY_GAME).creature
        assert creature.body.weight == 10 * 2**steps
        assert creature.body.height == pytest.approx(2 ** (steps / 3))
    assert creature.body.height == 8


@pytest.mark.parametrize(
    ("text", "name", "score", "levels", "kilograms"),
    [
        ("Boar = Size +1", "Boar", 1, 6, 169),
        ("Size -1 dog", "Dog", -1, 4, 38),
        ("a Size 0 wolf", "Wolf", 0, 5, 76),
        ("Fang = wolf (Size +2)", "Fang", 2, 7, 304),
        ("Grog = Size +1", "Grog", 1, 5, 150),
        ("Size +1 wolf 50kg", "Wolf", 1, 6, 50),
    ],
)
def test_a_size_with_a_name_is_that_creature_at_that_size(text, name, score, levels, kilograms):
    creature = describe(text)
    assert (creature.name, creature.body.weight) == (name, kilograms)
    assert (ars.size(creature).value, ars.body_levels(creature).value) == (score, levels)


def test_a_typed_weight_replaces_a_size_that_came_with_a_name():
    assert ars.size(describe("Size +3 boar", weight="80kg")).value == 0


def test_the_apple_is_size_minus_nine():
    assert ars.size(EVERY_GAME.find_creature("apple")[0]).value == -9


@pytest.mark.parametrize(
    "part", ["Center of eye", "Eye", "Heart", "Throat", "Head", "Arm", "Leg", "Torso"]
)
def test_body_parts_are_not_creatures(part):
    assert EVERY_GAME.find_creature(part) is None
