from fractions import Fraction as F

import pytest

from rules import ptr
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.games import EVERY_GAME
from rules.queries.size import size_report
from rules.text.refusal import Refusal

ROWS = [
    ("Diminutive", "1/4", 1, "1", 2),
    ("Tiny", "1/2", 1, "1", 2),
    ("Small", "3/4", 1, "1", 3),
    ("Medium", "1", 1, "1", 3),
    ("Large", "2", 2, "1.1", 4),
    ("Huge", "3", 3, "1.2", 4),
    ("Gigantic", "4", 4, "1.3", 5),
    ("Titanic", "5", 5, "1.4", 5),
    ("Max", "6", 6, "1.5", 6),
]
BELOW = {
    "height": "0.3048 0.6096 1.2192 2.4384 4.8768 9.7536 16.4592",
    "length": "0.5073 1.0145 2.029 4.058 8.116 16.2321 27.3916",
    "shoulder": "0.1512 0.3024 0.6047 1.2094 2.4189 4.8378 8.1638",
}
KILOGRAMS = [0, 10, 20, 30, 40, 55, 70, 85, 100, 120, 145, 190, 240, 305, 350, 410]
HAIR = F(1, 10**12)


def category(**metres):
    return ptr.size_category(Creature(None, Body(**metres))).value.name


def weight_class(kilograms):
    return ptr.weight_class(Creature(None, Body(weight=kilograms))).value


@pytest.mark.parametrize("dimension", BELOW)
@pytest.mark.parametrize("catmod", range(7))
def test_a_category_ends_strictly_below_its_threshold(dimension, catmod):
    threshold = F(BELOW[dimension].split()[catmod])
    assert category(**{dimension: threshold - HAIR}) == ROWS[catmod][0]
    assert category(**{dimension: threshold}) == ROWS[catmod + 1][0]


@pytest.mark.parametrize("dimension", BELOW)
def test_no_body_is_naturally_max(dimension):
    assert category(**{dimension: F(100_000)}) == "Titanic"


def test_shoulder_is_read_before_length_and_length_before_height():
    assert category(shoulder=F(2), length=F(2), height=F(2)) == "Large"
    assert category(length=F(2), height=F(2)) == "Small"


@pytest.mark.parametrize(("catmod", "row"), list(enumerate(ROWS)))
def test_a_category_gives_its_catmod_token_reach_range_and_wide_line(catmod, row):
    name, *cells = row
    report = size_report(EVERY_GAME.find_creature(name.lower())[0], EVERY_GAME, ptr.SYSTEM)
    assert (report["Size Category"].value.name, report["CatMod"].value) == (name, catmod)
    labels = ("Token", "Reach", "Range multiplier", "Wide line")
    assert [report[label].value for label in labels] == [F(cell) for cell in cells]


@pytest.mark.parametrize(
    ("name", "feet"),
    list(zip([row[0] for row in ROWS], [0.5, 1.5, 3, 6, 12, 24, 43, 54, 54], strict=True)),
)
def test_a_named_category_has_the_middle_height_or_the_lower_end_of_an_open_range(name, feet):
    body = EVERY_GAME.find_creature(name)[0].body
    assert (body.height, body.estimated) == (F(feet) * F("0.3048"), {"height"})


@pytest.mark.parametrize("number", range(1, 16))
def test_a_weight_class_ends_strictly_below_its_threshold(number):
    assert weight_class(KILOGRAMS[number] - HAIR) == number
    assert weight_class(F(KILOGRAMS[number])) == number + 1


@pytest.mark.parametrize("number", range(1, 17))
def test_a_named_weight_class_is_taken_as_given(number):
    creature, _ = EVERY_GAME.find_creature(f"WC {number}")
    found, ends = ptr.weight_class(creature), KILOGRAMS[number - 1 : number + 1]
    assert (found.value, found.estimate) == (number, False)
    assert creature.body.weight == F(sum(ends), len(ends))


@pytest.mark.parametrize("text", ["WC 0", "WC 17"])
def test_a_weight_class_off_the_table_is_refused_with_the_range(text):
    with pytest.raises(Refusal, match="1 to 16"):
        EVERY_GAME.find_creature(text)


def test_each_rule_says_what_it_needs():
    with pytest.raises(MissingMeasurement, match="height or length"):
        category(weight=F(80))
    with pytest.raises(MissingMeasurement, match="a weight"):
        weight_class(None)
