import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, inspect

from bot.departures import Departures
from bot.store import open_store
from bot.store.backups import restore
from bot.store.models import metadata
from bot.store.sqlite import url_of
from scripts.freeze_release import RELEASES
from tests.databases import POSTGRES, contents


def differences(connection):
    found = compare_metadata(MigrationContext.configure(connection), metadata)
    for table in metadata.tables.values():  # Alembic does not compare checks
        modelled = {one.name for one in table.constraints if isinstance(one, CheckConstraint)}
        migrated = {one["name"] for one in inspect(connection).get_check_constraints(table.name)}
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
        assert await store.retention.clocks()
        await Departures(store.retention).settle(set, lambda _: True)
        assert await store.retention.clocks() == {}
        async with store.database.write() as connection:
            assert await connection.run_sync(differences) == []
    assert len((await contents(url))["characters"]) == held
