"""Answers the buttons common to all replies: More, Why?, pages, Cancel and run buttons."""

from typing import Any

from bot.interactions.cog import Cog
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import RUN, pressed_command, run_command
from bot.replies.lines import RenderedReport
from bot.replies.message import Message, control_from_data
from bot.replies.pages import pages
from bot.replies.screen import page_buttons
from rules.core.finding import Report
from rules.text.refusal import Refusal


class Paging(Cog):
    @pressed("more", Pressers.ONLOOKERS)
    @pressed("why", Pressers.ONLOOKERS)
    @pressed("page", Pressers.ONLOOKERS)
    async def show_page(self, press: Press) -> None:
        """Shows a page, such as "why/0", of a reply's stored "pages", "more" or "why"."""
        part, _, page = (press.argument or f"{press.action}/0").partition("/")
        footer = "" if part == "why" else press.state["footer"]
        every = pages(RenderedReport.from_data(press.state[part]), footer)
        number = min(int(page), len(every) - 1)  # a later layout may need fewer pages
        turning = page_buttons("page", number, len(every), f"{part}/")
        own = map(control_from_data, press.state["controls"] if part == "pages" else ())
        responder, turns = press.request.responder, press.action == "page"
        responder.private |= not turns
        send = responder.update if turns else responder.send
        await send(Message(every[number], press.reply.id, [*own, *turning]))

    @pressed("cancel")
    async def cancel(self, press: Press) -> None:
        """Closes a question. The argument is what agreeing would have done, such as "erased"."""
        await press.request.answer(Report(f"Nothing was {press.argument}"), in_place=True)

    @pressed(RUN)
    async def run(self, press: Press) -> None:
        command = pressed_command(press.state, press.argument)
        interaction: Any = press.request.responder.interaction
        if command.once:
            if await self.store.replies.is_used(press.reply):
                raise Refusal("You have used one of those buttons already. Type the command again.")
            interaction.extras["action"] = press.reply.action
        await run_command(interaction, command)
