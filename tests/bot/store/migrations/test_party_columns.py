"""Stored followers and party members are found by their columns after an upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import column, insert, select, table

from bot.store import open_store
from bot.store.engine.backups import restore
from bot.store.engine.schema import migrate, opened
from bot.store.engine.sqlite import create_privately, url_of
from bot.store.models import characters
from scripts.freeze_release import RELEASES
from tests.databases import POSTGRES

SPACE = 777
CASES = {
    1: ({"party": "yes"}, (None, True)),
    2: ({"follows": str(2**63 - 1), "party": "no"}, (2**63 - 1, False)),
    3: ({"follows": "1"}, (1, None)),
    4: ({"follows": "9" * 19}, (None, None)),
    5: ({"notes": "party", "race": "follows"}, (None, None)),
}
ROWS = [
    {"id": key, "space_id": SPACE, "owner_id": 1, "hidden": False, "sheet": json.dumps(sheet)}
    | dict.fromkeys(("name", "name_key", "search_key"), f"mule{key}")
    for key, (sheet, _) in CASES.items()
]


async def once_started(url):
    stored = characters.c
    wanted = select(stored.id, stored.sheet, stored.leader_id, stored.in_party)
    async with open_store(url) as store:
        rows = await store.database.read(wanted.where(stored.space_id == SPACE))
    return {key: (json.loads(sheet), tuple(columns)) for key, sheet, *columns in rows}


@pytest.mark.parametrize("restored", [False, True], ids=["in place", "restored"])
@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_from_each_release(new_database, tmp_path, release, restored):
    old = Path(shutil.copy(RELEASES / release / "stature.sqlite3", tmp_path))
    names, values = ", ".join(ROWS[0]), ", ".join(f":{name}" for name in ROWS[0])
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.executemany(f"INSERT INTO characters ({names}) VALUES ({values})", ROWS)
    url = new_database() if restored else url_of(old)
    if restored:
        await restore(url, old)
    assert await once_started(url) == CASES


async def test_from_the_schema_before(new_database):
    before = table("characters", *(column(name, characters.c[name].type) for name in ROWS[0]))
    async with opened(url := new_database()) as database:
        if not POSTGRES:
            create_privately(database.file)
        await migrate(database, "0007")
        async with database.write() as connection:
            await connection.execute(insert(before), ROWS)
    assert await once_started(url) == CASES
