from collections import Counter
from fractions import Fraction

import pytest

from rules.games import EVERY_GAME
from rules.inventory import gear
from rules.inventory.gear import GEAR, Item
from rules.inventory.known_items import known_items
from rules.reading import items as reading
from rules.reading.items import suggest_items
from rules.srd5.gear import equipment
from rules.text.names import loose_key
from rules.text.refusal import Refusal
from rules.units import POUND


def read_items(text):
    return [parsed.item for parsed in reading.read_items(text, EVERY_GAME, unnamed="Treasure")]


def in_pounds(text):
    return [(item.name, item.quantity, item.total / POUND) for item in read_items(text)]


@pytest.mark.parametrize(
    ("text", "name", "quantity", "pounds"),
    [
        ("sword", "Longsword", 1, 3),
        ("Mark 2 rifle = 8lb", "Mark 2 rifle", 1, 8),
        ("3 Mark 2 rifles = 8lb", "Mark 2 rifles", 3, 24),
        ("Bite = shortsword 3lb", "Bite", 1, 3),
        ("3 torches", "Torch", 3, 3),
        ("explorers pack", "Explorer's pack", 1, 55),
        ("rope", "Rope", 1, 5),  # 10 lb in 5.1
        ("silk rope", "Silk rope", 1, 5),  # in 5.1 alone
        ("arrows", "Arrow", 20, 1),
        ("an arrow", "Arrow", 1, Fraction(1, 20)),
        ("40 bolts", "Crossbow bolt", 40, 3),
        ("torches (10)", "Torch", 10, 10),
        ("Rations (5 days)", "Rations", 5, 10),
        ("+1 longsword", "Longsword +1", 1, 3),
        ("chain mail (+2)", "Chain mail +2", 1, 55),
        ("2 silvered daggers", "Silvered dagger", 2, 2),
        ("arrows +1", "Arrow +1", 20, 1),
        ("1.5k gp", "Gold pieces", 1500, 150),
        ("chainmail", "Chain mail", 1, 55),
        ("plate barding", "Plate barding", 1, 130),
        ("Lantern, hooded", "Hooded lantern", 1, 2),
        ("10 foot pole", "Pole", 1, 7),
        ("flint and steel", "Tinderbox", 1, 1),
        ("candle", "Candle", 1, 0),
        ("anvil", "Anvil", 1, 70 / POUND),
        ("2 stone statues", "Statue", 2, 560 / POUND),
        ("40lb statue", "Statue", 1, 40),
        ("zzyx, 40lb", "Zzyx", 1, 40),
        ("4 1/2 lb lantern", "Lantern", 1, Fraction(9, 2)),
        ("idol 1 1/2 lb", "Idol", 1, Fraction(3, 2)),
        ("idol five pounds", "Idol", 1, 5),
        ("idol 2 stone", "Idol", 1, 28),
        ("idol about 5lb", "Idol", 1, 5),
        ("fifteen idols 5lb", "Idol", 15, 75),
        ("2 stone idols 5lb", "Stone idols", 2, 10),
        ("2 gold rings 1oz", "Gold ring", 2, Fraction(1, 8)),
        ("3 400lb statues", "Statue", 3, 1200),
        ("40-lb statue", "Statue", 1, 40),
        ("5lb heavy crossbow", "Heavy crossbow", 1, 5),
        ("10 foot pole 8lb", "10 foot pole", 1, 8),
        ("a pound of salt", "Salt", 1, 1),
        ("half a dozen torches", "Torch", 6, 6),
        ("500 ball bearings", "Ball bearing", 500, 1),
        ("20 caltrops", "Caltrop", 20, 2),
        ("2 bags of caltrops", "Caltrop", 40, 4),
        ("50 ft of silk rope", "Silk rope", 1, 5),
        ("100 ft of silk rope", "Silk rope", 2, 10),
        ("Hempen Rope (50 ft.)", "Rope", 1, 5),
        ("Spikes, Iron", "Iron spike", 10, 5),
        ("2 idols, 5lb each", "Idol", 2, 10),
        ("3 40lb", "Treasure", 3, 120),
        ("pair of boots 1lb", "Pair of boots", 1, 1),
        ("Caltrops (bag of 20)", "Caltrop", 20, 2),
        ("Sting = shortsword", "Sting", 1, 2),
        ("3 40lb statues", "Statue", 3, 120),
        ("2 idols 5kg each", "Idol", 2, 10 / POUND),
        ("a 2 lb 4 oz egg", "Egg", 1, Fraction(9, 4)),
        ("6000gp", "Gold pieces", 6000, 600),
        ("6,000 gold", "Gold pieces", 6000, 600),
        ("300 sp", "Silver pieces", 300, 30),
        ("500 coins", "Coins", 500, 50),
    ],
)
def test_one_entry(text, name, quantity, pounds):
    assert in_pounds(text) == [(name, quantity, pounds)]


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("7gp 4sp", [("Gold pieces", 7), ("Silver pieces", 4)]),
        ("2 quivers of 12 arrows", [("Quiver", 2), ("Arrow", 24)]),
        ("100gp, 40lb", [("Gold pieces", 100), ("Treasure", 1)]),
        ("100gp and 10lb", [("Gold pieces", 100), ("Treasure", 1)]),
        ("100gp 40lb", [("Gold pieces", 100), ("Treasure", 1)]),
        ("40lb, 40lb", [("Treasure", 1), ("Treasure", 1)]),
    ],
)
def test_several_stacks(text, stacks):
    assert [(item.name, item.quantity) for item in read_items(text)] == stacks


def test_a_carried_name_comes_before_another_name_of_a_listed_item():
    [added] = reading.read_items("3 idols", EVERY_GAME, [Item("Idol", 200 * POUND)])
    assert (added.item.name, added.item.total) == ("Idol", 600 * POUND)


def test_single_caltrops_do_not_join_a_stored_stack_of_bags():
    [added] = reading.read_items("20 caltrops", EVERY_GAME, [Item("Caltrops", 2 * POUND)])
    assert added.item.total == 2 * POUND


def test_neighbours_in_a_list_stay_apart():
    names = [item.name for item in read_items("oil, lamp, chain, statue 40lb and ink, pen")]
    assert names == ["Oil", "Lamp", "Chain", "Statue", "Ink", "Ink pen"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pouch 50gp", "`pouch of 50gp` or `pouch worth 50gp`"),
        ("ruby worth 500", "its worth in coins"),
        ("800gp (all told)", "names no item"),
        ("box holds 3ft", "a length, where a weight belongs"),
        ("statue, 40lb", "`statue 40lb` or `statue and 40lb`"),
        ("4 1/2 lb lanterns", "`4 x 1/2 lb lanterns` or `lanterns 4 1/2 lb`"),
        ("30 ft of silk rope", "`30 ft of silk rope 5lb`"),
        ("idol 2 tons", "short tons"),
        ("0 gp", "from 1"),
        ("2,000,000 gp", "1,000,000"),
        (" ", "empty"),
        ("rope," * 51, "limit is 50"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        read_items(text)


def test_every_name_means_one_item():
    spellings = [(name, one) for one in equipment() for name in (one.name, *one.other_names)]
    keys = Counter(loose_key(name) for name, _ in spellings)
    assert [key for key, times in keys.items() if times > 1] == []


def test_the_fifth_editions_columns_are_kept():
    plate, maul = map(known_items(EVERY_GAME).find, ("plate", "mauls"))
    assert (plate.category, plate.strength, maul.properties) == ("heavy armor", 15, ("heavy",))


def test_coins_are_counted_and_a_stored_weight_is_kept():
    items = (*read_items("500gp"), Item("Old coins", POUND / 10, 500))
    stored = GEAR.dump(items)
    assert ["coin" in one for one in stored] == [True, False]
    assert gear.total_weight(GEAR.load(stored)) == 100 * POUND
    assert gear.total_weight(GEAR.load(stored), 50) == 60 * POUND


def test_suggestions_complete_the_last_entry():
    assert suggest_items("rope, 3 tor", (), EVERY_GAME)[0] == "rope, 3 Torch"
    carried = [Item("Salt, fine", POUND), Item("Rope", POUND)]
    assert suggest_items("salt, f", carried, None)[0] == "Salt, fine"
    assert suggest_items("axe,ro", carried, None) == ["axe, Rope"]


@pytest.mark.parametrize("text", ["silver comb", "dinner plate", "giant's club", "wolf"])
def test_what_would_weigh_otherwise_is_not_guessed(text):
    [item] = read_items(text)
    assert (item.unweighed, item.each) == (True, 0)


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("longswrod, Sting = dagger", "longswrod", "Longsword"),
        ("longswrod, idol 5lb", "longswrod", "Longsword"),
        ("50 ft of slik rope, torch", "slik rope", "Silk rope"),
        ("gauntlets of ogre powr, torch", "gauntlets of ogre powr", "Gauntlets of ogre power"),
        ("potion of heeling, torch", "potion of heeling", "Potion of healing"),
    ],
)
def test_an_unknown_item_has_its_near_spellings_and_does_not_block_its_list(text, typed, meant):
    unknown, known = reading.read_items(text, EVERY_GAME)
    assert (unknown.unknown, unknown.near.typed, unknown.near.meant[0]) == (True, typed, meant)
    assert known.item.each and not known.unknown
