"""The floor's workload on PostgreSQL beside SQLite, and saves while the server is killed."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count
from statistics import median

from benchmarks.against_the_floor import AT_ONCE, KINDS, SERVERS
from benchmarks.driver import Driver
from benchmarks.population import populate
from benchmarks.postgres_server import Server, column, throwaway_server
from benchmarks.processes import STATURE, Bench
from benchmarks.workload import interactions

ROUNDS, IN_TURN, IN_A_RUSH = 3, 40, 120
KILLS, SAVERS, SAVES_BETWEEN_KILLS = 3, 8, 100
# Half of the servers then fall in each of two shards.
FIRST_SERVER = 2**22 - SERVERS // 2


async def measure(bench: Bench) -> None:
    async with throwaway_server() as server, AsyncExitStack() as stack:
        [version] = await column(server.url, "SHOW server_version")
        one_disk = server.folder.stat().st_dev == bench.folder.stat().st_dev
        print(f"PostgreSQL {version}, on {'the same' if one_disk else 'another'} disk\n")
        shared = await server.new_database("shared")
        hosts = {
            "SQLite": await _host(stack, bench, bench.url("beside"), 1),
            "PostgreSQL": await _host(stack, bench, await server.new_database("alone"), 1),
            "Two processes": await _host(stack, bench, shared, 2),
        }
        await _compare(hosts)

        print("\n| `synchronous_commit` | Kills | Confirmed | Lost | Not confirmed | Yet stored |")
        print("|---|--:|--:|--:|--:|--:|")
        # Off, the server confirms what it has not written. That shows that a loss would be seen.
        for setting in ("on", "off"):
            await column(server.url, f"ALTER SYSTEM SET synchronous_commit = {setting}")
            await column(server.url, "SELECT pg_reload_conf()")
            confirmed, failed = await _save_through_kills(server, hosts["Two processes"], setting)
            stored = set(await column(shared, "SELECT name FROM characters"))
            counts = map(len, (confirmed, confirmed - stored, failed, failed & stored))
            print(f"| {setting} | {KILLS} | {' | '.join(map(str, counts))} |", flush=True)


async def _host(stack: AsyncExitStack, bench: Bench, url: str, processes: int) -> Driver:
    await populate(url, SERVERS, first_server=FIRST_SERVER)
    driver = await stack.enter_async_context(Driver())
    for shard in range(processes):
        log = f"{url.partition(':')[0]}-{shard}-of-{processes}"
        await stack.enter_async_context(
            bench.started(STATURE, driver, log, url=url, shard=(shard, processes))
        )
    for server_id in range(FIRST_SERVER, FIRST_SERVER + SERVERS):
        await driver.add_server(server_id)
    return driver


async def _compare(hosts: dict[str, Driver]) -> None:
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    rates: dict[tuple[str, str], list[float]] = defaultdict(list)
    commands = {name: await driver.player().commands() for name, driver in hosts.items()}
    for warmed in (False, *[True] * ROUNDS):
        for kind in KINDS:
            for name, driver in hosts.items():
                many = IN_TURN + (IN_A_RUSH if warmed else AT_ONCE)
                batch = interactions(driver, commands[name], kind, many, SERVERS, FIRST_SERVER)
                each = await driver.run(batch[:IN_TURN])
                began = time.perf_counter()
                await driver.run(batch[IN_TURN:], AT_ONCE)
                if warmed:
                    rates[kind, name].append(IN_A_RUSH / (time.perf_counter() - began))
                    seconds[kind, name] += each

    _, *others = hosts
    print(
        f"| Command | SQLite's p50 | {' | '.join(others)} | SQLite's rate | {' | '.join(others)} |"
    )
    print("|---" + "|--:" * 2 * len(hosts) + "|")
    for kind in KINDS:
        p50, *p50s = (median(seconds[kind, name]) for name in hosts)
        rate, *other_rates = (median(rates[kind, name]) for name in hosts)
        cells = [f"{p50 * 1e3:.1f} ms", *(f"{one / p50:.1f}×" for one in p50s)]
        cells += [f"{rate:,.0f}", *(f"{one / rate:.2f}×" for one in other_rates)]
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)


async def _save_through_kills(
    server: Server, driver: Driver, label: str
) -> tuple[set[str], set[str]]:
    """The names whose saves were confirmed, and those whose saves were not."""
    confirmed: set[str] = set()
    failed: set[str] = set()
    commands, numbers, done = await driver.player().commands(), count(), asyncio.Event()

    async def save() -> None:
        while not done.is_set():
            name = f"Saved {label} {(number := next(numbers))}"
            line = f"/character new name:{name} height:185cm"
            fields = driver.compose(line, commands, server_id=FIRST_SERVER + number % SERVERS)
            if (await driver.ask(fields)).succeeded:
                confirmed.add(name)
            else:
                failed.add(name)
                await asyncio.sleep(0.2)

    async def more_are_confirmed() -> None:
        enough = len(confirmed) + SAVES_BETWEEN_KILLS
        async with asyncio.timeout(60):
            while len(confirmed) < enough:
                await asyncio.sleep(0.01)

    async with asyncio.TaskGroup() as savers:
        for _ in range(SAVERS):
            savers.create_task(save())
        for _ in range(KILLS):
            await more_are_confirmed()
            await server.kill()
            await server.start()
        await more_are_confirmed()
        done.set()
    return confirmed, failed
