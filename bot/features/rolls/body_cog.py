"""Answers /roll body."""

from typing import Any, Literal

from discord import Interaction, app_commands

from bot.features.rolls.rolling import fresh_roll, show_roll
from bot.interactions.cog import Cog, example
from bot.options.choices import Choices, plain
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.values import Count, Name, Seed
from bot.replies.message import OPTION
from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.identify import entry_named
from rules.reading.suggestions import suggestions
from rules.text.names import tidy

_FIRST_SUGGESTED = ("Human", "Elf", "Dwarf", "Halfling", "Gnome", "Orc", "Tiefling", "Dragonborn")


class Bodies(Cog):
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("kind:dwarf", runs=True))
    @reporting
    async def body(
        self,
        interaction: Interaction,
        kind: app_commands.Range[str, 1, OPTION],
        sex: Literal["male", "female", "neither"] | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """One of any people or creature: its measurements and, for a people, its looks.

        Args:
            kind: A people or creature of the bestiary, such as dwarf or wolf
            sex: Rolled for a people, if left out
        """
        request = await self.request(interaction)
        options = {"kind": tidy(kind), "sex": sex}
        await show_roll(request, fresh_roll(request, "body", options, seed, count), name, group)

    @body.autocomplete("kind")
    async def kinds_like(self, interaction: Interaction[Any], text: str) -> Choices:
        if not text.strip():
            return plain(_FIRST_SUGGESTED)
        names = (name for name, _ in suggestions(text[:OPTION], [BESTIARY]))
        return plain(
            name for name in names if (entry := entry_named(name)) and entry.kind != "thing"
        )
