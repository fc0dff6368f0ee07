"""Expected figures are those printed in SRD 5.1 and 5.2, and in OD&D's first book."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from rules import odnd, srd5
from rules.core.creature import Body, Creature
from rules.core.ruleset import Ruleset
from rules.games import EVERY_GAME
from rules.inventory.gear import GEAR, Item
from rules.reading.items import pick_items, read_items
from rules.srd5.blocks import strength_of
from rules.srd5.gear import item_tables, worn_suit
from rules.srd5.rulings import EDITION
from rules.text.refusal import Refusal
from rules.units import GP, POUND, is_estimate

FIFTH = {name: Ruleset([srd5.SYSTEM], rulings={EDITION.key: name}) for name in ("5.1", "5.2")}


def item(text, ruleset=EVERY_GAME, **changes):
    [parsed] = read_items(text, ruleset)
    return replace(parsed.item, **changes)


def carrying(*items, **traits):
    return GEAR.put(Creature("Ada", Body(), traits), items)


@pytest.mark.parametrize("edition", FIFTH)
def test_every_spelling_finds_its_own_item(edition):
    table = item_tables(FIFTH[edition].rulings)[0]
    for listed in table.items:
        for name in listed.name, *listed.other_names:
            name = f"1 lb of {name}" if listed.name == f"Pound of {name.lower()}" else name
            assert item(name, FIFTH[edition]).name == listed.name, name


@pytest.mark.parametrize(
    ("text", "edition", "pounds", "holds", "borrowed"),
    [
        ("bag of holding", "5.1", 15, 500, False),
        ("bag of holding", "5.2", 5, 500, False),
        ("Heward's handy haversack", "5.1", 5, 80 + 2 * 20, False),
        ("handy haversack", "5.2", 5, 500 + 2 * 200, False),
        ("chest", "5.1", 25, 300, False),
        ("chest", "5.2", 25, 300, True),
        ("backpack 2lb", "5.2", 2, 30, False),
        ("satchel 2lb holds 20lb", "5.2", 2, 20, False),
        ("satchel 2lb, holds 20lb, worth 1gp", "5.2", 2, 20, False),
    ],
)
def test_containers(text, edition, pounds, holds, borrowed):
    found = item(text, FIFTH[edition])
    assert (found.each, is_estimate(found.each)) == (pounds * POUND, False)
    assert (found.interior.most, is_estimate(found.interior.most)) == (holds * POUND, borrowed)
    assert found.interior.weightless == ("hold" in text.split()[-1] or "haversack" in text)


def test_the_original_game_has_its_own_sacks_and_rates():
    table = Ruleset([odnd.SYSTEM])
    limits = [item(name, table).interior.most for name in ("small sack", "large sack", "backpack")]
    assert limits == [50 * GP, 300 * GP, 300 * GP]
    assert item("gem worth 50cp", table).worth == 1


@pytest.mark.parametrize(
    ("text", "name", "quantity", "worth"),
    [
        ("ruby worth 500gp", "Ruby", 1, 500),
        ("ruby, worth 1,500 gp", "Ruby", 1, 1500),
        ("3 garnets 50gp each", "Garnet", 3, 50),
        ("3 50gp gems", "Gem", 3, 50),
        ("a 100 gp pearl", "Pearl", 1, 100),
        ("300gp worth of diamond dust", "Diamond dust", 1, 300),
        ("3 gems worth 150gp total", "Gem", 3, 50),
        ("zzyx worth 5gp 3sp", "Zzyx", 1, Fraction(53, 10)),
        ("idol worth 2k gp 5lb", "Idol", 1, 2000),
        ("arrows", "Arrow", 20, Fraction(1, 20)),
        ("arrows worth 2gp", "Arrow", 20, Fraction(1, 10)),
        ("plate", "Plate armour", 1, 1500),
        ("+1 plate", "Plate armour +1", 1, None),
        ("5 lb of saffron", "Saffron", 5, 15),
        ("8oz saffron", "Saffron", 1, Fraction(15, 2)),
        ("10 lb of gold", "Pound of gold", 10, 50),
        ("cart", "Cart", 1, 15),
    ],
)
def test_worth(text, name, quantity, worth):
    found = item(text)
    assert (found.name, found.quantity, found.worth) == (name, quantity, worth)


@pytest.mark.parametrize(
    ("text", "pounds", "guessed"),
    [
        ("Quarterstaff, +2", 4, False),
        ("Flame Tongue (Greatsword)", 6, False),
        ("Flame Tongue", 3, True),
        ("Rapier of Wounding", 2, False),
        ("Mithral Half Plate", 40, False),
        ("Plate Armor of Fire Resistance", 65, False),
        ("Potion of Healing (Greater)", Fraction(1, 2), False),
        ("Potion of Advantage", Fraction(1, 2), True),
        ("Arcane Focus (Orb)", 3, False),
        ("Shard (Greatsword)", 6, False),
        ("Javelin (thrown)", 2, True),
        ("Protector's Shield", 6, True),
        ("Set of fine clothes", 6, False),
        ("Rod of the Pact Keeper, +1", 2, True),
    ],
)
def test_names_that_sheets_give(text, pounds, guessed):
    found = item(text)
    assert (found.each / POUND, is_estimate(found.each)) == (pounds, guessed)


def test_magic_armour_asks_the_strength_of_its_base_unless_it_is_mithral():
    suits = "dwarven plate", "chain mail of fire resistance", "mithral plate"
    assert [worn_suit(carrying(item(suit))).strength for suit in suits] == [15, 13, None]


@pytest.mark.parametrize(
    ("text", "changes", "own", "score"),
    [
        ("gauntlets of ogre power", {}, 8, 19),
        ("gauntlets of ogre power", {}, 20, 20),
        ("Belt of Giant Strength (Fire)", {}, 8, 25),
        ("belt of stone giant strength 2lb", {}, 8, 23),
        ("belt of storm giant strength", {"equipped": False}, 8, 8),
        ("belt of storm giant strength", {"place": "the inn"}, 8, 8),
        ("belt of storm giant strength", {"inside": "Sack"}, 8, 8),
        ("potion of storm giant strength", {}, 8, 8),
    ],
)
def test_strength_from_items(text, changes, own, score):
    wearer = carrying(item("sack"), item(text, **changes), strength=own)
    assert strength_of(wearer, {}).value == score


def hoarder():
    spots = {"place": "the inn"}, {"inside": "Backpack"}, {"inside": "Bag of holding"}
    torches = (item("3 torches", **spot) for spot in spots)
    rations = (item("2 rations", **spot) for spot in spots[:2])
    return carrying(item("backpack"), item("bag of holding"), item("1gp"), *torches, *rations)


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        ("1 ration", [(1, "Backpack")]),
        ("3 rations", [(2, "Backpack"), (1, "the inn")]),
        ("torches", [(3, "Backpack"), (3, "Bag of holding"), (3, "the inn")]),
        ("2 torches from my bag of holding", [(2, "Bag of holding")]),
        ("torch from backpack, 1 ration at inn", [(3, "Backpack"), (1, "the inn")]),
        ("everything from the inn", [(3, "the inn"), (2, "the inn")]),
    ],
)
def test_an_item_is_found_in_any_container(text, picked):
    items = pick_items(hoarder(), text, EVERY_GAME)
    assert [(piece.quantity, piece.inside or piece.place) for piece in items] == picked


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 torch", "`1 torch from Backpack` or `1 torch from Bag of holding`"),
        ("rations from bag of holding", "no Rations in Bag of holding"),
        ("4 torches from backpack", "from 1 to 3"),
        ("3cp", "no Copper pieces"),
    ],
)
def test_picking_asks_or_refuses(text, said):
    with pytest.raises(Refusal, match=said):
        pick_items(hoarder(), text, EVERY_GAME)


def test_a_price_may_name_coins_that_the_payer_lacks():
    price = pick_items(hoarder(), "3cp", EVERY_GAME, paying=True)
    assert price == [Item("Copper pieces", GP, 3, coin=True)]


def test_importing_the_bot_reads_no_table_of_items():
    code = "import bot.app, rules.srd5.gear as g; raise SystemExit(g._table.cache_info().misses)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
