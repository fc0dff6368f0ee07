"""Worked answers, each done by hand from the tables: what a reply and its Why? must say."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules import Units, ars, basis, describe, odnd, parse_length, parse_weight, ptr, roll, size
from rules.basis.attack import attack_difficulty
from rules.games import EVERY_GAME
from rules.inventory.gear import GEAR, Item
from rules.queries.compare import compare
from rules.queries.convert import convert

MAN, BEAR, ONIX = describe("185 cm 80 kg"), describe("bear"), describe("Onix")
BIRD, DRAGON = describe("18 cm long"), describe("20 m long")
FIGHTER = describe("165 lb", strength=15, armor="chain")
ADD, REVISED = {"ars-target-size": "add"}, {"ptr-revision": "revised"}
ONE_ARMED = ars.hit(MAN, 10, part="left arm").creature
ARMED = GEAR.put(MAN, (Item("Maul", Fraction(10)),))
KILOGRAM = parse_weight("1 kg")

# The question, what is said, and what is not.
WORKED = {
    "a class": (
        lambda: size("185 cm", system="basis"),
        ["185 cm tall is in the row 175 cm to 200 cm", "Class 11 gives 0", "Class 11 gives ×1.00"],
        ["For the GM"],
    ),
    "a class from the shoulder": (
        lambda: size("150 cm shoulder", system="basis"),
        ["1.5 × 150 cm at the shoulder = 225 cm long is in the row 200 cm to 230 cm"],
        [],
    ),
    "over the table": (
        lambda: size(DRAGON, system="basis"),
        ["20 m long is past the table's end at 8 m", "name:Dragon field:size class value:21"],
        ["Class range"],
    ),
    "a GM's class, without its damage": (
        lambda: size(describe(DRAGON, basis_class=25), system="basis"),
        ["Size class: 25", "Taken as given", "field:damage modifier value:22"],
        [],
    ),
    "a small target": (
        lambda: basis.attack_report(MAN, BIRD),
        ["11 against 4: 5 × (11 - 4 - 1) = 30", "4 against 11: not the larger, so 0"],
        ["Fight Small", "A race over"],
    ),
    "one class larger": (
        lambda: basis.attack_report(MAN, describe("160 cm"), fight_small=4),
        ["11 against 10: only one class larger, so 0", "4, not needed, since size hinders neither"],
        [],
    ),
    "the same class": (
        lambda: basis.attack_report(MAN, MAN),
        ["11 against 11: not the larger"],
        ["only one class"],
    ),
    "Fight Small": (
        lambda: basis.attack_report(BIRD, MAN, fight_small=11),
        ["Fight Small 11 takes off up to 5, leaving 25", "taken as the target's"],
        [],
    ),
    "an attack over the table": (
        lambda: basis.attack_report(DRAGON, MAN, fight_small=4),
        ["Attacker: 20 m long · over the table", "field:size class", "at least 43"],
        ["unknown"],
    ),
    "near the border, for one of two classes": (
        lambda: basis.attack_report(describe("175 cm"), describe("149 cm")),
        ["the GM may lower 5 to 0, for class 11 against 9", "so the GM may make it 0"],
        [],
    ),
    "a missile": (
        lambda: basis.weapon_report(MAN, kind="missile"),
        ["Damage modifier: 0", "Size does not change a missile weapon's damage."],
        [],
    ),
    "a giant's weapon": (
        lambda: basis.weapon_report(MAN, describe("class 14")),
        ["Class 14 gives +2", "Made for: Class 14\n", "The GM may add a difficulty"],
        ["Size does not change"],
    ),
    "a giant's gear": (  # (295 / 175)³ = 4.790
        lambda: basis.gear_report(describe("3 m"), KILOGRAM),
        ["Class 14: (295 cm / 175 cm)³ gives ×4.8", "1 kg ×4.8 = about 4.8 kg"],
        [],
    ),
    "the toggle, in a size's details": (  # (295 / 175)² = 2.842
        lambda: size("3 m", system="basis", rulings={"basis-gear-weight": "square"}),
        ["Gear multiplier: ×2.8 (estimate)"],
        ["Ars Magica"],
    ),
    "a Size from height": (  # 75 × 2³
        lambda: size("3.4 m", system="ars"),
        ["75 kg × (3.4 m / 170 cm)³ = 600 kg", "600 kg is in the row 450 kg to 900 kg"],
        [],
    ),
    "a called shot": (
        lambda: ars.called_shot(BEAR, "head", rulings=ADD),
        [
            *("Attack modifier: -7", "Head: Size -6", "Melee: -3", "The target's Size: +2"),
            *("5 + Size (+2), at least 1 = 7", "Head: 40% of 7, rounded up = 3", "3 × 5 = 15"),
            *("Aimed at: head (Size -6), melee", "Head at 0 levels: Incapacitated"),
        ],
        ["heart", "A specialty:"],
    ),
    "a specialty": (
        lambda: ars.called_shot(MAN, "heart", specialty=True),
        ["Melee: no penalty for a specialty", "covers the heart", "The heart always has 1"],
        [],
    ),
    "an arrow at the eye": (
        lambda: ars.called_shot(MAN, "eye", "missile", specialty=True),
        ["1–4 slight, 5–6 blinds, 7 or more kills"],
        ["Defence modifier", "A specialty:", "Damage needed"],
    ),
    "a part with nothing left": (
        lambda: ars.called_shot(ONE_ARMED, "left arm", "missile"),
        ["Body levels: 0/2 left"],
        ["Damage needed", "blinds"],
    ),
    "a hit": (
        lambda: ars.hit_outcome(MAN, 12, 4, "left leg"),
        [
            *("Outcome: Wounded", "Hit: left leg\n", "Damage 12 less soak 4"),
            *("8 / 5, rounded down = 1", "The left leg had 3 of 3 left", "Lost: left leg 1"),
        ],
        ["more lost"],
    ),
    "a hit on a useless arm": (
        lambda: ars.hit_outcome(ONE_ARMED, 5, part="left arm"),
        ["Outcome: No level left to lose there"],
        [],
    ),
    "an arrow in the eye": (
        lambda: ars.hit_outcome(MAN, 7, part="eye", attack="missile"),
        ["Hit: left eye, through to the brain", "Death\n↳ A missile in the eye kills with 7"],
        [],
    ),
    "more wounds than levels": (
        lambda: ars.hit_outcome(ONE_ARMED, 20, part="torso"),
        ["0/5 left, and 1 more lost", "Condition: incapacitated, left arm useless"],
        [],
    ),
    "healing": (
        lambda: ars.heal(ONE_ARMED, levels=1).report,
        ["Healed: 1 level (left arm)", "↳ Left arm: 1 level\n"],
        [],
    ),
    "accuracy in stages": (
        lambda: ptr.matchup(MAN, ONIX, accuracy=90, metres=10),
        [
            "Medium (CatMod 3) against Huge (CatMod 5): the target is 2 larger",
            "Huge (CatMod 5) against Medium (CatMod 3): the target is 2 smaller",
            *("⌊90 × 4/3⌋ = 120, kept within 1 to 100", "⌊90 × 3/4⌋ = 67\n"),
            "10 m × 1.20 for Huge",
        ],
        [],
    ),
    "accuracy in points": (
        lambda: ptr.matchup(MAN, ONIX, REVISED, accuracy=80),
        ["80 + 10 = 90", "80 - 10 = 70"],
        [],
    ),
    "the same category": (
        lambda: ptr.matchup(MAN, MAN, REVISED, accuracy=80),
        ["the target is the same size", "80 + 0 = 80"],
        [],
    ),
    "HP": (  # 1.055417⁵ = 1.30955; 50 × (0.31416 + 4.07754 / π) = 80.604
        lambda: ptr.hit_points(ONIX, 50),
        [
            "⌊(2 × 35 + IV 0 + EV 0/4) × level 50 × 1.30955 / 100⌋ = 45",
            "⌊(45 + 80.604 + 20) × nature 1⌋ = 145",
            *("Huge has CatMod 5: (1 + (e - 1)/π³) ^ 5", "From its species, Onix"),
        ],
        ["IV: ", "EV: ", "Nature: ", "size shift"],
    ),
    "HP with every option": (
        lambda: ptr.hit_points(ONIX, 50, iv=1, ev=1, nature=1.1),
        ["IV: 1", "EV: 1", "Nature: 1.1"],
        [],
    ),
    "a Weight Class with gear and a shift": (
        lambda: size(describe(ARMED, ptr_weight_shift=3), system="ptr"),
        [
            *("80 kg + 10 kg of equipped gear = 90 kg", "is at least 85 kg and under 100 kg"),
            *("With a shift: Weight Class 8 +3 = 11", "PTR Weight Class shift: +3"),
        ],
        [],
    ),
    "Heavy Slam": (
        lambda: ptr.move_report("Heavy Slam", MAN, ONIX),
        ["40 + 16 × (12 - 7) = 120\n"],
        [],
    ),
    "Low Kick": (lambda: ptr.move_report("Low Kick", MAN), ["↳ 10 × 7 = 70"], []),
    "a load": (  # 165 lb × 2.6 = 429 lb, over 3 and 4; 30% of 165 lb and 80 lb
        lambda: odnd.carry(FIGHTER, parse_weight("80 lb")),
        [
            "Body weight 165 lb × 2.6, the human multiple for Strength 15",
            *("30% of body weight, 165 lb", "1/4 of the most at speed 3"),
            "129.5 lb (1,295 GP) is within 143 lb (1,430 GP)",
            "129.5 lb (1,295 GP) is over 107.25 lb (1,072.5 GP)",
            "129.5 lb (1,295 GP) less 107.25 lb (1,072.5 GP)",
        ],
        [],
    ),
    "a human's row": (
        lambda: roll("odnd", "a", sex="male", size=12, build="heavy").report,
        ["The human male table, Size 12, heavy Build"],
        ["only for humans"],
    ),
    "an elf's row": (
        lambda: roll("odnd", "a", race="elf", sex="male", size=12).report,
        ["The elf male table, Size 12; Build counts only for humans"],
        [],
    ),
    "ratios": (  # 880 / 185 = 4.757; 210 / 80 = 2.625
        lambda: compare([MAN, ONIX, describe("37 cm")], EVERY_GAME),
        ["Onix: 4.76× as long as (1) is tall, 2.63× as heavy", "(3): 0.2× as tall\n"],
        ["estimate"],
    ),
    "namesakes": (lambda: compare([ONIX, ONIX], EVERY_GAME), ["Beside (1)", "(2): 1× as long"], []),
    "a length converted": (
        lambda: convert(parse_length("100 in"), EVERY_GAME),
        ["Metric: 254 cm", "2.54 m is 100 in"],
        [],
    ),
    "a weight converted": (
        lambda: convert(parse_weight("10 kg"), EVERY_GAME),
        ["10 kg is 22.046226 lb", "Coins: 220 in OD&D"],
        [],
    ),
}


@pytest.mark.parametrize("name", WORKED)
def test_a_worked_answer(name):
    ask, said, unsaid = WORKED[name]
    units = Units.IMPERIAL if name == "a load" else Units.METRIC
    text = f"{ask().show(units)}\n{ask().why().show(units)}\n"
    assert [words for words in said if words not in text] == [], text
    answer = text.partition("Rulings used")[0]
    assert [words for words in [*unsaid, "None"] if words in answer] == [], text


def guessed(*dimensions):
    giant = describe("3 m 600 kg", strength=12)
    return replace(giant, body=replace(giant.body, estimated=frozenset(dimensions)))


FROM_A_BODY = {
    "class range": basis.class_range,
    "damage": basis.damage_modifier,
    "difficulty": lambda who: attack_difficulty(MAN, who),
    "attacker": lambda who: basis.attack_report(who, MAN)["Attacker"],
    "body levels": ars.body_levels,
    "a part's levels": lambda who: ars.called_shot(who, "head")["Body levels"],
    "a shot's modifier": lambda who: ars.called_shot(who, "head", rulings=ADD)["Attack modifier"],
    "levels left": lambda who: ars.hit_outcome(who, 5)["Body levels"],
    "Size difference": lambda who: ars.SYSTEM.against(MAN, who, {})[0],
    "shifted category": lambda who: ptr.size_category(describe(who, ptr_size_shift=1)),
    "reach": lambda who: ptr.matchup(who, MAN)["Reach"],
    "accuracy": lambda who: ptr.matchup(MAN, who, accuracy=90)["Accuracy"],
    "range": lambda who: ptr.matchup(who, MAN, metres=10)["Range"],
    "contact range": lambda who: ptr.matchup(who, MAN, kind="contact")["Range"],
    "shifted class": lambda who: ptr.weight_class(describe(who, ptr_weight_shift=1)),
    "BulkMod": lambda who: ptr.hit_points(who, 1, base_hp=50)["BulkMod"],
    "HP": lambda who: ptr.hit_points(who, 5, base_hp=50)["HP"],
    "power": lambda who: ptr.move_report("Low Kick", who)["Power"],
    "speed": lambda who: odnd.carry(who)["Speed"],
    "capacity": lambda who: odnd.carry(who)["Capacity"],
    "ratio": lambda who: compare([MAN, who], EVERY_GAME)["(2)"],
}


@pytest.mark.parametrize("name", FROM_A_BODY)
def test_what_follows_from_an_estimate_is_marked(name):
    assert FROM_A_BODY[name](guessed("height", "weight")).estimate
    assert not FROM_A_BODY[name](guessed()).estimate


@pytest.mark.parametrize("dimension", ["height", "weight"])
def test_either_estimate_marks_a_ratio(dimension):
    assert compare([MAN, guessed(dimension)], EVERY_GAME)["(2)"].estimate
    assert compare([guessed(dimension), MAN], EVERY_GAME)["(2)"].estimate


@pytest.mark.parametrize(
    ("name", "step"), [("WC 1", "The middle of WC 1: about 5 kg"), ("WC 16", "The start of WC 16")]
)
def test_a_weight_class_says_where_its_weight_came_from(name, step):
    assert step in size(name).why().show()
