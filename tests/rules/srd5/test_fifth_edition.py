"""Expected values are worked by hand from SRD 5.1 and 5.2."""

from fractions import Fraction

import pytest

from rules import Body, Creature, Refusal, parse_weight, srd5
from rules.bestiary.identify import entry_named
from rules.changes.resize import resize
from rules.core.tables import read_table
from rules.games import EVERY_GAME
from rules.inventory.gear import Item
from rules.inventory.weighing import carried_weight
from rules.loads.carry import carry_report
from rules.loads.load import Load, LoadEntry
from rules.loads.loot.plan import LootRules
from rules.reading.creatures import look_up
from rules.reading.items import read_items
from rules.srd5 import blocks
from rules.srd5.blocks import strength_of
from rules.srd5.details import by_size
from rules.srd5.gear import SCALES, heavy_weapons
from rules.units import FOOT, POUND

OLD, NEW = {"5e-edition": "5.1"}, {"5e-edition": "5.2"}
VARIANT = {**OLD, "5e-encumbrance": "variant"}
both = pytest.mark.parametrize("edition", [OLD, NEW], ids=["5.1", "5.2"])


def named(text):
    return look_up(text, EVERY_GAME)[0]


def someone(size=None, strength=None, *gear, body=None, **traits):
    items = tuple(
        one if isinstance(one, Item) else read_items(one, EVERY_GAME)[0].item for one in gear
    )
    traits |= {"5e-size": size, "strength": strength, "gear": items}
    return Creature("Kava", body or Body(), {key: one for key, one in traits.items() if one})


def load_of(*items):
    return Load([LoadEntry(read_items(one, EVERY_GAME)[0].item) for one in items])


def lb(finding):
    return finding.value / POUND


def carried(creature):
    return carried_weight(creature, SCALES) / POUND


def limits(creature, edition):
    report = srd5.carry(creature, None, edition)
    return lb(report["Capacity"]), lb(report["Push, drag or lift"])


def speed_under(creature, pounds, edition):
    return srd5.carry(creature, parse_weight(f"{pounds} lb"), edition)["Speed"].value


def scaled(creature, factor):
    return resize(creature, Fraction(factor), EVERY_GAME).creature


@both
@pytest.mark.parametrize(
    ("size", "strength", "expected"),
    [("Medium", 15, (225, 450)), ("Tiny", 4, (30, 60)), ("Gargantuan", 30, (3600, 7200))],
)
def test_capacity_and_drag(size, strength, expected, edition):
    assert limits(someone(size, strength), edition) == expected


@both
def test_past_its_capacity_it_drags_at_5_feet(edition):
    small = someone("Small", 8)
    speeds = [speed_under(small, pounds, edition) for pounds in (120, 200, 240, 241)]
    assert speeds == [30, 5, 5, 0]


def test_a_goliath_carries_one_size_up():
    assert limits(someone(None, 18, race="goliath"), NEW) == (540, 1080)
    assert limits(someone("Large", 18, race="goliath"), NEW)[0] == 1080
    assert limits(someone(None, 18, race="goliath", **{"5e-powerful-build": "no"}), NEW)[0] == 270
    assert limits(someone("Medium", 18, **{"5e-powerful-build": "yes"}), OLD)[0] == 540


def test_the_variant_slows_only_over_each_threshold():
    speeds = [speed_under(someone("Medium", 10), one, VARIANT) for one in (50, 51, 100, 101)]
    assert speeds == [30, 20, 20, 10]
    assert [speed_under(someone("Large", 10), one, VARIANT) for one in (100, 101)] == [30, 20]


def test_loot_never_has_two_limits_for_one_speed():
    slow = someone("Medium", 10, **{"5e-speed": 10})
    limits = LootRules(EVERY_GAME.with_settings((), VARIANT), srd5.SYSTEM).limits(slow)
    assert [(stage.walking, lb(stage.limit)) for stage in limits.speed_limits] == [
        (10, 50),
        (0, 150),
    ]


@pytest.mark.parametrize(("edition", "expected"), [(OLD, 20), (NEW, 20), (VARIANT, 30)])
def test_plate_asks_for_strength_15(edition, expected):
    assert srd5.speed(someone(None, 14, "plate", race="human"), edition).value == expected
    assert srd5.speed(someone(None, 14, race="human", armor="plate"), edition).value == expected
    assert srd5.speed(someone(None, 15, "plate", race="human"), edition).value == 30


def test_armour_slows_a_dwarf_only_in_5_2():
    dwarf = someone(None, 10, "plate", race="hill dwarf")
    assert (srd5.speed(dwarf, OLD).value, srd5.speed(dwarf, NEW).value) == (25, 20)


def test_worn_armour_counts_once_and_a_packed_suit_is_a_spare():
    packed = Item("Plate armour", 65 * POUND, equipped=False)
    assert carried(someone(None, 10, armor="chain")) == 55
    assert carried(someone(None, 10, armor="leather")) == 10
    assert carried(someone(None, 10, "plate", armor="plate")) == 65
    assert carried(someone(None, 10, "breastplate", armor="plate")) == 20
    assert carried(someone(None, 10, packed, armor="plate")) == 130
    assert srd5.speed(someone(None, 10, packed)).value == 30
    assert srd5.speed(someone(None, 10, Item("Dinner plate", POUND))).value == 30
    assert srd5.speed(someone(None, 10, Item("Dwarven plate armour +1", POUND))).value == 20


@both
def test_coins_weigh_50_to_the_pound(edition):
    assert lb(srd5.carry(someone("Medium", 10), load_of("1275gp"), edition)["Load"]) == 25.5
    assert carried(someone("Medium", 10, "1275gp")) == 25.5


@both
def test_a_team_pools_its_limits(edition):
    report = carry_report(
        [named("draft horse")] * 2, load_of("wagon"), EVERY_GAME.with_settings((), edition)
    )
    assert report["Draw"].value and lb(report["To spare"]) == 5000


def test_a_vehicle_can_be_too_heavy():
    report = srd5.carry(named("mastiff"), load_of("carriage", "wagon"))
    assert not report["Draw"].value and lb(report["Too much by"]) == 195 * 5 - 1000


@both
def test_a_barded_warhorse(edition):
    load = Load([*load_of("plate barding", "military saddle"), LoadEntry(parse_weight("250lb"))])
    assert lb(srd5.carry(named("warhorse"), load, edition)["To spare"]) == 130


@pytest.mark.parametrize("size", ["Medium", None])
@pytest.mark.parametrize(
    ("factor", "expected"), [(2, ("Large", 12, 1440, 480)), ("1/2", ("Small", 3, 22.5, 240))]
)
def test_enlarge_and_reduce(size, factor, expected):
    one = scaled(someone(size, 16, body=Body(height=6 * FOOT, weight=180 * POUND)), factor)
    measured = one.body.height / FOOT, one.body.weight / POUND
    assert (srd5.size_of(one, OLD).value.name, *measured, limits(one, OLD)[0]) == expected


@pytest.mark.parametrize(
    ("who", "factor", "size"),
    [
        ("ogre", 4, "Gargantuan"),
        ("ogre", 64, "Gargantuan"),
        ("ogre", "3/2", "Large"),
        ("ogre", "1/4", "Small"),
        ("human", "1/2", "Small"),
        ("4ft", 2, "Large"),
        ("1in", 16, "Tiny"),
    ],
)
def test_a_step_for_each_doubling(who, factor, size):
    assert srd5.size_of(scaled(named(who), factor)).value.name == size


@pytest.mark.parametrize(("edition", "expected"), [(OLD, 15), (NEW, 30)])
def test_dragging_a_tiny_creature(edition, expected):
    assert srd5.matchup(someone("Small"), named("rat"), edition)["Drag"].value == expected


@pytest.mark.parametrize(
    ("mount", "old", "new"),
    [
        ("camel", 480, 450),
        ("draft horse", 540, 540),
        ("elephant", 1320, 1320),
        ("mastiff", 195, 195),
        ("mule", 420, 420),
        ("pony", 225, 225),
        ("riding horse", 480, 480),
        ("warhorse", 540, 540),
        ("donkey", 420, 420),
    ],
)
def test_the_printed_capacities_of_mounts(mount, old, new):
    assert [lb(srd5.capacity(named(mount), edition)) for edition in (OLD, NEW)] == [old, new]


def test_only_5_2_rounds_down():
    assert limits(someone("Tiny", 3), NEW) == (22, 45)
    assert limits(someone("Tiny", 3), OLD) == (22.5, 45)


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ("23in", "Tiny"),
        ("2ft", "Small"),
        ("4ft", "Medium"),
        ("8ft", "Medium"),
        ("97in", "Large"),
        ("16ft", "Large"),
        ("32ft", "Huge"),
        ("33ft", "Gargantuan"),
        ("20ft long", "Huge"),
    ],
)
def test_a_size_is_estimated_from_a_body(body, size):
    found = srd5.size_of(named(body))
    assert (found.value.name, found.estimate) == (size, True)


def test_the_space_of_each_size():
    sizes = "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"
    assert [srd5.space(named(f"{one} creature")).value for one in sizes] == [2.5, 5, 5, 10, 15, 20]


def test_a_toddler_is_not_medium():
    assert srd5.size_of(named("toddler")).value.name == "Small"


@pytest.mark.parametrize(
    ("name", "edition", "block", "stands_in"),
    [
        ("goblin", NEW, "Goblin Warrior (SRD 5.2)", True),
        ("goblin", OLD, "Goblin (SRD 5.1)", False),
        ("goblin boss", OLD, "Goblin Boss (SRD 5.2)", True),
        ("thug", NEW, "Tough (SRD 5.2)", True),
        ("drow", NEW, "Drow (SRD 5.1)", True),
        ("werewolf", OLD, "Werewolf, Hybrid Form (SRD 5.1)", True),
        ("hobbit", NEW, "Halfling (SRD 5.2)", True),
        ("halfling", NEW, "Halfling (SRD 5.2)", False),
        ("woman", NEW, "Human (SRD 5.2)", False),
    ],
)
def test_a_name_that_an_edition_lacks(name, edition, block, stands_in):
    found = blocks.block_of(named(name), edition)
    assert (str(found), found.stands_in) == (block, stands_in)


def test_a_wood_elf_is_faster_only_in_5_2():
    elf = someone(race="wood elf")
    assert (srd5.speed(elf, NEW).value, srd5.speed(elf, OLD).value) == (35, 30)


def test_a_wood_elf_from_the_bestiary_keeps_its_race():
    speeds = [srd5.speed(named(name), NEW).value for name in ("a wood elf", "high elf", "elf")]
    assert speeds == [35, 30, 30]


@pytest.mark.parametrize("name", ["Werewolf, Hybrid Form", "Vampire, Vampire Form"])
def test_a_name_may_have_the_comma_that_the_srd_prints(name):
    assert srd5.find_block(named(name).name, OLD).name == name


def test_every_block_is_found_by_its_name_alone():
    rows = read_table(blocks.__file__, "blocks.csv")
    assert len(rows) == 334 + 330 + 16
    for row in rows:
        edition = {"5e-edition": row["edition"]}
        assert srd5.find_block(row["name"], edition).size == row["size"], row
        creature = named(row["name"].replace(",", ""))  # a comma would make it a list
        if entry_named(row["name"]).name.lower() == row["name"].lower():
            assert srd5.size_of(creature, edition).value.name == row["size"], row
        assert strength_of(creature, edition).value == int(row["strength"]), row


def test_a_species_has_no_strength_of_its_own():
    with pytest.raises(Refusal, match="strength:15"):
        srd5.capacity(named("elf"))


@pytest.mark.parametrize(
    ("attacker", "target", "edition", "expected"),
    [
        ("Medium creature", "Large creature", NEW, (True, True, 15, True, False)),
        ("Medium creature", "Huge creature", NEW, (False, False, None, True, True)),
        ("Large creature", "Small creature", OLD, (True, True, 30, False, True)),
        ("Small creature", "Tiny creature", OLD, (True, True, 15, False, False)),
        ("Small creature", "Tiny creature", NEW, (True, True, 30, False, True)),
        ("halfling", "Medium creature", OLD, (True, True, 12.5, True, True)),
        ("gnome", "Medium creature", NEW, (True, True, 15, True, False)),
    ],
)
def test_matchups(attacker, target, edition, expected):
    report = srd5.matchup(named(attacker), named(target), edition)
    labels = "Grapple", "Shove", "Drag", "Ride", "Move through"
    assert tuple(report[label].value for label in labels) == expected


def test_a_rider_of_the_right_size_may_be_too_heavy():
    ride = srd5.matchup(named("knight 600lb"), named("warhorse"))["Ride"]
    assert str(ride) == "Ride: too heavy at 272 kg (600 lb)"


@pytest.mark.parametrize(
    ("size", "strength", "weapon", "edition", "warning"),
    [
        ("Small", 18, "greataxe", OLD, "disadvantage with greataxe"),
        ("Small", 18, "lance", OLD, None),
        ("Medium", 8, "greataxe", OLD, None),
        ("Small", 13, "greataxe", NEW, None),
        ("Medium", 12, "lance", NEW, "disadvantage with lance"),
        ("Medium", 18, "longbow", NEW, "longbow needs Dexterity 13"),
        ("Medium", 8, "dagger", NEW, None),
    ],
)
def test_heavy_weapons(size, strength, weapon, edition, warning):
    found = heavy_weapons(someone(size, strength, weapon), edition)
    assert [str(one.text) for one in found] == ([warning] if warning else [])


def test_jumps():
    athlete = someone("Medium", 15, body=Body(height=6 * FOOT))
    assert [one.value for one in srd5.jumps(athlete)] == [15, 5, 14]
    assert "7 ft standing" in srd5.jumps(athlete, NEW)[0].text
    assert "7.5 ft standing" in srd5.jumps(athlete, OLD)[0].text
    assert srd5.jumps(someone("Tiny", 1))[1].value == 0


@pytest.mark.parametrize(("edition", "ration"), [(OLD, 1), (NEW, 16)])
def test_hit_die_squeezing_food_and_water(edition, ration):
    die, gap, food, water = by_size(someone("Huge"), edition)
    assert (die.value, gap.value.name, lb(food), water.value) == (12, "Large", ration, ration)


@pytest.mark.parametrize("table", ["peoples.csv", "printed_sizes.csv"])
def test_every_name_from_other_books_is_known(table):
    names = [row["name"] for row in read_table(blocks.__file__, table)]
    assert len(names) > 50
    assert [name for name in names if not entry_named(name)] == []
