"""Measures twenty thousand commands, a full shard, and five hundred commands at once."""

import asyncio
import random

from benchmarks.driver import Driver
from benchmarks.processes import STATURE, Bench
from benchmarks.tables import print_heading, print_row
from benchmarks.workload import LINES, SERVERS, interactions, populate
from bot.console.model import payloads
from bot.console.protocol import Json

MIX = {"/size": 1500, "Autocomplete": 1500, "Sheet of 40 items": 600, "Roll": 200, "Save": 200}
WARM_UP, COMMANDS = sum(MIX.values()), 20_000
FULL_SHARD, CHANNELS, ROLES = 2_500, 30, 15
BURST = {"Save": 100, "Picture": 25, "/size": 125, "Look-up": 125, "Autocomplete": 75, "Roll": 50}


async def measure_memory(bench: Bench) -> None:
    commands, samples = await populate(bench, STATURE, "memory"), []
    async with Driver() as driver, bench.started(STATURE, driver, "memory") as bot:
        for _ in range((WARM_UP + COMMANDS) // WARM_UP):
            for kind, many in MIX.items():
                await driver.run(interactions(driver, commands, kind, many), at_once=16)
            samples.append(bot.megabytes)
    stored = (bench.folder / "memory.db").stat().st_size / (WARM_UP + COMMANDS)
    growth = f"{samples[-1] / samples[0]:.2f}× ({samples[0]:.0f} to {samples[-1]:.0f} MB)"
    print(f"Memory over {COMMANDS:,} commands, after the first {WARM_UP:,}: {growth}")
    print(f"Disk: {stored / 1e3:.1f} kB a command")


def _server(server_id: int, application_id: int) -> Json:
    """Makes a server as large as a gaming group's, since discord.py keeps all of it."""
    server, first = payloads.server(server_id, application_id), server_id * 1000
    channel = payloads.server_channel(server_id)
    return server | {
        "roles": server["roles"] + [payloads.role(first + at) for at in range(ROLES)],
        "channels": [channel | {"id": str(first + at)} for at in range(CHANNELS)],
    }


async def measure_shard(bench: Bench) -> None:
    async with Driver() as driver, bench.started(STATURE, driver, "shard") as bot:
        commands, session = await driver.player().commands(), await driver.gateway.reachable(None)
        await driver.run(interactions(driver, commands, "/size", 200))
        before = bot.megabytes
        for server_id in range(1, FULL_SHARD + 1):
            await session.dispatch("GUILD_CREATE", _server(server_id, driver.application_id))
        await driver.run(interactions(driver, commands, "/size", 200))
        growth = f"{bot.megabytes / before:.2f}× ({before:.0f} to {bot.megabytes:.0f} MB)"
    print(f"Memory with {FULL_SHARD:,} servers of {CHANNELS} channels and {ROLES} roles: {growth}")


async def measure_burst(bench: Bench) -> None:
    kinds = [kind for kind, many in BURST.items() for _ in range(many)]
    random.Random(0).shuffle(kinds)
    print_heading(f"{len(kinds)} at once", "Slowest acknowledgement", "Failed", "Locked", "Memory")
    for version in bench.versions:
        database = f"burst-{version.name}"
        commands = await populate(bench, version, database)
        async with Driver() as driver, bench.started(version, driver, database) as bot:
            burst = [
                driver.compose(LINES[kind](), commands, 100 + at, 1 + at % SERVERS)
                for at, kind in enumerate(kinds)
            ]
            answers = await asyncio.gather(*map(driver.ask, burst))
            print_row(
                version.name,
                f"{max(answer.seconds for answer in answers):.2f} s",
                sum(not answer.succeeded for answer in answers),
                bot.log.read_text(encoding="utf-8").count("locked"),
                f"{bot.megabytes:.0f} MB",
            )
