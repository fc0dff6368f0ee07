"""Declares what the store asks of a database. sqlite.py and postgres.py each provide it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache, partial
from typing import Any, Self

import sqlalchemy
from sqlalchemy import CompoundSelect, Executable, Select, Table, UpdateBase
from sqlalchemy.ext.asyncio import AsyncConnection

from rules.text.refusal import Refusal

# How long a command waits for another program's lock, and for its turn among our own writers.
LOCK_SECONDS = 5
TURN_SECONDS = 15

# In place of a space: for a write that reads nothing first, and for a change to everything.
NO_SPACE, WHOLE_DATABASE = 0, -(2**63)

Row = sqlalchemy.Row[*tuple[Any, ...]]
# Rows whose columns may have no names.
Tuples = Sequence[Sequence[Any]]
Values = Mapping[str, Any]
Search = Select[*tuple[Any, ...]]
Query = Search | CompoundSelect[*tuple[Any, ...]]


class StoreFault(Exception):
    @classmethod
    def after(cls, fault: BaseException) -> Self:
        # Only the first line: PostgreSQL's details quote users' text.
        cause = str(getattr(fault, "orig", None) or fault).partition("\n")[0]
        return cls(cause or type(fault).__name__)


class BadStatement(StoreFault):
    """The database is well, and refused the statement: a mistake in Stature, not an outage."""


class StoreUnavailable(StoreFault):
    """The database could not be read or written. Nothing was saved, unless it is a `MaybeSaved`."""


class Damaged(StoreUnavailable):
    """The file is corrupt, or is no database."""


class MaybeSaved(StoreUnavailable, Refusal):
    """The connection was lost during COMMIT. As a refusal, it carries the words for the user."""

    def __init__(self, cause: str) -> None:
        Refusal.__init__(
            self,
            "Stature lost its database while saving, so that may have been saved. Before you "
            "repeat it, check with `/character history`, `/character list` or the command that "
            "shows what you changed.",
        )
        self._cause = cause

    def __str__(self) -> str:
        return self._cause


def to_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _upsert(dialects_insert: Callable[[Table], Any], table: Table, *replaced: str) -> Any:
    """Builds an insert that, where the key is taken, replaces those columns instead."""
    insert = dialects_insert(table)
    if not replaced:
        return insert.on_conflict_do_nothing()
    new_values = {column: insert.excluded[column] for column in replaced}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=new_values)


class Database(ABC):
    """Reads and writes one database. A `patient` one waits out long locks, as a backup must."""

    def __init__(self, url: str, place: str, insert: Callable[[Table], Any], patient: bool) -> None:
        self.url = url
        # Where the database is, without its password, for messages.
        self.place = place
        self.patient = patient
        self.upsert = cache(partial(_upsert, insert))

    @abstractmethod
    async def read(self, statement: Executable, values: Values | None = None) -> Sequence[Row]: ...

    @abstractmethod
    def write(self, space_id: int = NO_SPACE) -> AbstractAsyncContextManager[AsyncConnection]:
        """Opens a transaction that no other writer to that space overlaps. Leaving it commits."""

    async def read_value(self, statement: Executable, values: Values | None = None) -> Any:
        """Reads the first column of the first row, or None if there is no row."""
        rows = await self.read(statement, values)
        return rows[0][0] if rows else None

    async def write_one(
        self, statement: Executable, values: Values | Sequence[Values] = ()
    ) -> None:
        """Runs one statement, for one row or several, in a transaction of its own."""
        async with self.write() as connection:
            await connection.execute(statement, values or None)

    # The next three do what `read` and `connection.execute` do, for the few statements that are
    # built once and that most commands run. SQLite runs them in one trip to its thread, where
    # SQLAlchemy makes four. They take no IN with a list, and booleans come back as 0 and 1.

    async def look_up(self, query: Query, values: Values) -> Tuples:
        """Reads outside any transaction."""
        return await self.read(query, values)

    async def fetch(self, connection: AsyncConnection, query: Query, values: Values) -> Tuples:
        """Reads inside the connection's transaction."""
        return (await connection.execute(query, values)).all()

    async def change(
        self, connection: AsyncConnection, statement: UpdateBase, rows: Sequence[Values]
    ) -> bool:
        """Runs the statement for each row. Given one row, it says whether anything changed."""
        return (await connection.execute(statement, rows)).rowcount > 0

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Opens a connection on which every read sees the same moment, and holds up no writer."""

    def refilling(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Opens a transaction for copying a backup in, which blocks every other writer."""
        return self.write(WHOLE_DATABASE)

    @abstractmethod
    async def scrub(self) -> None:
        """Overwrites erased rows now, where the database can."""

    @abstractmethod
    async def shrink(self) -> None:
        """Gives the space of erased rows back to the disk, holding up no command for long."""

    @abstractmethod
    async def aclose(self) -> None: ...
