import base64
import io
import json
import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw
from sqlalchemy import select

from bot.features.characters.picture_files import read_picture
from bot.store.models import characters, pictures, spaces
from rules import limits
from rules.text.refusal import Refusal

RED, CLEAR = (200, 30, 30), (0, 0, 0, 0)


def figure(background=CLEAR):
    """Draws a red oval of 100 by 300 pixels, off centre, with a white eye."""
    image = Image.new("RGBA" if background == CLEAR else "RGB", (500, 400), background)
    pen = ImageDraw.Draw(image)
    pen.ellipse((50, 60, 149, 359), RED)
    pen.ellipse((85, 110, 115, 140), "white")
    return image


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def claiming(width, height):
    """Makes a PNG whose header claims that size, and which has no such pixels to decode."""
    data = encoded(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("background", "kind"),
    [(CLEAR, "PNG"), (CLEAR, "WEBP"), ("white", "PNG"), ("white", "JPEG"), ("navy", "WEBP")],
)
def test_art_on_a_clear_or_plain_background_is_cut_out(background, kind):
    art = figure(background)
    art.putpixel((480, 10), RED)  # a speck
    picture = read_picture(encoded(art, kind))
    image = opened(picture.image)
    assert picture.stands and image.size == pytest.approx((100, 300), abs=5)
    assert image.getpixel((2, 2))[3] == 0
    assert image.getpixel((50, 65)) == pytest.approx((255, 255, 255, 255), abs=8)


def test_a_scene_is_a_portrait_even_in_a_frame():
    framed = Image.new("RGB", (240, 240), "white")
    framed.paste(noise((200, 200)), (20, 20))
    for scene in (noise((200, 200)), framed):
        assert not read_picture(encoded(scene)).stands


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_it_is_turned_as_its_exif_says_and_keeps_no_metadata(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Tell-tale Camera"})
    lying = figure("white").rotate(90, expand=True)
    stored = read_picture(encoded(lying, kind, exif=exif, icc_profile=b"Tell-tale")).image
    image = opened(stored)
    assert b"Tell-tale" not in stored and not image.getexif()
    assert image.height > 2 * image.width and min(image.getpixel((50, 65))) > 240


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "CMYK", "I;16"])
def test_every_kind_of_colour_is_read(mode):
    art = figure("white").convert("L").point(lambda grey: 255 * (grey > 200) or 60)
    if mode == "I;16":
        art = art.convert("I").point(lambda grey: grey * 257)
    art = art.convert(mode, dither=Image.Dither.NONE)
    picture = read_picture(encoded(art, "JPEG" if mode == "CMYK" else "PNG"))
    assert opened(picture.image).size == pytest.approx((100, 300), abs=5)


def test_even_noise_is_stored_in_150_kb():
    assert len(read_picture(encoded(noise((700, 700), "RGBA"))).image) <= 150_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PNG, JPEG or WebP"),
        (encoded(figure(), "GIF"), "not a PNG, JPEG or WebP"),
        (encoded(noise((99, 99)), "JPEG")[:2000], "damaged"),
        (claiming(5000, 5000), "damaged"),
        (claiming(5001, 5000), "25 megapixels"),
        (claiming(90_000, 90_000), "25 megapixels"),
        (encoded(Image.new("RGBA", (50, 50))), "blank"),
        (encoded(Image.new("RGB", (1, 1), RED)), "blank"),
    ],
    ids=range(8),
)
def test_any_other_file_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_picture(data)


@pytest.fixture
async def art(player, tmp_path):
    await player.types("/character new name:Rutger height:85cm")
    figure().save(file := tmp_path / "rutger.png")
    return file


@pytest.fixture
def stored(store, server_id):
    """Lists the ids of the server's pictures, after a round of housekeeping."""

    async def stored():
        await store.retention.expire()
        query = select(pictures.c.id).where(pictures.c.server_id == server_id)
        return [row[0] for row in await store.database.read(query)]

    return stored


async def upload(user, file, name="Rutger"):
    await user.types(f"/character picture name:{name} file:{file}")
    return await user.presses("Use")


async def has_picture(user, name="Rutger"):
    reply = await user.types(f"/character picture name:{name}")
    assert not reply.refused
    return bool(reply.files)


def red_height(reply):
    red, green, _ = opened(reply.files[0].data).convert("RGB").split()
    marks = bytes(r > 180 and g < 50 for r, g in zip(red.tobytes(), green.tobytes(), strict=True))
    _, top, _, bottom = Image.frombytes("L", red.size, marks).getbbox()
    return bottom - top


async def test_the_preview_is_to_scale_and_changes_nothing(player, art):
    short = await player.types(f"/character picture file:{art}")
    assert not await has_picture(player)
    await player.types("/character edit field:height value:170cm")
    tall = await player.types(f"/character picture file:{art}")
    assert red_height(tall) == pytest.approx(2 * red_height(short), rel=0.05)
    await player.presses("Use")
    assert red_height(await player.types("/compare first:Rutger")) > 100


async def test_a_portrait_or_a_figure_with_no_height_is_shown_alone(player, art):
    await player.types("/character new name:Bo")
    assert "give it a height" in await player.types(f"/character picture name:Bo file:{art}")
    noise((60, 80)).save(art)
    reply = await player.types(f"/character picture file:{art}")
    assert "a portrait" in reply and opened(reply.files[0].data).size == (60, 80)


async def test_use_and_remove_are_undone_and_then_it_is_deleted(player, art, stored):
    await upload(player, art)
    assert await has_picture(player)
    await player.presses("Remove")
    assert not await has_picture(player) and len(await stored()) == 1
    assert "Picture: added" in await player.types("/character undo")
    assert await has_picture(player)
    await player.types("/character undo")
    assert not await has_picture(player) and await stored() == []


async def test_an_old_button_acts_on_no_other_picture(player, art):
    preview = await player.types(f"/character picture file:{art}")
    await player.presses("Use")
    assert (await player.presses("Use", on=preview)).refused_with("used or has lapsed")
    shown = await player.types("/character picture")
    await upload(player, art)
    assert (await player.presses("Remove", on=shown)).refused_with("no longer has that picture")


async def test_only_a_gm_undoes_a_gms_removal(player, other, gm, art):
    await upload(player, art)
    assert await has_picture(other) and await has_picture(gm)
    await gm.presses("Remove")
    assert (await player.types("/character undo name:Rutger")).refused_with("Only a GM")


async def test_copies_gifts_and_moves_share_one_picture(discord, player, other, gm, art, stored):
    await upload(player, art)
    await player.types("/character new name:Twin from:Rutger")
    offer = await player.types(f"/character give name:Twin to:@{other.user_id}")
    await other.presses("Accept", on=offer)
    marsh = discord.player(gm.user_id, gm.server_id, channel_id=5)
    await marsh.types("/campaign new name:Marsh")
    await other.types("/character move name:Twin campaign:Marsh")
    assert await has_picture(marsh, "Twin") and len(await stored()) == 1


async def test_no_file_or_field_points_at_a_picture(player, other, art, stored, tmp_path):
    await upload(player, art)
    await player.types("/character edit field:hidden value:yes")
    [secret] = await stored()
    sheet = {"height": "1", "picture": str(secret)}
    thief = {"name": "Thief", "group": None, "hidden": False, "sheet": sheet}
    document = {"format": "stature", "version": 1, "characters": [thief]}
    (file := tmp_path / "thief.json").write_text(json.dumps(document), encoding="utf-8")
    (table := tmp_path / "thief.csv").write_text(f"Name,Picture\nThief,{secret}", encoding="utf-8")
    for source, button in ((file, "Import"), (file, "Update"), (table, "Update")):
        await other.types(f"/character import file:{source}")
        await other.presses(button)
        assert not await has_picture(other, "Thief")
    typed = await other.types(f"/character edit name:Thief field:picture value:{secret}")
    assert typed.refused_with("field")
    assert json.loads((await other.types("/privacy export")).files[0].data)["pictures"] == []


async def test_the_export_leaves_it_out_and_an_import_leaves_it_be(player, art, tmp_path):
    await upload(player, art)
    reply = await player.types("/character export")
    assert "Pictures are left out" in reply and b"picture" not in reply.files[0].data
    (file := tmp_path / "mine.json").write_bytes(reply.files[0].data)
    await player.types("/character edit field:age value:9")
    await player.types(f"/character import file:{file}")
    await player.presses("Update")
    assert await has_picture(player)


async def test_it_is_in_the_privacy_export_and_erased(player, other, art, store):
    await upload(player, art)
    await other.types("/character new name:Twin from:Rutger")
    await upload(player, art)
    await player.types(f"/character picture file:{art}")
    exported = json.loads((await player.types("/privacy export")).files[0].data)["pictures"]
    images = [opened(base64.b64decode(row["image"].partition(",")[2])) for row in exported]
    assert [image.size for image in images] == [(100, 300)] * 3
    await player.types("/privacy forget")
    await player.presses("Erase everything")
    left = select(pictures.c.user_id).where(pictures.c.server_id == player.server_id)
    assert list(map(tuple, await store.database.read(left))) == [(None,)]
    assert await has_picture(other, "Twin")


async def test_it_lapses_with_its_preview_or_its_deleted_character(player, art, store, stored):
    await upload(player, art)
    await player.types(f"/character picture file:{art}")
    await player.types("/character delete name:Rutger")
    assert len(await stored()) == 2
    previews = pictures.c.user_id == player.user_id, pictures.c.previewed_at > 0
    await store.database.write_one(pictures.update().where(*previews).values(previewed_at=1))
    assert len(await stored()) == 1
    theirs = characters.c.owner_id == player.user_id
    await store.database.write_one(characters.update().where(theirs).values(deleted_at=1))
    assert await stored() == []


async def test_it_is_erased_with_its_server(player, art, store, stored, server_id):
    await upload(player, art)
    await player.types(f"/character picture file:{art}")
    await store.retention.mark_removed([server_id])
    long_ago = spaces.update().where(spaces.c.id == server_id).values(removed_at=1)
    await store.database.write_one(long_ago)
    await store.retention.erase_server(server_id)
    assert await stored() == []


async def test_the_limits(player, gm, art, stored, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_PER_USER", 1)
    line = f"/character picture name:Rutger file:{art}"
    previews = [await player.types(line) for _ in range(6)]
    assert len(await stored()) == 5
    await player.presses("Use")
    assert (await player.types(line)).refused_with("You may upload 1 pictures")
    assert all([(await player.presses("Use", on=old)).refused for old in previews])
    assert not (await upload(gm, art)).refused
    await gm.types("/character undo")
    art.write_bytes(bytes(8 * 2**20 + 1))
    assert (await gm.types(line)).refused_with("up to 8 MB")
