from fractions import Fraction as F

import pytest

from rules import describe, srd5
from rules.changes.edit import edit
from rules.changes.estimates import sheet_with_typical_body, with_likely_body
from rules.changes.from_file import updated_from
from rules.core.creature import Body, Creature
from rules.games import EVERY_GAME
from rules.units import FOOT

BOTH = frozenset({"height", "weight"})
DRAGONBORN = Body(F("1.98"), weight=F(112), estimated=BOTH)
STORED_EARLIER = Creature("Kriv", traits={"race": "dragonborn"})


def edited(creature, field, text):
    return edit(creature, field, text, EVERY_GAME).creature


def test_only_a_race_gives_its_body_however_it_is_set():
    assert describe(race="Dragonborn").body == DRAGONBORN
    assert edited(Creature("Kriv"), "race", "dragonborn").body == DRAGONBORN
    assert edited(describe(race="gnome"), "race", "red dragonborn").body == DRAGONBORN
    assert updated_from(Creature("Kriv"), STORED_EARLIER, EVERY_GAME).body == DRAGONBORN


def test_a_typed_measurement_replaces_it_and_stays():
    kriv = edited(describe(race="dragonborn"), "height", "2.1m")
    assert (kriv.body.height, kriv.body.estimated) == (F("2.1"), {"weight"})
    assert edited(kriv, "race", "gnome").body.height == F("2.1")


def test_it_follows_sex():
    assert edited(describe(race="human"), "sex", "female").body.height == F("1.6637")


@pytest.mark.parametrize("race", ["giant chicken", "zorblax"])
def test_an_unknown_race_gives_none(race):
    assert describe(race=race).body == Body()


@pytest.mark.parametrize(("size", "height"), [("Medium", "99/50"), ("Huge", None)])
def test_a_size_from_a_file_is_not_contradicted(size, height):
    sheet = sheet_with_typical_body({"race": "dragonborn", "5e-size": size}, EVERY_GAME)
    assert sheet.get("height") == height


def test_a_sheet_stored_earlier_is_only_lent_one():
    assert edited(STORED_EARLIER, "notes", "Shy").body == Body()
    assert with_likely_body(STORED_EARLIER, EVERY_GAME).body == DRAGONBORN


@pytest.mark.parametrize(
    ("race", "size", "feet"),
    [("minotaur", "Medium", 6), ("centaur", "Medium", 6), ("fairy", "Small", 3)],
)
def test_a_playable_people_gets_a_body_of_its_own_size(race, size, feet):
    player = edited(describe(race=race), "sex", "female")
    assert player.body.height == feet * FOOT  # the middle of 4 to 8 ft, or of 2 to 4
    assert srd5.size_of(player).value.name == size and not srd5.jumps(player)
    assert edited(player, "race", "dragonborn").body == DRAGONBORN


def test_the_monster_keeps_its_body_and_its_strength():
    monster = edited(describe("minotaur"), "sex", "male")
    assert monster.body.height == F("2.6") and srd5.jumps(monster)[0].value == 18


def test_a_sheet_stored_earlier_does_not_become_the_monster():
    goblin = edited(Creature("Nix", traits={"race": "goblin"}), "sex", "female")
    assert goblin.body.height and not srd5.jumps(goblin)
