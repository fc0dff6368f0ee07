"""One user holds all that the limits allow, and runs every command, while another server plays."""

import asyncio
import random
import re
from typing import Any

from sqlalchemy import insert

from benchmarks.bystander import Watched, time_size, watch
from benchmarks.processes import STATURE, Bench, Running
from benchmarks.tables import print_heading, print_row
from bot.console.client.player import Player
from bot.console.standin.local_discord import LocalDiscord
from bot.store import open_store
from bot.store.characters.party import party_columns
from bot.store.engine.database import to_json
from bot.store.models import characters, members
from rules import limits

OWNER = SERVER = 1
_ENDED = re.compile(r"(\S+) \S+ in [\d.]+ ms$", re.MULTILINE)
_ROSTER = "roster.csv"

# `all` is too many to read, and `most` is as many as may be. A step without a slash is a press.
_ON_SEVERAL = """/size who:{0}
/carry load:{0} who:mule
/carry load:800gp who:{0}
/gear add item:pebble 1lb who:{0}
/gear remove item:Keepsake 1 who:{0}
/character undo
/character edit field:age value:30 name:{0}
/character resize scale:x2 name:{0}
/ars hit target:{0} damage:1
/ars heal who:{0}
/ars skill award experience:3 who:{0}
/ptr matchup attacker:Onix target:{0}
/basis attack attacker:ogre target:{0}
/5e matchup attacker:ogre target:{0}
/carry system:5e who:{0}
/compare first:{0}
/obstacle what:2ft tunnel who:{0}
/gear list who:{0}
/gear move item:Keepsake 2 to:ground who:{0}
/character undo
/encounter new foes:{0}"""
STEPS = f"""/character use name:Pack 1
{_ON_SEVERAL.format("all")}
{_ON_SEVERAL.format("most")}
/size who:party
/size who:Pack 1-200
/size who:Pakc 77
/size who:Pa…
/gear remove who:most item:Kee…
/character undo name:Pa…
/party
/party group:all
/party group:most
More
/loot treasure:5000gp
/loot treasure:5000gp group:most
/character show
Card
/character list
/character history name:Pack 1
/character edit field:follows value:Pack 300 name:most
/character rename name:Pack 2 to:Second
/gear list
/gear move item:everything to:the inn
Undo
/gear remove item:Keepsake 7
/gear give item:Keepsake 8 who:Pack 3 to:Pack 1
/character new name:Another from:Pack 1
/ars shot target:Pack 1 part:head
/roll odnd
/campaign list
/character delete group:all
/character undo
/character delete group:most
/encounter new foes:100 Pack 1
/encounter show
/encounter end
/character export
/character export format:csv
/character import file:{_ROSTER}
Update
/character undo
/privacy export
/campaign new name:Tuesdays
Bring everyone's
/character delete group:all
/character new from:Pack 1 name:Copy count:1000 group:copies follows:Pack 1
Undo
/character undo name:Pack 5000
/campaign delete name:Tuesdays
/privacy forget
Erase everything""".splitlines()


def _row(number: int, chance: random.Random) -> dict[str, Any]:
    """Makes a party member with room for one more item. All but the first follow the first."""
    gear = [
        {"name": f"Keepsake {at}", "each": f"{chance.randint(1, 99)}/200", "quantity": 1}
        | {"equipped": True}
        for at in range(limits.GEAR_ITEMS - 1)
    ]
    sheet = {"height": "9/5", "weight": "80", "race": "human", "strength": 18, "gear": gear}
    sheet |= {"party": "yes"} | ({"follows": "1"} if number > 1 else {})
    group = "most" if 1 < number <= limits.TARGETS + 1 else "all" if number > 1 else None
    return {
        "id": number,
        "space_id": SERVER,
        "owner_id": OWNER,
        "name": f"Pack {number}",
        "name_key": f"pack {number}",
        "search_key": f"pack{number}",
        "group_name": group,
        "group_key": group,
        "hidden": False,
        "sheet": to_json(sheet),
        **party_columns(sheet),
    }


async def _populate(url: str) -> int:
    """Stores the hoard, and returns the length of its longest sheet."""
    chance, longest = random.Random(0), 0
    async with open_store(url) as store, store.database.write() as connection:
        for first in range(1, limits.CHARACTERS_PER_OWNER + 1, 1000):
            rows = [_row(number, chance) for number in range(first, first + 1000)]
            await connection.execute(insert(characters), rows)
            longest = max(longest, *(len(row["sheet"]) for row in rows))
        owner = {"space_id": SERVER, "user_id": OWNER, "name": "Owner", "name_key": "owner"}
        await connection.execute(insert(members), owner)
    return longest


async def _take(player: Player, step: str) -> str:
    if step.endswith("…"):
        return f"{len(await player.completes(step.rstrip('…')))} suggestions"
    reply = await (player.types(step) if step.startswith("/") else player.presses(step))
    return f"refused: {reply.text[:40]}" if reply.refused else "answered"


async def _watched(bot: Running, owner: Player, other: Player, step: str) -> tuple[Watched, str]:
    logged = bot.log.stat().st_size
    taking = asyncio.create_task(_take(owner, step))

    def finished() -> bool:
        """Waits for the log, since a long press or export goes on after its first message."""
        ends = _ENDED.findall(bot.log.read_bytes()[logged:].decode())
        return taking.done() and (step.startswith("/size") or "…" in step or set(ends) > {"/size"})

    return await watch(bot, other, finished), taking.result()


async def measure(bench: Bench) -> None:
    # The import updates as many sheets of the large group as one import may.
    updated = limits.IMPORT_UPDATED_BYTES // await _populate(bench.url("hoarder"))
    names = (f"Pack {limits.CHARACTERS_PER_OWNER - number},40" for number in range(updated))
    (roster := bench.folder / _ROSTER).write_text("\n".join(["Name,Age", *names]))
    async with (
        LocalDiscord() as discord,
        bench.started(STATURE, discord, "hoarder") as bot,
    ):
        owner, other = discord.player(OWNER, SERVER, gm=True), discord.player(2, SERVER + 1)
        await time_size(other)
        before, slowest, peak = bot.megabytes, 0.0, 0.0
        print_heading("Step", "Outcome", "Time", "Slowest `/size`", "Memory")
        for step in STEPS:
            grown = bot.megabytes - before
            watched, outcome = await _watched(bot, owner, other, step.replace(_ROSTER, str(roster)))
            wait, grown = max(watched.waits), grown + watched.extra_megabytes
            slowest, peak = max(slowest, wait), max(peak, grown)
            times = (f"{taken:.3f} s" for taken in (watched.seconds, wait))
            print_row(f"`{step}`", outcome, *times, f"+{grown:.0f} MB")
    print(f"\nAnother server's slowest /size: {slowest:.2f} s")
    print(f"Memory at its peak: +{peak:.0f} MB")
