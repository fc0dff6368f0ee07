"""Which database the tests run on. `make test-postgres` sets TEST_POSTGRES_URL."""

import asyncio
import os
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from bot.store.engine.schema import opened
from bot.store.models import metadata

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
PGBOUNCER = os.environ.get("TEST_PGBOUNCER_URL")
CERTIFICATE = os.environ.get("TEST_POSTGRES_CERTIFICATE")

only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="about a SQLite file")
only_postgres = pytest.mark.skipif(not POSTGRES, reason="run by `make test-postgres`")
only_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no SIGTERM, and cannot move a file that is open"
)
only_hosted = pytest.mark.skipif(not PGBOUNCER, reason="run by `make test-postgres`")


async def administer(*statements):
    import asyncpg

    connection = await asyncpg.connect(POSTGRES)
    for statement in statements:
        await connection.execute(statement)
    await connection.close()


def new_postgres_database():
    name = f"test_{secrets.token_hex(6)}"
    with ThreadPoolExecutor() as thread:  # this thread's loop may be running
        thread.submit(asyncio.run, administer(f"CREATE DATABASE {name}")).result()
    return f"{POSTGRES.rpartition('/')[0]}/{name}"


async def contents(url):
    """Every row of every table."""
    async with opened(url) as database:
        return {
            table.name: [
                tuple(row)
                for row in await database.read(select(table).order_by(*table.primary_key))
            ]
            for table in metadata.sorted_tables
        }
