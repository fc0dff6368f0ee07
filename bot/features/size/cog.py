"""Answers /size, /convert and /units."""

import asyncio
from typing import Literal

from discord import Interaction, app_commands

from bot.features.bestiary.screens import family_menu
from bot.features.characters.choice_buttons import choice_buttons
from bot.features.size.screens import (
    SEE_IT,
    show_beside_the_presser,
    single_size_report,
    with_see_it,
)
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.values import AnyMeasurement, Game, Length, Weight
from bot.replies.message import Control
from bot.replies.screen import Screen, lines_report
from rules.changes.edit import with_fields
from rules.changes.resize import read_scale, resized
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.queries.convert import convert
from rules.queries.party import sizes_of_each
from rules.text.phrase import Units


class Size(Cog):
    @app_commands.command(extras=example("who:185cm 80kg", runs=True))
    @reporting
    async def size(
        self,
        interaction: Interaction,
        who: Several | None = None,
        height: Length | None = None,
        length: Length | None = None,
        shoulder: Length | None = None,
        weight: Weight | None = None,
        scale: str | None = None,
        system: Game | None = None,
    ) -> None:
        """One body's size in every game.

        Args:
            scale: Grow or shrink it, such as x2, 50% or enlarge. Weight goes by the cube
            system: All the details of one game
        """
        given = {"height": height, "length": length, "shoulder": shoulder, "weight": weight}
        request = await self.request(
            interaction, *([who] if who or not any(given.values()) else [])
        )
        factor = None if scale is None else read_scale(scale, request.ruleset)
        originals = [
            with_fields(creature, given, request.ruleset)
            for creature in request.creatures or [Creature()]
        ]
        scaled = [resized(body, factor, request.ruleset) if factor else body for body in originals]
        game = request.viewer.game_named(system) if system else None
        if len(scaled) > 1:
            report = await asyncio.to_thread(sizes_of_each, scaled, request.ruleset, game)
            await request.answer(report)
            return
        creature = originals[0]
        request.edited.append(creature)
        report = single_size_report(creature, scaled[0], factor, request.ruleset, game)
        as_saved = factor is None and not any(given.values())
        games = [game] if game else request.ruleset.systems
        controls: list[Control] = [*choice_buttons(request, games if as_saved else ())]
        if who and who.text and not request.subjects[0].character:
            controls += family_menu(who.text, creature)
        await request.answer(with_see_it(Screen(report, controls), scaled[0], request.ruleset))

    @pressed(SEE_IT.action, Pressers.ONLOOKERS)
    async def see_it(self, press: Press) -> None:
        await show_beside_the_presser(press)

    @app_commands.command(extras=example("value:5'11\"", runs=True))
    async def convert(
        self, interaction: Interaction, value: AnyMeasurement, secret: bool | None = None
    ) -> None:
        """A height or weight in the other units.

        Args:
            value: A height or weight, such as 5'11" or 80kg
        """
        request = await self.request(interaction)
        await request.answer(convert(value, request.ruleset))

    @app_commands.command(extras=example("display:imperial"))
    async def units(
        self, interaction: Interaction, display: Literal["metric", "imperial", "both", "server"]
    ) -> None:
        """Choose the units of your own answers.

        Args:
            display: Your units everywhere, or server to follow each server's
        """
        request = await self.request(interaction)
        own = None if display == "server" else Units(display)
        await self.store.servers.set_own_units(interaction.user.id, own)
        shown = own or f"this table's, which are {request.viewer.settings.units}"
        await request.answer(
            Screen(lines_report("Your units", Finding("Units", shown)), private=True)
        )
