"""/odnd."""

from typing import Literal

from discord import Interaction, app_commands

from bot.features.rolls.screens import fresh_roll, show_roll
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Load, Score, Seed, Weight
from rules import odnd
from rules.changes.edit import amended
from rules.core.armor import ARMOR
from rules.core.creature import Creature
from rules.core.recipe import Roll
from rules.odnd.characters import sex_for_looks
from rules.odnd.looks import with_looks
from rules.rolls.one import carry_out


class Odnd(Cog):
    system = odnd.SYSTEM
    group = app_commands.Group(name="odnd", description="Crabaugh's OD&D tables")

    @group.command(extras=example("weight:165lb strength:15 armor:chain load:800gp"))
    @reporting
    async def carry(
        self,
        interaction: Interaction,
        who: Who | None = None,
        race: Literal["human", "elf", "dwarf", "hobbit"] | None = None,
        weight: Weight | None = None,
        strength: Score | None = None,
        armor: Literal["none", "leather", "chain", "plate"] | None = None,
        load: Load | None = None,
    ) -> None:
        """Speed under a load, the coins to spare, and what to drop to go faster.

        Args:
            race: Default: the character's, else human
            weight: Body weight, such as 165lb
            armor: Default: what the character wears
            load: Carried on top of saved gear, such as 40lb or 800gp
        """
        scene = await self.scene(interaction, *([who] if who or not weight else []))
        given = {"race": race, "weight": weight, "strength": strength}
        creature = amended(scene.creature if scene.subjects else Creature(), given)
        if armor:
            creature = ARMOR.put(creature, ARMOR.find(armor))
        await scene.reply(odnd.carry(creature, load))

    @group.command(extras=example("sex:female"))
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
        scene = await self.scene(interaction, who or Reference(optional=True))
        options = {"sex": sex or (sex_for_looks(scene.creature) if scene.subjects else None)}
        await show_roll(scene, fresh_roll(scene, "looks", options, seed))

    @pressed("keep-looks")
    async def keep_looks(self, press: Press) -> None:
        rolled = carry_out(Roll(**press.record.contents["roll"])).creature
        await press.scene.change(lambda creature: with_looks(creature, rolled), press.characters[0])
