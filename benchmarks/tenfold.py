"""Times commands at a usual table, and at one with ten times its party, inventory or roster."""

from itertools import count, product
from statistics import median

from benchmarks.driver import Driver
from benchmarks.processes import STATURE, Bench
from benchmarks.tables import print_heading, print_row

ROUNDS = 15
_CHESTS = 5


def _party(size: int) -> list[str]:
    """Makes members who all differ, so that none shares a row with another."""
    lines = []
    for at in range(size):
        body = f"height:{120 + at}cm weight:{40 + at}kg race:human strength:{8 + at % 10}"
        lines += [
            f"/character new name:Hero {at} {body}",
            f"/character edit name:Hero {at} field:party value:yes",
            f"/gear add who:Hero {at} item:explorer's pack, longsword, {at + 1}gp",
        ]
    return lines


def _inventory(size: int) -> list[str]:
    """Puts every item in the innermost of five chests."""
    lines = ["/character new name:Hoarder height:180cm weight:80kg race:human strength:16"]
    for at in range(_CHESTS):
        into = f" into:Chest {chr(64 + at)}" * bool(at)
        lines.append(f"/gear add item:Chest {chr(65 + at)} 1lb holds 900lb{into}")
    for first in range(0, size - _CHESTS, 5):
        items = ", ".join(f"Keepsake K{at} {at % 9 + 1}oz" for at in range(first, first + 5))
        lines.append(f"/gear add item:{items} into:Chest E")
    return lines


def _roster(size: int) -> list[str]:
    return [f"/character new from:wolf name:Wolf count:{size // 2} group:{g}" for g in "ab"]


# What grows, how it is made, its usual size, and the commands that are timed.
CASES = [
    ("Party", _party, 5, ["/party", "/carry load:anvil who:party", "/loot treasure:900gp, anvil"]),
    ("Inventory", _inventory, 50, ["/gear list", "/character show", "/carry load:anvil"]),
    ("Roster", _roster, 200, ["/character list", "/size who:Wolf 77", "/size who:Wol…"]),
]


async def measure(bench: Bench) -> None:
    print_heading("What grows", "Command", "Usual", "Ten times", "Ratio")
    async with Driver() as driver, bench.started(STATURE, driver, "tenfold"):
        commands, ids = await driver.player().commands(), count(1)
        for name, make, usual, timed in CASES:
            # Each size has a user and a server of its own.
            seconds: dict[int, list[float]] = {usual: [], 10 * usual: []}
            places = {size: (next(ids), next(ids)) for size in seconds}
            for size, place in places.items():
                await driver.run(driver.compose(line, commands, *place) for line in make(size))
            for line in timed:
                for _, size in product(range(ROUNDS), seconds):
                    asked = driver.compose(line, commands, *places[size])
                    seconds[size] += await driver.run([asked])
                few, many = (median(taken[-ROUNDS:]) * 1e3 for taken in seconds.values())
                cells = f"{few:.1f} ms", f"{many:.1f} ms", f"{many / few:.1f}"
                print_row(f"{name} of {usual}", f"`{line}`", *cells)
