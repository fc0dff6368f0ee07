import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import insert, select, text

from bot.runtime.housekeeping import one_round
from bot.store import open_store
from bot.store.engine import schema
from bot.store.engine.database import StoreUnavailable
from bot.store.engine.schema import opened
from bot.store.engine.sqlite import SqliteDatabase, url_of
from bot.store.models import replies
from bot.store.replies.stored_replies import StoredReply, id_at
from scripts.freeze_release import RELEASES
from tests.databases import contents, only_sqlite

pytestmark = only_sqlite


def first_release(folder):
    return Path(shutil.copy(RELEASES / "1.0.0" / "stature.sqlite3", folder))


async def add_replies(database, many, days_old):
    made = id_at(time.time() - days_old * 86_400)
    rows = [
        StoredReply(f"{made}{n:08x}", 1, 1, [], {}).to_row() | {"contents": "x" * 2000}
        for n in range(many)
    ]
    async with database.write() as connection:
        await connection.execute(insert(replies), rows)
    await database.scrub()


async def check_that_housekeeping_shrinks(file):
    async with open_store(url_of(file)) as store:
        await add_replies(store.database, 10, days_old=0)
        before = file.stat().st_size
        await add_replies(store.database, 2000, days_old=31)
        assert file.stat().st_size > before + 4_000_000
        await one_round(SimpleNamespace(local=True, store=store))
        assert file.stat().st_size < before + 100_000
        assert len(await store.database.read(select(replies.c.id))) >= 10
        assert await store.database.read(text("PRAGMA integrity_check")) == [("ok",)]


async def test_a_new_file_shrinks_once_replies_expire(tmp_path):
    await check_that_housekeeping_shrinks(tmp_path / "new.db")


async def test_a_first_release_file_shrinks_too(tmp_path):
    await check_that_housekeeping_shrinks(first_release(tmp_path))


async def test_the_rebuild_changes_no_row(tmp_path):
    url = url_of(first_release(tmp_path))
    async with opened(url) as database:
        await schema.migrate(database)
        assert not await database.can_shrink()
    before = await contents(url)
    async with open_store(url) as store:
        assert await store.database.can_shrink()
    assert await contents(url) == before


async def test_a_failed_rebuild_is_tried_at_the_next_start(tmp_path, monkeypatch, caplog):
    async def full(_):
        raise StoreUnavailable("database or disk is full")

    url = url_of(first_release(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(SqliteDatabase, "rebuild_to_shrink", full)
        async with open_store(url) as store:
            assert not await store.database.can_shrink()
    assert "disk is full" in caplog.text
    async with open_store(url) as store:
        assert await store.database.can_shrink()


async def test_saves_go_between_the_steps_and_a_long_reader_holds_nothing_up(tmp_path):
    async with open_store(url_of(file := tmp_path / "new.db")) as store:
        database, free = store.database, set()
        await add_replies(database, 2000, days_old=31)
        await store.retention.expire()
        with closing(sqlite3.connect(file, isolation_level=None)) as reader:
            reader.executescript("BEGIN; SELECT count(*) FROM replies")
            shrinking = asyncio.create_task(database.shrink())
            while not shrinking.done():
                async with database.write() as connection:
                    free.add(await connection.scalar(text("PRAGMA freelist_count")))
            await shrinking
    assert len(free) > 3
