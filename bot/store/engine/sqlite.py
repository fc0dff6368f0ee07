"""Keeps the data in one SQLite file, with many readers and writers that take turns."""

import asyncio
import logging
import os
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import Any, cast
from urllib.parse import quote

import aiosqlite
from sqlalchemy import URL, Executable, UpdateBase, event, exc, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.sql.compiler import SQLCompiler

from bot.store.engine.database import (
    LOCK_SECONDS,
    NO_SPACE,
    TURN_SECONDS,
    BadStatement,
    Damaged,
    Database,
    Query,
    Row,
    StoreFault,
    StoreUnavailable,
    Tuples,
    Values,
)
from bot.store.engine.saves import note_commit

log = logging.getLogger(__name__)

READERS = 4
COMPANIONS = ("-wal", "-shm")
_PATIENT_SECONDS = 3600
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
# Mode 2 is incremental. It reads a table too, or a connection answers from what it last read.
_SHRINKS_IN_STEPS = text("SELECT 1 FROM pragma_auto_vacuum, sqlite_master WHERE auto_vacuum = 2")
# Few, so that no save waits long for its turn.
_PAGES_A_STEP = 256


def beside(file: Path, purpose: str) -> Path:
    """Returns a name for a copy, such as stature.db.before-restore-20260131-235959."""
    return file.with_name(f"{file.name}.{purpose}-{time.strftime('%Y%m%d-%H%M%S')}")


def url_of(file: Path | str) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def uri_of(file: PurePath) -> str:
    """Writes the file's URI. SQLite refuses a host, so a Windows share's goes in the path."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{path}" if path.startswith("/") else f"file:///{path}"


@contextmanager
def _translating_faults() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as fault:
        cause = getattr(fault, "orig", None) or fault
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged.after(fault) from fault
        misused = isinstance(cause, sqlite3.ProgrammingError | sqlite3.InterfaceError)
        # These two come of a file that was emptied or replaced under us.
        lost = "no such table" in str(cause) or "closed database" in str(cause)
        if (misused or code == sqlite3.SQLITE_ERROR) and not lost:
            raise BadStatement.after(fault) from fault
        raise StoreUnavailable.after(fault) from fault


@asynccontextmanager
async def process_turn(database: Path, seconds: float) -> AsyncIterator[None]:
    """Waits that long for this process's turn to write, and then raises "database is locked".

    Before 3.51.3, a commit on one connection and a checkpoint on another can corrupt the file:
    https://sqlite.org/wal.html#walresetbug. SQLite's write lock does not cover the checkpoint
    that may follow a commit, so the turn is a lock on an empty file beside the database.
    """
    file, deadline = Path(f"{database.resolve()}-turn"), time.monotonic() + seconds
    if not file.exists():
        like = database.stat()
        # Another process may be first, and only root may give a file away.
        with suppress(FileExistsError, PermissionError):
            file.touch(exist_ok=False)
            file.chmod(like.st_mode & 0o666 | 0o600)
            if hasattr(os, "chown"):  # or a restore by root would lock the service out
                os.chown(file, like.st_uid, like.st_gid)
    # SQLite's locks work on every system, and end with the process that holds them.
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as lock:
        while True:
            try:
                lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as fault:
                if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.005)
        yield


def create_privately(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)


def _driver(connection: AsyncConnection) -> aiosqlite.Connection:
    assert connection.sync_connection is not None
    return cast(aiosqlite.Connection, connection.sync_connection.connection.driver_connection)


@lru_cache(maxsize=512)
def _compiled(statement: Query | UpdateBase, *columns: str) -> tuple[str, Values]:
    """Returns the statement's SQL, and the values that it holds itself, such as a LIMIT's."""
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
    assert isinstance(compiled, SQLCompiler)
    names = compiled.bind_names
    return compiled.string, {name: bind.value for bind, name in names.items() if not bind.required}


class SqliteDatabase(Database):
    def __init__(self, file: Path, *, patient: bool = False) -> None:
        self.file = file.expanduser().absolute()
        super().__init__(url_of(self.file), str(self.file), sqlite.insert, patient)
        self._lock_seconds = _PATIENT_SECONDS if patient else LOCK_SECONDS
        self._readers, self._writer = self._engine(READERS), self._engine(1)
        self._turn = asyncio.Lock()
        self._process_turn = partial(process_turn, self.file, self._lock_seconds)
        # One of the readers' connections, which look-ups share and keep.
        self._lookup_connection: AsyncConnection | None = None
        # Held to open that connection, and to close them all.
        self._connecting = asyncio.Lock()
        self._reading = asyncio.Semaphore(READERS)
        # The inode and mode that the file had when the open connections were made.
        self._held: tuple[int, int] | None = None

    def _engine(self, connections: int) -> AsyncEngine:
        # With mode=rw, a file that has gone is a fault and not a new, empty database.
        query = {"uri": "true", "mode": "rw"}
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=uri_of(self.file), query=query),
            pool_size=connections,
            max_overflow=0,
            pool_reset_on_return=None,
            hide_parameters=True,  # users' text stays out of the log
            connect_args={"timeout": self._lock_seconds, "isolation_level": None},
        )
        event.listen(engine.sync_engine, "do_connect", self._try_opening)
        event.listen(engine.sync_engine, "connect", self._configure)
        return engine

    def _try_opening(self, *_: object) -> None:
        # If aiosqlite cannot open the file, its thread may outlive the loop and print a traceback.
        sqlite3.connect(f"{uri_of(self.file)}?mode=rw", uri=True).close()

    def _configure(self, connection: Any, _: object) -> None:
        if self._held is None:
            identity = self._identity()
            # SQLite makes these read-only beside a read-only file, and then leaves them so.
            for ending in COMPANIONS:
                with suppress(OSError):
                    shutil.copymode(self.file, f"{self.file}{ending}")
            self._held = identity  # last, as another thread may be connecting too
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @asynccontextmanager
    async def _reader(self) -> AsyncIterator[AsyncConnection]:
        async with self._reading, self._readers.connect() as connection:
            yield connection

    async def use_write_ahead_log(self) -> None:
        """Switches the file to a write-ahead log for good, so call it only on Stature's own."""
        async with asyncio.timeout(None if self.patient else LOCK_SECONDS):
            while True:
                try:
                    await self.read(text("PRAGMA journal_mode=WAL"))
                    return
                except StoreUnavailable as fault:
                    # SQLite does not wait for this lock when two processes start together.
                    if "locked" not in str(fault):
                        raise
                    await asyncio.sleep(0.05)

    async def read(self, statement: Executable, values: Values | None = None) -> Sequence[Row]:
        with _translating_faults():
            if self._changed():
                async with self._turn:
                    await self._close_if_replaced()
            async with self._reader() as connection:
                return (await connection.execute(statement, values)).all()

    async def look_up(self, query: Query, values: Values) -> Tuples:
        if self._changed():
            return await self.read(query, values)
        with _translating_faults():
            if self._lookup_connection is None:
                async with self._connecting:
                    if self._lookup_connection is None:
                        self._lookup_connection = await self._readers.connect()
            return await self.fetch(self._lookup_connection, query, values)

    async def fetch(self, connection: AsyncConnection, query: Query, values: Values) -> Tuples:
        sql, constants = _compiled(query)
        return list(await _driver(connection).execute_fetchall(sql, {**constants, **values}))

    async def change(
        self, connection: AsyncConnection, statement: UpdateBase, rows: Sequence[Values]
    ) -> bool:
        sql, constants = _compiled(statement, *rows[0])
        values = [{**constants, **row} for row in rows]
        try:
            return (await _driver(connection).executemany(sql, values)).rowcount > 0
        except sqlite3.IntegrityError as fault:
            raise exc.IntegrityError(sql, None, fault) from fault

    @asynccontextmanager
    async def _writers_turn(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(TURN_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreUnavailable("too many writes are waiting") from None
        try:
            with _translating_faults():
                await self._close_if_replaced()
                async with self._process_turn(), self._writer.begin() as writer:
                    yield writer
        except StoreUnavailable as fault:
            if "readonly" in str(fault):  # a connection that opened read-only stays so
                await self.aclose()
            raise
        finally:
            self._turn.release()

    @asynccontextmanager
    async def write(self, space_id: int = NO_SPACE) -> AsyncIterator[AsyncConnection]:
        async with self._writers_turn() as connection:
            # Taking the lock before the first read is what keeps two edits from losing one.
            await _driver(connection).execute_fetchall("BEGIN IMMEDIATE")
            before = _driver(connection).total_changes
            yield connection
            if self._changed():
                raise StoreUnavailable(f"{self.file} was moved or changed")
            changed = _driver(connection).total_changes != before
        if changed:
            note_commit()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        async with self._reader() as connection, connection.begin():
            await connection.exec_driver_sql("BEGIN")
            yield connection

    async def copy_to(self, file: Path) -> None:
        """Writes a consistent copy of the database, without holding up any writer."""
        create_privately(file)
        try:
            with _translating_faults():
                async with self._reader() as connection:
                    await connection.execute(text("VACUUM INTO :file"), {"file": str(file)})
        except StoreFault:
            file.unlink(missing_ok=True)
            raise

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = self.file.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mode

    def _changed(self) -> bool:
        return self._held is not None and self._held != self._identity()

    async def _close_if_replaced(self) -> None:
        """Closes the connections to a replaced file. If it was deleted, saves a copy first."""
        if not self._changed():
            return
        await self._close_lookup_connection()  # it may be the only connection to the old file
        if self._identity() is None:
            with suppress(StoreFault, OSError):
                await self.copy_to(rescued := beside(self.file, "rescued"))
                log.error("The database has gone. Put it back, or run: stature restore %s", rescued)
        # A log that is left full would be played into whatever file takes the name next.
        with suppress(StoreFault), _translating_faults():
            async with self._process_turn(), self._reader() as connection:
                await connection.execute(text(_EMPTY_THE_LOG))
        await self.aclose()

    async def scrub(self) -> None:
        with suppress(StoreFault):  # the rows are erased; the log will be reused
            await self._run_alone(_EMPTY_THE_LOG)

    async def can_shrink(self) -> bool:
        return bool(await self.read(_SHRINKS_IN_STEPS))

    async def rebuild_to_shrink(self) -> None:
        """Rewrites the whole file, all or nothing, in the form that can shrink in steps."""
        await self._run_alone(f"PRAGMA auto_vacuum=INCREMENTAL; VACUUM; {_EMPTY_THE_LOG}")

    async def shrink(self) -> None:
        if not await self.can_shrink():
            return
        free_pages = await self.read_value(text("PRAGMA freelist_count"))
        for _ in range(0, free_pages, _PAGES_A_STEP):
            await self._run_alone(f"PRAGMA incremental_vacuum({_PAGES_A_STEP})")
        # The file is cut short at a checkpoint. A passive one waits for no reader.
        await self._run_alone("PRAGMA wal_checkpoint(PASSIVE)")

    async def _run_alone(self, script: str) -> None:
        """Runs the script in a writer's turn, but outside any transaction."""
        async with self._writers_turn() as connection:
            await _driver(connection).executescript(script)

    async def _close_lookup_connection(self) -> None:
        connection, self._lookup_connection = self._lookup_connection, None
        if connection is not None:
            await connection.close()

    async def aclose(self) -> None:
        """Waits for the reads in flight, and holds new ones back until it is done.

        A connection that outlived it would stay on the old file, or keep the log's index
        read-only, which SQLite shares with every later connection in the process.
        """
        async with self._connecting, AsyncExitStack() as no_reads:
            for _ in range(READERS):
                await no_reads.enter_async_context(self._reading)
            await self._close_lookup_connection()
            await self._readers.dispose()
            await self._writer.dispose()
            self._held = None
