"""Every command's own example fits a phone's screen."""

import re
import textwrap

import pytest

from bot.console.client.reply import texts
from bot.features.help.cog import commands_of, example_of
from tests.bot.interactions.test_one_game_table import WORDS, game_of
from tests.homebrew_tables import SMALL

MOST_LINES, PHONE_WIDTH = 15, 40
# Only these sheets and lists may run longer.
SHEETS = {"character new", "character show"}
LISTS = {"character import", "rules", "config show", "help"}
# Their examples are refused where no game has a rule for loads.
NEED_LOADS, HAVE_LOADS = {"carry", "loot"}, {"odnd", "5e", "all"}
FILES = {"sizes.csv": SMALL, "roster.csv": "name,height,strength,gear\nAda,170 cm,12,rope\n"}
RUTGER = "/character new name:Rutger height:185cm weight:80kg race:human strength:12"
SKERRY = "/homebrew add name:Skerry file:sizes.csv"


def lines_of(reply, width=None):
    """List the lines that were sent, less their markup, wrapped between words at any `width`."""
    text = "\n".join(texts(reply.messages[-1]))
    text = re.sub(r"<(/[^:>]+):\d+>", r"\1", text)
    text = re.sub(r"<t:\d+:R>", "2 minutes ago", re.sub(r"<(@&?|#)\d+>", "@Somebody", text))
    lines = re.sub(r"(?m)^(-#|#+) |\\(.)|\*\*|~~|`", r"\2", text).split("\n")
    assert lines != [""]
    return [part for line in lines for part in textwrap.wrap(line, width or 4000) or [""]]


@pytest.mark.parametrize("game", [*WORDS, "Skerry", "all"])
async def test_each_example_is_within_fifteen_lines(discord, join, server_id, tmp_path, game):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    async def types(gm, line):
        return await gm.types(line.replace("file:", f"file:{tmp_path}/").replace("@Alice", "@9"))

    lengths, refused = {}, set()
    for number, (name, command) in enumerate(commands_of(discord.bot.tree).items(), 1):
        if game != "all" and game_of(name) not in (game, None):
            continue
        gm = join("Keeper", gm=True, server_id=server_id * 1000 + number)
        if game == "Skerry" or name in ("homebrew show", "homebrew remove"):
            await gm.presses("Add", on=await types(gm, SKERRY))
        await gm.types(f"/config systems play:{game}")
        for line in [RUTGER] * (name != "character new") + list(command.extras["before"]):
            await gm.types(line)
        reply = await types(gm, example_of(command))
        refused |= {name} if reply.refused else set()
        if name not in SHEETS | LISTS:
            lengths[name] = len(lines_of(reply, None if game == "all" else PHONE_WIDTH))
    assert len(lengths) > 50 and refused == (set() if game in HAVE_LOADS else NEED_LOADS)
    assert {name: lines for name, lines in lengths.items() if lines > MOST_LINES} == {}
