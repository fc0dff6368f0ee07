from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, inspect

from bot.store.models import metadata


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
