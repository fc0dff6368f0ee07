import re

import pytest

from bot.features.help.cog import commands_of, example_of
from tests.bot.interactions.test_one_game_table import WORDS, foreign_words, game_of
from tests.bot.test_examples import lines_of
from tests.homebrew_tables import SMALL

JOBS = {
    "Character": ("Bring my character", "/character import"),
    "Carry": ("Can we carry it?", "/carry"),
    "Obstacle": ("Who gets past?", "/obstacle"),
    "Fight": ("Run a fight", "/encounter new"),
    "Size": ("Size things up", "/size"),
    "Rules": ("Rules and settings", "/rules"),
}
# Beside each game's name and terms: its commands, creatures, coins and fields.
ITS_OWN = {
    "basis": r"/basis|class \d",
    "ars": r"/ars|lesser giant|Size \+|[Ss]oak",
    "ptr": r"/ptr|trainer|pokemon|Pikachu|\bHP\b|`level`",
    "odnd": r"hobbit",
    "5e": r"dragonborn|halfling|Medium",
}


async def test_help_starts_from_the_jobs_and_each_leads_with_its_command(player):
    start = await player.types("/help")
    assert start.private and start.buttons == [*JOBS, "All commands"]
    for button, (title, command) in JOBS.items():
        assert title in start
        assert lines_of(await player.presses(button))[1].startswith(command)
        assert (await player.presses("Back")).text == start.text


async def test_a_games_command_is_under_its_job_and_a_menu_leads_to_it(player):
    await player.types("/help")
    assert "/ars shot" in (await player.presses("Fight")).menu
    assert "`part`" in await player.chooses("/ars shot")
    assert "bear" in (await player.presses("Try")).text.lower()


async def test_try_opens_the_form_for_files(player):
    await player.types("/help")
    await player.presses("Character")
    assert (await player.presses("Try")).form.labels == ["Files"]


async def test_help_names_and_explains_every_command(discord, player):
    await player.types("/help")
    everything = (await player.presses("All commands")).text + (await player.presses("Next")).text
    for name, command in commands_of(discord.bot.tree).items():
        assert f"`/{name}`" in everything, name
        reply = await player.types(f"/help command:/{name}")
        assert all(f"`{option.display_name}`" in reply for option in command.parameters)


@pytest.mark.parametrize("game", [*WORDS, "Skerry", "all"])
async def test_help_fits_a_phone_and_has_only_the_game_played(discord, gm, player, tmp_path, game):
    if game == "Skerry":
        (file := tmp_path / "sizes.csv").write_text(SMALL, encoding="utf-8")
        await gm.presses("Add", on=await gm.types(f"/homebrew add name:Skerry file:{file}"))
    await gm.types(f"/config systems play:{game}")
    replies = []
    for button in [*JOBS, "All commands"]:
        start = await player.types("/help")
        assert len(lines_of(start, 40)) <= 15 and "More" not in start.buttons
        replies += [start, page := await player.presses(button)]
        if button in JOBS:
            assert len(lines_of(page, None if game == "all" else 40)) <= 15, page
            assert "More" not in page.buttons, page
        if "Try" in page.buttons and button != "Character":
            assert not (await player.presses("Try")).refused, page
    if game == "all":
        return
    texts = []
    for name in [*commands_of(discord.bot.tree), "roll", "config", *WORDS]:
        reply = await player.types(f"/help command:{name}")
        assert (
            reply.refused_with("no command") == (game_of(name) not in (game, None)) or name == game
        )
        texts.append(reply.text.replace(name, ""))
        texts += [choice.name for choice in await player.completes(f"/help command:{name}")]
    texts += [" ".join([reply.text, *reply.buttons, *reply.menu]) for reply in replies]
    others = "|".join(words for key, words in ITS_OWN.items() if key != game)
    if game not in ("odnd", "5e"):
        others += r"|\dgp"
    lines = {line for text in texts for line in text.splitlines()}
    assert [line for line in lines if foreign_words(game, line) or re.search(others, line)] == []


async def test_a_pressed_example_is_the_typed_one_and_changes_no_character(discord, player):
    for name in ("Rutger", "bear", "Onix", "Snorlax"):
        await player.types(f"/character new name:{name} height:2m weight:90kg")

    async def saved():
        return (await player.types("/character export format:json")).files[0].data

    before = await saved()
    for name, command in commands_of(discord.bot.tree).items():
        if command.extras["runs"] and name != "character import":
            await player.types(f"/help command:{name}")
            pressed = await player.presses("Try")
            assert "Undo" not in pressed.buttons
            typed = await player.types(example_of(command))
            assert "Seed" in typed or "seed" in typed or pressed.text == typed.text
    assert await saved() == before


async def test_a_gm_of_a_new_server_chooses_games_and_units(gm, player):
    assert not (await player.types("/help")).menu
    await gm.types("/help")
    chosen = await gm.chooses("OD&D")
    assert chosen.updated
    await gm.chooses("Imperial: feet and pounds")
    settings = await gm.types("/config show")
    assert (settings["Games"], settings["Units"]) == ("OD&D", "imperial")
    assert not (await gm.types("/help")).menu


async def test_help_on_a_group_a_typo_and_a_game_that_is_off(gm):
    assert "/roll trainer" in await gm.types("/help command:roll")
    assert "Did you mean" in await gm.types("/help command:sise")
    await gm.types("/config systems play:odnd")
    assert "/roll trainer" not in await gm.types("/help command:roll")
    for text in ("ptr", "roll trainer"):
        assert "no command" in await gm.types(f"/help command:{text}")


async def test_every_description_is_whole(discord):
    for command in commands_of(discord.bot.tree).values():
        for text in (command.description, *(option.description for option in command.parameters)):
            assert "…" not in text and len(text) <= 100, (command.qualified_name, text)
