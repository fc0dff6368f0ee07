"""Defines what every cog shares."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal

import discord
from discord.ext import commands

from bot.importing.sheets import SheetFormat
from bot.interactions.request import Request
from bot.options.references import Reference
from bot.replies.screen import Screen
from bot.runtime.client import Client
from bot.store.access import Character
from rules.core.creature import Creature
from rules.core.several import updates_report
from rules.core.system import System
from rules.core.update import Update

# What someone has come to do. /help starts from these.
Job = Literal["character", "carry", "obstacle", "fight", "size", "table"]


def example(
    options: str = "", before: Sequence[str] = (), *, job: Job | None = None, runs: bool = False
) -> dict[Any, Any]:
    """Make a command's `extras`: the example for /help and the docs, and the lines `before` it.

    /help lists a game's command under its `job`. An example that `runs` gets a button there, so it
    must work for someone with no character, and change nothing.
    """
    return {"example": options, "before": before, "job": job, "runs": runs}


class Cog(commands.Cog):
    """Gives every feature's and game's cog its ways to find creatures and change characters."""

    # A game's own cog sets this. Its commands are refused where that game is turned off.
    system: ClassVar[System | None] = None
    # The exports of other tools that hold this game's characters.
    sheet_formats: ClassVar[Sequence[SheetFormat]] = ()

    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self.store = bot.store

    async def request(
        self,
        interaction: discord.Interaction[Any],
        *who: Reference | None,
        private: bool = False,
        shown: int | None = None,
    ) -> Request:
        """Find the creatures that a command names. None stands for the active character.

        The answer is taken to show them all or, with `shown`, only those of the first few options.
        """
        interaction.extras["responder"].private |= private
        references = [reference or Reference() for reference in who]
        request = await Request.open(interaction, references, shown)
        if self.system is not None:
            request.viewer.require_game(self.system)
        return request

    async def change(
        self, request: Request, rule: Callable[[Creature], Update], *characters: Character
    ) -> None:
        """Change saved characters, by default those named, and answer with the rule's report."""
        await request.answer(await self.changed(request, rule, *characters))

    async def changed(
        self,
        request: Request,
        rule: Callable[[Creature], Update],
        *characters: Character,
        title: str | None = None,
    ) -> Screen:
        """Change all the characters or none, and return the screen for a cog to add to."""
        rules = {character.id: rule for character in characters or request.characters}
        results = await self.store.characters.update_each(request.viewer, rules, request.shown)
        request.show_also(*(after for after, _, _ in results))
        request.edited += [update.creature for _, update, _ in results]
        report = updates_report([update for _, update, _ in results], title)
        return Screen(report, undoable=any(changed for _, _, changed in results))
