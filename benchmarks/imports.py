"""Imports 1,000 rows and 10,000, while another player goes on asking."""

import asyncio
import random
import time
from pathlib import Path
from statistics import median

from benchmarks.processes import STATURE, Bench
from bot.console.standin.local_discord import LocalDiscord
from bot.spreadsheets.cells import Cell
from bot.spreadsheets.files import csv_bytes
from bot.spreadsheets.workbooks import xlsx_bytes

HEADINGS = ["Name", "Height", "Weight (kg)", "Race", "Sex", "Strength", "Home", "Notes"]
ROUNDS = 3


def _rows(many: int) -> list[list[Cell]]:
    chance = random.Random(0)
    return [
        [
            *(f"Guard {number}", f"{chance.uniform(120, 220):.2f} cm"),
            *(round(chance.uniform(40, 140), 2), "human", chance.choice("MF")),
            *(chance.randint(3, 18), "The keep", f"Stands at post {number}"),
        ]
        for number in range(many)
    ]


async def _import(bench: Bench, file: Path, database: str) -> tuple[float, float, float]:
    """Seconds from upload to stored, extra megabytes at the peak, and the slowest other answer."""
    async with LocalDiscord() as discord, bench.started(STATURE, discord, database) as bot:
        gm, player = discord.player(1), discord.player(2)
        await player.types("/character new name:Rutger height:185cm")
        before, peaks, waits = bot.megabytes, [], []

        async def bring_in() -> float:
            began = time.perf_counter()
            await gm.types(f"/character import file:{file}")
            pressing = asyncio.create_task(gm.presses("Import"))
            while not (
                done := [one for one in discord.history if one.title.startswith("Imported")]
            ):
                await asyncio.sleep(0.005)
            seconds = time.perf_counter() - began
            assert done[0]["New"] and await pressing
            return seconds

        importing = asyncio.create_task(bring_in())
        while not importing.done():
            began = time.perf_counter()
            await player.types("/character show")
            waits.append(time.perf_counter() - began)
            peaks.append(bot.megabytes)
            await asyncio.sleep(0.05)
        return importing.result(), max(peaks) - before, max(waits)


async def measure(bench: Bench) -> None:
    print("| 10,000 rows | Time | Against 1,000 | Extra memory | Slowest look-up meanwhile |")
    print("|---|--:|--:|--:|--:|")
    for ending, write in (("csv", csv_bytes), ("xlsx", xlsx_bytes)):
        runs: dict[int, list[tuple[float, float, float]]] = {1_000: [], 10_000: []}
        for turn in range(ROUNDS):
            for many, results in runs.items():
                (file := bench.folder / f"roster.{ending}").write_bytes(
                    write(HEADINGS, _rows(many))
                )
                results.append(await _import(bench, file, f"import-{ending}-{many}-{turn}"))
        seconds, extra, wait = map(median, zip(*runs[10_000], strict=True))
        ratio = seconds / median(run[0] for run in runs[1_000])
        print(
            f"| {ending.upper()} | {seconds:.1f} s | {ratio:.1f}× | {extra:.0f} MB | {wait:.2f} s |"
        )
