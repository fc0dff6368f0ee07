"""Defines /5e, and its map, whose squares are 5 feet across."""

from functools import partial

from discord import Interaction, app_commands

from bot.games.grids import Grid, Sides
from bot.games.srd5 import beyond, foundry
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.creatures import Several
from bot.options.display import reporting
from rules import srd5
from rules.srd5.figures import GAME, feet
from rules.srd5.matchups import matchup_in_brief
from rules.srd5.sizes import BY_NAME, size_of
from rules.text.phrase import Units

_SQUARE_FEET = 5
_LEGEND = "One square is 5 ft. Outlines show 5 ft around."
_WITHIN_ONE_SQUARE = {0: "a quarter of a square", 1: "one square"}


def _space(size: str) -> str:
    side = BY_NAME[size].space
    across = side // _SQUARE_FEET
    squares = _WITHIN_ONE_SQUARE.get(across, f"{across} × {across} squares")
    return f"{feet(side)} a side, {squares}"


def _draw(sides: Sides, _: Units) -> bytes:
    from bot.pictures.footprint import Token, footprint

    tokens = [
        Token(name, size, BY_NAME[size].space / _SQUARE_FEET, 1, f"Space {_space(size)}")
        for name, size in sides
    ]
    return footprint(tokens, _LEGEND, free_diagonals=True).png()


GRID = Grid(GAME, "5-foot grid", "5e-footprint", size_of, _space, _draw)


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
