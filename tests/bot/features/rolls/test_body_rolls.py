async def test_a_body_is_rerolled_kept_and_saved(player):
    first = await player.types("/roll body kind:dragonborn seed:a units:metric")
    assert first.title == "Dragonborn · 204 cm tall · 106 kg"
    rerolled = await player.chooses("Size")
    assert rerolled.title != first.title
    await player.types("/seed save name:Kriv")
    assert (await player.types("/seed roll name:Kriv units:metric")).title == rerolled.title
    await player.presses("Save as character")
    await player.fills("Kriv")
    sheet = await player.types("/character show name:Kriv units:metric")
    assert sheet.title == rerolled.title.replace("Dragonborn", "Kriv")


async def test_a_handful_is_saved_and_a_crowd_is_a_file(player):
    await player.types("/roll body kind:goblins count:3 group:Raiders")
    await player.presses("Save all")
    assert "Goblin 3" in (await player.types("/character show name:Goblin 3")).title
    assert (await player.types("/roll body kind:wolf count:50")).title == "50 bodies: wolf"


async def test_a_character_with_only_a_race(player):
    await player.types("/character new name:Kriv race:dragonborn")
    sheet = await player.types("/character show name:Kriv units:metric")
    assert sheet.title == "Kriv · about 200 cm tall · about 112 kg"


async def test_the_table_replaces_a_typical_body(player):
    await player.types("/character new name:Ada race:human sex:male")
    await player.types("/character edit field:build value:normal")
    await player.types("/character edit field:size value:12")
    sheet = await player.types("/character show name:Ada units:imperial")
    assert sheet.title == "Ada · 5'10\" tall · 165 lb"


async def test_looks_show_on_the_sheet_in_any_game(gm):
    await gm.types("/config systems play:srd5")
    await gm.types("/roll body kind:dragonborn seed:a")
    await gm.presses("Save as character")
    await gm.fills("Kriv")
    assert "Red eyes, red skin" in await gm.types("/character show name:Kriv")


async def test_an_import_with_only_a_race(player, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Race\nKriv,Dragonborn\nPip,Gnome\n")
    await player.types(f"/character import file:{tmp_path / 'party.csv'}")
    await player.presses("Import")
    assert "about 112 kg" in (await player.types("/character show name:Kriv units:metric")).title
