"""Fuzzes every parser, or those that are named: python -m fuzz --seed 7 --cases 500 items"""

import argparse
import sys
from collections import defaultdict

from fuzz.runner import TARGETS, Failure, failures

# Of processor time. A third of what Discord allows for an answer.
MOST_SECONDS = 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=2_000, help="for each parser")
    parser.add_argument("parsers", nargs="*", help=", ".join(TARGETS))
    given = parser.parse_args()
    if unknown := set(given.parsers) - set(TARGETS):
        parser.error(f"No parser is called {unknown.pop()}. There are: {', '.join(TARGETS)}")
    failed = False
    for name in given.parsers or TARGETS:
        alike: dict[str, list[Failure]] = defaultdict(list)
        for failure in failures(TARGETS[name], given.seed, given.cases, MOST_SECONDS):
            alike[failure.place].append(failure)
            failed = True
        print(f"{name}: {sum(map(len, alike.values()))} of {given.cases:,} failed", flush=True)
        for place, some in alike.items():
            print(f"  {len(some)} × {place}")
            for one in sorted(some, key=lambda one: len(repr(one.inputs)))[:3]:
                print(f"    {one.inputs!r:.500}\n      {one.problem:.500}")
    return failed


if __name__ == "__main__":
    sys.exit(main())
