"""Two openings of one SQLite file stand for two processes: each has its own locks."""

import asyncio
import sqlite3

import pytest

from bot.store import open_store
from bot.store.engine.sqlite import process_turn, url_of


async def _write(database):
    async with database.write():
        pass


@pytest.mark.parametrize(
    "act",
    [
        _write,
        lambda database: database.scrub(),
        lambda database: database.shrink(),
    ],
    ids=["write", "scrub", "shrink"],
)
async def test_writes_and_checkpoints_wait_for_another_process(tmp_path, act):
    file = tmp_path / "stature.db"
    async with open_store(url_of(file)) as store:
        async with process_turn(file, 1):
            acting = asyncio.ensure_future(act(store.database))
            assert not (await asyncio.wait([acting], timeout=0.3))[0]
        await acting


async def test_a_link_to_the_file_shares_its_turn(tmp_path):
    (file := tmp_path / "stature.db").touch()
    (link := tmp_path / "link.db").symlink_to(file)
    async with process_turn(file, 1):
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            async with process_turn(link, 0):
                pass
