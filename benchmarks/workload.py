"""Makes the commands that are timed, and the characters that they are about."""

import random
from collections.abc import Callable
from itertools import count, product

from benchmarks.driver import Driver
from benchmarks.processes import Bench, Program
from bot.console.protocol import Json

SERVERS, OWNERS = 10, 5
NAMES = [
    start + end
    for start in ("Rut", "Il", "Bor", "Ael", "Gim", "Tho", "Mar", "Wen", "Kes", "Dun")
    for end in ("ger", "sa", "in", "wyn", "ric", "dor", "eth", "na", "trel", "can")
]
KIT = """\
backpack, bedroll, blanket, rope, 10 torches, tinderbox, waterskin, 5 rations, crowbar, hammer
lantern, 3 oil, shovel, tent, mirror, grappling hook, bell, 4 candles, ink, book
longsword, shield, 2 daggers, shortbow, 20 arrows, quiver, chain mail, handaxe, spear, sling
pouch, sack, vial, manacles, lock, bucket, jug, signal whistle, spyglass, 37gp""".splitlines()
_chance, _numbers = random.Random(0), count()


def _body() -> str:
    return f"height:{_chance.randint(101, 249)}cm weight:{_chance.randint(30, 150)}kg"


# Bodies and names are drawn afresh for each command, so that no cache helps. Only the sheet
# of 40 items has a face that was drawn before.
LINES: dict[str, Callable[[], str]] = {
    "/size": lambda: f"/size {_body()}",
    "Look-up": lambda: f"/character show name:{_chance.choice(NAMES)}",
    "Sheet of 40 items": lambda: "/character show name:Laden",
    "Autocomplete": lambda: f"/size who:{_chance.choice(NAMES)[: _chance.randint(1, 3)]}…",
    "Roll": lambda: "/roll odnd",
    "Save": lambda: f"/character new name:New {next(_numbers)} {_body()}",
    "Picture": lambda: f"/compare first:{_chance.choice(NAMES)} second:Onix third:bear",
}
TIMED = ("/size", "Autocomplete", "Sheet of 40 items", "Roll", "Save")


def interactions(driver: Driver, commands: list[Json], kind: str, many: int) -> list[Json]:
    return [
        driver.compose(
            LINES[kind](), commands, _chance.randint(1, OWNERS), _chance.randint(1, SERVERS)
        )
        for _ in range(many)
    ]


async def populate(bench: Bench, version: Program, database: str) -> list[Json]:
    """Saves every name in every server, and returns the commands that the bot uploaded.

    It types commands and writes no SQL, so that any version's schema will do.
    """
    chance = random.Random(0)
    async with Driver() as driver, bench.started(version, driver, database):
        commands, saves = await driver.player().commands(), []
        for (number, name), server_id in product(enumerate(NAMES), range(1, SERVERS + 1)):
            body = f"height:{chance.randrange(151, 199, 2)}cm weight:{chance.randint(50, 110)}kg"
            line = f"/character new name:{name} {body} race:human strength:12"
            saves.append(driver.compose(line, commands, 1 + number % OWNERS, server_id))
        await driver.run(saves, at_once=8)
        laden = ["/character new name:Laden height:181cm weight:83kg race:human strength:16"]
        laden += [f"/gear add who:Laden item:{items}" for items in KIT]
        for server_id in range(1, SERVERS + 1):
            await driver.run(driver.compose(line, commands, 1, server_id) for line in laden)
    return commands
