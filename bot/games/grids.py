"""Answers a matchup in a game that is played on a grid, and draws its footprint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.interactions.request import Request
from bot.options.several import one_against_each
from bot.replies.message import Button
from bot.replies.screen import Picture, Screen, lines_report
from rules.core.creature import Creature
from rules.core.finding import Finding, Report
from rules.core.rulings import Rulings
from rules.text.phrase import Phrase, Strong, Text, Units, joined

# The attacker and the target, each as its name and the name of its size.
Sides = Sequence[tuple[str | None, str]]


@dataclass(frozen=True)
class Grid:
    """A game's map. `action` is its Footprint button's, and `space` words what a size takes up."""

    game: str
    name: str
    action: str
    size_of: Callable[[Creature, Rulings], Finding[Any]]
    space: Callable[[str], Text]
    draw: Callable[[Sides, Units], bytes]

    async def matchup(
        self, request: Request, ask: Callable[[Creature, Creature], Report], *, drawn: bool
    ) -> Screen:
        """Sets one side against the other. A lone pair has a footprint."""
        report = await one_against_each(self.game, request.named, ask)
        if len(request.subjects) > 2:
            return Screen(report)
        rulings = request.rulings
        sides = [(side.name, self.size_of(side, rulings).value.name) for side in request.creatures]
        if drawn:
            return Screen(report, picture=self.footprint(sides, request.units).picture)
        return Screen(report, [Button("Footprint", self.action)], {"sides": sides})

    def footprint(self, sides: Sides, units: Units) -> Screen:
        facts = [
            Phrase("({}) {}: {}, {}", number, name or role, Strong(size), self.space(size))
            for number, role, (name, size) in zip("12", ("Attacker", "Target"), sides, strict=True)
        ]
        alt_text = Phrase("Two tokens on a {}. {}.", self.name, joined(facts, "; "))
        picture = Picture("footprint", alt_text, partial(self.draw, sides, units))
        return Screen(lines_report(f"{self.game} footprint", *facts), picture=picture)
