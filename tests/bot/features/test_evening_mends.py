"""Imports, edits and resets that must say and store what the table expects."""

import json
import re

import pytest

from fuzz.sheets import seed
from tests.bot.games.test_fifth_edition_sheets import STRENGTH, actor, effect, item, read


@pytest.fixture
def imports(gm, tmp_path):
    async def imports(document):
        (file := tmp_path / "actor.json").write_text(json.dumps(document))
        await gm.types(f"/character import file:{file}")
        return await gm.presses("Import")

    return imports


@pytest.mark.parametrize("kind", ["player", "npc", "beast"])
async def test_only_a_players_actor_becomes_active(imports, kind):
    reply = await imports(seed("arm5e") | {"type": kind})
    assert ("now your active character" in reply) == (kind == "player")


@pytest.mark.parametrize(("game", "offered"), [("ars", False), ("odnd", True), ("5e", True)])
async def test_the_form_offers_strength_only_where_a_game_reads_it(gm, game, offered):
    await gm.types(f"/config systems play:{game}")
    await gm.types("/character new name:Orla height:170cm")
    await gm.types("/character show")
    assert ("Strength" in await gm.presses("Edit")) == offered
    assert (await gm.types("/character edit field:strength value:+2")).refused_with("a modifier")


async def test_a_fainted_pokemon_evolves_fainted(gm):
    await gm.types("/character new name:Pip from:Charmander")
    await gm.types("/character edit field:level value:16")
    hurt = await gm.types("/character edit field:damage value:5")
    left, full = map(int, re.search(r"Now at (\d+)/(\d+) HP", hurt.text).groups())
    assert left == full - 5
    assert "HP, fainted" in await gm.types("/character edit field:damage value:999")
    assert "Charmeleon" in await gm.types("/ptr evolve")
    assert "fainted" in await gm.types("/character show")


async def test_current_hp_is_imported(gm, imports):
    pokemon = seed("ptr2e")
    pokemon["system"]["health"] = {"value": 20, "max": 58}
    await imports(pokemon)
    assert (await gm.types("/ptr hp"))["HP left"] == "20"


@pytest.mark.parametrize("mark", [{"origin": "Actor.a.Item.s"}, {"name": "Ioun Stone of Strength"}])
def test_a_stones_effect_on_the_actor_is_left_to_the_stone(mark):
    adds = effect(STRENGTH, 2, "2")
    stone = item("Ioun Stone of Strength", 0, "equipment", "s", [adds], equipped=True)
    creature, _ = read(actor(stone) | {"effects": [adds | mark, effect(STRENGTH, 2, "1")]})
    assert creature.traits["strength"] == 12 + 1


async def test_a_reset_lists_what_it_cleared(gm):
    for line in ("gm-role role:5", "units display:both", "ruling name:odnd-skin-3 value:pale"):
        await gm.types(f"/config {line}")
    before = (await gm.types("/config reset")).text.partition("Before the reset")[2]
    assert all(value in before for value in ("@&5", "both", "pale"))


async def test_too_many_foes_counts_those_present(gm):
    await gm.types("/encounter new foes:4 wolves")
    assert (await gm.types("/encounter add foes:101 goblins")).refused_with("That makes 105")


async def test_a_table_does_not_miss_a_marker(gm):
    await gm.types("/character new name:Orla race:human")
    assert "Left out" not in await gm.types("/character export format:csv")
