"""How much the database's file grows for each reply, indexes included."""

import sqlite3
from contextlib import closing

from sqlalchemy import update

from benchmarks.driver import Driver
from benchmarks.population import CHANNEL, NAMES, populate
from benchmarks.processes import STATURE, Bench
from benchmarks.workload import LINES
from bot.store import open_store
from bot.store.models import characters

PARTY = 60
# As long as Discord's, since each is stored in an index too.
USER_ID = 10**18
CASES = {
    "`/size` of a typed body": (LINES["/size"], 500),
    "`/size` of a saved character": (lambda: f"/size who:{NAMES[0]}", 500),
    "`/character show`": (LINES["Look-up"], 200),
    f"`/party` of {PARTY}": (lambda: "/party group:band", 30),
}


def _bytes(bench: Bench) -> int:
    """Once the log has been written back."""
    file = bench.folder / "disk.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return file.stat().st_size


async def measure(bench: Bench) -> None:
    await populate(bench.url("disk"), 1, in_campaigns=True)
    async with open_store(bench.url("disk")) as store, store.database.write() as connection:
        band = update(characters).where(characters.c.name.in_(NAMES[:PARTY]))
        await connection.execute(band.values(group_name="band", group_key="band"))
    print("| Reply | Disk that it leaves |\n|---|--:|")
    async with Driver(CHANNEL) as driver:
        for name, (line, many) in CASES.items():
            before = _bytes(bench)
            async with bench.started(STATURE, driver, "disk"):
                commands = await driver.player().commands()
                await driver.add_server(1)
                await driver.run([driver.compose(line(), commands, USER_ID) for _ in range(many)])
            print(f"| {name} | {(_bytes(bench) - before) / many / 1000:.2f} kB |")
