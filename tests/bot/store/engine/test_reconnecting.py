"""SQLite's connections are closed to take up a changed file, while reads go on."""

import asyncio
import sqlite3
from contextlib import closing

import psutil
import pytest
from sqlalchemy import select, text

from bot.store import open_store
from bot.store.models import users
from tests.databases import only_posix, only_sqlite

pytestmark = [only_sqlite, only_posix]

IDS = select(users.c.id)
SLOW = text(
    "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 300000) "
    "SELECT max(n) FROM up"
)


@pytest.fixture
async def database(new_database):
    async with open_store(new_database()) as store:
        yield store.database


def is_open(database):
    return str(database.file) in [file.path for file in psutil.Process().open_files()]


async def test_a_read_in_flight_keeps_no_connection_past_a_close(database):
    reading = asyncio.create_task(database.read(SLOW))
    await asyncio.sleep(0)
    assert is_open(database)
    await database.aclose()
    assert not is_open(database)
    assert await reading == [(300000,)]


async def test_a_look_up_during_a_close_does_not_hide_a_later_replacement(database):
    other = database.file.with_name("other.db")
    await database.copy_to(other)
    with closing(sqlite3.connect(other)) as connection, connection:
        connection.execute("INSERT INTO users (id, units) VALUES (7, 'both')")

    await asyncio.gather(database.aclose(), database.look_up(IDS, {}))
    other.replace(database.file)
    assert await database.look_up(IDS, {}) == [(7,)]
