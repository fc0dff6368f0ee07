import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, inspect

from bot.store import open_store
from bot.store.access import Caller
from bot.store.engine.backups import restore
from bot.store.engine.sqlite import url_of
from bot.store.engine.transactions import Transaction
from bot.store.lookups import By
from bot.store.models import metadata
from bot.store.retention import Departures
from scripts.freeze_release import RELEASES
from tests.databases import POSTGRES, contents


def differences(connection):
    found = compare_metadata(MigrationContext.configure(connection), metadata)
    for table in metadata.tables.values():  # Alembic does not compare checks
        modelled = {check.name for check in table.constraints if isinstance(check, CheckConstraint)}
        migrated = {
            check["name"] for check in inspect(connection).get_check_constraints(table.name)
        }
        found += modelled ^ migrated
    return found


async def test_models_and_migrations_agree(store):
    async with store.database.write() as connection:
        assert await connection.run_sync(differences) == []


async def test_an_overdue_clock_in_a_first_release_database_erases_nothing(new_database, tmp_path):
    old = Path(shutil.copy(RELEASES / "1.0.0" / "stature.sqlite3", tmp_path))
    with closing(sqlite3.connect(old)) as connection, connection:
        started = connection.execute("SELECT min(at) - 40 * 86400 FROM changes").fetchone()
        assert connection.execute("UPDATE spaces SET removed_at = ?", started).rowcount
        [held] = connection.execute("SELECT count(*) FROM characters").fetchone()
    url = new_database() if POSTGRES else url_of(old)
    if POSTGRES:
        await restore(url, old)
    async with open_store(url) as store:
        await Departures(store.retention).reconcile(set, lambda _: True)
        assert await store.retention.countdowns() == {}
        async with store.database.write() as connection:
            assert await connection.run_sync(differences) == []
    assert len((await contents(url))["characters"]) == held


async def test_a_first_release_member_gains_a_username_with_their_next_change(
    new_database, tmp_path
):
    old = Path(shutil.copy(RELEASES / "1.0.0" / "stature.sqlite3", tmp_path))
    with closing(sqlite3.connect(old)) as connection:
        before = connection.execute("SELECT * FROM members ORDER BY 1, 2").fetchall()
    url = new_database() if POSTGRES else url_of(old)
    if POSTGRES:
        await restore(url, old)
    space_id, user_id, name, key, active_id = next(row for row in before if row[-1])
    caller = Caller(space_id, user_id, name, "after the upgrade", username="Quiet.Heron")
    async with open_store(url) as store:

        async def found(typed):
            _, [some] = await store.lookups.find(caller, [(By.ACTIVE_OF_NAME, typed)])
            return [check.id for check in some]

        assert (await contents(url))["members"] == [(*row, None) for row in before]
        assert await found(key) == [active_id] and await found("quiet.heron") == []
        async with store.database.write() as connection:
            await Transaction(store.database, connection, caller).remember(caller)
        assert await found(key) == await found("quiet.heron") == [active_id]
