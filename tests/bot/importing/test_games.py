"""Tables whose columns belong to a game, hold gear, or name monsters."""

import json
from fractions import Fraction

import pytest

from bot.importing.uploads import ImportChoices, Uploads
from rules.games import EVERY_GAME
from rules.text.phrase import show
from tests.bot.importing.test_proposals import read, workbook

POUND = Fraction("0.45359237")


def first(text, *games):
    off = [game.key for game in EVERY_GAME.installed if games and game.key not in games]
    ruleset, name = EVERY_GAME.with_settings(off, {}), "a.json" if text[0] == "{" else "a.csv"
    upload = Uploads(ruleset, {}).parse(name, text.encode())
    return ImportChoices("", name).read(ruleset, upload).roster.entries[0].sheet


def counts(sheet):
    return {item["name"]: item["quantity"] for item in sheet["gear"]}


@pytest.mark.parametrize(
    ("text", "games", "sheet"),
    [
        ("Name,Size\nAda,Huge", [], {"5e-size": "Huge"}),
        ("Name,Size\nAda,Huge", ["ptr"], {"ptr-category": "Huge"}),
        ("Name,Size\nAda,Huge", ["ars"], {}),
        ("Name,Size\nAda,12", [], {"size": 12}),
        ("Name,Size\nAda,4", ["ars", "5e"], {"ars-size": 4}),
        ("Name,OD&D Size\nAda,4", ["ars"], {"size": 4}),
        ("Name,Size,Str\nAda,+3,+4\nBo,-1,0", [], {"ars-size": 3}),
        ("Name,Level,Str\nAda,7,18 (+4)", [], {"strength": 18}),
        ("Name,Level\nAda,7", ["ptr"], {"ptr-level": 7}),
        ("Name,Level,Speed,PTR base HP\nAda,7,90,35", [], {"ptr-level": 7, "ptr-base-hp": 35}),
        ('Name,Speed\nAda,"25 ft., fly 60 ft."', [], {"5e-speed": 25}),
        ("Name,Weight\nAda,500 gp", ["5e"], {"weight": str(10 * POUND)}),
        ("Name,Weight (gp)\nAda,500", ["odnd"], {"weight": str(50 * POUND)}),
        ("Name,Capacity\nAda,500 gp", ["5e"], {"capacity": str(10 * POUND)}),
        ("Name,PP,SP\nAda,14,3", [], {}),
        ("# Tuesday, spring\n# name then luck\nAda,3\nBo,1", [], {}),
        ('{"name": "Ada", "race": "Rq7GOLIx92LmPa0z", "bastion": {"description": "x"}}', [], {}),
        ('{"name": "Ada", "twilight": {"strength": 4}, "hp": {"level": 2}}', ["ptr"], {}),
        ('{"name": "Ada", "stats": {"strength": 21}}', [], {"strength": 21}),
    ],
)
def test_a_column_is_read_by_its_cells_and_the_games_in_play(text, games, sheet):
    assert first(text, *games) == sheet


def test_a_guess_between_games_is_stated():
    assert '"Size" is the' in read("a.csv", "Name,Size\nAda,12")[1]


def test_equipment_and_coins_are_gear_and_an_unknown_item_is_named():
    text = 'Name,Equipment,GP,SP,CP\nAda,"5 javelins, frob, 30 ft of rope","1,200",12.0,0\nBo,,lots'
    roster = read("a.csv", text)[0].roster
    sheet = roster.entries[0].sheet
    kept = {"Javelin": 5, "Frob": 1, "30 ft of rope": 1, "Gold pieces": 1200, "Silver pieces": 12}
    assert counts(sheet) == kept
    unknown, coins = (show(doubt.cause) for doubt in roster.doubts)
    assert '"Frob"' in unknown and "no number of coins" in coins


def test_gear_comes_from_merged_rows_and_from_roll20s_inventory():
    rows = [["Name", "Gear"], ["Ada", "shield"], [None, "2 daggers"]]
    [ada] = read("a.xlsx", workbook({"Cast": rows}, ["A2:A3"]))[0].roster.entries
    assert counts(ada.sheet) == {"Shield": 1, "Dagger": 2}
    cells = {"name": "Idol (jade)", "count": "2", "weight": 3}
    attribs = [{"name": f"repeating_inventory_-x_item{k}", "current": v} for k, v in cells.items()]
    [idol] = first(json.dumps({"name": "Ada", "attribs": attribs}))["gear"]
    assert (idol["name"], idol["quantity"], Fraction(idol["each"])) == ("Idol", 2, 3 * POUND)


@pytest.mark.parametrize(
    ("text", "race"),
    [
        ("Name\nOgre 2\nAda\nBo", "ogre"),
        ("Name,Size\nWolf,Medium\nOgre,Large\nBo,Small", "wolf"),
        ("Name,Size,CR\nWolf,Medium,1/4\nGrak,Small,1\nBog Titan,Huge,9", "wolf"),
        ("Monster\nOgre\nGrak\nBog Titan", "ogre"),
        ("Name,Class\nWolf,\nBear,Barbarian", "wolf"),
        ("Name,Str\nWisp,8\nAda,12\nBo,10", None),
        ("Name,Size\nBear,Medium\nAda,Small\nBo,Small", None),
        ("Name,Class,Level\nWisp,Rogue,3", None),
        ("Player,Name\nKim,Bear\nLee,Raven\nJo,Wisp", None),
        ("Name,Type\nRaven,PC\nOgre,NPC", None),
        ("Name,Size,Height,Weight\nRaven,Medium,170 cm,60 kg", None),
        ("Name,Race\nOgre,elf", "elf"),
        ("Name\nFinch\nAda\nBo", None),
        ("Name,Height,Weight\nRaven,170 cm,60 kg", None),
        ("Name,Race\nAngel,\nAda,elf", None),
    ],
)
def test_a_monster_keeps_its_kind_and_a_namesake_gets_none(text, race):
    assert first(text).get("race") == race


def test_a_monsters_own_figures_win_and_the_rest_is_implied():
    [horse] = read("a.csv", "Name,Height,Str\nHorse,150 cm,17")[0].roster.entries
    assert (horse.sheet["shoulder"], horse.sheet["strength"]) == ("3/2", 17)
    assert horse.implied == {"race", "length", "weight"}


def test_two_species_are_a_pokedex():
    sheet = first("Name,Height\nEkans,2.0 m\nDratini,1.8 m")
    assert sheet == {"species": "Ekans", "length": "2"}
