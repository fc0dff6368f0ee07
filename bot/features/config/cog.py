"""/config, for GMs."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.features.config.screens import offer_systems, show_settings
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.options.display import UnitsName
from bot.options.fields import Toggle, ToggleValue
from bot.store.access import GM_ROLE, SYSTEMS_OFF, UNITS
from rules.core.ruleset import SYSTEMS, find_system, find_systems, find_toggle
from rules.core.system import System


class Config(Cog):
    config = app_commands.Group(
        name="config", description="A server's settings, for GMs, or your own"
    )

    @config.command(extras=example())
    async def show(self, interaction: Interaction) -> None:
        """The settings here, and who last changed each."""
        await show_settings(await self.scene(interaction))

    @config.command(extras=example("display:both"))
    async def units(self, interaction: Interaction, display: UnitsName) -> None:
        """Choose the units used here.

        Args:
            display: For everyone who has not chosen their own
        """
        await self._set(interaction, {UNITS: display})

    @config.command(name="gm-role", extras=example())
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Let a role act as GM. Needs Manage Server.

        Args:
            role: Leave it out for no role, so that only members with Manage Server are GMs
        """
        await self._set(interaction, {GM_ROLE: role and role.id})

    @config.command(extras=example("name:ptr-revision value:revised"))
    async def ruling(self, interaction: Interaction, name: Toggle, value: ToggleValue) -> None:
        """Set one of the toggles where a rule text leaves a choice.

        Args:
            name: The toggle. /rules explains each
            value: One of its values
        """
        toggle = find_toggle(name)
        await self._set(interaction, {toggle.key: toggle.parse(value)})

    @config.command(extras=example("play:basis, odnd"))
    async def systems(self, interaction: Interaction, play: str | None = None) -> None:
        """Choose the games played here. The others are hidden.

        Args:
            play: Such as basis, ars, ptr, odnd or all. Leave it out for a menu
        """
        if play:
            await self._set(interaction, _playing(find_systems(play)))
        else:
            await offer_systems(await self.scene(interaction))

    @config.command(extras=example())
    async def reset(self, interaction: Interaction) -> None:
        """Put the settings here back to their defaults. Characters stay."""
        scene = await self.scene(interaction)
        await self._set(interaction, dict.fromkeys(scene.viewer.resettable_settings))

    @pressed("systems")
    async def systems_chosen(self, press: Press) -> None:
        await self._set(press.scene.exchange.interaction, _playing(map(find_system, press.values)))

    async def _set(self, interaction: Interaction, changed: dict[str, Any]) -> None:
        scene = await self.scene(interaction)
        scene.viewer = await self.store.servers.configure(scene.viewer, changed)
        await show_settings(scene, only=changed)


def _playing(systems: Iterable[System]) -> dict[str, Any]:
    # Those that are off are stored, so that a game added later starts out on.
    played = list(systems)
    return {SYSTEMS_OFF: [one.key for one in SYSTEMS if one not in played] or None}
