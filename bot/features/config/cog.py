"""Answers /config, for GMs."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.features.config.screens import changed_screen, games_screen, settings_screen
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.options.display import UnitsName
from bot.options.fields import Toggle, ToggleValue
from bot.store.access import GM_ROLE, UNITS
from bot.store.tables.servers import whose_settings
from rules.core.system import System


class Config(Cog):
    config = app_commands.Group(
        name="config", description="A server's settings, for GMs, or your own"
    )

    @config.command(extras=example())
    async def show(self, interaction: Interaction) -> None:
        """The settings here, and who last changed each."""
        request = await self.request(interaction)
        changes = await self.store.servers.last_changes(request.viewer)
        await request.answer(settings_screen(request.viewer, changes))

    @config.command(extras=example("display:both"))
    async def units(self, interaction: Interaction, display: UnitsName) -> None:
        """Choose the units used here.

        Args:
            display: For everyone who has not chosen their own
        """
        await self._set(await self.request(interaction), {UNITS: display})

    @config.command(name="gm-role", extras=example())
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Let a role act as GM. Needs Manage Server.

        Args:
            role: Leave it out for no role, so that only members with Manage Server are GMs
        """
        await self._set(await self.request(interaction), {GM_ROLE: role and role.id})

    @config.command(extras=example("name:ptr-revision value:revised"))
    async def ruling(self, interaction: Interaction, name: Toggle, value: ToggleValue) -> None:
        """Set one of the toggles where a rule text leaves a choice.

        Args:
            name: The toggle. /rules explains each
            value: One of its values
        """
        request = await self.request(interaction)
        toggle = request.ruleset.find_toggle(name)
        await self._set(request, {toggle.key: toggle.parse(value)})

    @config.command(extras=example("play:all"))
    async def systems(self, interaction: Interaction, play: str | None = None) -> None:
        """Choose the games played here. The others are hidden.

        Args:
            play: The games' names, or all. Leave it out for a menu
        """
        request = await self.request(interaction)
        if play:
            await self._play(request, request.ruleset.find_systems(play))
        else:
            request.viewer.require_gm(f"change {whose_settings(request.viewer.caller)}")
            await request.answer(games_screen(request.viewer))

    @config.command(extras=example())
    async def reset(self, interaction: Interaction) -> None:
        """Put the settings here back to their defaults. Characters and homebrew tables stay."""
        request = await self.request(interaction)
        await self._set(request, dict.fromkeys(request.viewer.resettable_settings))

    @pressed("systems")
    async def systems_chosen(self, press: Press) -> None:
        await self._play(press.request, map(press.request.ruleset.find_system, press.values))

    async def _play(self, request: Request, games: Iterable[System]) -> None:
        await self._set(request, request.viewer.settings.playing(games))

    async def _set(self, request: Request, changed: dict[str, Any]) -> None:
        viewer = await self.store.servers.configure(request.viewer, changed)
        await request.answer(changed_screen(viewer, changed))
