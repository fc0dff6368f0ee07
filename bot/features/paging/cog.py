"""Answers the buttons common to all replies: More, Why?, its pages and those that run commands."""

from typing import Any

from bot.interactions.cog import Cog
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import RUN, pressed_command, run_command
from bot.replies.lines import RenderedReport
from bot.replies.message import Message, control_from_data
from bot.replies.pages import pages
from bot.replies.screen import page_buttons
from rules.text.refusal import Refusal


class Paging(Cog):
    @pressed("more", Pressers.ONLOOKERS)
    async def more(self, press: Press) -> None:
        part, _, number = (press.argument or "more/0").partition("/")
        await self._show_privately(press, part, int(number))

    @pressed("why", Pressers.ONLOOKERS)
    async def why(self, press: Press) -> None:
        await self._show_privately(press, "why")

    @pressed("page", Pressers.ONLOOKERS)
    async def page(self, press: Press) -> None:
        part, _, number = press.argument.partition("/")
        await press.request.responder.update(_page(press, part, int(number)))

    @pressed(RUN)
    async def run(self, press: Press) -> None:
        command = pressed_command(press.state, press.argument)
        interaction: Any = press.request.responder.interaction
        if command.once:
            if await self.store.replies.is_used(press.reply):
                raise Refusal("You have used one of those buttons already. Type the command again.")
            interaction.extras["action"] = press.reply.action
        await run_command(interaction, command)

    async def _show_privately(self, press: Press, part: str, number: int = 0) -> None:
        press.request.responder.private = True
        await press.request.responder.send(_page(press, part, number))


def _page(press: Press, part: str, number: int) -> Message:
    """Lays out a page of one stored part of a reply: its "pages", "more" or "why"."""
    footer = "" if part == "why" else press.state["footer"]
    every = pages(RenderedReport.from_data(press.state[part]), footer)
    number = min(number, len(every) - 1)  # a later layout may need fewer pages
    turning = page_buttons("page", number, len(every), f"{part}/")
    own = map(control_from_data, press.state["controls"] if part == "pages" else ())
    return Message(every[number], press.reply.id, [*own, *turning])
