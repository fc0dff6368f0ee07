"""Defines /odnd and /roll odnd."""

from typing import Literal

from discord import Interaction, app_commands

from bot.features.rolls.cog import fresh_roll, pressed_roll, show_roll
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Group, Saved, Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Count, Name, Seed
from rules import odnd
from rules.core.description import with_looks
from rules.odnd.characters import sex_for_looks

# What three dice can show.
Score = app_commands.Range[int, 3, 18]


class Odnd(Cog):
    system = odnd.SYSTEM
    group = app_commands.Group(name="odnd", description="Crabaugh's OD&D tables")
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("race:dwarf sex:female", job="character", runs=True))
    @reporting
    async def odnd(
        self,
        interaction: Interaction,
        race: Literal["human", "elf", "dwarf", "hobbit"] | None = None,
        sex: Literal["male", "female"] | None = None,
        size: Score | None = None,
        build: Literal["light", "normal", "heavy"] | None = None,
        strength: Score | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
        follows: Saved | None = None,
    ) -> None:
        """An OD&D character: size, build, height, weight, carrying and looks.

        Args:
            race: Default: human
            sex: Rolled if left out
            size: From 3 to 18. Rolled if left out
            build: Rolled if left out
            strength: From 3 to 18. Rolled if left out
            follows: For a hireling: the character that it goes with, once it is saved
        """
        request = await self.request(interaction, *([follows] if follows else []), shown=0)
        options = {"race": race, "sex": sex, "size": size, "build": build, "strength": strength}
        roll = fresh_roll(request, "odnd", options, seed, count)
        await show_roll(request, roll, name, group, request.character.id if follows else None)

    @group.command(extras=example("sex:female", job="character", runs=True))
    @reporting
    async def looks(
        self,
        interaction: Interaction,
        who: Who | None = None,
        sex: Literal["male", "female"] | None = None,
        seed: Seed | None = None,
    ) -> None:
        """Roll an appearance alone: eyes, hair, skin, voice and features.

        Args:
            who: Whose looks they are. Default: your character, if you have one
            sex: Default: the character's, else rolled
        """
        request = await self.request(interaction, who or Reference(optional=True))
        options = {"sex": sex or (sex_for_looks(request.creature) if request.subjects else None)}
        await show_roll(request, fresh_roll(request, "looks", options, seed))

    @pressed("keep-looks")
    async def keep_looks(self, press: Press) -> None:
        rolled, wearer = pressed_roll(press).creature, press.characters[0]
        await self.change(press.request, lambda creature: with_looks(creature, rolled), wearer)
