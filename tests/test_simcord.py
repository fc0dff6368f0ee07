"""Every command's own example, through a stand-in for Discord that is not ours."""

import asyncio

import discord
import simcord

from bot.app import Stature
from bot.console.client.reply import is_refusal, plain, texts
from bot.console.client.typed_line import parse
from bot.features.help.cog import commands_of, example_of
from bot.settings import Settings
from bot.store import open_store
from bot.store.access import Caller
from bot.store.tables.homebrew import StoredTable
from rules.homebrew.table import from_rows

RUTGER = "/character new name:Rutger height:185cm weight:80kg race:human strength:12"


def value_of(option, text, member):
    match discord.AppCommandOptionType(option["type"]).name:
        case "integer":
            return int(text)
        case "number":
            return float(text)
        case "boolean":
            return text.lower() == "true"
        case "user":
            return member
        case "attachment" if text == "sizes.csv":
            return (text, b"Size,Up to\nWee,2 ft\n")
        case "attachment":
            return (text, b"name,height\nAda,170 cm\n")
    choices = {choice["name"]: choice["value"] for choice in option.get("choices", ())}
    return choices.get(text, text)


async def run_every_example(url):
    answers = {}
    async with open_store(url) as store:
        bot = Stature(Settings(database_url=url), store, local=True)
        async with simcord.run(bot, shard_count=1) as env:
            await bot.tree.sync()
            payloads = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
            for name, command in commands_of(bot.tree).items():
                guild = env.create_guild()
                await env.settle()
                channel = guild.create_text_channel("table")
                role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                gm = guild.add_member(env.create_user("gm"), roles=[role])
                member = guild.add_member(env.create_user("member"))
                first = [] if name == "character new" else [RUTGER]
                if name in ("homebrew show", "homebrew remove"):
                    table = from_rows("Skerry", [["Size", "Up to"], ["Wee", "2 ft"]])
                    viewer, _ = await store.lookups.find(Caller(guild.id, 1, "gm", name, True))
                    await store.homebrew.put(viewer, StoredTable.of(table), None)
                for line in [*first, *command.extras["before"], example_of(command)]:
                    typed = parse(line, payloads)
                    options = {
                        key: value_of(typed.options[key], text, member)
                        for key, text in typed.texts.items()
                    }
                    result = await gm.slash(channel, typed.name.removeprefix("/"), **options)
                answers[name] = {"components": result.response.components}
                if name == "size":
                    why = await gm.click(result.response, label="Why?")
                    answers["why"] = {"components": why.response.components}
    return answers


def test_every_command_answers(new_database):
    # On a loop of its own, since simcord takes over its loop's clock and tasks.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        answers = runner.run(run_every_example(new_database()))
    refused = {
        name: texts(card) for name, card in answers.items() if is_refusal(card) or not texts(card)
    }
    assert refused == {}
    assert plain(texts(answers["size"])[0]) == "185 cm tall · 80 kg"
    assert plain(texts(answers["why"])[0]).startswith("Why? 185 cm")
