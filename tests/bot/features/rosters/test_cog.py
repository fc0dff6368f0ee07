import asyncio
import csv
import io
import json

import pytest
from openpyxl import load_workbook

from rules import limits

AWKWARD = ["=1+1", "'=2", "-Dash", "@everyone", "#N/A", "NA", "007", 'Zoë "Z", Jr; ♀']


@pytest.fixture
def upload(tmp_path):
    async def upload(user, data, options="", name="roster.csv"):
        file = tmp_path / name
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        return await user.types(f"/character import file:{file} {options}")

    return upload


async def count(user):
    return (await user.types("/character list"))["Characters"]


async def exported(user, options=""):
    reply = await user.types(f"/character export {options}")
    assert reply.private
    return reply.files[0].data


async def test_an_import_proposes_previews_stores_and_is_undone_whole(player, upload):
    text = "name,height,mass,home\nAda,170,60,Mars\nBo,Huge,NA,\nAda,1,1,\n"
    question = await upload(player, text, "group:crew")
    assert question.private and question.buttons == ["Import", "Cancel"]
    await player.chooses("Heights in inches")
    preview = await player.chooses("Weights in pounds")
    assert (preview["Characters"], preview["Left out"]) == ("3", "home")
    assert 'Row 3, Bo, height: "Huge" has no number' in preview
    assert "Ada · 170 cm tall" in await player.chooses("cm")
    assert await count(player) == "0"

    assert (await player.presses("Import"))["New"] == "3 (Ada, Ada 2, Bo)"
    sheet = await player.types("/character show name:Ada")
    assert (sheet.title, sheet["Group"]) == ("Ada · 170 cm tall · 27.2 kg", "crew")
    assert "Imported" in await player.types("/character history name:Ada")
    await player.types("/character undo")
    assert await count(player) == "0"


async def test_names_in_use_are_updated_or_kept_beside(player, other, upload):
    await player.types("/character new name:Ada height:1m weight:30kg group:old hidden:true")
    await other.types("/character new name:Bo hidden:true")
    text = "name,height,weight\nADA,2m,\nBo,1m,\n"
    assert (await upload(player, text)).section("You have already: 1").text.startswith("ADA\n")
    await player.presses("Update")
    sheet = await player.types("/character show name:Ada")
    assert sheet.title == "Ada · 200 cm tall · 30 kg" and sheet.private and sheet["Group"] == "old"

    await player.types("/character undo")
    assert "100 cm" in (await player.types("/character show name:Ada")).title
    await upload(player, text)
    assert (await player.presses("Keep both"))["New"] == "2 (ADA 2, Bo)"


async def test_a_file_cannot_change_what_only_a_gm_may(player, gm, upload):
    await player.types("/character new name:Ada height:1m")
    await gm.types("/character edit name:Ada field:basis-damage value:3")
    await upload(player, "name,height,basis-damage\nAda,2m,99\n")
    await player.presses("Update")
    [ada] = json.loads(await exported(player))["characters"]
    assert ada["sheet"] == {"height": "2", "basis-damage": 3}


async def test_pressing_twice_or_after_cancel_stores_nothing_more(player, upload):
    preview = await upload(player, "name\nAda\n")
    both = await asyncio.gather(*(player.presses("Import", on=preview) for _ in range(2)))
    assert sorted(reply.refused for reply in both) == [False, True]
    preview = await upload(player, "name\nBo\n")
    await player.presses("Cancel")
    assert (await player.presses("Import", on=preview)).refused_with("That import is done")
    assert await count(player) == "1"


async def test_only_the_newest_files_wait(player, upload):
    previews = [await upload(player, f"name\nN{n}\n") for n in range(limits.IMPORTS_WAITING + 1)]
    assert (await player.presses("Import", on=previews[0])).refused_with("cancelled or replaced")
    assert not (await player.presses("Import", on=previews[1])).refused


async def test_an_import_past_the_limit_stores_nothing(player, upload, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_OWNER", 600)
    await upload(player, "name\n" + "Wolf\n" * 601)
    assert "limit of 600" in await player.presses("Import")
    assert await count(player) == "0"


async def test_a_long_preview_keeps_its_buttons_and_lists_every_doubt(player, upload):
    preview = await upload(player, "name,height\n" + "".join(f"{n:080},=big\n" for n in range(60)))
    listed = list(csv.DictReader(io.StringIO(preview.files[0].data.decode("utf-8-sig"))))
    assert [row["Row"] for row in listed] == [str(row) for row in range(2, 62)]
    assert "Import" in (await player.presses("Next")).buttons
    assert (await player.presses("Import")).files == []


async def test_hidden_hides_them_all(player, other, upload):
    await upload(player, "name,hidden\nAda,no\n", "hidden:true")
    await player.presses("Import")
    assert (await count(player), await count(other)) == ("1", "0")


async def test_a_file_that_cannot_be_fetched_is_asked_for_again(
    discord, player, upload, monkeypatch
):
    host = discord.attachments.host
    monkeypatch.setattr(
        discord.attachments, "host", lambda file: (host(file), discord.attachments.by_id.clear())[0]
    )
    assert "Attach it again" in await upload(player, "name\nAda\n")


@pytest.fixture
async def campaign(player):
    for name in AWKWARD:
        await player.types("/roll odnd")
        await player.presses("Save as character")
        await player.fills(name)
    for line in (
        "/character new name:Rutger height:5'7\" weight:170lb group:=A1 hidden:true",
        "/character new from:Onix",
        "/character new from:bear",
        "/character new name:Giant from:Size +5",
        "/character edit name:Onix field:ptr-size-shift value:-1",
        "/gear add item:Rope weight:5lb who:Rutger",
        "/ars hit target:Rutger damage:7 part:left arm",
        "/ars skill add skill:Swim score:2 who:Rutger",
    ):
        assert not (await player.types(line)).refused


async def test_json_comes_back_identical(campaign, player, stranger, upload):
    first = await exported(player)
    assert json.loads(first)["version"] == 1
    assert "Doubtful" not in await upload(stranger, first, name="characters.json")
    await stranger.presses("Import")
    assert await exported(stranger) == first
    for user in (player, stranger):
        sheet = await user.types("/gear list who:Rutger")
        assert sheet.private and "Rope" in sheet


@pytest.mark.parametrize("units", ["metric", "imperial"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
async def test_a_spreadsheet_comes_back_with_every_field_that_it_has(
    campaign, player, stranger, upload, ending, units
):
    await player.types(f"/units display:{units}")
    reply = await player.types(f"/character export format:{ending}")
    assert reply["Left out"].startswith("Rolled, Gear, Wounds, Skills")
    assert "Doubtful" not in await upload(stranger, reply.files[0].data, name=f"a.{ending}")
    await stranger.presses("Import")
    before, after = [json.loads(await exported(one))["characters"] for one in (player, stranger)]
    for character in before:
        for key in ("rolled", "gear", "ars-wounds", "ars-skills"):
            character["sheet"].pop(key, None)
    assert after == before


async def test_no_name_is_a_formula_in_a_spreadsheet(campaign, player):
    rows = csv.reader(io.StringIO((await exported(player, "format:csv")).decode("utf-8-sig")))
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-1"}
    sheet = load_workbook(io.BytesIO(await exported(player, "format:xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert {cell.value for cell in sheet["A"]} > set(AWKWARD)


async def test_an_export_holds_only_what_its_asker_may_see(player, other, gm):
    await player.types("/character new name:Open group:a")
    await player.types("/character new name:Secret hidden:true")
    await other.types("/character new name:Mine")

    async def names(user, options):
        return [one["name"] for one in json.loads(await exported(user, options))["characters"]]

    assert await names(other, "") == ["Mine"]
    assert await names(other, "everyone:true") == ["Mine", "Open"]
    assert await names(gm, "everyone:true") == ["Mine", "Open", "Secret"]
    assert await names(player, "group:A") == ["Open"]
    assert (await gm.types("/character export")).refused_with("no characters here")


async def test_an_export_too_large_to_import_comes_in_parts(discord, player, monkeypatch):
    await player.types("/character new from:wolf count:5")
    monkeypatch.setattr(limits, "IMPORT_ROWS", 3)
    reply = await player.types("/character export")
    await discord.bot.idle()
    files = [sent.files[0] for sent in reply.exchange.sent]
    assert [len(json.loads(file.data)["characters"]) for file in files] == [3, 2]


async def test_any_of_200_columns_can_be_given_any_meaning(player, upload):
    headings = ",".join(f"c{n}" for n in range(2, 200))
    await upload(player, f"name,{headings},Bulk (lb)\nAda,{'7,' * 198}140\n")
    for _ in range(8):
        await player.chooses("More columns…")
    await player.chooses("Bulk (lb)")
    for _ in range(3):
        await player.chooses("More fields…")
    assert "Ada · 63.5 kg" in await player.chooses("Weight")
    await player.presses("Import")
    assert "63.5 kg" in (await player.types("/character show name:Ada")).title


async def test_menus_change_the_names_and_the_headings_without_using_up_the_minute(player, upload):
    preview = await upload(player, "Who,Alias\nAda,Ace\nBo,Bee\n")
    assert 'The names are in "Who"' in preview.section("Assumed")
    await player.chooses("Names in Alias")
    for _ in range(limits.HEAVY_PER_MINUTE):
        assert not (await player.chooses("No headings")).refused
    assert (await player.presses("Import"))["New"] == "3 (Alias, Ace, Bee)"
