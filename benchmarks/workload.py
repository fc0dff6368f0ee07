"""The commands that are timed. Bodies and names are drawn afresh for each."""

import random
from collections.abc import Callable
from itertools import count

from benchmarks.driver import Driver
from benchmarks.population import NAMES, OWNERS
from bot.console.protocol import Json

_chance, _numbers = random.Random(0), count()


def _body() -> str:
    return f"height:{_chance.randint(101, 249)}cm weight:{_chance.randint(30, 150)}kg"


LINES: dict[str, Callable[[], str]] = {
    "/size": lambda: f"/size {_body()}",
    "Look-up": lambda: f"/character show name:{_chance.choice(NAMES)}",
    "Autocomplete": lambda: f"/size who:{_chance.choice(NAMES)[: _chance.randint(1, 3)]}…",
    "Roll": lambda: "/roll odnd",
    "Save": lambda: f"/character new name:New {next(_numbers)} {_body()}",
    "Picture": lambda: f"/compare first:{_chance.choice(NAMES)} second:Onix third:bear",
}
READS = ("/size", "Look-up", "Autocomplete")


def interactions(
    driver: Driver, commands: list[Json], kind: str, many: int, servers: int, first_server: int = 1
) -> list[Json]:
    return [
        driver.compose(
            LINES[kind](),
            commands,
            _chance.randint(1, OWNERS),
            first_server + _chance.randrange(servers),
        )
        for _ in range(many)
    ]
