from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basis import SYSTEM, class_range, damage_modifier, size_class
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.games import EVERY_GAME
from rules.text.refusal import Refusal

ENDS = [
    0,
    2,
    5,
    10,
    20,
    40,
    70,
    100,
    125,
    150,
    175,
    200,
    230,
    270,
    320,
    380,
    450,
    540,
    650,
    760,
    800,
]
DAMAGE = [-10, -8, -6, -4, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 4, 6, 8, 11, 14, 18]
HAIR = F(1, 10**12)


def body(**centimetres):
    return Creature(None, Body(**{name: F(cm) / 100 for name, cm in centimetres.items()}))


@pytest.mark.parametrize("dimension", ["height", "length"])
@pytest.mark.parametrize("number", range(1, 21))
def test_a_class_and_its_damage_hold_from_end_to_end(number, dimension):
    for cm in (max(ENDS[number - 1] + HAIR, F(1, 100)), ENDS[number] - HAIR):
        creature = body(**{dimension: cm})
        assert size_class(creature).value == (number,)
        assert damage_modifier(creature).value == (DAMAGE[number - 1],)
        assert not size_class(creature).estimate


@pytest.mark.parametrize("number", range(1, 20))
def test_a_boundary_gives_both_classes_and_each_distinct_damage(number):
    creature = body(height=ENDS[number])
    assert size_class(creature).value == (number, number + 1)
    assert damage_modifier(creature).value == tuple(sorted(set(DAMAGE[number - 1 : number + 1])))


def test_the_table_ends_at_800_cm():
    assert size_class(body(height=800)).value == (20,)
    assert size_class(body(height=800 + HAIR)).value == ()
    assert damage_modifier(body(height=800 + HAIR)).value == ()


@pytest.mark.parametrize("text", ["1.75 m", "175 cm", "1750 mm"])
def test_a_boundary_is_the_same_in_any_unit(text):
    assert "10 or 11" in str(size_class(EVERY_GAME.find_creature(text)[0]))


@pytest.mark.parametrize(("cm", "number"), [(185, 11), (18, 4), (202, 12), (148, 9)])
def test_the_worked_cases(cm, number):
    assert size_class(body(height=cm)).value == (number,)


def test_length_is_read_before_height_and_height_before_shoulder():
    assert size_class(body(length=18, height=185, shoulder=300)).value == (4,)
    assert size_class(body(height=185, shoulder=300)).value == (11,)


def test_length_is_estimated_as_one_and_a_half_shoulder_heights():
    found = size_class(body(shoulder=100))
    assert (found.value, found.estimate) == ((9,), True)


def test_a_weight_alone_gives_no_class():
    with pytest.raises(MissingMeasurement, match="height or length"):
        size_class(Creature(None, Body(weight=F(80))))


@pytest.mark.parametrize("number", range(1, 21))
def test_a_named_class_is_taken_as_given_with_the_middle_of_its_range(number):
    creature, _ = EVERY_GAME.find_creature(f"class {number}")
    assert (size_class(creature).value, size_class(creature).estimate) == ((number,), False)
    assert creature.body.height == F(ENDS[number - 1] + ENDS[number], 200)


@pytest.mark.parametrize("text", ["class 0", "class 100"])
def test_a_class_off_the_table_is_refused_with_the_range(text):
    with pytest.raises(Refusal, match="1 to 99"):
        EVERY_GAME.find_creature(text)


SIZES = st.sampled_from(ENDS[1:]) | st.fractions(F(1, 100), 900, max_denominator=1000)


@given(SIZES, SIZES, st.sampled_from(["height", "length", "shoulder"]))
def test_a_larger_body_never_gets_a_smaller_class(one, another, dimension):
    small, large = (
        size_class(body(**{dimension: cm})).value or (21,) for cm in sorted([one, another])
    )
    assert small == large if one == another else max(small) <= min(large)


@pytest.mark.parametrize("number", range(1, 21))
def test_a_class_knows_its_range(number):
    (row,) = class_range(EVERY_GAME.find_creature(f"class {number}")[0]).value
    assert (row.lower * 100, row.upper * 100) == (ENDS[number - 1], ENDS[number])


def test_the_table_is_shown_a_row_a_line():
    lines = [str(line) for line in SYSTEM.tables()[0].sections[0].lines]
    assert [int(line.split("damage ")[1].split(",")[0]) for line in lines] == DAMAGE
    assert lines[9] == "Class 10: 150 cm to 175 cm, damage 0, gear ×1.00"
    assert lines[19] == "Class 20: 7.6 m to 8 m, damage +18"


def test_every_ruling_is_shown_with_a_table():
    assert {one for table in SYSTEM.tables() for one in table.rulings} == set(SYSTEM.rulings)
