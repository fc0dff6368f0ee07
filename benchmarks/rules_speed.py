"""Times the `rules` package."""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import rules
from benchmarks.cases import ars, basis, odnd, ptr
from benchmarks.environment import compiled_environment
from rules.games import EVERY_GAME
from rules.queries.lookup import suggestions

ROUNDS = 15
RULE_BUDGET = 200e-6
IMPORT = "import time; t = time.perf_counter(); import rules; print(time.perf_counter() - t)"

Case = tuple[str, Callable[[], object], float]


def cases() -> Iterator[Case]:
    """Each with its budget in seconds."""
    for text in ("5'11\" 170lb", "1.5m shoulder 600kg"):
        yield f"Parse and size {text}", partial(rules.size, text), RULE_BUDGET
    for game in (basis, ars, ptr, odnd):
        for name, call in game.CASES.items():
            yield f"{game.__name__.rpartition('.')[2]}: {name}", call, RULE_BUDGET
    catalogues = list(EVERY_GAME.catalogues.values())
    yield "Autocomplete over every species, for e", lambda: suggestions("e", catalogues), 5e-3


def median_seconds(call: Callable[[], object]) -> float:
    call()
    return statistics.median(timeit.repeat(call, number=100, repeat=ROUNDS)) / 100


def import_seconds() -> float:
    with compiled_environment() as environment:
        command = [sys.executable, "-c", IMPORT]
        runs = [subprocess.check_output(command, env=environment) for _ in range(ROUNDS)]
    return statistics.median(map(float, runs))


def main() -> None:
    rows = [(name, median_seconds(call), budget) for name, call, budget in cases()]
    rows.append(("import rules", import_seconds(), 0.1))
    print("| Call | Median | Budget | Share of budget |\n|---|--:|--:|--:|")
    for name, seconds, budget in rows:
        times = f"{seconds * 1e6:,.0f} µs | {budget * 1e6:,.0f} µs"
        print(f"| {name} | {times} | {seconds / budget:.2f} |")
