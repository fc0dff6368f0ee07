"""A full encounter: one blow on all its foes, and one from the board."""

import time
from collections import defaultdict
from collections.abc import Awaitable
from statistics import median

from benchmarks.processes import STATURE, Bench
from bot.console.client.reply import Reply
from bot.console.standin.local_discord import LocalDiscord
from rules import limits

ROUNDS, PARTY = 20, 5
BUDGET_SECONDS = 0.2
FOES = f"{limits.FOES - 40} wolves, 30 goblins, 10 Zubat lv 12"


async def measure(bench: Bench) -> None:
    seconds: dict[str, list[float]] = defaultdict(list)

    async def timed(label: str, asking: Awaitable[Reply], expected: str) -> None:
        started = time.perf_counter()
        reply = await asking
        seconds[label].append(time.perf_counter() - started)
        if expected not in reply:
            raise RuntimeError(f"{label} got {reply.text}")

    async with LocalDiscord() as discord, bench.started(STATURE, discord, "encounters"):
        for number in range(1, PARTY + 1):
            await discord.player(number).types(f"/character new name:P{number} height:1.{number}m")
        gm, full = discord.player(1), f"{limits.FOES} foes"
        for _ in range(ROUNDS):
            await timed("`/encounter new`", gm.types(f"/encounter new foes:{FOES}"), full)
            await gm.presses("Hit")
            await timed("**Hit** on one", gm.fills("Goblin 1", "5"), "Wounded")
            blast = gm.types("/ars hit target:Fight damage:5")
            await timed("`/ars hit` on all", blast, f"{limits.FOES} characters")
            await timed("`/encounter end`", gm.types("/encounter end"), "is over")
    print(f"| {limits.FOES} foes | Median | Worst | Median, as a share of 200 ms |")
    print("|---|--:|--:|--:|")
    for label, taken in seconds.items():
        usual = median(taken)
        print(
            f"| {label} | {usual * 1e3:.0f} ms | {max(taken) * 1e3:.0f} ms "
            f"| {usual / BUDGET_SECONDS:.2f} |"
        )
