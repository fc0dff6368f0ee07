"""Defines /5e."""

from functools import partial

from discord import Interaction, app_commands

from bot.games.srd5 import beyond, foundry
from bot.games.srd5.grid import GRID
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.creatures import Several
from bot.options.display import reporting
from rules import srd5
from rules.srd5.matchups import matchup_in_brief


class Srd5(Cog):
    system = srd5.SYSTEM
    sheet_formats = foundry.FORMAT, beyond.FORMAT
    group = app_commands.Group(name="5e", description="Fifth edition")

    @group.command(extras=example("target:ogre attacker:halfling", job="fight", runs=True))
    @reporting
    async def matchup(
        self,
        interaction: Interaction,
        target: Several,
        attacker: Several | None = None,
        footprint: bool = False,
    ) -> None:
        """Who can grapple, shove, drag, ride or move through whom, and their spaces.

        Args:
            footprint: Show both spaces on a 5-foot grid
        """
        request = await self.request(interaction, attacker, target)
        matchup = matchup_in_brief if len(request.subjects) > 2 else srd5.matchup
        ask = partial(matchup, rulings=request.rulings)
        await request.answer(await GRID.matchup(request, ask, drawn=footprint))

    @pressed(GRID.action, Pressers.ONLOOKERS)
    async def show_footprint(self, press: Press) -> None:
        await press.request.answer(GRID.footprint(press.state["sides"], press.request.units))
