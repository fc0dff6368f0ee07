"""A throwaway PostgreSQL server, which may be killed and started again."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, check_call
from typing import Any

import asyncpg
import psutil

_SCRIPT = Path(__file__).parents[1] / "scripts" / "with_postgres.sh"
_TELL_AND_WAIT = 'echo "ready $TEST_POSTGRES_URL $TEST_POSTGRES_FOLDER"; cat'


@dataclass(frozen=True)
class Server:
    url: str
    folder: Path

    async def new_database(self, name: str) -> str:
        await column(self.url, f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    async def kill(self) -> None:
        """With its workers, which would otherwise finish their commits."""
        server = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        server.suspend()  # so that it starts no more of them
        processes = [server, *server.children()]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await asyncio.to_thread(psutil.wait_procs, processes, 30)

    async def start(self) -> None:
        await asyncio.to_thread(check_call, ["bash", str(self.folder / "start")])


async def column(url: str, statement: str) -> list[Any]:
    connection = await asyncpg.connect(url)
    try:
        return [row[0] for row in await connection.fetch(statement)]
    finally:
        await connection.close()


@asynccontextmanager
async def throwaway_server() -> AsyncIterator[Server]:
    script = await asyncio.create_subprocess_exec(
        *(_SCRIPT, "sh", "-c", _TELL_AND_WAIT),
        env=os.environ | {"PYTHON": sys.executable},
        stdin=PIPE,
        stdout=PIPE,
    )
    assert script.stdin and script.stdout
    try:
        async for line in script.stdout:
            if line.startswith(b"ready "):
                _, url, folder = line.decode().split()
                yield Server(url, Path(folder))
                return
        raise RuntimeError("PostgreSQL did not start.")
    finally:
        script.stdin.close()
        await script.wait()
