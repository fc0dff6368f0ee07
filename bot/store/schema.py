"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import HostError
from bot.store.database import Database, StoreUnavailable

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them beside it.
MIGRATIONS = next(
    folder
    for folder in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations")
    if folder.is_dir()
)
# Files are named after their revisions, so the newest is known without importing Alembic.
REVISIONS = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


async def prepare(database: Database) -> None:
    try:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        async with database.write() as connection:
            await connection.run_sync(_migrate)
    except (StoreUnavailable, OSError) as fault:
        raise HostError(
            f"Cannot open the database at {database.file} ({fault}). "
            "Set DATABASE_URL to a file that you may write, as in sqlite:///stature.db."
        ) from fault


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _migrate(connection: Connection) -> None:
    if revision_of(connection) == REVISIONS[-1]:
        return
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
