"""Where encounters and followers meet campaigns, moves, undo, erasure and backups."""

import json

import pytest
from sqlalchemy import select

from bot.console.session import local_discord
from bot.settings import Settings
from bot.store.engine.backups import backup, restore
from bot.store.models import campaigns, foes, spaces
from rules import limits
from tests.bot.features.campaigns.conftest import LOBBY, MARSH, PEAKS, at, does
from tests.harness import Harness

pytestmark = pytest.mark.usefixtures("marsh")

DEN = "/encounter new foes:2 badgers name:den"


async def board(user):
    reply = await user.types("/encounter show")
    return None if reply.refused else reply.title


@pytest.mark.parametrize("undo", ["/character undo", "/character undo name:Badger 1"])
async def test_undo_does_not_revive_an_encounter_behind_a_newer_one(gm, other, undo):
    gm, other = at(gm, MARSH), at(other, MARSH)
    await does(other, DEN, "/encounter end")
    await does(gm, "/encounter new foes:ogre name:bridge")
    assert "bridge has begun in" in await other.types(undo)
    await does(gm, "/encounter end")
    assert await board(gm) is None
    await does(other, undo)
    assert (await board(gm)).startswith("den")


async def test_a_former_gm_learns_of_no_hidden_encounter_by_undoing(gm, other):
    gm, other = at(gm, MARSH), at(other, MARSH)
    await does(other, DEN, "/encounter end")
    await does(gm, "/campaign gm", "/encounter new foes:ogre name:bridge hidden:True")
    assert "bridge" not in await does(other, "/character undo")
    assert await board(other) is None
    assert await board(gm) == "bridge: 1 foe"


@pytest.mark.parametrize("leave", ["move name:den", "edit name:den field:group value:pets"])
async def test_foes_that_left_return_to_their_board_unless_another_has_begun(gm, leave):
    gm = at(gm, MARSH)
    await does(gm, DEN, f"/character {leave}")
    assert await board(gm) is None
    await gm.presses("Undo")
    assert await board(gm) == "den: 2 foes"
    left = await does(gm, f"/character {leave}")
    await does(gm, "/encounter new foes:ogre name:bridge")
    assert not (await gm.presses("Undo", on=left)).refused
    await does(gm, "/encounter end")
    assert await board(gm) is None
    assert (await gm.types("/character list group:den"))["Characters"] == "2"


async def test_an_encounter_stays_with_its_table_and_channel(gm, other):
    gm = at(gm, MARSH)
    posted = await does(gm, DEN)
    assert await board(at(other, MARSH, 77)) == "den: 2 foes"
    await does(gm, "/campaign unlink")
    assert await board(gm) is None
    assert (await gm.presses("End", on=posted)).refused_with("from another table")
    await does(at(gm, PEAKS), "/campaign link name:Marsh")
    assert await board(at(gm, PEAKS)) is None
    await does(gm, "/campaign delete name:Marsh", "/campaign link name:Marsh")
    assert "den is over" in await gm.presses("End", on=posted)


async def test_a_campaigns_gm_runs_no_encounter_outside_it(gm, other):
    posted, other = await does(at(gm, LOBBY), DEN), at(other, LOBBY)
    for line in ("end", "add foes:ogre", "remove foes:Badger 1", "reveal"):
        assert "Only a GM" in await other.types(f"/encounter {line}")
    for label in ("Hit", "End", "Undo"):
        assert "Only a GM" in await other.presses(label, on=posted)
    assert (await other.types("/character move name:den campaign:Marsh")).refused_with(
        "belongs to Keeper"
    )


async def test_privacy_takes_foes_in(gm, other):
    other = at(other, MARSH)
    await does(other, DEN)
    await does(at(gm, MARSH), "/encounter add foes:ogre")
    [file] = (await other.types("/privacy export")).files
    assert [foe["channel_id"] for foe in json.loads(file.data)["foes"]] == [MARSH, MARSH]
    await other.types("/privacy forget")
    await other.presses("Erase everything")
    assert await board(at(gm, MARSH)) == "den: 1 foe"


async def test_erasing_a_server_takes_its_campaigns_foes(gm, store):
    await does(at(gm, MARSH), DEN)
    before = len(await store.database.read(select(foes)))
    await store.retention.mark_removed([gm.server_id])
    long_ago = spaces.update().where(spaces.c.id == gm.server_id).values(removed_at=1)
    await store.database.write_one(long_ago)
    assert await store.retention.erase_server(gm.server_id) == 2
    assert len(await store.database.read(select(foes))) == before - 2
    assert not await store.database.read(
        select(campaigns).where(campaigns.c.server_id == gm.server_id)
    )


async def test_a_board_in_a_campaign_is_restored_from_a_backup(new_database, tmp_path):
    first, second, file = new_database(), new_database(), tmp_path / "backup.db"
    async with local_discord(Settings(database_url=first), stand_in=Harness) as discord:
        await does(at(discord.player(), MARSH), "/campaign new name:Fen", DEN)
    await backup(first, file)
    await restore(second, file)
    async with local_discord(Settings(database_url=second), stand_in=Harness) as discord:
        assert await board(at(discord.player(), MARSH)) == "den: 2 foes"
        assert await board(at(discord.player(), LOBBY)) is None


async def test_a_follower_finds_its_leader_again_at_another_table(player):
    await does(
        player,
        "/character new name:Zed weight:70kg",
        "/character new name:Ass from:mule",
        "/character edit name:Ass field:follows value:Zed",
        "/character move name:Zed campaign:Marsh",
    )
    assert "Zed" not in await does(player, "/character show name:Ass")
    await does(player, "/character move name:Ass campaign:Marsh")
    assert "Ass" in await does(at(player, MARSH), "/party")


async def test_a_circle_of_followers_from_an_import_is_harmless(player, stranger, tmp_path):
    follows = "/character edit name:{} field:follows value:{}".format
    await does(player, "/character new name:Zed weight:70kg", "/character new name:Ass from:mule")
    exports = []
    for lines in ([follows("Zed", "Ass")], [follows("Zed", "none"), follows("Ass", "Zed")]):
        [file] = (await does(player, *lines, "/character export")).files
        exports.append(json.loads(file.data))
    # Of each export, the one that follows the other.
    exports[0]["characters"] = [
        entry for export in exports for entry in export["characters"] if "follows" in str(entry)
    ]
    (path := tmp_path / file.name).write_text(json.dumps(exports[0]))
    await does(stranger, f"/character import file:{path}")
    await stranger.presses("Import")
    await does(stranger, "/character use name:Zed")
    party = await does(stranger, "/party")
    assert "Zed" in party
    await does(stranger, "/gear add item:torch who:party", follows("Ass", "none"))


async def test_a_board_answers_when_the_party_is_over_its_limit(gm, player, monkeypatch):
    await does(player, "/character new name:Ada height:7m count:3 group:crew")
    await does(player, "/character edit name:crew field:party value:yes")
    assert "Difficulty" in await does(gm, DEN)
    monkeypatch.setattr(limits, "PARTY", 2)
    shown = await does(gm, "/encounter add foes:ogre")
    assert "too large to compare with" in shown and "Ogre" in shown and "Difficulty" not in shown


async def test_help_in_a_campaign_sets_up_the_campaign(gm):
    assert "this campaign's games" in await does(at(gm, MARSH), "/help")
