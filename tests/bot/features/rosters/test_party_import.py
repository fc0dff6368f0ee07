"""Whole sheets, from a file, a form or a zip, to the preview and to their players."""

import io
import json
import zipfile

import pytest
from sqlalchemy import select

from bot.features.rosters.cog import Rosters
from bot.importing.sheets import SheetFormat
from bot.store.models import replies
from bot.store.replies.stored_replies import unpack_contents
from rules import limits


def actor(name, strength=20):
    anvils = {"quantity": 2, "weight": {"value": 85, "units": "lb"}}
    return {
        "name": name,
        "type": "character",
        "_stats": {"systemId": "dnd5e", "systemVersion": "5.1.0"},
        "system": {"abilities": {"str": {"value": strength}}, "traits": {"size": "med"}},
        "items": [
            {"_id": "a", "name": "Human", "type": "race", "system": {}},
            {"_id": "b", "name": "Anvil", "type": "loot", "system": anvils},
        ],
    }


def sheet(name, strength=20):
    return json.dumps(actor(name, strength))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def saved(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return str(tmp_path / name)

    return saved


@pytest.fixture
def bring(saved):
    return lambda user, name, data, options="": user.types(
        f"/character import file:{saved(name, data)} {options}"
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("a.json", "utf-8-sig"), ("a.JSON", "utf-16"), ("a.txt", "utf-16"), ("1234", "utf-8")],
)
async def test_the_preview_is_the_character_however_it_was_saved(player, bring, name, encoding):
    await player.types("/units display:imperial")
    preview = await bring(player, name, sheet("Zoë").encode(encoding))
    # Strength 20 carries 15 lb a point.
    assert "Zoë, human, Strength 20, 1 item, carrying 170 lb of 300 lb" in preview
    assert (preview.menu, preview.buttons) == ([], ["Import", "Cancel"])
    await player.presses("Import")
    assert "Anvil" in await player.types("/gear list")  # it is the active character


async def test_an_array_gives_each_sheet_and_names_what_is_none(player, bring):
    preview = await bring(player, "a.json", json.dumps([actor("Ada"), 7, actor("Bo")]))
    assert "Entry 2: It is not a character sheet" in preview
    assert (await player.presses("Import"))["New"] == "2 (Ada, Bo)"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", sheet("Ada")[:-9], "not valid JSON"),
        ("a.json", '{"toy": 1}', 'Toy sheet is damaged (it has no "name")'),
        ("a.zip", zipped({"a.json": sheet("Ada")})[:-30], "zip is damaged"),
        ("a.zip", zipped({}), "It is empty"),
        ("a.zip", zipped({"a.png": "", "b.json": "{"}), "b.json: That file is not valid JSON"),
        ("a.zip", zipped({f"{n}.json": "" for n in range(501)}), "500 files"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
async def test_a_damaged_file_names_its_cause(player, bring, monkeypatch, name, data, cause):
    toy = SheetFormat("Toy", lambda document: document["toy"], lambda document, _: document["name"])
    monkeypatch.setattr(Rosters, "sheet_formats", [toy])
    assert (await bring(player, name, data)).refused_with(cause)
    assert (await player.types("/character list"))["Characters"] == "0"


async def test_the_zips_of_one_import_share_what_they_may_unpack(player, saved, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_UNPACKED_BYTES", len(sheet("Ada")) + 9)
    files = [saved(f"{name}.zip", zipped({"a.json": sheet(name)})) for name in ("Ada", "Bo")]
    await player.types("/character import")
    assert "Bo.zip: That zip unpacks to more than" in await player.fills(", ".join(files))


async def test_a_sheet_of_a_game_that_is_off_imports_and_says_so(gm, bring):
    await gm.types("/config systems play:basis")
    assert "is off here" in await bring(gm, "a.json", sheet("Ada"))
    assert (await gm.presses("Import"))["New"] == "1 (Ada)"


async def test_a_zip_passes_over_what_it_cannot_use_and_names_it(player, bring):
    files = {
        "party/": "",
        "party/ada.json": sheet("Ada"),
        "party/bad.json": sheet("Bad")[:50],
        "party/more.csv": "name,height\nBo,170 cm\n",
        "party/map.png": "",
        "party/readme.txt": "Bring snacks\n",
        "__MACOSX/party/._ada.json": "\0",
    }
    passed = (await bring(player, "party.zip", zipped(files))).section("Passed over: 3")
    assert all(name in passed for name in ("bad.json", "map.png", "readme.txt", "__MACOSX"))
    assert (await player.presses("Import"))["New"] == "2 (Ada, Bo)"


async def test_a_gm_brings_a_party_and_each_player_accepts(gm, player, other, saved):
    await other.types("/character new name:Old height:1m")
    files = [saved(f"{name}.json", sheet(name)) for name in ("Ada", "Ogre Boss", "Bo")]
    assert (await gm.types("/character import")).form.labels == ["Files"]
    assert (await gm.fills(", ".join(files))).private
    for user in (player, gm, other):
        preview = await gm.chooses(f"@{user.user_id}")
    assert f"Bo to <@{other.user_id}>" in preview and "Ogre Boss to" not in preview
    done = await gm.presses("Import")
    assert done.pinged == [f"<@{player.user_id}>", f"<@{other.user_id}>"]
    party = await gm.presses("Party")
    assert not party.private and "Ada" in party and "Bo" in party and "Ogre" not in party
    lineup = await gm.presses("Line-up")
    assert lineup.files and "about 170 cm" in lineup  # the sheets give no height

    assert (await player.presses("Accept")).refused_with("for someone else")
    assert (await other.presses("Accept"))["Owner"] == other.name
    assert (await player.presses("Accept"))["Owner"] == player.name
    assert (await player.types("/character show")).title.startswith("Ada")
    assert (await other.types("/character show")).title.startswith("Old")


async def test_a_table_is_offered_too(gm, player, bring):
    await bring(gm, "party.csv", "name,height\nAda,170 cm\nBo,1 m\n")
    await gm.presses("Offer to players")
    await gm.chooses("Bo")
    await gm.chooses(f"@{player.user_id}")
    await gm.presses("Import")
    assert (await player.presses("Accept")).title.startswith("Bo")


async def test_hidden_sheets_are_not_offered_nor_shown_to_the_table(gm, bring):
    preview = await bring(gm, "a.json", json.dumps([actor("Ada"), actor("Bo")]), "hidden:yes")
    assert "Who plays" not in str(preview.messages)
    await gm.presses("Import")
    assert (await gm.presses("Party")).private and (await gm.presses("Line-up")).private


async def test_a_gm_sees_what_differs_in_a_players_character_and_updates_it(gm, player, bring):
    await bring(player, "a.json", sheet("Ada", 12))
    await player.presses("Import")
    await player.types("/gear add item:Gem weight:1lb")
    preview = await bring(gm, "a.json", sheet("Ada", 14))
    differs = preview.section(f"Update {player.name}'s Ada")
    assert "12" in differs and "14" in differs and "Gem" in differs
    assert "Who plays" not in str(preview.messages)
    await gm.presses("Update")
    assert (await player.types("/character show"))["Strength"] == "14"
    await gm.presses("Undo")
    assert (await player.types("/character show"))["Strength"] == "12"


async def test_a_gm_is_asked_only_who_plays_the_new_ones(gm, player, other, bring):
    await bring(player, "a.json", sheet("Ada"))
    await player.presses("Import")
    preview = await bring(gm, "a.json", json.dumps([actor("Ada"), actor("Bo")]))
    assert "Who plays Bo?" in str(preview.messages)
    assert f"Bo to <@{other.user_id}>" in await gm.chooses(f"@{other.user_id}")


async def test_a_tables_preview_has_strength_and_counts_items_as_the_sheet_does(player, bring):
    table = 'name,height,strength,gear\nAda,170 cm,12,"dagger, shield, 50gp"\n'
    assert "Strength 12 · 3 items" in await bring(player, "a.csv", table)
    await player.presses("Import")
    assert "3 items" in await player.types("/character show")


async def test_a_declined_character_leaves_the_party(gm, player, other, bring):
    await bring(gm, "a.json", json.dumps([actor("Ada"), actor("Bo")]))
    for user in (player, other):
        await gm.chooses(f"@{user.user_id}")
    await gm.presses("Import")
    assert "The offer is closed" in await other.presses("Decline")
    party = await gm.types("/party")
    assert "Ada" in party and "Bo" not in party
    await gm.presses("Undo")
    assert (await gm.types("/character list"))["Characters"] == "0"


async def test_a_line_up_names_whom_it_cannot_draw(gm, bring):
    await bring(gm, "a.csv", "name,height\nAda,170 cm\nBo,1 m\nZyx,\n")
    await gm.presses("Import")
    lineup = await gm.presses("Line-up")
    assert lineup.files and "Not drawn: Zyx" in lineup


async def test_a_forgotten_player_is_in_no_stored_preview(gm, player, bring, store):
    async def previews_naming_a_player():
        stored = select(replies.c.contents).where(~replies.c.id.endswith("-file"))
        await store.replies.flush()
        rows = await store.database.read(stored.where(replies.c.space_id == gm.server_id))
        choices = (unpack_contents(row[0]).get("import", {}) for row in rows)
        return any(player.user_id in chosen.get("players", {}).values() for chosen in choices)

    await bring(gm, "a.json", json.dumps([actor(f"Ada {n}") for n in range(9)]))
    for _ in range(9):  # enough for a reply to be compressed
        await gm.chooses(f"@{player.user_id}")
    assert await previews_naming_a_player()
    await store.privacy.forget(player.user_id)
    assert not await previews_naming_a_player()
