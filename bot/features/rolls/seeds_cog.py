"""/seed."""

from dataclasses import replace as changed

from discord import Interaction, app_commands

from bot.features.rolls.screens import show_roll
from bot.interactions.cog import Cog, example
from bot.options.display import reporting
from bot.options.fields import SeedName
from bot.options.values import Name
from rules.core.recipe import Roll
from rules.rolls.one import recipe_lines, short_recipe
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

_ROLLED = ["/roll odnd"]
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
        scene = await self.scene(interaction, private=True)
        record = await self.store.records.last_roll(scene.viewer.asker)
        if record is None:
            raise Refusal("You have rolled nothing here lately. Roll first, as in `/roll odnd`.")
        roll = Roll(**record.contents["roll"])
        await self.store.seeds.save(scene.viewer.asker, name, roll, replacing=replace)
        await scene.say(Phrase("Saved the seed {}", name), *recipe_lines(roll))

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    @reporting
    async def roll(self, interaction: Interaction, name: SeedName) -> None:
        """Have a saved roll again, just as it was.

        Args:
            name: One of your saved seeds
        """
        scene = await self.scene(interaction)
        name, roll = await self.store.seeds.named(scene.viewer.asker, name)
        await show_roll(scene, changed(roll, replayed=name))

    @seed.command(name="list", extras=example())
    async def list_(self, interaction: Interaction) -> None:
        """Your saved seeds in this server."""
        scene = await self.scene(interaction, private=True)
        kept = await self.store.seeds.all(scene.viewer.asker)
        lines = [Phrase("{}: {}", name, short_recipe(roll)) for name, roll in kept.items()]
        empty = Phrase("After a roll, keep it with `/seed save name:Innkeeper`.")
        await scene.say(f"Saved seeds: {len(kept)}", *(lines or [empty]))

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    async def delete(self, interaction: Interaction, name: SeedName) -> None:
        """Delete a saved seed. The reply shows what it held.

        Args:
            name: One of your saved seeds
        """
        scene = await self.scene(interaction, private=True)
        name, roll = await self.store.seeds.named(scene.viewer.asker, name)
        await self.store.seeds.delete(scene.viewer.asker, name)
        await scene.say(Phrase("Deleted the seed {}", name), *recipe_lines(roll))
