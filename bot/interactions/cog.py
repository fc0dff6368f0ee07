"""What every cog shares."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import discord
from discord.ext import commands

from bot.interactions.request import Scene
from bot.options.references import Reference
from rules.core.system import System

if TYPE_CHECKING:
    from bot.app import Stature


def example(options: str = "", before: Sequence[str] = ()) -> dict[Any, Any]:
    """A command's `extras`: the example that /help and the docs show, and what it follows."""
    return {"example": options, "before": before}


class Cog(commands.Cog):
    # For a game's own cog, whose commands are refused where a server has turned that game off.
    system: ClassVar[System | None] = None

    def __init__(self, bot: "Stature") -> None:
        self.bot = bot
        self.store = bot.store

    async def scene(
        self, interaction: discord.Interaction, *who: Reference | None, private: bool = False
    ) -> Scene:
        """Finds the creatures, in one query. None stands for the asker's active character."""
        references = [reference or Reference() for reference in who]
        exchange = interaction.extras["exchange"]
        exchange.private |= private
        scene = await Scene.open(exchange, self.store, references)
        if self.system is not None:
            scene.require(self.system)
        return scene
