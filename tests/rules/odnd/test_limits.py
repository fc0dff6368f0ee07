from fractions import Fraction

import pytest

from rules.core.creature import Body, Creature
from rules.loads.carry_limits import limits_in_game
from rules.odnd.load import LOADS
from rules.units import GP, POUND

FIGHTER = Creature("Ada", Body(weight=165 * POUND), {"strength": 15, "armor": "chain"})


def test_the_worked_case_has_four_limits_fastest_first():
    limits = limits_in_game(FIGHTER, LOADS, {})
    stages = [(stage.walking, stage.limit.value / POUND) for stage in limits.speed_limits]
    assert stages == [(12, 107.25), (9, 143), (6, 214.5), (3, 429)]
    assert limits.load.value / POUND == 49.5
    assert limits.room_at(9) / POUND == 93.5
    assert limits.speed_limit_with(Fraction("93.5") * POUND).walking == 9
    assert limits.speed_limit_with(380 * POUND) is None


@pytest.mark.parametrize(
    ("race", "coins"),
    [
        ("mule", 3500),
        ("light horse", 3000),
        ("riding horse", 3000),
        ("horse", 3750),
        ("heavy horse", 4500),
        ("destrier", 4500),
        ("draft horse", 4500),
    ],
)
def test_a_pack_animal_has_a_limit_and_no_speed(race, coins):
    [stage] = limits_in_game(Creature("Bess", traits={"race": race}), LOADS, {}).speed_limits
    assert (stage.limit.value / GP, stage.walking) == (coins, None)


def test_capacity_overrules_the_game():
    def most(**traits):
        limits = limits_in_game(Creature("Bess", traits=traits), LOADS, {})
        return limits and limits.capacity.value

    assert most(race="wolf") is None
    assert most(race="wolf", capacity=Fraction(20)) == 20
    assert most(race="mule", capacity=Fraction(20)) == 20
    assert most(race="mule") == 350 * POUND
