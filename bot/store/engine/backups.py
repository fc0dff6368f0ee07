"""Makes and restores backups. A backup is a SQLite file, whatever it was made from."""

import os
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import aclosing, contextmanager
from pathlib import Path

from sqlalchemy import MetaData, Table, delete, exc, exists, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.faults.host_error import HostError
from bot.store import models
from bot.store.engine import schema
from bot.store.engine.database import Damaged, Database, MaybeSaved, StoreFault
from bot.store.engine.schema import opened
from bot.store.engine.sqlite import COMPANIONS, SqliteDatabase, beside, create_privately, url_of
from bot.store.queries import LIVING

_BATCH, _BATCH_OF_PICTURES = 2_000, 50
# What a user would miss. Replies and the note of the last upload pile up in any database.
_DATA = (models.characters, models.seeds, models.spaces, models.users)
_COUNT = select(func.count()).select_from(models.characters).where(LIVING)


async def backup(url: str, file: Path, *, force: bool = False) -> str:
    """Writes a backup, whole or not at all, and returns the message to print."""
    async with opened(url, patient=True) as source:
        _check_apart(source, file)
        if file.is_dir():
            raise HostError(f"{file} is a folder. Name a file, as in {file / 'backup.db'}.")
        if file.exists() and not force:
            raise HostError(f"{file} exists already. Name another file, or add --force.")
        try:
            count = await _back_up(source, file)
        except Damaged as fault:
            raise HostError(
                f"No backup was made: {source.place} is damaged ({fault}). Keep your earlier "
                "backups, and bring back the newest with: stature restore --force BACKUP"
            ) from fault
        except (StoreFault, OSError) as fault:
            raise HostError(
                f"Cannot back {source.place} up to {file} ({fault}). Check DATABASE_URL, and that "
                "the folder exists and has room."
            ) from fault
    return f"Backed up {_characters(count)} to {file}."


async def _back_up(source: Database, file: Path) -> int:
    missing = isinstance(source, SqliteDatabase) and not source.file.exists()
    if missing or (revision := await schema.revision_of(source)) is None:
        raise HostError(f"There is no Stature database at {source.place}. Check DATABASE_URL.")
    with _scratch(file.parent) as draft:
        async with opened(url_of(draft)) as copy:
            if isinstance(source, SqliteDatabase):
                await source.copy_to(draft)
            else:
                create_privately(draft)
                await schema.migrate(copy, revision)
                async with source.snapshot() as reading, copy.write() as writing:
                    # As they are at that revision, which may be older than the models.
                    await writing.run_sync((tables := MetaData()).reflect)
                    tables.remove(tables.tables["alembic_version"])
                    await _copy_rows(reading, writing, tables.sorted_tables)
            count = await _check(copy)
        _put_in_place(draft, file)
    return count


async def restore(url: str, file: Path, *, force: bool = False) -> str:
    """Loads a backup and returns the message to print. Replaced data is saved to a file first."""
    async with opened(url, patient=True) as target:
        _check_apart(target, file)
        if not file.is_file():
            raise HostError(f"There is no file at {file}. Name one made by: stature backup FILE")
        try:
            folder = target.file.parent if isinstance(target, SqliteDatabase) else None
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            with _scratch(folder) as draft:
                count = await _checked_copy(file, draft)
                kept = await _replace(target, draft, file, force)
        except MaybeSaved as fault:
            raise HostError(
                f"Lost {target.place} at the last step ({fault}), so the backup may have been "
                "restored, whole. To be sure, run the same command again with --force."
            ) from fault
        except (StoreFault, OSError, exc.IntegrityError) as fault:
            cause = f"cannot write {target.place} ({StoreFault.after(fault)})"
            raise HostError(f"Nothing was restored: {cause}.") from fault
    done = f"Restored {_characters(count)} to {target.place}."
    return f"{done} What it held before is in {kept}." if kept else done


async def _checked_copy(file: Path, draft: Path) -> int:
    """Migrates a copy, so that the backup itself stays as it is."""
    try:
        async with aclosing(SqliteDatabase(file)) as source, opened(url_of(draft)) as copy:
            if await schema.revision_of(source) is None:
                raise Damaged("it has none of Stature's tables")
            await _check(source)
            await source.copy_to(draft)
            await schema.migrate(copy, backing_up=False)
            for table in models.metadata.sorted_tables:
                await copy.read(select(table).limit(1))
            return await _check(copy)
    except StoreFault as fault:
        advice = (
            "It is damaged, or is no backup of Stature's. Copy it again from where you keep it, "
            "or name an earlier backup."
            if isinstance(fault, Damaged) or "no such" in str(fault)
            else "Check that you may read it, and that the disk has room for a copy."
        )
        raise HostError(f"Nothing was restored: cannot use {file} ({fault}). {advice}") from fault


async def _replace(target: Database, draft: Path, file: Path, force: bool) -> Path | None:
    occupied = HostError(
        f"Nothing was restored: {target.place} holds data already. To replace it, run: "
        f"stature restore --force {shlex.quote(str(file))}"
    )
    kept = beside(target.file if isinstance(target, SqliteDatabase) else file, "before-restore")
    if isinstance(target, SqliteDatabase) and not await _is_sound(target):
        await target.aclose()
        if not target.file.exists() or not target.file.stat().st_size:
            _put_in_place(draft, target.file)
            return None
        if not force:
            raise occupied
        async with opened(url_of(draft)) as copy, copy.write() as writing:
            await writing.execute(delete(models.uploads))
        for ending in ("", *COMPANIONS):
            if (part := Path(f"{target.file}{ending}")).exists():
                part.rename(f"{kept}{ending}")
        _put_in_place(draft, target.file)
        return kept

    # In one transaction, so that a bot which is serving sees the old data and then the new.
    await schema.prepare(target)
    tables = models.metadata.sorted_tables
    async with target.refilling() as writing, opened(url_of(draft)) as copy:
        in_use = any([await writing.scalar(select(exists().select_from(table))) for table in _DATA])
        if in_use and not force:
            raise occupied
        if in_use:
            await _back_up(target, kept)
        for table in reversed(tables):
            await writing.execute(delete(table))
        # Discord may hold other commands than it did then, so the next start uploads them again.
        wanted = [table for table in tables if not (in_use and table is models.uploads)]
        async with copy.snapshot() as reading:
            await _copy_rows(reading, writing, wanted)
    return kept if in_use else None


async def _is_sound(database: SqliteDatabase) -> bool:
    try:
        await schema.revision_of(database)
        await _check(database)
    except (StoreFault, HostError):
        return False
    return True


async def _check(database: Database) -> int:
    """Returns how many characters a sound SQLite file holds."""
    verdict = await database.read_value(text("PRAGMA integrity_check(1)"))
    if verdict != "ok" or await database.read(text("PRAGMA foreign_key_check")):
        raise Damaged("it fails SQLite's integrity check")
    return int(await database.read_value(_COUNT))


async def _copy_rows(
    reading: AsyncConnection, writing: AsyncConnection, tables: Sequence[Table]
) -> None:
    for table in tables:
        size = _BATCH_OF_PICTURES if table.name == models.pictures.name else _BATCH
        async with reading.stream(select(table).execution_options(yield_per=size)) as rows:
            async for batch in rows.mappings().partitions(size):
                await writing.execute(insert(table), [dict(row) for row in batch])


def _check_apart(database: Database, file: Path) -> None:
    if isinstance(database, SqliteDatabase) and file.resolve() == database.file.resolve():
        raise HostError(f"{file} is the database itself. Name another file, such as backup.db.")


@contextmanager
def _scratch(folder: Path | None) -> Iterator[Path]:
    """Yields a name in a private folder, on the same disk as the file that it is to become."""
    with tempfile.TemporaryDirectory(prefix=".stature-", dir=folder) as scratch:
        yield Path(scratch) / "draft.db"


def _put_in_place(draft: Path, file: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    for ending in COMPANIONS:  # another file's log would be played into this one
        Path(f"{file}{ending}").unlink(missing_ok=True)
    draft.replace(file)


def _characters(count: int) -> str:
    return f"{count:,} character{'' if count == 1 else 's'}"
