"""Connections: many readers, and writers that take turns."""

import json
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Table, event, exc, make_url, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import HostError

BUSY_SECONDS = 10
READERS = 4

_FAULTS = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)

Row = Sequence[Any]


class StoreUnavailable(Exception):
    """The database could not be read or written. Nothing was saved."""


def to_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def parse_url(given: str) -> URL:
    """Takes a URL with or without its driver."""
    example = "as in DATABASE_URL=sqlite:///stature.db"
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError) as error:
        raise HostError(f"DATABASE_URL is not a URL. Write it {example}.") from error
    if url.get_backend_name() != "sqlite":
        raise HostError(f"DATABASE_URL must name a SQLite file, {example}.")
    if not url.database or url.database == ":memory:":
        raise HostError(f"DATABASE_URL must name a file, {example}.")
    return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser()))


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = Path(self.url.database or "")
        self._readers = self._engine(READERS, isolation_level="AUTOCOMMIT")
        # With SQLite's defaults, concurrent read-then-update transactions lose updates. One
        # connection that takes the write lock before it reads loses none.
        self._writer = self._engine(1)
        event.listen(self._writer.sync_engine, "begin", _begin_immediate)

    def _engine(self, connections: int, **options: Any) -> AsyncEngine:
        engine = create_async_engine(
            self.url,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,  # users' text stays out of the log
            connect_args={"timeout": BUSY_SECONDS},
            **options,
        )
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
        return engine

    async def read(
        self, statement: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[Row]:
        try:
            async with self._readers.connect() as connection:
                return (await connection.execute(statement, parameters)).all()
        except _FAULTS as fault:
            raise StoreUnavailable(_cause(fault)) from fault

    @asynccontextmanager
    async def write(self, space_id: int = 0) -> AsyncIterator[AsyncConnection]:
        """A transaction that no other writer to that space overlaps. Leaving it commits."""
        try:
            async with self._writer.begin() as connection:
                yield connection
        except exc.IntegrityError:
            raise
        except _FAULTS as fault:
            raise StoreUnavailable(_cause(fault)) from fault

    async def scrub(self) -> None:
        """Empties the write-ahead log, where erased rows would otherwise linger."""
        await self.read(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def upsert(self, table: Table, *replaced: str) -> Executable:
        """An insert that, where the key is taken, replaces those columns instead."""
        insert = sqlite.insert(table)
        if not replaced:
            return insert.on_conflict_do_nothing()
        return insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={column: insert.excluded[column] for column in replaced},
        )

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


def _cause(fault: Exception) -> str:
    return str(getattr(fault, "orig", None) or fault).partition("\n")[0]


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_immediate(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
