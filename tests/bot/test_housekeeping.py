import asyncio
import time

import pytest
from sqlalchemy import func, select

from bot.housekeeping import settle_servers
from bot.pacing import Pacing
from bot.store import open_store
from bot.store.access import Asker
from bot.store.characters import Draft
from bot.store.models import metadata
from bot.store.records import Record, new_record_id
from rules import Refusal, describe

SERVER = 2**60


@pytest.fixture
async def own_store(new_database):
    async with open_store(new_database()) as store:
        yield store


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(days):
        later = time.time() + days * 86_400
        monkeypatch.setattr(time, "time", lambda: later)

    return days_pass


async def fill(store, server_id):
    viewer, _ = await store.lookups.find(Asker(server_id, 1, "Player", f"in {server_id}", True))
    character, _ = await store.characters.create(viewer, Draft("Rutger", describe("185cm")))
    await store.servers.configure(viewer, {"units": "both"})
    store.records.keep(Record(new_record_id(), server_id, 1, [], {}))
    await store.records.flush()
    return viewer, character


async def rows(store):
    counts = {
        table.name: (await store.database.read(select(func.count()).select_from(table)))[0][0]
        for table in metadata.sorted_tables
    }
    return {name: count for name, count in counts.items() if count}


async def test_a_server_that_left_is_kept_30_days_and_then_erased(own_store, days_pass):
    await fill(own_store, SERVER)
    before = await rows(own_store)
    for days, expected in ((0, before), (29, before), (2, {})):
        days_pass(days)
        await settle_servers(own_store, set(), lambda _: True)
        assert await rows(own_store) == expected


@pytest.mark.parametrize(
    ("server_id", "returns", "ours"),
    [(SERVER, True, True), (SERVER, False, False), (1, False, True), (-SERVER, False, True)],
    ids=["came back", "another shard's", "the console's", "a personal space"],
)
async def test_what_is_never_erased(own_store, days_pass, server_id, returns, ours):
    await fill(own_store, server_id)
    await settle_servers(own_store, set(), lambda _: ours)
    days_pass(31)
    await settle_servers(own_store, {server_id} if returns else set(), lambda _: ours)
    assert (await rows(own_store))["characters"] == 1
    assert not any((await own_store.retention.servers()).values())


async def test_replies_and_deleted_characters_expire(own_store, days_pass):
    _, character = await fill(own_store, SERVER)
    deleter, _ = await own_store.lookups.find(Asker(SERVER, 1, "Player", "deleting"))
    await own_store.characters.relabel(deleter, character.id, "Deleted", deleted=True)
    for days, kept in ((29, True), (2, False)):
        days_pass(days)
        await own_store.retention.expire()
        assert ({"characters", "changes", "replies"} & set(await rows(own_store)) != set()) == kept


async def test_removal_and_return_are_noticed_as_they_happen(discord, store, player, server_id):
    async def removed_becomes(expected):
        async with asyncio.timeout(10):
            while bool((await store.retention.servers())[server_id]) != expected:
                await asyncio.sleep(0.02)

    await player.types("/character new name:Rutger")
    await discord.bot.wait_until_ready()
    await discord.remove_server(server_id)
    await removed_becomes(True)
    await discord.add_server(server_id)
    await removed_becomes(False)
    assert (await player.types("/character show")).title == "Rutger"


def test_heavy_work_is_paced_for_each_user(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("bot.pacing.monotonic", lambda: clock[0])
    pacing = Pacing()
    for _ in range(20):
        pacing.count(1)
    pacing.count(2)
    clock[0] = 59
    with pytest.raises(Refusal, match=r"20 pictures.* 1 s"):
        pacing.count(1)
    clock[0] = 60
    pacing.count(1)
