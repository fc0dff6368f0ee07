import json

import pytest
from sqlalchemy import select

from bot.store.models import metadata


async def everything_stored(store):
    await store.records.flush()
    return str([await store.database.read(select(table)) for table in metadata.sorted_tables])


@pytest.fixture
async def leaver(discord, server_id, other, gm):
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
    await discord.player(user_id, None).types("/config units display:both")
    return leaver


async def test_the_export_holds_the_users_own_and_nobody_elses(leaver):
    reply = await leaver.types("/privacy export")
    stored = json.loads(reply.files[0].data)
    assert reply.private and all(stored.values())
    assert {one["name"] for one in stored["characters"]} == {
        f"{leaver.name}ette",
        f"{leaver.name}Gone",
    }
    assert "Bystander" not in str(stored) and "Violet" not in str(stored)


async def test_forgetting_asks_first_then_leaves_no_trace(leaver, store, gm):
    await leaver.types("/privacy forget")
    await leaver.presses("Cancel")
    assert leaver.name in await everything_stored(store)

    await leaver.types("/privacy forget")
    assert (await leaver.presses("Erase everything"))["Characters erased"] == "2"
    left = await everything_stored(store)
    assert leaver.name not in left and str(leaver.user_id) not in left
    if file := getattr(store.database, "file", None):
        assert not any(leaver.name.encode() in one.read_bytes() for one in file.parent.iterdir())

    assert "a former user: Edited Eyes" in await gm.types("/character history name:Bystander")
    assert (await gm.types("/config show"))["Units"] == "imperial"
    assert not (await gm.types("/character show name:Present")).refused
