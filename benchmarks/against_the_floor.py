"""Latency, commands a second, memory and start-up, beside a bot that does nothing.

Every game is on, and every command is sent in a campaign. BENCH_ROUNDS=2 makes a shorter run.
"""

import os
import time
from collections import defaultdict
from statistics import median, quantiles

from benchmarks.driver import Driver
from benchmarks.population import CHANNEL, populate
from benchmarks.processes import FLOOR, STATURE, Bench
from benchmarks.workload import READS, interactions

KINDS = (*READS, "Roll", "Save")
SERVERS = 10
ROUNDS = int(os.environ.get("BENCH_ROUNDS", 10))
IN_TURN, AT_ONCE, IN_A_RUSH = 200, 32, 400
STARTS = min(7, ROUNDS)


async def measure(bench: Bench) -> None:
    await populate(bench.url("floor"), SERVERS, in_campaigns=True)
    seconds: dict[tuple[str, Driver], list[float]] = defaultdict(list)
    rates: dict[tuple[str, Driver], list[float]] = defaultdict(list)
    async with Driver(CHANNEL) as floor, Driver(CHANNEL) as ours:
        async with (
            bench.started(FLOOR, floor) as least,
            bench.started(STATURE, ours, "floor") as bot,
        ):
            commands = await ours.player().commands()
            for driver in (floor, ours):
                for server_id in range(1, SERVERS + 1):
                    await driver.add_server(server_id)
            for warmed in (False, *[True] * ROUNDS):
                for kind in KINDS:
                    for driver, asked in ((floor, "/size"), (ours, kind)):
                        batch = interactions(driver, commands, asked, IN_TURN + IN_A_RUSH, SERVERS)
                        each = await driver.run(batch[:IN_TURN])
                        began = time.perf_counter()
                        await driver.run(batch[IN_TURN:], AT_ONCE)
                        if warmed:
                            rates[kind, driver].append(IN_A_RUSH / (time.perf_counter() - began))
                            seconds[kind, driver] += each
            memory = bot.megabytes, least.megabytes

        starts: dict[Driver, list[float]] = defaultdict(list)
        for _ in range(STARTS):
            for module, driver in ((FLOOR, floor), (STATURE, ours)):
                async with bench.started(module, driver, "floor") as running:
                    starts[driver].append(running.start_up_seconds)

    print("| Command | p50 | p99 | Commands a second |\n|---|--:|--:|--:|")
    for kind in KINDS:
        mine, its = (quantiles(seconds[kind, driver], n=100) for driver in (ours, floor))
        times = [f"{mine[at] / its[at]:.1f}× ({mine[at] * 1e3:.1f} ms)" for at in (49, 98)]
        rate, most = median(rates[kind, ours]), median(rates[kind, floor])
        print(f"| {kind} | {times[0]} | {times[1]} | {rate / most:.2f}× ({rate:,.0f}) |")
    print(f"\nMemory: {memory[0] / memory[1]:.2f}× ({memory[0]:.0f} MB)")
    start = median(starts[ours])
    print(f"Start-up: {start / median(starts[floor]):.2f}× ({start:.2f} s)")
