"""Keeps the data in PostgreSQL, which several processes may share.

Nothing outlasts a transaction, neither a setting nor a prepared statement, so a pooler such as
PgBouncer may give each transaction another connection.
"""

import logging
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import asyncpg
from sqlalchemy import BigInteger, Executable, bindparam, cast, exc, func, make_url, select
from sqlalchemy.dialects.postgresql import REGCLASS, insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.faults.host_error import HostError
from bot.store.engine.database import (
    LOCK_SECONDS,
    NO_SPACE,
    TURN_SECONDS,
    BadStatement,
    Database,
    MaybeSaved,
    Row,
    StoreUnavailable,
    Values,
)
from bot.store.engine.saves import note_commit
from bot.store.models import changes, metadata

log = logging.getLogger(__name__)

READERS = WRITERS = 4

_FAULTS = (
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)
_LIMIT_WAITS = select(func.set_config("lock_timeout", bindparam("wait"), True))
_LOCK = _LIMIT_WAITS.add_columns(func.pg_advisory_xact_lock(bindparam("space", type_=BigInteger)))
# A transaction gets its id when it first changes a row.
_HAS_CHANGED = select(func.txid_current_if_assigned().is_not(None))
# SQLSTATE classes for a wrong statement or value, but for a missing table or privilege.
_MISTAKES, _SETUP_FAULTS = ("21", "22", "42"), ("42P01", "42501")

# These options of a URL tune other clients' pools and sockets, or only label it.
_IGNORED = {
    *("pgbouncer", "pool_mode", "pool_timeout", "connection_limit", "socket_timeout"),
    *("statement_cache_size", "prepared_statement_cache_size", "prepareThreshold"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "load_balance_hosts", "sslcompression", "sslsni", "uselibpqcompat"),
    *("fallback_application_name", "supa", "workaround", "serverVersion", "charset"),
}
# Safeguards that asyncpg lacks, each with the values that do not insist on it.
_UNSUPPORTED = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "sslidentity": (),
}
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # weakest first
_SPELLINGS = {mode: mode for mode in _MODES} | {
    **dict.fromkeys(("true", "1", "on", "no-verify"), "require"),
    **dict.fromkeys(("false", "0", "off"), "disable"),
}
# The options that ask for TLS, and the sslmode that each of their values stands for.
_ASKING_FOR_TLS: dict[str, Mapping[str, str | None]] = {
    "sslmode": _SPELLINGS,
    "ssl": _SPELLINGS,
    "requiressl": {"1": "require", "0": None},
    "sslaccept": {"strict": "verify-full", "accept_invalid_certs": None},
    "channel_binding": {"require": "require", "prefer": None, "disable": None},
}


class PostgresDatabase(Database):
    def __init__(self, url: str, *, patient: bool = False) -> None:
        parts = make_url(url)
        place = f"postgresql://{parts.host or ''}:{parts.port or 5432}/{parts.database or ''}"
        super().__init__(url, place, insert, patient)
        self._arguments = connect_arguments(url)
        # Apart, so that writers who wait for a lock never hold up a look-up.
        self._readers = self._engine(READERS, isolation_level="AUTOCOMMIT")
        self._writers = self._engine(WRITERS, pool_pre_ping=True)

    def _engine(self, connections: int, **options: Any) -> AsyncEngine:
        return create_async_engine(
            "postgresql+asyncpg://",
            connect_args={
                **self._arguments,
                "command_timeout": None if self.patient else TURN_SECONDS,
                "statement_cache_size": 0,
                "prepared_statement_cache_size": 0,
                "prepared_statement_name_func": lambda: "",
            },
            pool_size=connections,
            max_overflow=0,
            pool_timeout=TURN_SECONDS,
            hide_parameters=True,  # users' text stays out of the log
            **options,
        )

    async def read(self, statement: Executable, values: Values | None = None) -> Sequence[Row]:
        with _translating_faults():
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
        with _translating_faults():
            async with self._writers.connect() as connection:
                await connection.execute(
                    _LIMIT_WAITS if space_id == NO_SPACE else _LOCK,
                    {"wait": "0" if self.patient else f"{LOCK_SECONDS}s", "space": space_id},
                )
                yield connection
                changed = await connection.scalar(_HAS_CHANGED)
                await _commit(connection)
                if changed:
                    note_commit()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        with _translating_faults():
            async with self._writers.connect() as connection:
                yield await connection.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def refilling(self) -> AsyncIterator[AsyncConnection]:
        async with super().refilling() as connection:
            names = ", ".join(table.name for table in metadata.sorted_tables)
            await connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            yield connection
            # The next change's id must be past those that were copied in.
            sequence = cast(func.pg_get_serial_sequence(changes.name, "id"), REGCLASS)
            await connection.execute(select(func.setval(sequence, func.max(changes.c.id))))

    async def scrub(self) -> None:
        """Does nothing, as only the server's own vacuum can overwrite rows."""

    async def shrink(self) -> None:
        """Does nothing, as the server's autovacuum frees the space for new rows."""

    async def aclose(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()


async def _commit(connection: AsyncConnection) -> None:
    try:
        await connection.commit()
    except exc.IntegrityError:
        raise
    except _FAULTS as fault:
        unsure = MaybeSaved.after(fault)
        log.error("The database failed during a commit, which may have been stored (%s)", unsure)
        raise unsure from fault


@contextmanager
def _translating_faults() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except _FAULTS as fault:
        state = getattr(getattr(fault, "orig", fault), "sqlstate", None) or ""
        if state.startswith(_MISTAKES) and state not in _SETUP_FAULTS:
            raise BadStatement.after(fault) from fault
        raise StoreUnavailable.after(fault) from fault


def connect_arguments(url: str) -> dict[str, Any]:
    """Turns a URL, as hosting services hand it out, into arguments for asyncpg.

    asyncpg reads most of libpq's options itself, and sends any other to the server as a setting.
    """
    address, _, query = url.partition("://")[2].partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _IGNORED}
    for name, harmless in _UNSUPPORTED.items():
        if name in options and options.pop(name) not in harmless:
            raise HostError(
                f"Stature cannot enforce the {name} in DATABASE_URL. Remove it, and have the "
                "server checked by its certificate, as in ?sslmode=verify-full"
            )
    settings = {"application_name": options.pop("application_name", "stature")}
    if (schema := options.pop("schema", "public")) != "public":
        settings["search_path"] = '"{}"'.format(schema.replace('"', '""'))
    try:
        seconds = int(options.pop("connect_timeout", LOCK_SECONDS))
    except ValueError:
        raise HostError(
            "In DATABASE_URL, connect_timeout is whole seconds, as in connect_timeout=10."
        ) from None
    timeout, ssl = seconds if seconds > 0 else None, _take_ssl(options)
    dsn = f"postgresql://{address}?{urlencode(options)}"
    return {"dsn": dsn, "timeout": timeout, "ssl": ssl, "server_settings": settings}


def _take_ssl(options: dict[str, str]) -> str | bool | None:
    """Picks the strictest mode asked for. True is verify-full by the system's certificates."""
    binding = options.get("channel_binding", "").lower() == "require"
    if from_environment := os.environ.get("PGSSLMODE"):
        options.setdefault("sslmode", from_environment)
    asked = [_take_mode(options, name) for name in _ASKING_FOR_TLS if name in options]
    root = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if root == "system":
        asked.append("verify-full")
    elif "sslrootcert" in options and "disable" not in asked:
        asked.append("require")  # in any weaker mode, asyncpg would not look at the certificate
    mode = max(filter(None, asked), key=_MODES.index, default=None)
    if binding and mode != "verify-full":
        _warn_of_no_channel_binding()

    if mode != "verify-full" or (root != "system" and (root or _has_default_root())):
        return mode
    options.pop("sslrootcert", None)
    if others := [name for name in options if name.startswith("ssl") and name != "sslnegotiation"]:
        raise HostError(
            f"With {others[0]}, DATABASE_URL must name a file of trusted certificates, as in "
            "sslrootcert=/etc/ssl/certs/ca-certificates.crt"
        )
    return True


def _has_default_root() -> bool:
    with suppress(RuntimeError, OSError):  # a service may have no home
        return (Path.home() / ".postgresql" / "root.crt").exists()
    return False


def _take_mode(options: dict[str, str], name: str) -> str | None:
    modes, value = _ASKING_FOR_TLS[name], options.pop(name).lower()
    if value not in modes:
        raise HostError(f"In DATABASE_URL, {name} must be one of: {', '.join(modes)}.")
    return modes[value]


@cache  # said once, however often the database is opened
def _warn_of_no_channel_binding() -> None:
    log.warning(
        "DATABASE_URL asks for channel_binding, which Stature's driver lacks. The connection is "
        "encrypted. To have the server's identity checked too, set sslmode=verify-full"
    )
