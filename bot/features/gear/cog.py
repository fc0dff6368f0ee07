"""/gear."""

from discord import Interaction, app_commands

from bot.interactions.cog import Aim, Cog, example
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Saved
from bot.options.display import reporting
from bot.options.fields import ItemName
from bot.options.values import Load, Name
from rules import limits
from rules.changes.gear import GearChanges
from rules.core.creature import Creature
from rules.core.gear import Item, known_weight
from rules.core.update import Update

Quantity = app_commands.Range[int, 1, limits.QUANTITY]

_WITH_ROPE = ["/gear add item:Rope weight:5lb"]


class Gear(Cog):
    gear = app_commands.Group(name="gear", description="What a saved character carries")

    @gear.command(extras=example("item:Rope weight:5lb", aim=Aim.CARRY))
    @reporting
    async def add(
        self,
        interaction: Interaction,
        item: Name,
        weight: Load | None = None,
        who: Changeable | None = None,
        quantity: Quantity = 1,
        equipped: bool | None = None,
    ) -> None:
        """Give a character an item. It counts in their load at once.

        Args:
            item: Its name, such as Rope
            weight: The weight of one, such as 5lb or 1gp. Needed unless it is carried already
            who: A saved character. Default: your active one
            quantity: Default: 1
            equipped: Default: as it is, or yes if new. Packed gear is carried, but not worn
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)

        def add(creature: Creature) -> Update:
            each = weight.value if weight else known_weight(creature, item)
            return GearChanges(request.ruleset).add(
                creature, Item(item, each, quantity), weight, equipped
            )

        await self.change(request, add)

    @gear.command(extras=example("item:Rope equipped:False", before=_WITH_ROPE))
    @reporting
    async def equip(
        self,
        interaction: Interaction,
        item: ItemName,
        who: Changeable | None = None,
        equipped: bool = True,
    ) -> None:
        """Equip an item, or pack it away.

        Args:
            item: One of the character's items
            who: A saved character. Default: your active one
            equipped: False packs it away
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(
            request, lambda creature: GearChanges(request.ruleset).equip(creature, item, equipped)
        )

    @gear.command(extras=example("item:Rope", before=_WITH_ROPE))
    @reporting
    async def remove(
        self,
        interaction: Interaction,
        item: ItemName,
        who: Changeable | None = None,
        quantity: Quantity | None = None,
    ) -> None:
        """Take an item off a character.

        Args:
            item: One of the character's items
            who: A saved character. Default: your active one
            quantity: Default: all of them
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(
            request, lambda creature: GearChanges(request.ruleset).remove(creature, item, quantity)
        )

    @gear.command(name="list", extras=example(aim=Aim.CARRY))
    @reporting
    async def list_(self, interaction: Interaction, who: Saved | None = None) -> None:
        """A character's gear, and what it weighs.

        Args:
            who: A saved character. Default: your active one
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await request.answer(GearChanges(request.ruleset).listing(request.creature))
