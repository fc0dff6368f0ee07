"""A foe that has left its board is never deleted with the rest."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from bot.store import open_store
from bot.store.characters.foes import ON_A_BOARD
from bot.store.engine.backups import restore
from bot.store.engine.schema import migrate, opened
from bot.store.engine.sqlite import url_of
from bot.store.models import characters
from scripts.freeze_release import RELEASES
from tests.bot.features.campaigns.conftest import MARSH, at, does
from tests.databases import POSTGRES

DEN = "/encounter new foes:2 badgers name:den"
NO_FIGHT = "There is no encounter here"


async def test_a_gift_outlasts_the_erasure_of_its_giver(gm, player):
    await does(gm, DEN)
    offer = await does(gm, f"/character give name:Badger 1 to:@{player.user_id}")
    await player.presses("Accept", on=offer)
    await does(gm, "/privacy forget")
    await gm.presses("Erase everything")
    assert NO_FIGHT in await gm.types("/encounter end")
    await does(player, "/character show name:Badger 1")


@pytest.mark.parametrize("then", ["delete name:Marsh", "unlink"])
async def test_a_moved_foe_does_not_meet_its_channel_again(gm, marsh, then):
    gm = at(gm, MARSH)
    await does(gm, DEN, "/character move name:Badger 1", f"/campaign {then}")
    assert NO_FIGHT in await gm.types("/encounter end")
    await does(gm, "/character show name:Badger 1")


async def test_only_an_undo_puts_a_foe_back(gm):
    regroup = "/character edit name:Badger 1 field:group value:{}".format
    await does(gm, DEN, regroup("pets"), regroup("den"))
    assert (await does(gm, "/encounter show")).title == "den: 1 foe"
    await does(gm, regroup("pets"), "/character undo")
    assert (await does(gm, "/encounter show")).title == "den: 1 foe"


async def test_an_undo_does_not_restart_a_fight_that_ended_without_the_foe(gm):
    await does(gm, DEN, "/character edit name:Badger 1 field:group value:pets", "/encounter end")
    await does(gm, "/character undo name:Badger 1")
    assert NO_FIGHT in await gm.types("/encounter show")


async def on_boards(url):
    async with open_store(url) as store:
        rows = await store.database.read(select(characters.c.name).where(ON_A_BOARD))
    return sorted(name for (name,) in rows)


def entry(summary, state, former_owner="NULL", name="Goblin 1"):
    return (
        "INSERT INTO changes (action, position, space_id, character_id, user_id, former_owner_id,"
        f" at, summary, before, after, gm_only, state) SELECT '{summary}', 0, space_id, id,"
        f" owner_id, {former_owner}, 1, '{summary}', '{{}}', '{{}}', 0, '{state}'"
        f" FROM characters WHERE name = '{name}';"
    )


def goblin(change):
    return f"UPDATE characters SET {change} WHERE name = 'Goblin 1';"


MOVED = entry("Moved to Fen", "undoing")
BOTH, SECOND = ["Goblin 1", "Goblin 2"], ["Goblin 2"]
HISTORIES = {
    "as frozen": ("", BOTH),
    "regrouped": (goblin("group_key = 'pets'"), SECOND),
    "given": (goblin("owner_id = 9") + entry("Gift", "stands", 1), SECOND),
    "given back": (entry("Gift", "stands", 9), SECOND),
    "gift undone": (entry("Gift", "undone", 1), BOTH),
    "giver forgotten": (
        goblin("owner_id = 9") + "UPDATE changes SET user_id = NULL"
        " WHERE character_id IN (SELECT id FROM characters WHERE owner_id = 9);",
        SECOND,
    ),
    "moved away": (goblin("space_id = 1") + MOVED, SECOND),
    "brought along with its channel": (MOVED, BOTH),
    "moved, and met by its channel after the end": (
        MOVED
        + entry("Ended the encounter", "stands", name="Goblin 2")
        + "UPDATE characters SET deleted_at = 4000000000 WHERE name = 'Goblin 2';",
        [],
    ),
}


@pytest.mark.parametrize(("script", "expected"), HISTORIES.values(), ids=HISTORIES)
async def test_the_migration_reads_who_had_left(new_database, tmp_path, script, expected):
    old = Path(shutil.copy(RELEASES / "1.1.0" / "stature.sqlite3", tmp_path))
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript(script)
    if POSTGRES:
        await copy_at_schema(old, url := new_database(), "0006")
    else:
        url = url_of(old)
    assert await on_boards(url) == expected


async def copy_at_schema(file, url, revision):
    """Copies the file's rows unconverted, so that the migration runs on that database."""
    tables = MetaData()
    async with opened(url) as database:
        await migrate(database, revision)
        async with database.write() as connection:
            await connection.run_sync(tables.reflect)
            with closing(sqlite3.connect(file)) as source:
                source.row_factory = sqlite3.Row
                for table in tables.sorted_tables:
                    rows = [dict(row) for row in source.execute(f"SELECT * FROM {table.name}")]
                    if rows and table.name != "alembic_version":
                        await connection.execute(table.insert(), rows)


async def test_the_first_release_has_no_foe(new_database, tmp_path):
    old = Path(shutil.copy(RELEASES / "1.0.0" / "stature.sqlite3", tmp_path))
    await restore(url := new_database(), old)
    assert await on_boards(url) == []
