"""A table that has chosen its games is not handed a new one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert

from bot.store import open_store
from bot.store.engine.backups import restore
from bot.store.engine.schema import migrate, opened
from bot.store.engine.sqlite import create_privately, url_of
from bot.store.models import spaces
from scripts.freeze_release import RELEASES
from tests.databases import POSTGRES, contents

# Servers, a personal space, and an id as large as a campaign's.
BEFORE = {
    2: {"units": "imperial", "systems-off": ["basis", "ptr"]},
    3: {"units": "both"},
    4: {"systems-off": []},
    5: {"systems-off": ["5e", "ars"]},
    -7: {"systems-off": ["odnd"]},
    2**62 + 9: {"systems-off": ["ars"], "ptr-revision": "revised"},
}
AFTER = BEFORE | {
    2: {"units": "imperial", "systems-off": ["basis", "ptr", "5e"]},
    -7: {"systems-off": ["odnd", "5e"]},
    2**62 + 9: {"systems-off": ["ars", "5e"], "ptr-revision": "revised"},
}
ROWS = [{"id": key, "settings": json.dumps(value)} for key, value in BEFORE.items()]


async def settings_once_started(url):
    async with open_store(url):
        pass
    return {key: json.loads(stored) for key, stored, *_ in (await contents(url))["spaces"]}


@pytest.mark.parametrize("restored", [False, True], ids=["in place", "restored"])
async def test_from_the_first_release(new_database, tmp_path, restored):
    old = Path(shutil.copy(RELEASES / "1.0.0" / "stature.sqlite3", tmp_path))
    with closing(sqlite3.connect(old)) as connection, connection:
        [own] = connection.execute("SELECT settings FROM spaces WHERE id = 1").fetchone()
        connection.executemany("INSERT INTO spaces (id, settings) VALUES (:id, :settings)", ROWS)
    url = new_database() if restored else url_of(old)
    if restored:
        await restore(url, old)
    assert await settings_once_started(url) == AFTER | {1: json.loads(own)}


async def test_from_the_schema_before(new_database):
    async with opened(url := new_database()) as database:
        if not POSTGRES:
            create_privately(database.file)
        await migrate(database, "0004")
        async with database.write() as connection:
            await connection.execute(insert(spaces), ROWS)
    assert await settings_once_started(url) == AFTER
