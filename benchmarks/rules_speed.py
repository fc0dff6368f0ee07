"""Times the `rules` package: python -m benchmarks.rules_speed"""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator

from benchmarks.environment import compiled_environment
from rules.lookup import CATALOGUES, built_in, suggestions
from rules.sizing import size_report

ROUNDS = 15
IMPORT = "import time; t = time.perf_counter(); import rules; print(time.perf_counter() - t)"

Case = tuple[str, Callable[[], object], float]


def size_typed(text: str) -> object:
    found = built_in(text)
    assert found is not None
    return size_report(found[0])


def cases() -> Iterator[Case]:
    """Each with its budget in seconds."""
    for text in ("5'11\" 170lb", "185cm", "1.5m shoulder 600kg"):
        yield f"Parse and size {text}", lambda text=text: size_typed(text), 200e-6  # type: ignore[misc]
    catalogues = list(CATALOGUES.values())
    yield "Autocomplete, scanning every species", lambda: suggestions("mime", catalogues), 5e-3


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


if __name__ == "__main__":
    main()
