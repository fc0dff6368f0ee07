import pytest

from rules.basis import SYSTEM, attack_report
from rules.basis.attack import attack_difficulty
from rules.games import EVERY_GAME
from rules.text.refusal import Refusal

APPLY = {"basis-near-border": "apply"}


def pair(*texts):
    return [EVERY_GAME.find_creature(text)[0] for text in texts]


def test_each_class_past_the_first_costs_the_larger_five():
    classes = pair(*(f"class {number}" for number in range(1, 21)))
    found = [attack_difficulty(one, classes[2]).value for one in classes]
    assert found == [(0,)] * 4 + [(five,) for five in range(5, 85, 5)]


@pytest.mark.parametrize(("skill", "left"), [(0, 30), (1, 30), (3, 29), (50, 5), (60, 0), (99, 0)])
def test_fight_small_takes_off_half_its_level(skill, left):
    assert attack_report(*pair("185cm", "18cm long"), fight_small=skill)["Difficulty"].value == (
        left,
    )


@pytest.mark.parametrize("skill", [-1, 1001])
def test_a_skill_out_of_range_is_refused(skill):
    with pytest.raises(Refusal, match="0 to 1,000"):
        attack_report(*pair("185cm", "18cm long"), fight_small=skill)


@pytest.mark.parametrize(
    ("larger", "smaller", "values"),
    [
        ("202cm", "148cm", (5,)),
        ("204cm", "147cm", (5,)),
        ("204.01cm", "147cm", (10,)),
        ("204cm", "146.99cm", (10,)),
        ("229cm", "126cm", (10,)),
        ("202cm", "174cm", (0,)),
        ("202cm", "199cm", (0,)),
        ("class 12", "148cm", (10,)),
        ("202cm", "class 9", (10,)),
        ("200cm", "150cm", (0, 5)),
    ],
)
def test_both_must_be_within_two_percent_of_the_facing_borders(larger, smaller, values):
    assert attack_difficulty(*pair(larger, smaller), APPLY).value == values


def test_the_border_and_the_skill_together_stop_at_zero():
    assert attack_report(*pair("202cm", "148cm"), APPLY, fight_small=14)["Difficulty"].value == (0,)


@pytest.mark.parametrize(
    ("value", "difficulty", "said"),
    [
        ("hint", 10, ["Near the border: the GM may lower 10 to 5"]),
        ("apply", 5, ["Near the border: 10 was lowered to 5"]),
        ("off", 10, []),
    ],
)
def test_the_near_border_toggle(value, difficulty, said):
    report = attack_report(*pair("202cm", "148cm"), {"basis-near-border": value})
    assert report["Difficulty"].value == (difficulty,)
    assert [str(one) for one in report if one.label == "Near the border"] == said
    assert f"basis-near-border is {value}" in str(report.why())


def test_two_boundaries_give_each_distinct_difficulty():
    report = attack_report(*pair("200cm", "150cm"))
    assert report["Difficulty"].text == "0 or 5 or 10"
    assert report["Near the border"].value.endswith("for class 12 against 9")


def test_an_estimated_size_gives_an_estimated_difficulty():
    assert attack_difficulty(*pair("185cm", "30cm shoulder")).estimate


def test_a_comparison_is_one_line_that_explains_both_classes():
    (found,) = SYSTEM.against(*pair("185cm", "18cm long"), {})
    assert str(found) == "Difficulty: 30"
    assert "175 cm to 200 cm" in str(found.steps[0]) and "10 cm to 20 cm" in str(found.steps[1])
