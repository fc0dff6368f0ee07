"""Answers /help."""

from typing import Any

from discord import Interaction, app_commands

from bot.features.help import screens
from bot.features.help.jobs import JOBS
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.options.choices import Choices, containing, plain
from bot.options.values import viewer_here
from bot.store.access import UNITS, Viewer
from rules.text.phrase import Units


class Help(Cog):
    @app_commands.command(extras=example("command:size"))
    async def help(self, interaction: Interaction, command: str | None = None) -> None:
        """What to try first, and what each command does.

        Args:
            command: A command or a group of them, such as size or character
        """
        request = await self.request(interaction, private=True)
        viewer = request.viewer
        if command:
            screen = screens.command_screen(self._commands(viewer), command, viewer.ruleset)
        else:
            screen = screens.start_screen(viewer, _may_set_up(viewer))
        await request.answer(screen)

    @help.autocomplete("command")
    async def commands_like(self, interaction: Interaction, text: str) -> Choices:
        return plain(containing(text, self._commands(await viewer_here(interaction))))

    @pressed("help")
    async def turn_to(self, press: Press) -> None:
        viewer = press.request.viewer
        commands = self._commands(viewer)
        if press.argument in JOBS:
            screen = screens.job_screen(commands, press.argument, viewer.ruleset)
        elif press.argument == screens.EVERYTHING:
            screen = screens.everything_screen(commands, viewer.ruleset)
        else:
            screen = screens.start_screen(viewer, _may_set_up(viewer))
        await press.request.answer(screen, in_place=True)

    @pressed("help-command")
    async def command_chosen(self, press: Press) -> None:
        viewer = press.request.viewer
        screen = screens.command_screen(self._commands(viewer), press.values[0], viewer.ruleset)
        await press.request.answer(screen, in_place=True)

    @pressed("help-games")
    async def games_chosen(self, press: Press) -> None:
        settings = press.request.viewer.settings
        await self._set(press, settings.playing(map(settings.ruleset.find_system, press.values)))

    @pressed("help-units")
    async def units_chosen(self, press: Press) -> None:
        await self._set(press, {UNITS: Units(press.values[0]).value})

    async def _set(self, press: Press, changed: dict[str, Any]) -> None:
        """Changes a setting. The menus stay, so that the other choice can still be made."""
        viewer = await self.store.servers.configure(press.request.viewer, changed)
        screen = screens.start_screen(viewer, setting_up=True)
        await press.request.answer(screen, in_place=True)

    def _commands(self, viewer: Viewer) -> screens.Commands:
        commands, played = screens.commands_of(self.bot.tree), (None, *viewer.ruleset.systems)
        return {name: each for name, each in commands.items() if screens.game_of(each) in played}


def _may_set_up(viewer: Viewer) -> bool:
    return viewer.is_gm and not viewer.settings.chosen and not viewer.caller.in_personal_space
