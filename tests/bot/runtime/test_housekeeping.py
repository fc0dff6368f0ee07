import asyncio
import time
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import func, select

from bot.runtime.housekeeping import run_housekeeping
from bot.runtime.pacing import Pacing
from bot.store import open_store
from bot.store.access import Caller
from bot.store.characters.characters import Draft
from bot.store.models import metadata
from bot.store.replies.stored_replies import StoredReply, new_reply_id
from bot.store.retention import Departures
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
    viewer, _ = await store.lookups.find(Caller(server_id, 1, "Player", f"in {server_id}", True))
    character, _ = await store.characters.create(viewer, Draft("Rutger", describe("185cm")))
    await store.servers.configure(viewer, {"units": "both"})
    store.replies.keep(StoredReply(new_reply_id(), server_id, 1, [], {}))
    await store.replies.flush()
    return viewer, character


async def rows(store):
    counts = {
        table.name: (await store.database.read(select(func.count()).select_from(table)))[0][0]
        for table in metadata.sorted_tables
    }
    return {name: count for name, count in counts.items() if count}


async def settle(store, present=(), ours=True):
    """The first round after a start."""
    await Departures(store.retention).reconcile(lambda: set(present), lambda _: ours)


async def test_a_server_that_left_is_kept_30_days_and_then_erased(own_store, days_pass, caplog):
    await fill(own_store, SERVER)
    await settle(own_store, [SERVER])
    before = await rows(own_store)
    for days, expected in ((0, before), (29, before), (2, {})):
        days_pass(days)
        await settle(own_store)
        assert await rows(own_store) == expected
    [line] = caplog.messages
    assert f"Erased server {SERVER}" in line and line.endswith("Characters erased: 1")


@pytest.mark.parametrize(
    ("listed", "returns", "ours"),
    [(True, True, True), (True, False, False), (False, False, True)],
    ids=["came back", "another shard's", "never listed"],
)
async def test_what_is_never_erased(own_store, days_pass, listed, returns, ours):
    await fill(own_store, SERVER)
    await settle(own_store, [SERVER] * listed)
    await settle(own_store, ours=ours)
    days_pass(31)
    await settle(own_store, [SERVER] * returns, ours)
    assert (await rows(own_store))["characters"] == 1
    assert await own_store.retention.countdowns() == {}


async def test_use_before_the_first_round_stops_a_clock_for_good(own_store, days_pass):
    await fill(own_store, SERVER)
    await own_store.retention.mark_removed([SERVER])
    days_pass(31)
    departures = Departures(own_store.retention)
    await departures.used(SERVER)
    for _ in range(3):
        await departures.reconcile(set, lambda _: True)
        days_pass(31)
    assert (await rows(own_store))["characters"] == 1


async def test_replies_and_deleted_characters_expire(own_store, days_pass):
    _, character = await fill(own_store, SERVER)
    deleter, _ = await own_store.lookups.find(Caller(SERVER, 1, "Player", "deleting"))
    await own_store.characters.relabel(deleter, character.id, "Deleted", deleted=True)
    for days, kept in ((29, True), (2, False)):
        days_pass(days)
        await own_store.retention.expire()
        assert ({"characters", "changes", "replies"} & set(await rows(own_store)) != set()) == kept


async def clock_becomes(store, server_id, running):
    async with asyncio.timeout(10):
        while (server_id in await store.retention.countdowns()) != running:
            await asyncio.sleep(0.02)


@pytest.mark.parametrize("by", ["return", "command", "autocomplete", "press"])
async def test_a_return_or_any_use_stops_the_clock(discord, store, player, server_id, by):
    sheet = await player.types("/character new name:Rutger height:185cm")
    await discord.bot.wait_until_ready()
    await discord.remove_server(server_id)
    await clock_becomes(store, server_id, True)
    await discord.add_server(server_id, bot_user=by == "return")
    if by == "command":
        await player.types("/convert value:2m")
    elif by == "autocomplete":
        await player.completes("/size who:Rut")
    elif by == "press":
        await player.presses("Why?", on=sheet)
    await clock_becomes(store, server_id, False)
    assert (await player.types("/character show")).title.startswith("Rutger")


async def test_a_server_without_the_bot_user_costs_no_write(
    discord, store, player, server_id, monkeypatch
):
    await discord.add_server(server_id, bot_user=False)
    monkeypatch.setattr(store.retention, "mark_present", noted := AsyncMock())
    assert not (await player.types("/convert value:2m")).refused
    assert discord.bot.get_guild(server_id) is None
    noted.assert_not_called()


async def test_a_fault_is_logged_and_the_rounds_go_on(discord, store, monkeypatch, caplog):
    monkeypatch.setattr("bot.runtime.housekeeping.ROUND_SECONDS", 0.01)
    monkeypatch.setattr(store.retention, "expire", expire := AsyncMock(side_effect=KeyError))
    rounds = asyncio.create_task(run_housekeeping(discord.bot))
    async with asyncio.timeout(10):
        while expire.await_count < 2:
            await asyncio.sleep(0.01)
    rounds.cancel()
    await asyncio.wait([rounds])
    assert "Housekeeping failed" in caplog.text and "KeyError" in caplog.text
    caplog.clear()


def test_heavy_work_is_paced_for_each_user(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("bot.runtime.pacing.monotonic", lambda: clock[0])
    pacing = Pacing()
    for _ in range(20):
        pacing.count(1)
    pacing.count(2)
    clock[0] = 59
    with pytest.raises(Refusal, match=r"20 pictures.* 1 s"):
        pacing.count(1)
    clock[0] = 60
    pacing.count(1)
