"""Answers /bestiary."""

from typing import Any, Literal

from discord import Interaction, app_commands

from bot.features.bestiary.screens import PICK, TURN, WHOLE_FAMILY, page_screen
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import RunCommand, run_command
from bot.options.choices import Choices, plain
from bot.options.display import reporting
from bot.replies.message import OPTION
from rules.bestiary.catalogue import BESTIARY
from rules.reading.suggestions import suggestions
from rules.text.names import tidy


class Bestiary(Cog):
    @app_commands.command(extras=example("search:about 3m", runs=True))
    @reporting
    async def bestiary(
        self,
        interaction: Interaction,
        search: app_commands.Range[str, 1, OPTION] | None = None,
        kind: Literal["animal", "folk", "monster", "thing"] | None = None,
    ) -> None:
        """Browse the animals, folk, monsters and things that Stature knows.

        Args:
            search: A name such as dragon, a size such as about 3m, or bigger than a horse
            kind: Only entries of one kind
        """
        request = await self.request(interaction)
        await request.answer(page_screen(tidy(search or ""), kind, request.ruleset))

    @bestiary.autocomplete("search")
    async def entries_like(self, interaction: Interaction[Any], text: str) -> Choices:
        return plain(name for name, _ in suggestions(text[:OPTION], [BESTIARY]))

    @pressed(TURN, Pressers.ONLOOKERS)
    async def turn(self, press: Press) -> None:
        state, ruleset = press.state, press.request.ruleset
        screen = page_screen(state["search"], state["kind"], ruleset, int(press.argument))
        own = press.reply.user_id == press.request.viewer.caller.user_id
        await press.request.answer(screen, in_place=own)

    @pressed(PICK, Pressers.ONLOOKERS)
    async def pick(self, press: Press) -> None:
        chosen, request = press.values[0], press.request
        if chosen.startswith(WHOLE_FAMILY):
            family = chosen.removeprefix(WHOLE_FAMILY)
            await request.answer(page_screen(family, None, request.ruleset))
            return
        options = {"who": f"{chosen} · {BESTIARY.kind}", "units": request.units.value}
        interaction: Any = request.responder.interaction
        await run_command(interaction, RunCommand(chosen, "size", options))
