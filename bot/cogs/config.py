"""/config, for GMs."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog, example
from bot.options.display import UnitsName
from bot.store.access import GM_ROLE, UNITS
from bot.views.settings import show_settings


class Config(Cog):
    config = app_commands.Group(name="config", description="This server's settings, for GMs")

    @config.command(extras=example())
    async def show(self, interaction: Interaction) -> None:
        """This server's settings, and who last changed each."""
        await show_settings(await self.scene(interaction))

    @config.command(extras=example("display:both"))
    async def units(self, interaction: Interaction, display: UnitsName) -> None:
        """Choose this server's units.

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

    async def _set(self, interaction: Interaction, changed: dict[str, Any]) -> None:
        scene = await self.scene(interaction)
        scene.viewer = await self.store.servers.configure(scene.viewer, changed)
        await show_settings(scene, only=changed)
