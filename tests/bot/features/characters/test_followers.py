import json

import pytest


@pytest.fixture
async def mule(player):
    await player.types("/character new name:Zora height:170cm weight:60kg")
    await player.types("/character new name:Bess from:mule")
    await player.types("/character edit name:Bess field:follows value:Zora")


async def party(member):
    return (await member.types("/party")).text


async def test_a_follower_is_listed_under_its_leader_whatever_its_name(mule, player):
    await player.types("/character rename name:Zora to:Yara")
    text = await party(player)
    assert "The party: 2" in text
    assert text.index("Yara") < text.index("Bess, with Yara")


async def test_a_follower_is_a_target_but_earns_no_experience(mule, player):
    assert "Bess" in (await player.types("/size who:party")).text
    text = (await player.types("/ars skill award experience:3 who:party")).text
    assert "Zora" in text
    assert "Bess" not in text


async def test_circles_are_refused(mule, player):
    await player.types("/character new name:Pup from:dog")
    await player.types("/character edit name:Pup field:follows value:Bess")
    edit = "/character edit name:Zora field:follows value:"
    assert "circle" in (await player.types(edit + "Pup")).text
    assert "itself" in (await player.types(edit + "Zora")).text
    assert "The party: 3" in await party(player)


async def test_only_the_follower_must_be_yours(mule, player, other):
    await other.types("/character new name:Otto height:180cm")
    refused = await other.types("/character edit name:Bess field:follows value:Otto")
    assert "only its owner" in refused.text
    await player.types("/character edit name:Bess field:follows value:Otto")
    assert "Bess, with Otto" in await party(player)


async def test_the_link_comes_back_with_a_deleted_leader(mule, player, other):
    await other.types("/character new name:Otto height:180cm")
    await player.types("/character delete name:Zora")
    assert "Bess" not in await party(player)
    await player.types("/character undo")
    assert "Bess, with Zora" in await party(player)


async def test_a_hidden_leader_is_never_named(mule, player, gm):
    await gm.types("/character new name:Lurker height:2m hidden:true")
    assert (await gm.types("/character edit name:Bess field:follows value:Lurker")).private
    for command in ("/party", "/character show name:Bess", "/character history name:Bess"):
        assert "Lurker" not in (await player.types(command)).text
    refused = await player.types("/character edit name:Bess field:follows value:Lurker")
    assert "No saved character" in refused.text


async def test_the_party_field_beats_the_default(mule, player):
    await player.types("/character new name:Hireling height:160cm")
    await player.types("/character edit name:Hireling field:party value:yes")
    assert "The party: 3" in await party(player)
    await player.types("/character edit name:Zora field:party value:no")
    assert "The party: 1" in await party(player)


async def test_an_export_keeps_the_link(mule, player, stranger, tmp_path):
    [file] = (await player.types("/character export")).files
    data = file.data
    (tmp_path / "all.json").write_bytes(data)
    assert ["id" in one for one in json.loads(data)["characters"]] == [False, True]
    await stranger.types(f"/character import file:{tmp_path / 'all.json'}")
    await stranger.presses("Import")
    await stranger.types("/character use name:Zora")
    assert "Bess, with Zora" in await party(stranger)


async def test_a_follower_is_saved_in_one_command_and_never_becomes_active(player, other):
    await player.types("/character new name:Pip from:halfling")
    saved = await other.types("/character new name:Bess from:mule follows:Pip")
    assert "Follows: Pip" in saved and "active" not in saved
    assert "Bess, with Pip" in await player.types("/party")
    assert "No saved character" in await other.types("/character new name:Rex follows:Nobody")


async def test_a_sheet_names_no_hidden_or_deleted_leader(player, other):
    await player.types("/character new name:Pip from:halfling")
    await player.types("/character new name:Bess from:mule follows:Pip")
    await player.types("/character edit name:Pip field:hidden value:yes")
    assert "Pip" not in await player.types("/character show name:Bess")
    assert "Pip" not in await other.types("/character show name:Bess secret:True")
    assert "Follows: Pip" in await player.types("/character show name:Bess secret:True")
    await player.types("/character delete name:Pip")
    assert "Pip" not in await player.types("/character show name:Bess secret:True")


async def test_a_gms_first_monster_leaves_the_party_with_a_press(gm, player):
    assert "Leave party" not in (await player.types("/character new name:Pip")).buttons
    await gm.types("/character new name:Gorm from:troll")
    await gm.presses("Leave party")
    assert (await gm.types("/party")).title == "The party: 1"


async def test_a_rolled_pokemon_follows_its_trainer_even_after_a_reroll(player):
    await player.types("/character new name:Kit height:150cm")
    await player.types("/roll pokemon species:Machop follows:Kit")
    await player.chooses("Weight")
    await player.presses("Save as character")
    assert "Follows: Kit" in await player.fills("Knuckles")
    await player.types("/roll pokemon species:Zubat count:2 follows:Kit")
    await player.presses("Save all")
    assert "Zubat 2, with Kit" in await player.types("/party")
