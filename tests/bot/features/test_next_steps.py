"""A reply's next step is a button, since a command's mention does nothing on a phone."""


async def test_a_campaign_offers_its_games_and_the_way_back(gm):
    await gm.types("/campaign new name:Tuesdays")
    assert "The games that Tuesdays plays" in await gm.presses("Choose games")
    await gm.types("/campaign unlink")
    assert "now in this campaign" in await gm.presses("Link again")


async def test_only_a_gm_is_offered_the_games(gm, player):
    assert "Choose games" not in (await player.types("/config show")).buttons
    await gm.types("/config show")
    assert "OD&D" in (await gm.presses("Choose games")).menu


async def test_a_copy_can_be_had_before_erasing(player):
    await player.types("/character new name:Ada height:170cm")
    warning = await player.types("/privacy forget")
    copy = await player.presses("Get a copy first")
    assert copy.private and copy.files
    assert not (await player.presses("Erase everything", on=warning)).refused


async def test_an_imported_character_offers_its_sheet(player, tmp_path):
    (file := tmp_path / "a.csv").write_text("name,height\nAda,170 cm\n", encoding="utf-8")
    await player.types(f"/character import file:{file}")
    await player.presses("Import")
    assert (await player.presses("Sheet")).title.startswith("Ada · 170 cm")


async def test_an_item_that_was_not_added_is_said_first(player):
    await player.types("/character new name:Ada height:170cm")
    reply = await player.types("/gear add item:dagger, zzyzx")
    assert reply.text.splitlines()[1].startswith("Not added yet")
