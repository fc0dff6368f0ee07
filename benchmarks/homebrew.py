"""Commands on servers with homebrew tables, against the same on a server with none."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.campaigns import queries_for
from benchmarks.population import populate
from bot.console.session import local_discord
from bot.settings import Settings
from rules import limits

LINES = ("/size who:Rutger", "/party", "/convert value:2m", "/ars shot target:Rutger part:head")
ROUNDS = 200
SMALL = "Size,Up to,To hit,Reach\nWee,2 ft,+2,0 ft\nFolk,8 ft,0,5 ft\nVast,,-2,15 ft\n"


def full_table() -> str:
    """At every limit."""

    def row(number: int, bound: str) -> str:
        cells = [
            f"Row {number} column {at} ".ljust(limits.HOMEBREW_CELL_CHARACTERS, "x")
            for at in range(limits.HOMEBREW_COLUMNS - 1)
        ]
        return ",".join([cells[0], bound, *cells[1:]])

    sizes = (row(at, f"{at * 10} cm") for at in range(1, limits.HOMEBREW_ROWS + 1))
    return "\n".join([row(0, "Up to"), *sizes])


async def _measure(url: str, file: Path) -> None:
    await populate(url, servers=100)
    async with local_discord(Settings(database_url=url)) as discord:
        bot: Any = discord.bot
        players = [discord.player(server_id=one) for one in (1, 2, 3)]
        uploads = [[], [SMALL], [full_table()] * limits.HOMEBREW_TABLES]
        for player, tables in zip(players, uploads, strict=True):
            await player.types("/character use name:Rutger")
            for number, text in enumerate(tables):
                await asyncio.to_thread(file.write_text, text, encoding="utf-8")
                await player.types(f"/homebrew add name:Table {number} file:{file}")
                assert not (await player.presses("Add")).refused
        print("| Command | Queries: none, one, ten | One small table ÷ none | Ten full ÷ none |")
        print("|---|---|---|---|")
        for line in LINES:
            queries = [str(await queries_for(player, bot.store, line)) for player in players]
            times: list[list[float]] = [[] for _ in players]
            for _ in range(ROUNDS):
                for player, taken in zip(players, times, strict=True):
                    started = time.perf_counter()
                    await player.types(line)
                    taken.append(time.perf_counter() - started)
            none, one, ten = map(statistics.median, times)
            print(f"| `{line}` | {', '.join(queries)} | {one / none:.2f} | {ten / none:.2f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_measure(f"sqlite:///{folder}/stature.db", Path(folder) / "sizes.csv"))
