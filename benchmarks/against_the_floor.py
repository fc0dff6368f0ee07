"""Measures latency, commands a second, memory and start-up, beside a bot that does nothing.

The bots take turns, so that the machine's drift touches all alike. BENCH_ROUNDS=2 shortens the run.
"""

import os
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import product
from statistics import median, quantiles

from benchmarks.driver import Driver
from benchmarks.processes import FLOOR, Bench, Program
from benchmarks.tables import print_heading, print_row
from benchmarks.workload import SERVERS, TIMED, interactions, populate

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 5))
IN_TURN, AT_ONCE, IN_A_RUSH = 150, 32, 100

# Each bot's samples of one measurement.
Samples = dict[Program, list[float]]


async def measure(bench: Bench) -> None:
    programs = [FLOOR, *bench.versions]
    commands = {version: await populate(bench, version, version.name) for version in bench.versions}
    commands[FLOOR] = commands[bench.versions[0]]
    seconds: dict[str, Samples] = {kind: defaultdict(list) for kind in TIMED}
    rates: dict[str, Samples] = {kind: defaultdict(list) for kind in TIMED}
    async with AsyncExitStack() as stack:
        drivers, bots = {}, {}
        for program in programs:
            driver = drivers[program] = await stack.enter_async_context(Driver())
            starting = bench.started(program, driver, program.name)
            bots[program] = await stack.enter_async_context(starting)
            for server_id in range(1, SERVERS + 1):
                await driver.add_server(server_id)
        for warmed, kind, program in product((False, *[True] * ROUNDS), TIMED, programs):
            driver, asked = drivers[program], "/size" if program is FLOOR else kind
            batch = interactions(driver, commands[program], asked, IN_TURN + IN_A_RUSH)
            each = await driver.run(batch[:IN_TURN])
            began = time.perf_counter()
            await driver.run(batch[IN_TURN:], AT_ONCE)
            if warmed:
                rates[kind][program].append(IN_A_RUSH / (time.perf_counter() - began))
                seconds[kind][program] += each
        memory = {program: [bot.megabytes] for program, bot in bots.items()}

    starts: Samples = defaultdict(list)
    for _, program in product(range(ROUNDS), programs):
        async with Driver() as driver, bench.started(program, driver, program.name) as bot:
            starts[program].append(bot.start_up_seconds)

    print_heading("Against discord.py alone", *(version.name for version in bench.versions))
    for kind in TIMED:
        _print_ratios(f"{kind}, p50", _percentile(seconds[kind], 50), "{:.1f} ms")
        _print_ratios(f"{kind}, p99", _percentile(seconds[kind], 99), "{:.1f} ms")
        _print_ratios(f"{kind}, commands a second", rates[kind], "{:,.0f}")
    _print_ratios("Memory", memory, "{:.0f} MB")
    _print_ratios("Start-up", starts, "{:.2f} s")


def _percentile(seconds: Samples, rank: int) -> Samples:
    """Gives each bot's time at that percentile, in milliseconds."""
    return {bot: [quantiles(taken, n=100)[rank - 1] * 1e3] for bot, taken in seconds.items()}


def _print_ratios(label: str, samples: Samples, form: str) -> None:
    medians = [median(values) for program, values in samples.items() if program is not FLOOR]
    floor = median(samples[FLOOR])
    print_row(label, *(f"{value / floor:.2f}× ({form.format(value)})" for value in medians))
