from fractions import Fraction as F

import pytest

from rules import ptr
from rules.changes.edit import edit
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.core.rulings import DEFAULTS
from rules.games import EVERY_GAME
from rules.ptr.attacks import parse_range
from rules.ptr.hp import NATURE
from rules.text.refusal import Refusal

NAMES = ["Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gigantic", "Titanic", "Max"]
REVISED = {"ptr-revision": "revised"}


def one(text):
    return EVERY_GAME.find_creature(text)[0]


def accuracy_modifier(attacker, target, rulings=DEFAULTS):
    return ptr.matchup(attacker, target, rulings)["Accuracy modifier"]


def move_accuracy(accuracy, attacker, target, rulings=DEFAULTS):
    return ptr.matchup(attacker, target, rulings, accuracy=accuracy)["Accuracy"]


def attack_range(attacker, metres, kind="ranged"):
    return ptr.matchup(attacker, one("Medium"), metres=metres, kind=kind)["Range"]


def move_power(move, target, attacker=None):
    return ptr.move_report(move, target, attacker)["Power"]


def bulk_mod(creature, rulings=DEFAULTS):
    return ptr.hit_points(creature, 1, rulings, base_hp=50)["BulkMod"]


@pytest.mark.parametrize(
    ("rulings", "by_gap"),
    [({}, [0, 0, 1, 1, 2, 2, 2, 2, 2]), (REVISED, [0, 0, 10, 10, 25, 25, 25, 25, 25])],
)
def test_every_pair_of_categories_has_its_accuracy_modifier(rulings, by_gap):
    for low, smaller in enumerate(NAMES):
        for larger, expected in zip(NAMES[low:], by_gap, strict=False):
            assert accuracy_modifier(one(smaller), one(larger), rulings).value == expected
            assert accuracy_modifier(one(larger), one(smaller), rulings).value == -expected


@pytest.mark.parametrize(
    ("accuracy", "target", "original", "revised"),
    [
        (70, "Small", 52, 60),
        (70, "Diminutive", 42, 45),
        (70, "Huge", 70, 70),
        (70, "Gigantic", 93, 80),
        (50, "Max", 83, 75),
        (100, "Max", 100, 100),
        (1, "Diminutive", 1, 1),
    ],
)
def test_accuracy_is_rounded_down_and_kept_within_1_to_100(accuracy, target, original, revised):
    assert move_accuracy(accuracy, one("Large"), one(target)).value == original
    assert move_accuracy(accuracy, one("Large"), one(target), REVISED).value == revised


@pytest.mark.parametrize(
    ("name", "ranged", "reach"),
    list(
        zip(NAMES, [10, 10, 10, 10, 11, 12, 13, 14, 15], [1, 1, 1, 1, 2, 3, 4, 5, 6], strict=True)
    ),
)
def test_only_a_ranged_attack_gains_range_and_contact_is_reach(name, ranged, reach):
    kinds = ("ranged", "contact", "burst", "emanation")
    found = [attack_range(one(name), 10, kind).value for kind in kinds]
    assert found == [ranged, reach, 10, 10]


@pytest.mark.parametrize(
    ("typed", "metres"), [("7", "7.7"), ("1,5", "1.7"), ("1.3 m", "1.4"), ("30 ft", "10.1")]
)
def test_a_range_is_metres_unless_it_has_a_unit_and_ends_at_a_tenth(typed, metres):
    assert attack_range(one("Large"), parse_range(typed)).value == F(metres)


def test_against_gives_the_first_creatures_modifier_and_reach():
    lines = [str(found) for found in ptr.SYSTEM.against(one("Onix"), one("Medium"), {})]
    assert lines == ["Accuracy modifier: -1 stage", "Reach: 3 m"]


def test_an_estimated_size_makes_an_estimated_modifier():
    assert accuracy_modifier(one("Onix"), one("bear")).estimate
    assert not accuracy_modifier(one("Onix"), one("Huge")).estimate


@pytest.mark.parametrize(
    ("move", "powers"),
    [
        ("Heavy Slam", [40, 40, 56, 72, 88, 104, 120, 120]),
        ("Heat Crash", [40, 40, 56, 72, 88, 104, 120, 120]),
        ("High-Speed Dive", [20, 20, 36, 52, 68, 84, 100, 100]),
    ],
)
def test_a_slam_grows_with_the_difference_in_weight_class(move, powers):
    users = [one(f"WC {number}") for number in range(4, 12)]
    assert [move_power(move, one("WC 5"), user).value for user in users] == powers


@pytest.mark.parametrize(
    ("move", "powers"),
    [
        *(
            (move, [20, *range(20, 141, 10), 140, 140])
            for move in ("Low Kick", "Grass Knot", "Rug Pull")
        ),
        ("Sky Drop", [60] * 11 + [None] * 5),
    ],
)
def test_a_move_that_reads_the_targets_weight_class(move, powers):
    assert [move_power(move, one(f"WC {n}")).value for n in range(1, 17)] == powers


def test_box_in_reads_the_targets_catmod():
    powers = [move_power("box in", one(name)).value for name in NAMES]
    assert powers == [20, 20, 40, 60, 80, 100, 120, 140, 140]


@pytest.mark.parametrize("catmod", range(8))
def test_bulk_mod_under_both_revisions(catmod):
    creature = one(NAMES[catmod])
    assert bulk_mod(creature).value == pytest.approx(1.0554172**catmod)
    assert bulk_mod(creature, REVISED).value == pytest.approx(1.0876688 ** max(catmod - 1, 0))


@pytest.mark.parametrize(
    ("who", "level", "options", "hp"),
    [
        ("Snorlax", 50, {}, 288),
        ("Snorlax", 50, {"rulings": REVISED}, 289),
        ("Snorlax", 50, {"nature": 0.9}, 259),
        ("Snorlax", 50, {"nature": 1.1}, 317),
        # ⌊414 × 1.17563⌋ = 486, and level 100 adds 180.75 + 20.
        ("Snorlax", 100, {"iv": 31, "ev": 252}, 686),
        ("Snorlax", 1, {}, 24),
        ("Diminutive", 50, {"base_hp": 100}, 200),
        ("Shedinja", 100, {"iv": 31, "nature": 1.1}, 1),
    ],
)
def test_hp(who, level, options, hp):
    assert ptr.hit_points(one(who), level, **options)["HP"].value == hp


def test_hp_uses_the_individuals_own_category_and_no_shift():
    large = edit(one("Snorlax"), "height", "2.5 m", EVERY_GAME).creature
    shifted = edit(large, "ptr-size-shift", "+4", EVERY_GAME).creature
    # ⌊160 × 1.24078⌋ = 198, and level 50 adds 80.6 + 20.
    assert ptr.hit_points(large, 50)["HP"].value == ptr.hit_points(shifted, 50)["HP"].value == 298
    assert bulk_mod(one("Max")).value == bulk_mod(one("Titanic")).value


def test_base_hp_is_the_option_then_the_sheet_then_the_species():
    own = edit(one("Snorlax"), "ptr-base-hp", "90", EVERY_GAME).creature
    assert ptr.hit_points(own, 5)["Base HP"].value == 90
    assert ptr.hit_points(own, 5, base_hp=70)["Base HP"].value == 70


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda onix: ptr.hit_points(onix, 0), "1 to 100"),
        (lambda onix: ptr.hit_points(onix, 101), "1 to 100"),
        (lambda onix: ptr.hit_points(onix, 5, iv=32), "0 to 31"),
        (lambda onix: ptr.hit_points(onix, 5, ev=-1), "0 to 252"),
        (lambda onix: ptr.hit_points(onix, 5, base_hp=0), "1 to 255"),
        (lambda onix: ptr.hit_points(onix, 5, nature=2), "`0.9`, `1` or `1.1`"),
        (lambda onix: move_accuracy(101, onix, onix), "1 to 100"),
        (lambda onix: attack_range(onix, 0), "0.1 m to 1,000 m"),
        (lambda onix: attack_range(onix, 5, "cone"), "`emanation`"),
        (lambda onix: move_power("Heavy Slam", onix), "user's weight"),
    ],
)
def test_bad_input_is_refused_with_the_valid_values(call, cause):
    with pytest.raises(Refusal, match=cause):
        call(one("Onix"))


def test_against_lacks_a_size():
    with pytest.raises(MissingMeasurement, match="height or length"):
        ptr.SYSTEM.against(one("Onix"), Creature(None, Body(weight=F(5))), {})


def test_each_nature_is_suggested_with_its_factor():
    assert NATURE.suggest("")[:3] == ["Proud (1.1)", "Hardy (1)", "Stark (0.9)"]
    lowering = NATURE.suggest("0.9")
    assert len(lowering) == 5 and "Skittish (0.9)" in lowering
    assert {NATURE.parse(label) for label in lowering} == {"0.9"}
