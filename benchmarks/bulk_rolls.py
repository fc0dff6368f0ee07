"""Twenty users roll `count:1000` at once, while another player goes on asking."""

import asyncio
from statistics import median

from benchmarks.bystander import time_size, watch
from benchmarks.processes import STATURE, Bench
from bot.console.client.reply import Reply
from bot.console.standin.local_discord import LocalDiscord

USERS, COUNT = 20, 1_000
ROLLS = {"odnd": "odnd", "trainer": "trainer", "pokemon": "pokemon species:Snorlax"}


def _rows(reply: Reply) -> int:
    tables = [file.data for file in reply.files if file.name == "rolls.csv"]
    return len(tables[0].splitlines()) - 1 if tables else 0


async def _roll(bench: Bench, kind: str) -> str:
    async with LocalDiscord() as discord, bench.started(STATURE, discord, f"rolls-{kind}") as bot:
        rollers = [discord.player(number, number) for number in range(1, USERS + 1)]
        other = discord.player(USERS + 1, USERS + 1)
        idle = median([await time_size(other) for _ in range(50)])
        # The stand-in raises if a command is not acknowledged within 3 s.
        line = f"/roll {ROLLS[kind]} count:{COUNT}"
        rolling = asyncio.gather(*(roller.types(line) for roller in rollers))
        watched = await watch(bot, other, rolling.done)
        if (rows := [_rows(reply) for reply in await rolling]) != [COUNT] * USERS:
            raise RuntimeError(f"The rolls' files held {rows} rows")
    usual = median(watched.waits)
    return (
        f"| `/roll {kind}` | {watched.seconds:.1f} s | {watched.extra_megabytes:.0f} MB "
        f"| {usual / idle:.0f}× ({usual * 1000:.0f} ms) | {max(watched.waits):.2f} s |"
    )


async def measure(bench: Bench) -> None:
    print(
        f"| {USERS} users, `count:{COUNT}` | Until the last answer | Extra memory "
        "| Median `/size`, against idle | Slowest `/size` |"
    )
    print("|---|--:|--:|--:|--:|")
    for kind in ROLLS:
        print(await _roll(bench, kind), flush=True)
