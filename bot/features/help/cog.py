"""/help."""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.features.help import screens as manual
from bot.interactions.cog import Cog, example
from bot.interactions.request import Request
from bot.options.choices import Choices, plain
from bot.replies.screen import Screen
from rules.text.names import loose_key


class Help(Cog):
    @app_commands.command(extras=example("command:size"))
    async def help(self, interaction: Interaction, command: str | None = None) -> None:
        """What to try first, and what each command does.

        Args:
            command: A command or a group of them, such as size or roll
        """
        request = await self.request(interaction)
        commands = manual.commands_of(self.bot.tree)
        played = {name: one for name, one in commands.items() if _played(one, request)}
        report = manual.about(commands, command) if command else manual.overview(played)
        await request.answer(Screen(replace(report, long=True), private=True))

    @help.autocomplete("command")
    async def commands_like(self, interaction: Interaction, text: str) -> Choices:
        names = manual.commands_of(self.bot.tree)
        return plain(name for name in names if loose_key(text) in loose_key(name))


def _played(command: manual.Command, request: Request) -> bool:
    return getattr(command.binding, "system", None) in (None, *request.ruleset.systems)
