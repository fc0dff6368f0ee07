"""Defines /basis."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.features.characters.sheet_screens import choice_buttons
from bot.interactions.cog import Cog, example
from bot.options.creatures import Several, Who
from bot.options.display import reporting
from bot.options.several import one_against_each
from bot.options.values import Weight
from bot.replies.screen import Screen
from rules.basis import SYSTEM, WeaponKind, attack_report, gear_report, weapon_report
from rules.basis.attack import MOST_SKILL
from rules.basis.equipment import carried_weapon
from rules.core.creature import Creature
from rules.inventory.gear import Item
from rules.text.refusal import Refusal


class Basis(Cog):
    system = SYSTEM
    basis = app_commands.Group(name="basis", description="Basis size classes")

    @basis.command(extras=example("target:18cm long attacker:185cm", job="fight", runs=True))
    @reporting
    async def attack(
        self,
        interaction: Interaction,
        target: Several,
        attacker: Several | None = None,
        fight_small: Range[int, 0, MOST_SKILL] | None = None,
    ) -> None:
        """How hard each creature finds it to hit the other.

        Args:
            fight_small: The larger creature's level in Fight Small. Default: from its sheet
        """
        request = await self.request(interaction, attacker, target)
        ask = partial(attack_report, rulings=request.rulings, fight_small=fight_small)
        report = await one_against_each(SYSTEM.name, request.named, ask)
        buttons = choice_buttons(request, [SYSTEM]) if len(request.subjects) == 2 else []
        await request.answer(Screen(report, buttons))

    @basis.command(extras=example("made_for:class 14 who:185cm", job="fight", runs=True))
    @reporting
    async def weapon(
        self,
        interaction: Interaction,
        who: Who | None = None,
        made_for: Who | None = None,
        kind: WeaponKind = "melee",
    ) -> None:
        """The damage modifier that a weapon's size gives.

        Args:
            made_for: Such as class 14, Rutger or 3m, or a weapon in its gear. Default: its wielder
            kind: Default: melee. Missile and natural weapons have no modifier
        """
        try:
            request = await self.request(interaction, who)
            wielder: Creature | None = request.creature
        except Refusal:
            if who or not made_for:
                raise
            # The weapon alone settles the modifier, so the caller needs no active character.
            request, wielder = await self.request(interaction, made_for), None
        maker: Creature | Item | None = None
        if made_for and wielder and not (maker := carried_weapon(wielder, made_for.text or "")):
            request = await self.request(interaction, who, made_for)
        if made_for and not maker:
            maker = request.creatures[-1]
        report = weapon_report(wielder, maker, kind)
        await request.answer(Screen(report, choice_buttons(request, [SYSTEM])))

    @basis.command(extras=example("weight:2kg who:class 14", job="carry", runs=True))
    @reporting
    async def gear(self, interaction: Interaction, weight: Weight, who: Who | None = None) -> None:
        """What an item weighs when it is made for a creature's size.

        Args:
            weight: The item's listed weight, at human size, such as 2kg or 5lb
        """
        request = await self.request(interaction, who)
        report = gear_report(request.creature, weight, request.rulings)
        await request.answer(Screen(report, choice_buttons(request, [SYSTEM])))
