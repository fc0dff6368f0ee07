"""What every cog shares."""

from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from bot.options.references import Reference
from bot.scene import Scene

if TYPE_CHECKING:
    from bot.app import Stature


def example(options: str = "") -> dict[Any, Any]:
    """A command's `extras`: the options of the example that /help and the docs show."""
    return {"example": options}


class Cog(commands.Cog):
    def __init__(self, bot: "Stature") -> None:
        self.bot = bot
        self.store = bot.store

    async def scene(self, interaction: discord.Interaction, *who: Reference | None) -> Scene:
        """Finds the creatures, in one query. None stands for the asker's active character."""
        references = [reference or Reference() for reference in who]
        return await Scene.open(interaction.extras["exchange"], self.store, references)
