"""What 1.0.0 stored is converted once. The expected entries are written out by hand."""

import json
import time

import pytest
from sqlalchemy import insert, select

from bot.store import open_store
from bot.store.access import Caller
from bot.store.engine.schema import migrate, opened
from bot.store.engine.sqlite import create_privately
from bot.store.lookups import By
from bot.store.models import changes, characters, listed_servers, replies, setting_changes, spaces
from bot.store.replies.stored_replies import id_at
from tests.databases import POSTGRES

SERVER, ADA, LONG_AGO = 2**60, 5, 1_600_000_000
ROPE, AXE, MAP = (
    {"name": name, "each": "1", "quantity": 1, "equipped": True}
    for name in ("Rope", "Éowyn’s Axe", "Map 1/2")
)
SWIM = {"name": "Swim", "score": 1}
CUT, DEEPER = {"lost": 1, "dealt": 1}, {"lost": 3, "dealt": 3}
# Each is an entry's before and after as they were stored, and then as they are to be.
ENTRIES = [
    ({"gear": None}, {"gear": [ROPE]}, {"gear/rope": None}, {"gear/rope": ROPE}),
    (
        {"gear": [ROPE, AXE, MAP]},
        {"gear": [ROPE, MAP]},
        {"gear/éowyn's axe": AXE, "@positions": {"gear": {"éowyn's axe": 1}}},
        {"gear/éowyn's axe": None},
    ),
    (
        {"weight": "70", "estimated": ["height", "weight"]},
        {"weight": "80", "estimated": ["height"]},
        {"weight": "70", "estimated/weight": True, "@positions": {"estimated": {"weight": 1}}},
        {"weight": "80", "estimated/weight": None},
    ),
    (
        {"ars-wounds": {"head": CUT, "torso": CUT}},
        {"ars-wounds": {"head": CUT, "torso": DEEPER}},
        {"ars-wounds/torso": CUT},
        {"ars-wounds/torso": DEEPER},
    ),
    (
        {"ars-skills": {"experience": 0, "skills": [], "former": {}}},
        {"ars-skills": {"experience": 4, "skills": [SWIM], "former": {"dive": "Swim"}}},
        dict.fromkeys(["ars-skills/experience", "ars-skills/skill/swim", "ars-skills/former/dive"]),
        {
            "ars-skills/experience": 4,
            "ars-skills/skill/swim": SWIM,
            "ars-skills/former/dive": "Swim",
        },
    ),
    ({"gear/rope": None}, {"gear/rope": ROPE}) * 2,
    ({"notes": None}, {"notes": 'my "gear": none'}) * 2,
]


def ada(sheet):
    row = {"id": ADA, "space_id": SERVER, "owner_id": 1, "hidden": False}
    row |= dict.fromkeys(("name", "name_key", "search_key"), "ada")
    return characters, row | {"sheet": json.dumps(sheet)}


def entry(before, after, number=0, at=LONG_AGO):
    row = {"action": f"old {number}", "position": 0, "space_id": SERVER, "character_id": ADA}
    row |= {"user_id": 1, "at": at, "summary": "Edited", "gm_only": False, "state": "stands"}
    return changes, row | {"before": json.dumps(before), "after": json.dumps(after)}


def reply(at):
    row = {"id": id_at(at) + "00", "space_id": SERVER, "user_id": 1, "is_roll": False}
    return replies, row | {"subjects": "[]", "contents": "{}"}


@pytest.fixture
def stored_before(new_database):
    """Makes a database of the schema before this one, with those rows, and returns its URL."""

    async def stored_before(*rows):
        async with opened(url := new_database()) as database:
            if not POSTGRES:
                create_privately(database.file)
            await migrate(database, "0008")
            async with database.write() as connection:
                for table, row in rows:
                    await connection.execute(insert(table), row)
        return url

    return stored_before


async def test_whole_fields_are_cut_into_the_parts_that_changed(stored_before):
    cases = ENTRIES * 25  # more than one batch
    history = (entry(*case[:2], number) for number, case in enumerate(cases))
    async with open_store(await stored_before(ada({}), *history)) as store:
        in_order = select(changes.c.before, changes.c.after).order_by(changes.c.id)
        rows = await store.database.read(in_order)
    assert [tuple(map(json.loads, row)) for row in rows] == [case[2:] for case in cases]


async def test_an_undo_puts_a_removed_item_back_in_its_place(stored_before):
    removal = entry({"gear": [ROPE, MAP, AXE]}, {"gear": [ROPE, AXE]})
    async with open_store(await stored_before(ada({"gear": [ROPE, AXE]}), removal)) as store:
        caller = Caller(SERVER, 1, "Player", "undoing")
        await store.history.undo_last_action(await store.lookups.viewer(caller))
        _, [[found]] = await store.lookups.find(caller, [(By.ID, ADA)])
    assert found.sheet["gear"] == [ROPE, MAP, AXE]


COUNTDOWN = spaces, {"id": SERVER, "settings": "{}", "removed_at": LONG_AGO}


@pytest.mark.parametrize(
    "use",
    [
        reply(LONG_AGO + 60),
        entry({}, {}, at=LONG_AGO + 60),
        (setting_changes, {"space_id": SERVER, "setting": "units", "at": LONG_AGO + 60}),
    ],
    ids=["a reply", "a change", "a setting"],
)
async def test_the_countdown_of_a_server_in_use_stops(stored_before, use):
    async with open_store(await stored_before(COUNTDOWN, ada({}), use)) as store:
        assert await store.retention.countdowns() == {}
        assert await store.retention.listed() == set()


async def test_the_countdown_of_a_silent_server_starts_again(stored_before):
    began = int(time.time())
    url = await stored_before(COUNTDOWN, ada({}), entry({}, {}), reply(LONG_AGO - 60))
    async with open_store(url) as store:
        assert (await store.retention.countdowns())[SERVER] >= began
        assert await store.retention.listed() == {SERVER}
        assert await store.database.read(select(replies)) == []


async def test_the_countdown_of_a_listed_server_goes_on(stored_before):
    async with open_store(
        await stored_before(COUNTDOWN, (listed_servers, {"id": SERVER}))
    ) as store:
        assert await store.retention.countdowns() == {SERVER: LONG_AGO}
