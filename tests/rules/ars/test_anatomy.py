import pytest

from rules import ars, describe
from rules.ars.anatomy import BY_ENTRY, BY_SHAPE
from rules.ars.wounds import WOUNDS, Health, Wound, condition
from rules.bestiary.identify import entry_named
from rules.core.shapes import SHAPES
from rules.core.trait import Delta
from rules.text.refusal import Refusal


def test_every_living_shape_has_an_anatomy():
    assert set(BY_SHAPE) == {name for name, shape in SHAPES.items() if shape.posture != "thing"}
    assert [entry_named(name).name for name in BY_ENTRY] == list(BY_ENTRY)


@pytest.mark.parametrize(
    ("who", "typed", "part", "modifier"),
    [
        ("horse", "front left leg", "left foreleg", -5),
        ("horse", "R. front leg", "right foreleg", -5),
        ("horse", "back right leg", "right hind leg", -3),
        ("horse", "left hindleg", "left hind leg", -3),
        ("horse", "left arm", "left foreleg", -5),
        ("wolf", "the tail", "tail", -5),
        ("wolf", "front paw (left)", "left foreleg", -5),
        ("dragon", "wings", "wing", -5),
        ("eagle", "right wing", "right wing", -5),
        ("eagle", "left leg", "left leg", -3),
        ("centaur", "left arm", "left arm", -5),
        ("giant crab", "left pincer", "left claw", -5),
        ("flying snake", "left wing", "left wing", -5),
        ("Size +3", "left wing", "left wing", -5),
        ("3m long 200kg", "tail", "tail", -5),
    ],
)
def test_a_part_goes_by_its_own_name(who, typed, part, modifier):
    report = ars.called_shot(describe(who), typed, "missile")
    assert (report["Aimed at"].value, report["Attack modifier"].value) == (part, modifier)


@pytest.mark.parametrize(
    ("who", "part", "offered"),
    [
        ("adder", "left leg", "`tail`"),
        ("horse", "left wing", "`left foreleg`"),
        ("human", "tail", "`left arm`"),
        ("apple", "head", "`whole body`"),
    ],
)
def test_a_part_that_it_lacks_is_refused_with_those_that_it_has(who, part, offered):
    for rule in (ars.called_shot, lambda target, part: ars.hit(target, 5, part=part)):
        with pytest.raises(Refusal, match=f"has no {part}. Use {offered}"):
            rule(describe(who), part)


def test_with_a_wing_gone_it_cannot_fly():
    # Size +8 has 13 levels, and a wing 40% of them.
    dragon = describe("lesser dragon")
    assert "cannot fly" not in ars.hit(dragon, 25, part="left wing").report.show()
    hit = ars.hit(dragon, 30, part="left wing")
    assert hit.report["Outcome"].value == "Cannot use limb, and cannot fly"
    assert hit.report["Condition"].value == ["left wing useless", "cannot fly"]


def test_a_stored_wound_in_a_horses_arm_is_in_its_foreleg():
    horse = WOUNDS.put(describe("horse"), {"left arm": Wound(1, 1)})
    assert Health(horse).losses["left foreleg"] == 1
    again = ars.hit(horse, 5, part="left foreleg").creature
    assert WOUNDS.of(again) == {"left arm": Wound(2, 2)}
    for part in ("left arm", "front left leg", "foreleg"):
        assert WOUNDS.of(ars.heal(again, part).creature) is None


def test_a_stored_wound_in_a_part_that_it_lacks_still_shows_and_heals():
    python = WOUNDS.put(describe("python"), {"left leg": Wound(1, 1)})
    assert "Left leg: 2/3 left" in map(str, condition(Health(python)))
    assert WOUNDS.of(ars.heal(python, "left leg").creature) is None


@pytest.mark.parametrize("toggle", ["ignore", "add"])
def test_a_things_size_counts_once_in_a_shot(toggle):
    shot = ars.called_shot(describe("apple"), "whole body", "missile", {"ars-target-size": toggle})
    assert shot["Attack modifier"].value == -9


def test_a_change_to_a_stored_arm_names_the_horses_foreleg():
    change = Delta({"left arm": None}, {"left arm": {"lost": 1, "dealt": 1}})
    [line] = WOUNDS.describe(change, describe("horse"))
    assert str(line) == "Left foreleg: none → 1 lost"
