"""Runs every benchmark, or those that are named: python -m benchmarks floor burst"""

import argparse
import asyncio
import gc
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import (
    against_the_floor,
    at_scale,
    faces,
    hoarder,
    imports,
    pictures,
    rules_speed,
    tenfold,
)
from benchmarks.processes import STATURE, Bench, Program

PARTS = {
    "rules": rules_speed.measure,
    "tenfold": tenfold.measure,
    "pictures": pictures.measure,
    "faces": faces.measure,
    "floor": against_the_floor.measure,
    "burst": at_scale.measure_burst,
    "memory": at_scale.measure_memory,
    "shard": at_scale.measure_shard,
    "imports": imports.measure,
    "sheets": imports.measure_sheets,
    "hoarder": hoarder.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--against", type=Path, help="another checkout, for floor and burst")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"no benchmark is called {unknown.pop()}. There are: {', '.join(PARTS)}")
    versions = [STATURE]
    if given.against:
        if not (given.against / "bot" / "__main__.py").is_file():
            parser.error(f"{given.against} is not a checkout of Stature")
        versions.append(Program("Other checkout", checkout=given.against.resolve()))
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    gc.freeze()  # or this process's own collections would show in p99
    # Beside the project, as /tmp may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        for name in given.parts or PARTS:
            print(f"\n## {name}\n", flush=True)
            asyncio.run(PARTS[name](Bench(Path(folder), versions)))


if __name__ == "__main__":
    main()
