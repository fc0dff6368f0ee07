import io
import json
import random
import zipfile

import pytest
from PIL import Image
from sqlalchemy import insert, select

from bot.store.models import metadata, replies
from bot.store.replies.stored_replies import new_reply_id, unpack_contents


async def everything_stored(store):
    await store.replies.flush()
    tables = [await store.database.read(select(table)) for table in metadata.sorted_tables]
    packed = await store.database.read(select(replies.c.subjects, replies.c.contents))
    return str([tables, [(ids, unpack_contents(text)) for ids, text in packed]])


@pytest.fixture
async def leaver(discord, server_id, other, gm, tmp_path):
    """Someone who has left a trace in every table."""
    user_id = 77_000_000_000 + server_id
    name = f"Quillon{server_id}"
    leaver = discord.player(user_id, server_id, gm=True, name=name)
    await other.types("/character new name:Bystander height:2m")
    for line in (
        f"/character new name:{name}ette height:1m",
        f"/character new name:{name}Gone",
        f"/character delete name:{name}Gone",
        "/character new name:Present",
        "/character edit name:Bystander field:eyes value:Violet",
        "/size who:Bystander",
        "/units display:both",
        "/config units display:imperial",
        "/roll odnd",
        f"/seed save name:{name}seed",
    ):
        assert not (await leaver.types(line)).refused
    await gm.presses(
        "Accept", on=await leaver.types(f"/character give name:Present to:@{gm.user_id}")
    )
    await other.types(f"/size who:{name}ette")
    elsewhere = discord.player(user_id, server_id, channel_id=5)
    await elsewhere.types(f"/campaign new name:Marsh gm:@{user_id}")
    await elsewhere.types(f"/encounter new foes:{name}Foe = wolf")
    alone = discord.player(user_id, None)
    await alone.types("/config units display:both")
    (sizes := tmp_path / "sizes.csv").write_text(f"Size,Up to\n{name}ish,2 m", encoding="utf-8")
    await alone.types(f"/homebrew add name:Skerry file:{sizes}")
    await alone.presses("Add")
    Image.linear_gradient("L").save(art := tmp_path / "art.png")
    await leaver.types(f"/character picture name:{name}ette file:{art}")
    return leaver


async def test_the_export_holds_the_users_own_and_nobody_elses(leaver):
    reply = await leaver.types("/privacy export")
    stored = json.loads(reply.files[0].data)
    assert reply.private and all(stored.values())
    assert {one["name"] for one in stored["characters"]} == {
        f"{leaver.name}ette",
        f"{leaver.name}Gone",
        f"{leaver.name}Foe",
    }
    assert "Bystander" not in str(stored) and "Violet" not in str(stored)


async def test_forgetting_asks_first_then_leaves_no_trace(leaver, store, gm):
    await leaver.types("/privacy forget")
    await leaver.presses("Cancel")
    assert leaver.name in await everything_stored(store)

    await leaver.types("/privacy forget")
    assert (await leaver.presses("Erase everything"))["Characters erased"] == "3"
    left = await everything_stored(store)
    assert leaver.name not in left and str(leaver.user_id) not in left
    if file := getattr(store.database, "file", None):
        assert not any(leaver.name.encode() in one.read_bytes() for one in file.parent.iterdir())

    assert "a former user: Edited Eyes" in await gm.types("/character history name:Bystander")
    assert (await gm.types("/config show"))["Units"] == "imperial"
    assert not (await gm.types("/character show name:Present")).refused


async def test_an_export_of_nothing_still_lists_every_kind(player):
    reply = await player.types("/privacy export")
    [file] = reply.files
    stored = json.loads(file.data)
    assert "Nothing is stored" in reply and file.name == "stature-privacy.json"
    assert len(stored) == 13 and not any(stored.values())


@pytest.fixture
def export_of(discord, join, store, monkeypatch):
    """Stores texts as replies, and exports them in 100 kB files from a user install."""
    monkeypatch.setattr("bot.features.privacy.cog.PART_BYTES", 100_000)
    monkeypatch.setattr("bot.store.privacy._KEYS_AT_ONCE", 70)
    monkeypatch.setattr("bot.store.privacy._BATCH_CHARACTERS", 50_000)

    async def export_of(texts):
        user = join("Hoarder", installed=False)
        row = {"space_id": -user.user_id, "user_id": user.user_id, "is_roll": False}
        rows = [
            row | {"id": new_reply_id(), "subjects": "[]", "contents": json.dumps(text)}
            for text in texts
        ]
        async with store.database.write() as connection:
            await connection.execute(insert(replies), rows)
        reply = await user.types("/privacy export")
        await discord.bot.idle()  # the follow-ups come after the answer
        files = [file for sent in reply.exchange.sent for file in sent.files]
        found = []
        for file in files:
            with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                [name] = archive.namelist()
                found += [one["contents"] for one in json.loads(archive.read(name))["replies"]]
        return reply, files, sorted(found)

    return export_of


def noise(many):
    """Each takes some 5.7 kB however it is zipped."""
    chance = random.Random(0)
    return sorted(chance.randbytes(5_000).hex() for _ in range(many))


async def test_a_large_export_is_one_archive(export_of):
    texts = [f"{number:03} Éowyn " * 1_000 for number in range(200)]
    _, files, found = await export_of(texts)
    assert [file.name for file in files] == ["stature-privacy.zip"] and found == texts


async def test_more_than_six_archives_fit_in_five_follow_ups(export_of):
    _, files, found = await export_of(texts := noise(180))
    assert len(files) > 6 and found == texts


async def test_an_export_that_discord_cannot_carry_says_so(export_of):
    reply, files, _ = await export_of(noise(400))
    assert len(files) == 12 and "only the first 12" in reply
