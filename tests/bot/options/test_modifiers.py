import pytest

from rules.games import EVERY_GAME
from rules.reading.creatures import look_up
from rules.reading.items import read_items
from rules.srd5 import size_of
from rules.srd5.blocks import strength_of


def creature(text):
    return look_up(text, EVERY_GAME)[0]


@pytest.mark.parametrize(
    ("text", "plain", "times"),
    [
        ("shiny Gyarados", "Gyarados", 1),
        ("captain orc", "orc", 1),
        ("giant zombie rat", "giant rat", 1),
        ("reduced ogre", "ogre", 1 / 8),
        ("petrified dwarf", "dwarf", 10),
        ("petrified giant chicken", "giant chicken", 10),
        ("gold statue of a dwarf", "dwarf", 19.3),
        ("Huge earth elemental", "earth elemental", 8),
    ],
)
def test_a_modifier_multiplies_the_weight(text, plain, times):
    assert creature(text).body.weight / creature(plain).body.weight == pytest.approx(times)


@pytest.mark.parametrize(
    ("text", "size", "strength"),
    [
        ("dire wolf", "Large", 17),
        ("enlarged knight", "Large", 16),
        ("Large earth elemental", "Large", 20),
        ("giant chicken", "Medium", None),
        ("dwarf child", "Small", None),
        ("young owlbear", "Medium", None),
        ("gold statue of a cat", "Tiny", None),
    ],
)
def test_printed_figures_follow_or_are_dropped(text, size, strength):
    found, score = creature(text), strength_of(creature(text), {})
    assert (size_of(found).value.name, score and score.value) == (size, strength)


@pytest.mark.parametrize(
    "text", ["wibbly ogre", "gold dwarf", "10 ft cube", "dire table", "barrel of oil"]
)
def test_an_unknown_or_unsuited_word_stays_a_question(text):
    assert look_up(text, EVERY_GAME) is None


def test_gear_may_be_a_material_or_a_creature():
    cube, water, spider = read_items(
        "10 ft granite cube, 2 litres of water, giant spider", EVERY_GAME
    )
    assert cube.item.total == pytest.approx(3.048**3 * 2600)
    assert (water.item.total, spider.item.total) == (2, creature("giant spider").body.weight)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/size who:5000 gold", "100 lb"),
        ("/size who:rations", "Rations · 2 lb"),
        ("/size who:7 gallons of water", "about 58 lb"),
        ("/size who:chest of 5000 gp", "125 lb"),
        ("/carry who:enlarged goliath strength:20", "1,200 lb"),
        ("/carry who:human strength:17 load:chest of 5000 gp", "Load: 125 lb"),
        ("/carry who:mule load:human 180lb, dead goblin 40lb", "Load: 220 lb"),
        ("/5e matchup attacker:enlarged goliath target:hill giant", "Grapple: yes"),
    ],
)
async def test_what_players_ask(gm, line, answer):
    await gm.types("/config systems play:5e")
    assert answer in await gm.types(f"{line} units:imperial")


async def test_a_saved_character_is_only_viewed_and_stays_hidden(gm, player):
    await gm.types("/character new name:Kavak height:2m weight:100kg hidden:true")
    reply = await gm.types("/size who:petrified enlarged Kavak")
    assert reply.private and "8,000 kg" in reply.title
    assert "weight × 10" in await gm.presses("Why?")
    assert (await gm.types("/character new name:Copy from:enlarged Kavak")).private
    assert (await gm.types("/character delete name:dead Kavak")).refused_with("No saved character")
    assert (await gm.types("/size who:Kavak")).title == "Kavak · 200 cm tall · 100 kg"
    assert (await player.types("/size who:enlarged Kavak")).refused_with("No creature is called")


async def test_a_capital_alone_does_not_choose_a_games_size(gm):
    everyday = (await gm.types("/size who:large dog")).title
    assert (await gm.types("/size who:Large dog")).refused_with("more than one way")
    assert (await gm.presses("large dog")).title == everyday
    await gm.types("/size who:Large dog")
    assert "Size: Large" in await gm.presses("size Large dog")
    await gm.types("/config systems play:ars")
    assert (await gm.types("/size who:Large dog")).title == everyday
    assert (await gm.types("/size who:size Large dog")).refused_with("No creature is called")
