"""Answers /obstacle."""

import asyncio
from dataclasses import replace
from typing import Any

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.interactions.request import Request
from bot.options.choices import Choices, plain
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.references import Reference, Subject
from bot.replies.message import OPTION
from bot.replies.screen import Picture, Screen
from rules import limits
from rules.obstacles.passage import Obstacle
from rules.obstacles.reading import obstacles_like, read_obstacle
from rules.obstacles.report import obstacle_report
from rules.text.phrase import Phrase, joined
from rules.text.refusal import Fix, Refusal


class Obstacles(Cog):
    @app_commands.command(extras=example("what:2ft tunnel who:fox, dwarf, bear", runs=True))
    @reporting
    async def obstacle(
        self, interaction: Interaction, what: str, who: Several | None = None
    ) -> None:
        """Who gets past a tunnel, a door, a ledge, a chasm, a ford or a bridge, drawn to scale.

        Args:
            what: Such as 2ft tunnel, door, 10ft ledge, 15ft chasm, 4ft ford or 400lb bridge
            who: A creature, a group or a list. Default: the party, else your character
        """
        obstacle = read_obstacle(what)
        request = await self.request(interaction, who or Reference(optional=True), shown=bool(who))
        if not who:
            party = await self.store.lookups.party(request.viewer) or request.characters
            request.named = [[Subject(member.creature, character=member) for member in party]]
            request.show_also(*party)
        if not request.creatures:
            raise Refusal(
                "Nobody has an active character here. Name someone, as in `who:dwarf, horse`."
            ).offering(Fix("For a human", {"who": "human"}))
        await request.answer(await asyncio.to_thread(_screen, obstacle, request))

    @obstacle.autocomplete("what")
    async def completions(self, interaction: Interaction[Any], text: str) -> Choices:
        return plain(obstacles_like(text[:OPTION]))


def _screen(obstacle: Obstacle, request: Request) -> Screen:
    from bot.pictures.lettering import writable
    from bot.pictures.obstacle import obstacle_scene

    report, passages = obstacle_report(obstacle, request.creatures, request.ruleset)
    drawn = [passage for passage in passages if passage.figure][: limits.FIGURES]
    numbered = [
        Phrase("Figure {} is {}.", number, passage.finding.label)
        for number, passage in enumerate(drawn, 1)
        if passage.figure and not writable(passage.figure.name)
    ]
    facts = joined((passage.finding.line for passage in drawn), "; ")
    alt = Phrase("{}, to scale. {}.", report.title, facts)
    picture = Picture("obstacle", alt, lambda: obstacle_scene(obstacle, drawn, request.units).png())
    report = replace(report, notes=[*report.notes, *numbered])
    return Screen(report, picture=picture if drawn else None)
