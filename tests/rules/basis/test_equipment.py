from fractions import Fraction as F

import pytest

from rules.basis.classes import damage_modifier
from rules.basis.equipment import gear_multiplier, gear_report, weapon_report
from rules.games import EVERY_GAME
from rules.text.refusal import Refusal
from rules.units import weight

MIDDLES = "1 3.5 7.5 15 30 55 85 112.5 137.5 162.5 187.5 215 250 295 350 415 495 595 705 780"


@pytest.mark.parametrize(("scaling", "power"), [("cube", 3), ("square", 2), ("none", 0)])
def test_only_human_sizes_have_a_printed_multiplier(scaling, power):
    for number, middle in enumerate(MIDDLES.split(), 1):
        found = gear_report(
            EVERY_GAME.find_creature(f"class {number}")[0],
            weight(F(2)),
            {"basis-gear-weight": scaling},
        )["Weight"]
        expected = (
            ((2,), False) if number in (10, 11) else ((2 * (F(middle) / 175) ** power,), True)
        )
        assert (found.value, found.estimate) == expected


@pytest.mark.parametrize(
    ("who", "shown"),
    [
        ("175cm", "×1.00"),
        ("150cm", "×0.49 or ×1.00 (estimate)"),
        ("class 1", "×0.00000019 (estimate)"),
        ("9m", "over the table, which ends at 8 m"),
    ],
)
def test_a_multiplier_reads_well(who, shown):
    assert str(gear_multiplier(EVERY_GAME.find_creature(who)[0])) == f"Gear multiplier: {shown}"


def test_bad_arguments_are_refused():
    ogre = EVERY_GAME.find_creature("3m")[0]
    with pytest.raises(Refusal, match="`melee`, `missile` or `natural`"):
        damage_modifier(ogre, "thrown")
    with pytest.raises(Refusal, match="1 mg"):
        gear_report(ogre, weight(F(-1)))
    with pytest.raises(Refusal, match="class 14"):
        weapon_report(None)
