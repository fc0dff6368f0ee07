"""Starts the measured bots, each as a process of its own on loopback."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from bot.console.standin.local_discord import LocalDiscord

STATURE, FLOOR = ("bot", "serve"), ("benchmarks.floor",)


@dataclass(frozen=True)
class Running:
    process: psutil.Process
    start_up_seconds: float
    log: Path

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@dataclass(frozen=True)
class Bench:
    """`folder` holds the databases and logs."""

    folder: Path
    environment: dict[str, str]

    def url(self, database: str) -> str:
        return f"sqlite:///{self.folder / database}.db"

    @asynccontextmanager
    async def started(
        self,
        module: tuple[str, ...],
        discord: LocalDiscord,
        database: str = "none",
        *,
        url: str | None = None,
        shard: tuple[int, int] | None = None,
    ) -> AsyncIterator[Running]:
        """`url` replaces the SQLite file. `shard` is its one shard, and how many there are."""
        settings = {
            "PYTHONPATH": str(Path(__file__).parents[1]),
            "DATABASE_URL": url or self.url(database),
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        }
        if shard:
            settings |= {"SHARD_IDS": str(shard[0]), "SHARD_COUNT": str(shard[1])}
        log, began = self.folder / f"{database}.log", time.perf_counter()
        with log.open("wb") as out:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *module),
                env=self.environment | settings,
                cwd=self.folder,
                stdout=out,
                stderr=out,
            )
        try:
            await discord.connected(shard[:1] if shard else None)
            yield Running(psutil.Process(process.pid), time.perf_counter() - began, log)
        finally:
            process.terminate()
            await process.wait()
            await discord.gateway.end_sessions()
