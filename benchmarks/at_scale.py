"""A million characters, a hundred thousand commands, a full shard, and five hundred at once."""

import asyncio
import random
from collections import defaultdict
from statistics import median

from benchmarks.driver import Driver
from benchmarks.population import NAMES, populate
from benchmarks.processes import STATURE, Bench
from benchmarks.workload import LINES, READS, interactions
from bot.console.model import payloads
from bot.console.protocol import Json

FEW, MANY = 10, 10_000
ROUNDS, IN_TURN = 15, 200
WARM_UP, COMMANDS = 10_000, 100_000
FULL_SHARD, CHANNELS, ROLES = 2_500, 30, 15
BURST = {"Save": 100, "Picture": 25, "/size": 125, "Look-up": 125, "Autocomplete": 75, "Roll": 50}


async def measure_size(bench: Bench) -> None:
    for servers in (FEW, MANY):
        await populate(bench.url(f"size-{servers}"), servers)
    megabytes = (bench.folder / f"size-{MANY}.db").stat().st_size / 1e6
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    async with (
        Driver() as small,
        Driver() as large,
        bench.started(STATURE, small, f"size-{FEW}"),
        bench.started(STATURE, large, f"size-{MANY}"),
    ):
        commands = await small.player().commands()
        for _ in range(ROUNDS):
            for kind in READS[1:]:
                for driver, servers in ((small, FEW), (large, MANY)):
                    batch = interactions(driver, commands, kind, IN_TURN, servers)
                    seconds[kind, servers] += await driver.run(batch)
    print(f"{MANY * len(NAMES):,} characters ({megabytes:.0f} MB) against {FEW * len(NAMES):,}:")
    for kind in READS[1:]:
        print(f"- {kind}, p50: {median(seconds[kind, MANY]) / median(seconds[kind, FEW]):.2f}×")


async def measure_memory(bench: Bench) -> None:
    await populate(bench.url("memory"), FEW)
    async with Driver() as driver, bench.started(STATURE, driver, "memory") as bot:
        commands, samples = await driver.player().commands(), []
        kinds = (*READS, "Roll", "Save")
        for _ in range((WARM_UP + COMMANDS) // WARM_UP):
            for kind in kinds:
                many = WARM_UP // len(kinds)
                await driver.run(interactions(driver, commands, kind, many, FEW), at_once=16)
            samples.append(bot.megabytes)
    stored = (bench.folder / "memory.db").stat().st_size / (WARM_UP + COMMANDS)
    growth = f"{samples[-1] / samples[0]:.2f}× ({samples[0]:.0f} to {samples[-1]:.0f} MB)"
    print(f"Memory over {COMMANDS:,} commands, after the first {WARM_UP:,}: {growth}")
    print(f"Disk: {stored / 1e3:.1f} kB a command")


def _server(server_id: int, application_id: int) -> Json:
    """As large as a gaming group's might be, since discord.py keeps all of this."""
    server, first = payloads.server(server_id, application_id), server_id * 1000
    channel = payloads.server_channel(server_id)
    return server | {
        "roles": server["roles"] + [payloads.role(first + at) for at in range(ROLES)],
        "channels": [channel | {"id": str(first + at)} for at in range(CHANNELS)],
    }


async def measure_shard(bench: Bench) -> None:
    async with Driver() as driver, bench.started(STATURE, driver, "shard") as bot:
        commands, session = await driver.player().commands(), await driver.gateway.reachable(None)
        await driver.run(interactions(driver, commands, "/size", IN_TURN, 1))
        before = bot.megabytes
        for server_id in range(1, FULL_SHARD + 1):
            await session.dispatch("GUILD_CREATE", _server(server_id, driver.application_id))
        await driver.run(interactions(driver, commands, "/size", IN_TURN, FULL_SHARD))
        growth = f"{bot.megabytes / before:.2f}× ({before:.0f} to {bot.megabytes:.0f} MB)"
    print(f"Memory with {FULL_SHARD:,} servers of {CHANNELS} channels and {ROLES} roles: {growth}")


async def measure_burst(bench: Bench) -> None:
    await populate(bench.url("burst"), FEW)
    kinds = [kind for kind, many in BURST.items() for _ in range(many)]
    random.Random(0).shuffle(kinds)
    async with Driver() as driver, bench.started(STATURE, driver, "burst") as bot:
        commands = await driver.player().commands()
        burst = [
            driver.compose(LINES[kind](), commands, 100 + at, 1 + at % FEW)
            for at, kind in enumerate(kinds)
        ]
        answers = await asyncio.gather(*map(driver.ask, burst))
        megabytes = bot.megabytes
    print(
        f"{len(burst)} commands at once, to a bot that has just started ({megabytes:.0f} MB after):"
    )
    slowest = max(answer.seconds for answer in answers)
    print(f"- Slowest answer or deferral: {slowest / 3:.2f} of the 3 s ({slowest:.2f} s)")
    print(f"- Failed: {sum(not answer.succeeded for answer in answers)}")
    print(f"- Locked: {bot.log.read_text(encoding='utf-8').count('locked')}")
