import re

import pytest

from bot.features.help.examples import example_of
from bot.features.help.screens import commands_of
from bot.interactions.cog import Aim

AIMS = [aim.value for aim in Aim]
# What only one game would show.
WORDS = {
    "basis": "Basis|/basis",
    "ars": "Ars Magica|/ars",
    "ptr": "PTR|ptr|Onix|Pok[eé]mon|Snorlax",
    "odnd": "OD&D|odnd",
}


async def test_help_starts_from_what_people_want_to_do(player):
    start = await player.types("/help")
    assert start.private and start.buttons == [*AIMS, "All commands"]
    assert "coins" in start["OD&D"] and "`/size`" in start["Size something"]
    assert re.search(r"</character new:\d+>", str(start.messages))
    assert "`/ars hit`" in await player.presses("Run a fight")
    assert (await player.presses("Back")).text == start.text


async def test_no_page_passes_15_lines_or_leaves_anything_out(gm):
    pages = [await gm.types("/help")]
    for aim in AIMS:
        await gm.types("/help")
        pages.append(await gm.presses(aim))
    for page in pages:
        assert len(page.text.splitlines()) <= 15 and "More" not in page.buttons


async def test_help_names_and_explains_every_command(discord, player):
    await player.types("/help")
    everything = await player.presses("All commands")
    for name, command in commands_of(discord.bot.tree).items():
        assert f"`/{name}`" in everything
        reply = await player.types(f"/help command:/{name}")
        if "More" in reply.buttons:
            reply = await player.presses("More")
        assert all(f"`{option.display_name}`" in reply for option in command.parameters)


@pytest.mark.parametrize("game", WORDS)
async def test_a_newcomer_sees_and_tries_only_the_game_in_play(discord, gm, player, game):
    await gm.types(f"/config systems play:{game}")
    others = "|".join(words for key, words in WORDS.items() if key != game)
    tried = 0
    for label in (await player.types("/help")).buttons:
        assert not re.search(others, (await player.types("/help")).text)
        page = await player.presses(label)
        assert not re.search(others, page.text)
        for button in (one for one in page.buttons if one.startswith("Try ")):
            answer = await player.presses(button, on=page)
            assert not answer.refused and not re.search(others, answer.text), answer
            tried += 1
    assert tried >= 4
    for name in commands_of(discord.bot.tree):
        lines = (await player.types(f"/help command:{name}")).text.splitlines()
        assert not [one for one in lines if one.startswith("Example") and re.search(others, one)]
    assert not re.search(others, str(await player.completes("/help command:r")))


async def test_a_pressed_example_is_the_typed_one_and_changes_no_character(discord, player):
    for name in ("Rutger", "bear", "Onix", "Snorlax"):
        await player.types(f"/character new name:{name} height:2m weight:90kg")

    async def saved():
        return (await player.types("/character export format:json")).files[0].data

    before = await saved()
    for name, command in commands_of(discord.bot.tree).items():
        if command.extras["runs"]:
            await player.types(f"/help command:{name}")
            pressed = await player.presses(f"Try /{name}")
            assert "Undo" not in pressed.buttons
            typed = await player.types(example_of(command))
            assert "Seed" in typed or "seed" in typed or pressed.text == typed.text
    assert await saved() == before


async def test_a_gm_of_a_new_server_chooses_games_and_units(gm, player):
    assert not (await player.types("/help")).menu
    await gm.types("/help")
    chosen = await gm.chooses("OD&D")
    assert chosen.updated and "OD&D" in chosen and "Basis" not in chosen
    await gm.chooses("Imperial: feet and pounds")
    settings = await gm.types("/config show")
    assert (settings["Systems"], settings["Units"]) == ("OD&D", "imperial")
    assert not (await gm.types("/help")).menu


async def test_help_on_a_group_a_typo_and_a_game_that_is_off(gm):
    assert "/roll trainer" in await gm.types("/help command:roll")
    assert "Did you mean" in await gm.types("/help command:sise")
    await gm.types("/config systems play:odnd")
    assert "/roll trainer" not in await gm.types("/help command:roll")
    for text in ("ptr", "roll trainer"):
        assert "does not play PTR 2e" in await gm.types(f"/help command:{text}")


async def test_every_description_is_whole(discord):
    for command in commands_of(discord.bot.tree).values():
        for text in (command.description, *(option.description for option in command.parameters)):
            assert "…" not in text and len(text) <= 100, (command.qualified_name, text)
