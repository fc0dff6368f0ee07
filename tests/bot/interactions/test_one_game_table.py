"""At a table that plays one game, nothing speaks of the others, and every refusal is short."""

import re

import pytest

from bot.features.help.cog import commands_of
from rules.games import EVERY_GAME
from tests.bot.interactions.test_permissions import COMMANDS

WORDS = {
    "basis": r"Basis|basis-|[Ss]ize class",
    "ars": r"Ars Magica|\bars-|[Bb]ody levels",
    "ptr": r"PTR|ptr-|Pok[eé]mon|Onix|Snorlax|[Ss]pecies|Weight Class",
    "odnd": r"OD&D|odnd|\bGP\b",
    "5e": r"[Ff]ifth [Ee]dition|\b5e\b|\bSRD\b",
}
ALSO_ITS_OWN = {"5e": {"species"}}
GAME_OF = {"roll odnd": "odnd", "roll trainer": "ptr", "roll pokemon": "ptr"}
# These are where games are chosen, so they name those that are off.
CHOOSING_GAMES = {"config systems", "config reset"}
NEEDS_A_FILE = {
    "character picture",
    "character import",
    "homebrew add",
    "homebrew show",
    "homebrew remove",
}
SLIPS = ("Onyx", "baer", "ptr-sise", "handednes", "185", "qqqq")
# About three lines on a phone.
MOST_CHARACTERS = 125


TOGGLES = {
    game.key: next((one.key for one in game.rulings if one.choices), "none")
    for game in EVERY_GAME.installed
}


def game_of(command):
    first = command.split()[0]
    return GAME_OF.get(command) or (first if first in WORDS else None)


@pytest.fixture(params=WORDS)
async def game(request, gm):
    await gm.types(f"/config systems play:{request.param}")
    await gm.types("/character new name:Ada height:170cm weight:60kg strength:12 group:Adas")
    return request.param


def foreign_words(game, text):
    found = re.findall("|".join(words for key, words in WORDS.items() if key != game), text)
    return [word for word in found if word.lower() not in ALSO_ITS_OWN.get(game, ())]


def lines_to_type(game):
    yield "convert", "value:80kg"
    for name, (options, _) in COMMANDS.items():
        if game_of(name) in (game, None) and name not in CHOOSING_GAMES | NEEDS_A_FILE:
            if name == "config ruling":
                options = f"name:{TOGGLES[game]} value:none"
            yield name, options.replace("Onix", "2m 90kg" if game != "ptr" else "Onix")


async def test_suggestions(discord, gm, game):
    found = {}
    for name, command in commands_of(discord.bot.tree).items():
        for option in (one for one in command.parameters if one.autocomplete):
            for text in ("", "on", "s"):
                line = f"/{name} {option.display_name}:{text}"
                offered = " ".join(one.name for one in await gm.completes(line))
                if words := foreign_words(game, offered):
                    found[line] = words
    assert found == {}


async def test_replies(gm, game):
    found = {}
    for name, options in lines_to_type(game):
        if name not in ("character delete", "character rename", "config ruling"):
            reply = await gm.types(f"/{name} {options.format(who='Ada')}")
            if words := foreign_words(game, " ".join([reply.text, *reply.buttons, *reply.menu])):
                found[name] = words
    assert found == {}


async def test_refusals(discord, gm, game):
    found, refused = {}, 0
    commands = commands_of(discord.bot.tree)
    for name, options in lines_to_type(game):
        given = dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", options.format(who="Ada")))
        for option in (one.display_name for one in commands[name].parameters if one.autocomplete):
            for slip in SLIPS if option in given else SLIPS[-1:]:
                typed = " ".join(f"{key}:{one}" for key, one in (given | {option: slip}).items())
                reply = await gm.types(f"/{name} {typed}")
                if reply.refused:
                    refused += 1
                    ours = reply.text.replace(slip, "")
                    if foreign_words(game, ours) or len(reply.text) > MOST_CHARACTERS:
                        found[f"/{name} {typed}"] = reply.text
                elif name.startswith("character"):
                    await gm.types("/character undo")
    assert refused > 100 and found == {}


async def test_a_name_from_a_game_that_is_off_still_resolves(gm):
    await gm.types("/config systems play:odnd")
    assert "Onix" in (await gm.types("/size who:Onix")).title


async def test_shared_commands_describe_their_options_in_no_games_words(discord):
    for name, command in commands_of(discord.bot.tree).items():
        if game_of(name) is None:
            described = [command.description, *(one.description for one in command.parameters)]
            assert foreign_words(None, " ".join(described)) == [], name
