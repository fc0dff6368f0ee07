from bot.features.help.screens import commands_of


async def test_help_names_every_group_and_explains_every_command(discord, player):
    overview = await player.types("/help")
    for name, command in commands_of(discord.bot.tree).items():
        assert f"/{name.split()[0]}" in overview
        reply = await player.types(f"/help command:/{name}")
        assert all(option.display_name in reply for option in command.parameters)


async def test_help_on_a_group_and_on_a_typo(player):
    assert "/roll trainer" in await player.types("/help command:roll")
    assert "Did you mean" in await player.types("/help command:sise")


async def test_every_description_is_whole(discord):
    for command in commands_of(discord.bot.tree).values():
        for text in (command.description, *(option.description for option in command.parameters)):
            assert "…" not in text and len(text) <= 100, (command.qualified_name, text)
