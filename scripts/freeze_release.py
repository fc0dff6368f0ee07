"""Keeps what this release writes, for later ones to open: python -m scripts.freeze_release"""

import asyncio
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from PIL import Image

from bot.console.client.player import Player
from bot.console.client.reply import Reply
from bot.console.session import local_discord
from bot.settings import Settings
from bot.store.engine.backups import backup
from bot.store.engine.sqlite import url_of

RELEASES = Path(__file__).parents[1] / "tests" / "compatibility" / "releases"
GM, PLAYER = 1, 2

# tests/compatibility expects these facts of every release, so add to them and change none.
CAMPAIGN = [
    (GM, "/config units display:both"),
    (GM, "/config gm-role role:5"),
    (GM, "/config ruling name:odnd-sex-modifiers value:off"),
    (GM, "/roll odnd seed:inn sex:female"),
    (GM, "/seed save name:Innkeeper"),
    (GM, "/config ruling name:odnd-sex-modifiers value:on"),
    (GM, "/config ruling name:ptr-revision value:revised"),
    (GM, "/character new from:wolf count:3 group:ambush hidden:true"),
    (GM, "/character delete name:Wolf 2"),
    (GM, "/character new name:Rocky from:Onix"),
    (GM, "/character edit name:Rocky field:ptr-size-shift value:1"),
    (GM, "/character edit name:Rocky field:basis-class value:22"),
    (PLAYER, "/units display:imperial"),
    (PLAYER, "/character new name:Rutger height:175cm weight:165lb strength:15 race:human"),
    (PLAYER, "press Class 11"),
    (PLAYER, "/character edit name:Rutger field:armor value:chain"),
    (PLAYER, "/character edit name:Rutger field:notes value:=1+1, *not* bold, 竜"),
    (PLAYER, "/gear add item:Coins weight:1gp quantity:800"),
    (PLAYER, "/ars skill add skill:Brawl score:3 specialty:throat"),
    (PLAYER, "/ars skill award experience:30"),
    (PLAYER, "/ars hit target:Rutger damage:5 part:left arm"),
    (PLAYER, "/roll odnd seed:a"),
    (PLAYER, "press Save as character"),
    (PLAYER, "fill Éowyn"),
    (PLAYER, "/gear add item:Rope weight:1kg who:Éowyn"),
]
# From 1.1.0 on, played by the GM in a channel of its own.
MARSH_CHANNEL = 77
MARSH = [
    "/campaign new name:Marsh",
    "/config systems play:ars, 5e",
    "/config ruling name:5e-edition value:5.1",
    "/homebrew add name:Burrows file:{sizes}",
    "press Add",
    "/character new name:Thokk race:half-orc strength:20 height:190cm weight:100kg",
    "/character new name:Bess from:mule follows:Thokk",
    "/character edit name:Thokk field:shape value:stocky",
    "/character edit name:Thokk field:ars-soak value:3",
    "/gear add item:longsword, 500gp",
    "/character resize name:Thokk scale:enlarge",
    "/encounter new foes:2 goblins name:Raid",
    "/ars hit target:Goblin 1 damage:5",
]
# From 2.0.0 on, played by the GM in a third channel.
PASS_CHANNEL = 78
PASS = [
    "/campaign new name:Pass",
    "/config systems play:5e, ptr",
    "/character new name:Chest from:cart",
    "/character edit name:Chest field:shared value:yes",
    "/roll body kind:dragonborn seed:pass",
    "press Save as character",
    "fill Kriv",
    "/character use name:Kriv",
    "/character picture file:{art}",
    "press Use",
    "/gear add item:backpack, anvil 50lb",
    "/gear add item:ruby 1lb worth 500gp into:backpack",
    "/gear move item:anvil to:the inn",
    "/encounter new foes:Onix lv 20 name:Tunnel",
    "press Hit",
    "fill Onix|7",
]


async def _act(player: Player, line: str) -> Reply:
    verb, _, text = line.partition(" ")
    if verb == "press":
        reply = await player.presses(text)
    else:
        reply = await (player.fills(*text.split("|")) if verb == "fill" else player.types(line))
    if reply.refused:
        sys.exit(f"{line} was refused: {reply.text}")
    return reply


async def freeze(folder: Path, scratch: Path) -> None:
    url = url_of(scratch / "stature.db")
    async with local_discord(Settings(database_url=url)) as discord:
        players = {user: discord.player(user, gm=user == GM) for user in (GM, PLAYER)}
        for user, line in CAMPAIGN:
            await _act(players[user], line)
        sizes = scratch / "sizes.csv"
        sizes.write_text("Size,Up to,To hit\nWee,4 ft,+2\nVast,,-2\n", encoding="utf-8")
        in_the_marsh = discord.player(GM, channel_id=MARSH_CHANNEL)
        for line in MARSH:
            await _act(in_the_marsh, line.format(sizes=sizes))
        Image.linear_gradient("L").save(art := scratch / "art.png")
        at_the_pass = discord.player(GM, channel_id=PASS_CHANNEL)
        for line in PASS:
            await _act(at_the_pass, line.format(art=art))
        export = await _act(players[GM], "/character export everyone:true")
    folder.mkdir(parents=True)
    await backup(url, folder / "stature.sqlite3")
    (folder / "export.json").write_bytes(export.files[0].data)


if __name__ == "__main__":
    if (release := RELEASES / version("stature")).exists():
        sys.exit(f"{release} is frozen already. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(freeze(release, Path(temporary)))
