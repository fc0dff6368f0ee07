"""PostgreSQL, which several processes may share."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

import asyncpg
from sqlalchemy import BigInteger, Executable, Table, bindparam, cast, exc, func, make_url, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.dialects.postgresql import REGCLASS
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.database import (
    LOCK_SECONDS,
    NO_SPACE,
    TURN_SECONDS,
    Database,
    Row,
    StoreUnavailable,
    Values,
)

READERS = WRITERS = 4

_FAULTS = (
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)
_LOCK = select(func.pg_advisory_xact_lock(bindparam("space", type_=BigInteger)))


class PostgresDatabase(Database):
    def __init__(self, url: str, *, patient: bool = False) -> None:
        super().__init__(url, patient=patient)
        parts = make_url(url)
        self.place = f"postgresql://{parts.host or ''}:{parts.port or 5432}/{parts.database or ''}"
        # Apart, so that writers who wait for a lock never hold up a look-up.
        self._readers = self._engine(READERS, isolation_level="AUTOCOMMIT")
        self._writers = self._engine(WRITERS, pool_pre_ping=True)

    def _engine(self, connections: int, **options: Any) -> AsyncEngine:
        # asyncpg reads the URL itself, so that libpq's options, such as sslmode, work.
        connect = partial(
            asyncpg.connect,
            "postgresql://" + self.url.partition("://")[2],
            timeout=LOCK_SECONDS,
            command_timeout=None if self.patient else TURN_SECONDS,
            server_settings={
                "application_name": "stature",
                "lock_timeout": "0" if self.patient else f"{LOCK_SECONDS}s",
            },
        )
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=connect,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=TURN_SECONDS,
            hide_parameters=True,  # users' text stays out of the log
            **options,
        )

    async def read(self, statement: Executable, values: Values | None = None) -> Sequence[Row]:
        with _unavailable_on_faults():
            try:
                return await self._read(statement, values)
            except exc.DBAPIError as fault:
                if not fault.connection_invalidated:
                    raise
                return await self._read(statement, values)  # the server has restarted

    async def _read(self, statement: Executable, values: Values | None) -> Sequence[Row]:
        async with self._readers.connect() as connection:
            return (await connection.execute(statement, values)).all()

    @asynccontextmanager
    async def write(self, space_id: int = NO_SPACE) -> AsyncIterator[AsyncConnection]:
        with _unavailable_on_faults():
            async with self._writers.begin() as connection:
                if space_id != NO_SPACE:
                    await connection.execute(_LOCK, {"space": space_id})
                yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        with _unavailable_on_faults():
            async with self._writers.connect() as connection:
                yield await connection.execution_options(isolation_level="REPEATABLE READ")

    async def shut_out_writers(self, connection: AsyncConnection, tables: Sequence[Table]) -> None:
        names = ", ".join(table.name for table in tables)
        await connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")

    async def continue_ids(self, connection: AsyncConnection, table: Table) -> None:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        await connection.execute(
            select(func.setval(cast(sequence, REGCLASS), func.max(table.c.id)))
        )

    async def scrub(self) -> None:
        """Left to the server's own vacuum."""

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()

    def _insert(self, table: Table) -> Any:
        return postgresql.insert(table)


@contextmanager
def _unavailable_on_faults() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except _FAULTS as fault:
        raise StoreUnavailable.after(fault) from fault
