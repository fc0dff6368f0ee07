"""/privacy."""

import discord
from discord import Interaction, app_commands

from bot.features.privacy.screens import WARNING, send_everything
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.replies.message import Button

_CONFIRM = [
    Button("Erase everything", "forget", style=discord.ButtonStyle.danger),
    Button("Cancel", "keep-data"),
]


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="What Stature stores about you")

    @privacy.command(extras=example())
    async def export(self, interaction: Interaction) -> None:
        """Get all that is stored about you, from every server, as a file."""
        scene = await self.scene(interaction, private=True)
        await scene.begin_heavy_work()
        await send_everything(scene, self.store.privacy.everything(interaction.user.id))

    @privacy.command(extras=example())
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that is stored about you, in every server. It asks first."""
        scene = await self.scene(interaction, private=True)
        await scene.reply(WARNING, controls=_CONFIRM)

    @pressed("forget")
    async def erase(self, press: Press) -> None:
        erased = await self.store.privacy.forget(press.scene.viewer.asker.user_id)
        await press.scene.say("You are forgotten", f"Characters erased: {erased:,}", in_place=True)

    @pressed("keep-data")
    async def cancel(self, press: Press) -> None:
        await press.scene.say("Nothing was erased", in_place=True)
