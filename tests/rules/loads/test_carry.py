import random
from fractions import Fraction
from itertools import product

from rules.core.creature import Body, Creature
from rules.core.finding import Finding
from rules.core.load_rules import WALK, CarryLimits, LoadRules, Scales, SpeedLimit, Speeds
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.inventory.gear import Item
from rules.inventory.weighing import BORROWED_SCALES
from rules.loads.carry import carry_report
from rules.loads.load import Load, LoadEntry
from rules.loads.verdicts import share


def kg(number):
    return Finding("Limit", Fraction(number), f"{number} kg")


def stage(limit, speed):
    return SpeedLimit(kg(limit), Finding("Speed", Speeds(((WALK, speed),))))


def test_no_other_split_is_faster():
    dice = random.Random(13)
    for _ in range(150):
        bearers = []
        for _ in range(3):
            limits = sorted(dice.sample(range(2, 9), 3))
            paces = [stage(one, speed) for one, speed in zip(limits, (9, 6, 3), strict=True)]
            bearers.append(CarryLimits(BORROWED_SCALES, [kg(dice.randrange(limits[-1]))], paces))
        load = dice.randrange(14)

        def slowest(split, bearers=bearers):
            paces = [one.speed_limit_with(part) for one, part in zip(bearers, split, strict=True)]
            return min(pace.walking if pace else 0 for pace in paces)

        splits = (one for one in product(range(9), repeat=3) if sum(one) == load)
        shares = share(bearers, Fraction(load))
        assert (slowest(shares) if shares else 0) == max(map(slowest, splits))
        assert shares is None or sum(shares) == load


def game(name, coins_per_pound):
    scales = Scales(coins_per_pound, lambda _: None)
    limits = CarryLimits(
        scales,
        [kg(10)],
        [stage(100, 30)],
        drag=stage(200, 5),
        draw=kg(500),
        takes_rider=lambda _: Finding("As a rider", False, "no"),
    )
    return System(name, name, "", [], [], [], [], loads=LoadRules(scales, lambda *_: limits, ""))


def ask(what):
    games = Ruleset([game("One", 1), game("Two", 10)])
    return carry_report([Creature("Ox")], Load([LoadEntry(what)]), games)


def test_each_game_weighs_coins_its_own_way_and_answers_first():
    report = ask(Item("Coins", Fraction(1), 400, coin=True))
    assert [str(one) for one in report.glance.sections[0].findings] == [
        "One: no, 91.4 kg too much",  # 400 lb is 181.4 kg
        "Two: yes, at speed 30",
    ]
    assert str(report["Drag or lift"]) == "Drag or lift: yes, at speed 5"


def test_a_game_may_draw_vehicles_and_refuse_riders():
    assert ask(Item("Wagon", Fraction(490)))["Draw"].value
    assert not ask(Item("Wagon", Fraction(491)))["Draw"].value
    assert not ask(Creature("Imp", Body(weight=Fraction(5))))["As a rider"].value
