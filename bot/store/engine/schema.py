"""Opens the database that a URL names, and brings it up to this release's schema."""

import asyncio
import logging
import shlex
from contextlib import aclosing, suppress
from pathlib import Path

from sqlalchemy import Connection, exc, inspect, make_url, text

from bot.faults.host_error import HostError
from bot.store.engine.database import WHOLE_DATABASE, Database, StoreFault, StoreUnavailable
from bot.store.engine.sqlite import SqliteDatabase, beside, create_privately

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[2]
# A wheel carries them inside the package; a checkout has them beside it.
MIGRATIONS = (_PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent) / "migrations"
# Files are named after their revisions, so the newest is known without importing Alembic.
REVISIONS = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))

_REVISION = text("SELECT version_num FROM alembic_version")
_EXAMPLES = "as in sqlite:///stature.db or postgresql://user:password@localhost/stature"
_SQLITE_HEADER = b"SQLite format 3\0"
_MOST_BACKUPS_NAMED = 5


def opened(given: str, *, patient: bool = False) -> aclosing[Database]:
    """Takes a URL with or without its driver. Nothing connects until the first use."""
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError) as error:
        raise HostError(f"DATABASE_URL is not a URL. Write it {_EXAMPLES}.") from error
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return aclosing(SqliteDatabase(Path(url.database), patient=patient))
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise HostError(f"DATABASE_URL must name a SQLite file or PostgreSQL, {_EXAMPLES}.")
    try:
        from bot.store.engine.postgres import PostgresDatabase
    except ImportError as error:
        raise HostError(
            "PostgreSQL needs Stature's postgres extra. In its folder, run: "
            'pip install ".[postgres]"'
        ) from error
    return aclosing(PostgresDatabase(given, patient=patient))


async def prepare(database: Database) -> None:
    try:
        if isinstance(database, SqliteDatabase):
            await _create_or_warn_if_empty(database)
        if await revision_of(database) != REVISIONS[-1]:
            async with opened(database.url, patient=True) as patient:
                await migrate(patient)
        if isinstance(database, SqliteDatabase):
            await database.use_write_ahead_log()
            await _let_shrink(database)
    except (StoreFault, OSError) as fault:
        raise _cannot_open(database, fault) from fault


async def _create_or_warn_if_empty(database: SqliteDatabase) -> None:
    """Tells a new file from one that has lost its contents."""
    file = database.file
    if not file.exists():
        create_privately(file)
        async with database.write() as connection:
            await connection.exec_driver_sql("PRAGMA user_version=0")  # writes the header
    if not file.stat().st_size:
        await asyncio.sleep(0.5)  # a process that started with this one may have just made it
    if file.stat().st_size:
        return
    advice = "No backup is beside it. If you have one, run: stature restore --force BACKUP"
    if backups := _backups_beside(file):
        names = ", ".join(backup.name for backup in backups[:_MOST_BACKUPS_NAMED])
        advice = (
            f"Possible backups beside it, newest first: {names}. To bring one back, run: "
            f"stature restore --force {shlex.quote(str(backups[0]))}"
        )
    log.warning(
        f"{file} is an empty file (0 bytes), as after a failed copy, so Stature starts with no "
        f"characters. {advice}"
    )


def _backups_beside(file: Path) -> list[Path]:
    modified = {}
    for other in file.parent.glob("*"):
        with suppress(OSError):
            if other != file and other.is_file():
                with other.open("rb") as contents:
                    if contents.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                        modified[other] = other.stat().st_mtime
    return sorted(modified, key=modified.__getitem__, reverse=True)


async def _let_shrink(database: SqliteDatabase) -> None:
    """Rebuilds a file that cannot give space back. No migration can, as it is in a transaction."""
    try:
        if not await database.can_shrink():
            await database.rebuild_to_shrink()
    except StoreUnavailable as fault:
        log.warning(
            "The database works, but cannot give disk space back until it is rebuilt (%s). That "
            "needs free space of twice its size, and is tried again at the next start.",
            fault,
        )


def _cannot_open(database: Database, fault: Exception) -> HostError:
    advice = (
        "Set DATABASE_URL to a file that you may write, as in sqlite:///stature.db, or replace a "
        "damaged one with: stature restore --force BACKUP"
        if isinstance(database, SqliteDatabase)
        else "Check that the server is running, that the database exists, and DATABASE_URL."
    )
    if "unsupported startup parameter" in str(fault):
        advice = (
            "The connection pooler refuses that option. Take it out of DATABASE_URL, and set it "
            "on the server, as in: ALTER ROLE stature SET search_path = games"
        )
    elif "certificate verify failed" in str(fault):
        advice = "Name your provider's certificate in DATABASE_URL, as in sslrootcert=ca.pem"
    return HostError(f"Cannot open the database at {database.place} ({fault}). {advice}")


async def revision_of(database: Database) -> str | None:
    """Returns the schema's revision, or None without Stature's tables. Refuses a newer one."""
    try:
        return _known(database, await database.read_value(_REVISION))
    except StoreUnavailable as fault:
        if "alembic_version" not in str(fault):
            raise
        return None


def _known(database: Database, revision: str | None) -> str | None:
    if revision is not None and revision not in REVISIONS:
        raise HostError(
            f"The database at {database.place} is from a newer Stature (schema {revision}; this "
            f"one knows up to {REVISIONS[-1]}), and was left untouched. Upgrade Stature."
        )
    return revision


async def migrate(database: Database, to: str | None = None, *, backing_up: bool = True) -> None:
    """Upgrades the schema, all or nothing. Of two processes, the second finds it done."""
    to = to or REVISIONS[-1]
    async with database.write(WHOLE_DATABASE) as connection:
        begun = await connection.run_sync(lambda sync: inspect(sync).has_table("alembic_version"))
        revision = await connection.scalar(_REVISION) if begun else None
        if _known(database, revision) == to:
            return
        if revision and backing_up and isinstance(database, SqliteDatabase):
            await database.copy_to(copy := beside(database.file, f"schema-{revision}"))
            log.warning("Backed the database up to %s before upgrading it", copy)
        await connection.run_sync(_upgrade, to)
    log.log(logging.INFO if revision else logging.DEBUG, "Migrated the database to schema %s", to)


def _upgrade(connection: Connection, to: str) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
