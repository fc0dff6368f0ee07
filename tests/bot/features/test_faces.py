import io
from functools import partial

import pytest
from PIL import Image

from bot.console.protocol import Component, components
from bot.features.characters.faces import face_png


def face(reply):
    """Return the file that the reply shows as its thumbnail."""
    sent = reply.exchange.sent[-1]
    [thumbnail], [file] = components(sent.shown, Component.THUMBNAIL), sent.files
    assert thumbnail["media"]["url"].endswith(file.name)
    return file.data


@pytest.mark.parametrize("roll", ["/roll odnd", "/odnd looks", "/roll body kind:tiefling"])
async def test_saving_and_renaming_keep_the_face_of_a_roll(player, roll):
    rolled = face(await player.types(roll))
    await player.presses("Save as character")
    assert face(await player.fills("Ada")) == rolled
    await player.types("/character rename name:Ada to:Bea")
    assert face(await player.types("/character show name:Bea")) == rolled


async def test_looks_are_shown_on_the_character_and_saved_as_shown(player):
    before = face(await player.types("/character new name:Durin race:dwarf sex:male"))
    await player.types("/odnd looks")
    rolled = face(await player.chooses("Hair"))
    await player.presses("Save to Durin")
    assert face(await player.types("/character show")) == rolled != before


async def test_a_sheet_is_drawn_once_and_never_deferred(player):
    await player.types("/character new name:Rutger height:185cm")
    drawn = face_png.cache_info().misses
    sheet = await player.types("/character show")
    assert face(sheet) and not sheet.deferred and face_png.cache_info().misses == drawn


async def test_typed_looks_show_where_odnd_is_off(gm):
    await gm.types("/config systems play:ars")
    before = face(await gm.types("/character new name:Ada race:elf"))
    await gm.types("/character edit name:Ada field:hair value:pink")
    sheet = await gm.types("/character show")
    assert sheet["Looks"] == "Pink hair." and face(sheet) != before


async def test_an_animal_has_no_face(player):
    sheet = await player.types("/character new name:Fang from:wolf")
    assert "Saved" in sheet and not sheet.exchange.sent[-1].files


async def test_its_own_picture_takes_the_place_of_the_face(player, tmp_path):
    Image.linear_gradient("L").resize((600, 900)).save(tmp_path / "art.png")
    drawn = face(await player.types("/character new name:Rutger height:185cm"))
    await player.types(f"/character picture file:{tmp_path / 'art.png'}")
    await player.presses("Use")
    shown = Image.open(io.BytesIO(face(await player.types("/character show"))))
    assert shown.size == (160, 240)
    await player.types("/character undo")
    assert face(await player.types("/character show")) == drawn


async def test_the_card_has_the_looks_of_the_sheet(player, monkeypatch):
    asked = []
    for module in ("face", "card"):
        monkeypatch.setattr(f"bot.pictures.{module}.draw_face", partial(_noting, asked))
    await player.types("/character new name:Rutger height:185cm")
    await player.presses("Card")
    assert len(asked) == 2 and asked[0] == asked[1]


def _noting(asked, looks, size):
    asked.append(looks)
    return Image.new("RGBA", (size, size))


async def test_a_sheet_arrives_where_uploads_are_refused(discord, player, server_id):
    discord.limit_uploads(server_id)
    sheet = await player.types("/character new name:Rutger height:185cm")
    assert "185 cm" in sheet and "Card" in sheet.buttons and not sheet.files
