"""Answers /seed."""

import dataclasses

from discord import Interaction, app_commands

from bot.features.rolls.rolling import show_roll
from bot.interactions.cog import Cog, example
from bot.options.display import reporting
from bot.options.fields import SeedName
from bot.options.values import Name
from bot.replies.screen import lines_report
from rules.core.recipe import Roll
from rules.rolls.one import recipe_lines, short_recipe
from rules.text.phrase import Phrase, Strong
from rules.text.refusal import Refusal

_ROLLED = ["/roll body kind:dwarf"]
_SAVED = [*_ROLLED, "/seed save name:Innkeeper"]


class Seeds(Cog):
    seed = app_commands.Group(name="seed", description="Keep a roll, to have it again")

    @seed.command(extras=example("name:Innkeeper", before=_ROLLED))
    async def save(self, interaction: Interaction, name: Name, replace: bool = False) -> None:
        """Keep your last roll here, with its options and rulings.

        Args:
            name: What to call it
            replace: Overwrite a saved seed of that name
        """
        request = await self.request(interaction, private=True)
        record = await self.store.replies.last_roll(request.viewer.caller)
        if record is None:
            raise Refusal("You have rolled nothing here lately. Roll first, with `/roll`.")
        roll = Roll(**record.contents["roll"])
        await self.store.seeds.save(request.viewer.caller, name, roll, replacing=replace)
        again = Phrase("Have it again with `/seed roll name:{}`.", name)
        recipe = recipe_lines(roll, request.ruleset)
        await request.answer(lines_report(Phrase("Saved the seed {}", name), *recipe, again))

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    @reporting
    async def roll(self, interaction: Interaction, name: SeedName) -> None:
        """Have a saved roll again, just as it was.

        Args:
            name: One of your saved seeds
        """
        request = await self.request(interaction)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await show_roll(request, dataclasses.replace(roll, replayed=name))

    @seed.command(name="list", extras=example())
    async def list_(self, interaction: Interaction) -> None:
        """Your saved seeds in this server."""
        request = await self.request(interaction, private=True)
        kept = await self.store.seeds.all(request.viewer.caller)
        lines = [Phrase("{}: {}", Strong(name), short_recipe(roll)) for name, roll in kept.items()]
        empty = Phrase("After a roll, keep it with `/seed save name:Innkeeper`.")
        await request.answer(
            lines_report(f"Saved seeds: {len(kept)}", *(lines or [empty]), long=True)
        )

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    async def delete(self, interaction: Interaction, name: SeedName) -> None:
        """Delete a saved seed. The reply shows what it held.

        Args:
            name: One of your saved seeds
        """
        request = await self.request(interaction, private=True)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await self.store.seeds.delete(request.viewer.caller, name)
        await request.answer(
            lines_report(Phrase("Deleted the seed {}", name), *recipe_lines(roll, request.ruleset))
        )
