"""No command reads more sheets than its limit allows, however many one user has stored."""

import io
import json
import zipfile

import pytest

from bot.store.access import UNREAD, Character
from rules import limits

MANY = limits.TARGETS + 50


@pytest.fixture
def sheets_read(monkeypatch):
    """The name of each character whose sheet is parsed."""
    names, from_row = [], Character.from_row

    def counting(row, ruleset):
        character = from_row(row, ruleset)
        if character.sheet is not UNREAD:
            names.append(character.name)
        return character

    monkeypatch.setattr(Character, "from_row", counting)
    return names


@pytest.fixture
async def hoarder(gm, sheets_read):
    await gm.types("/character new name:Pack height:180cm weight:80kg strength:12")
    await gm.types("/gear add item:rope")
    await gm.types(f"/character new from:Pack count:{MANY} group:g follows:Pack")
    sheets_read.clear()
    return gm


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/size who:g", "limit of 200"),
        ("/size who:party", "limit of 200"),
        ("/size who:wolf, g", "limit of 200"),
        ("/carry load:g who:mule", "limit of 200"),
        ("/carry load:5lb who:party", "limit of 200"),
        ("/gear add item:torch who:g", "limit of 200"),
        ("/character edit field:age value:3 name:g", "limit of 200"),
        ("/party", "251 characters"),
        ("/party group:g", "250 characters"),
        ("/loot treasure:100gp", "200"),
        ("/loot treasure:100gp group:g", "200"),
        ("/compare first:g", "a picture takes 12"),
        ("/compare first:Pack 1-13", "a picture takes 12"),
    ],
)
async def test_too_many_are_refused_unread(hoarder, sheets_read, line, cause):
    reply = await hoarder.types(line)
    assert reply.refused and cause in reply
    assert set(sheets_read) <= {"Pack"}


async def test_groups_that_are_too_many_only_together_are_refused_unread(gm, sheets_read):
    for group in "ab":
        await gm.types(f"/character new from:wolf count:101 group:{group}")
    reply = await gm.types("/size who:a, b")
    assert reply.refused and "limit of 200" in reply
    assert sheets_read == []


async def test_an_attacker_does_not_count_among_its_targets(gm):
    await gm.types(f"/character new from:wolf count:{limits.TARGETS} group:g")
    assert not (await gm.types("/basis attack attacker:ogre target:g")).refused


async def test_a_large_group_does_not_stand_in_the_way_of_its_namesake(hoarder):
    await hoarder.types("/character new name:G height:1m")
    assert (await hoarder.types("/size who:G, Pack")).title == "2 creatures"


async def test_suggesting_names_reads_no_sheet(hoarder, sheets_read):
    assert await hoarder.completes("/size who:Pack")
    assert await hoarder.completes("/character undo name:Pa")
    assert sheets_read == []


async def test_suggesting_a_groups_gear_reads_a_few(hoarder, sheets_read):
    assert "Rope" in [one.name for one in await hoarder.completes("/gear remove who:g item:ro")]
    assert len(sheets_read) <= 12


async def test_a_group_is_deleted_and_brought_back_unread(hoarder, sheets_read):
    assert (await hoarder.types("/character delete group:g")).title == "250 characters"
    assert (await hoarder.presses("Undo")).title == "250 characters"
    assert sheets_read == []
    assert "Rope" in await hoarder.types(f"/gear list who:Pack {MANY}")


async def test_a_name_that_was_deleted_often_reads_the_latest(player, sheets_read):
    for height in range(171, 176):
        await player.types(f"/character new name:Ada height:{height}cm")
        await player.types("/character delete name:Ada")
    sheets_read.clear()
    await player.types("/character history name:Ada")
    assert sheets_read == ["Ada"]


async def test_an_undo_that_is_refused_in_a_late_batch_changes_nobody(gm, monkeypatch):
    monkeypatch.setattr("bot.store.characters.history.BATCH", 2)
    await gm.types("/character new from:wolf count:5 group:g")
    aged = await gm.types("/character edit field:age value:3 name:g")
    await gm.types("/character edit field:age value:4 name:Wolf 5")
    assert "a later change stands" in await gm.presses("Undo", on=aged)
    assert "(undone)" not in await gm.types("/character history name:Wolf 1")


async def test_an_export_of_many_parts_reaches_a_user_install_whole(discord, join, monkeypatch):
    player = join("Alone", installed=False)
    await player.types("/character new from:wolf count:25")
    monkeypatch.setattr(limits, "IMPORT_ROWS", 2)
    reply = await player.types("/character export")
    await discord.bot.idle()
    names = []
    for file in (file for sent in reply.exchange.sent for file in sent.files):
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            part = json.loads(archive.read(archive.namelist()[0]))
        names += [character["name"] for character in part["characters"]]
    assert sorted(names) == sorted(f"Wolf {number}" for number in range(1, 26))


async def test_an_undo_cannot_close_a_circle_of_followers(player):
    for name in ("Ada", "Bo"):
        await player.types(f"/character new name:{name} height:170cm")
    for name, leader in (("Ada", "Bo"), ("Ada", "none"), ("Bo", "Ada")):
        await player.types(f"/character edit name:{name} field:follows value:{leader}")
    reply = await player.types("/character undo name:Ada")
    assert reply.refused and "circle of followers, through Bo" in reply
    await player.types("/character edit name:Bo field:follows value:none")
    assert not (await player.types("/character undo name:Ada")).refused


async def test_nor_can_bringing_a_character_back(player):
    await player.types("/character new name:Cy height:170cm")
    await player.types("/character new name:Bo height:170cm follows:Cy")
    await player.types("/character new name:Ada height:170cm follows:Bo")
    await player.types("/character delete name:Bo")
    await player.types("/character edit name:Cy field:follows value:Ada")
    reply = await player.types("/character undo name:Bo")
    assert reply.refused and "circle of followers" in reply


async def test_loot_from_a_foe_that_has_gone_takes_a_gm_to_undo(gm, player):
    await player.types("/character new name:Ada height:170cm")
    await gm.types("/encounter new foes:ogre")
    await gm.types("/gear add item:club who:Ogre")
    await gm.types("/gear give item:club who:Ogre to:Ada")
    await gm.types("/encounter end")
    reply = await player.types("/character undo name:Ada")
    assert reply.refused and "a GM must" in reply and "/character undo" not in reply
