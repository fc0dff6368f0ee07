"""The expected values are those typed in `scripts.freeze_release.CAMPAIGN`."""

import json
import shutil

import pytest
from PIL import Image

from bot.console.protocol import LAYOUT, Component, components
from bot.console.session import local_discord
from bot.settings import Settings
from bot.store.engine.backups import restore
from bot.store.engine.sqlite import url_of
from rules import limits
from scripts.freeze_release import GM, MARSH_CHANNEL, PASS_CHANNEL, PLAYER, RELEASES
from tests.databases import POSTGRES
from tests.harness import Harness


@pytest.fixture
async def upgraded(release, new_database, tmp_path, monkeypatch):
    """This release, started on the old one's database before anything in it has expired."""
    monkeypatch.setattr(limits, "DAYS_KEPT", 20_000)
    if POSTGRES:
        await restore(url := new_database(), release / "stature.sqlite3")
    else:
        url = url_of(shutil.copy(release / "stature.sqlite3", tmp_path))
    async with local_discord(Settings(database_url=url), stand_in=Harness) as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
def keeper(upgraded):
    return upgraded.player(GM)


@pytest.fixture
def owner(upgraded):
    return upgraded.player(PLAYER, gm=False)


def characters_in(data):
    return {one["name"]: one for one in json.loads(data)["characters"]}


async def exported_by(player, options=""):
    return characters_in((await player.types(f"/character export {options}")).files[0].data)


async def test_the_database_holds_every_sheet_whole(release, keeper):
    found = await exported_by(keeper, "everyone:true")
    assert set(found) == {"Wolf 1", "Wolf 3", "Rocky", "Rutger", "Éowyn"}
    assert found == characters_in((release / "export.json").read_bytes())


async def test_the_export_comes_back_whole(release, gm):
    await gm.types(f"/character import file:{release / 'export.json'}")
    await gm.presses("Import")
    assert await exported_by(gm) == characters_in((release / "export.json").read_bytes())


async def test_an_old_character_takes_a_picture(owner, tmp_path):
    Image.linear_gradient("L").save(art := tmp_path / "art.png")
    await owner.types(f"/character picture file:{art}")
    await owner.presses("Use")
    assert (await owner.types("/character picture")).files


async def test_sheets_mean_what_they_meant(owner):
    sheet = await owner.types("/character show")
    assert sheet.title == "Rutger · 5'9\" tall · 165 lb"
    assert sheet["Size class"] == "11" and sheet["Notes"] == "=1+1, *not* bold, 竜"
    assert "Left arm" in sheet and "Brawl 3" in sheet
    assert "Coins ×800: 80 lb" in await owner.types("/gear list")
    rocky = await owner.types("/character show name:Rocky")
    assert rocky["Size class"] == "22" and rocky["Size Category"] == "Gigantic"


async def test_settings_and_secrets_hold(upgraded, keeper, owner):
    hidden = await owner.types("/character show name:Wolf 1")
    assert hidden.refused and "No saved character is called" in hidden
    assert (await keeper.types("/character show name:Wolf 1")).private
    shown = await upgraded.player(3, gm=False, roles=[5]).types("/config show")
    assert shown["Units"].startswith("both") and shown["ptr-revision"].startswith("revised")


async def test_the_history_can_be_undone(keeper, owner):
    await keeper.types("/character undo name:Wolf 2")
    assert (await keeper.types("/character show name:Wolf 2")).title.startswith("Wolf 2")
    for undone in ("Hit in the left arm", "Awarded 30", "Added the skill Brawl", "Added Coins"):
        assert f"Undid: {undone}" in await keeper.types("/character undo name:Rutger")
    sheet = (await exported_by(owner))["Rutger"]["sheet"]
    assert not {"ars-wounds", "ars-skills", "gear"} & sheet.keys()


async def test_old_gear_goes_into_a_container_and_its_history_still_undoes(keeper):
    for line in ("/gear add item:sack who:Éowyn", "/gear move item:Rope to:sack who:Éowyn"):
        assert not (await keeper.types(line)).refused
    gear = (await exported_by(keeper, "everyone:true"))["Éowyn"]["sheet"]["gear"]
    assert {item["name"]: item.get("inside") for item in gear} == {"Rope": "Sack", "Sack": None}
    for undone in ("Moved Rope", "Added Sack", "Added Rope"):
        assert f"Undid: {undone}" in await keeper.types("/character undo name:Éowyn")
    assert "gear" not in (await exported_by(keeper, "everyone:true"))["Éowyn"]["sheet"]


async def test_the_history_shows(owner):
    history = await owner.types("/character history name:Rutger")
    assert "Coins: none → 800 ×" in history and "Awarded 30 experience" in history


async def test_seeds_give_the_same_characters(release, keeper):
    for line, name in (("/roll odnd seed:a", "Again"), ("/seed roll name:Innkeeper", "Kept")):
        await keeper.types(line)
        await keeper.presses("Save as character")
        await keeper.fills(name)
    await keeper.types("/config ruling name:odnd-sex-modifiers value:off")
    await keeper.types("/roll odnd seed:inn sex:female")
    await keeper.presses("Save as character")
    await keeper.fills("Typed")
    sheets = {name: one["sheet"] for name, one in (await exported_by(keeper)).items()}
    old = characters_in((release / "export.json").read_bytes())
    assert sheets["Again"] | {"gear": None} == old["Éowyn"]["sheet"] | {"gear": None}
    assert sheets["Kept"] | {"rolled": None} == sheets["Typed"] | {"rolled": None}


def as_embed(reply, rows):
    """Turns a reply into a message as 1.0.0 and 1.1.0 sent it, with those rows of controls."""
    shown = reply.exchange.sent[-1].shown
    embeds = [{"title": reply.title}]
    shown.update(flags=shown["flags"] & ~LAYOUT, content="Old", embeds=embeds, components=rows)
    return reply


async def test_a_live_button_turns_an_old_message_into_a_card(gm, deferred):
    await gm.types("/character new name:Ada weight:80kg")
    asked = await gm.types("/privacy forget")
    rows = components(asked.exchange.sent[-1].shown, Component.ROW)
    reply = await gm.presses("Cancel", on=as_embed(asked, rows))
    assert reply.updated and reply.deferred == deferred
    assert reply.messages[-1]["flags"] & LAYOUT and "Old" not in reply


@pytest.mark.parametrize(
    "release", [RELEASES / "1.0.0", RELEASES / "1.1.0"], ids=["1.0.0", "1.1.0"]
)
async def test_the_buttons_of_old_messages_say_that_they_have_lapsed(release, upgraded, deferred):
    for old in json.loads((release / "buttons.json").read_text(encoding="utf-8")):
        player = upgraded.player(old["user"], gm=False)
        message = as_embed(await player.types("/size who:Onix"), old["components"])
        reply = await player.presses(old["label"], on=message)
        assert reply.refused and "no longer kept" in reply, reply
        assert reply.deferred == deferred
        assert old["label"] != "Undo" or "/character undo" in reply


async def test_a_campaign_opens_whole(release, upgraded):
    if release.name == "1.0.0":
        pytest.skip("1.0.0 had no campaigns")
    gm = upgraded.player(GM, channel_id=MARSH_CHANNEL)
    sheets = {name: one["sheet"] for name, one in (await exported_by(gm)).items()}
    assert set(sheets) == {"Thokk", "Bess", "Goblin 1", "Goblin 2"}
    assert (sheets["Thokk"]["shape"], sheets["Thokk"]["ars-soak"]) == ("stocky", 3)
    assert "Bess, with Thokk" in await gm.types("/party")
    # Enlarged, Strength 20 carries 20 × 30 lb. A longsword is 3 lb, and 500 coins are 10.
    assert (await gm.types("/carry system:5e units:imperial"))["Capacity"] == "600 lb"
    assert (await gm.types("/gear list units:imperial"))["Gear carried"] == "13 lb"
    normal = await gm.types("/character resize name:Thokk scale:normal units:metric")
    assert normal["Now"] == "190 cm tall · 100 kg"
    assert (await gm.types("/size who:goblin")).section("Burrows")["To hit"] == "+2"
    assert (await gm.types("/config show"))["5e-edition"] == "5.1"
    board = await gm.types("/encounter show")
    assert board.title.startswith("Raid") and "Goblin 2" in board
    assert "left" in (await gm.types("/character show name:Goblin 1"))["Body levels"]
    await gm.types("/gear remove item:3cp who:Thokk")
    for undone in ("", "", "Resized", "Added Longsword, Gold pieces"):
        assert f"Undid: {undone}" in await gm.types("/character undo name:Thokk")
    assert "gear" not in (await exported_by(gm))["Thokk"]["sheet"]


async def test_containers_pictures_and_hit_points_open_whole(release, upgraded):
    if release.name.startswith("1."):
        pytest.skip("They came with 2.0.0")
    gm = upgraded.player(GM, channel_id=PASS_CHANNEL)
    await gm.types("/roll body kind:dragonborn seed:pass")
    await gm.presses("Save as character")
    await gm.fills("Again")
    sheets = {name: one["sheet"] for name, one in (await exported_by(gm)).items()}
    gear = {item["name"]: item for item in sheets["Kriv"].pop("gear")}
    assert (gear["Ruby"]["inside"], gear["Ruby"]["worth"]) == ("Backpack", "500")
    assert gear["Anvil"]["place"] == "the inn"
    assert sheets["Kriv"] == sheets["Again"] and sheets["Onix"]["ptr-damage"] == 7
    # A backpack is 5 lb, and what is at the inn is no load.
    assert (await gm.types("/gear list who:Kriv units:imperial"))["Gear carried"] == "6 lb"
    assert "Remove" in (await gm.types("/character picture name:Kriv")).buttons
    guest = upgraded.player(PLAYER, gm=False, channel_id=PASS_CHANNEL)
    assert not (await guest.types("/gear add item:rope who:Chest")).refused
