from fractions import Fraction as F

import pytest

from rules.games import EVERY_GAME
from rules.queries.size import size_report
from rules.text.phrase import Units
from rules.text.refusal import Refusal


def sized(text, **options):
    return size_report(EVERY_GAME.find_creature(text)[0], EVERY_GAME, **options)


def answers(report):
    return (
        report["Size class"].value,
        report["Size"].value,
        report["Size Category"].value.name,
        report["Weight Class"].value,
    )


def test_one_body_is_sized_in_every_game():
    assert answers(sized("185cm 80kg")) == ((11,), 0, "Medium", 7)


@pytest.mark.parametrize(
    ("text", "coins"), [("165 lb", 1650), ("1 oz", F(5, 8)), ("1 kg", 10 / F("0.45359237"))]
)
def test_a_pound_is_ten_gp(text, coins):
    assert sized(text)["Weight"].value == coins


@pytest.mark.parametrize(("text", "needs"), [("185cm", "a weight"), ("80kg", "a height")])
def test_a_report_says_what_the_other_games_need(text, needs):
    assert any(needs in str(note) for note in sized(text).notes)


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("Size +2", "Weight Class", 13),
        ("class 14", "Size", 2),
        ("Huge", "Size class", (19,)),
        ("WC 9", "Size", 1),
    ],
)
def test_other_games_estimate_from_one_games_own_size(text, label, value):
    found = sized(text)[label]
    assert (found.value, found.estimate) == (value, True)


def test_scale_multiplies_lengths_and_cubes_weight():
    assert answers(sized("185cm 80kg", scale=F(2))) == ((15,), 3, "Large", 16)
    assert answers(sized("185cm 80kg", scale=F(1, 2))) == ((7,), -3, "Small", 2)


@pytest.mark.parametrize(
    ("text", "game", "label", "value"),
    [
        ("Size +2", "ars", "Size", 5),
        ("class 14", "basis", "Size class", (18,)),
        ("WC 9", "ptr", "Weight Class", 16),
        ("Huge", "ptr", "CatMod", 6),
    ],
)
def test_scale_moves_a_size_that_was_given_directly(text, game, label, value):
    assert sized(text, scale=F(2), system=EVERY_GAME.find_system(game))[label].value == value


def test_a_scale_past_the_limits_is_refused():
    with pytest.raises(Refusal, match="limit"):
        sized("Onix", scale=F(1000))


@pytest.mark.parametrize("units", Units)
def test_a_typed_measurement_is_repeated_in_its_own_unit(units):
    assert "5'11\"" in sized("5'11\"").title.show(units)


def test_rounding_does_not_seem_to_cross_a_threshold():
    assert "174.9 cm" in str(sized("349.8cm", scale=F(1, 2)).title)


def test_why_names_the_ruling_that_shaped_a_number():
    assert "Exactly on a boundary" in sized("175cm").why().show()
    assert "Exactly on a boundary" not in sized("176cm").why().show()


def test_a_label_that_two_games_use_gives_the_older_games_answer():
    # 80 kg is Size 0 in Ars Magica, and 185 cm is Medium in fifth edition.
    sizes = [one.value for one in sized("185 cm 80 kg") if one.label == "Size"]
    assert list(map(str, sizes)) == ["0", "Medium"]
    assert sized("185 cm 80 kg")["Size"].value == 0
