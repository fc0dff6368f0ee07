"""The buttons that any reply may have: Why?, and its pages."""

from bot.interactions.cog import Cog
from bot.interactions.presses import Press, pressed
from bot.interactions.request import page_buttons
from bot.replies.message import Message, control_from_data


class Why(Cog):
    @pressed("why", by_anyone=True)
    async def why(self, press: Press) -> None:
        press.scene.exchange.private = True
        await press.scene.exchange.send(_page(press, "why", 0))

    @pressed("page", by_anyone=True)
    async def page(self, press: Press) -> None:
        part, _, number = press.argument.partition("/")
        exchange = press.scene.exchange
        # Onlookers turn the pages of a copy of their own.
        exchange.private |= not press.by_asker
        await exchange.update(_page(press, part, int(number)))


def _page(press: Press, part: str, number: int) -> Message:
    contents = press.record.contents
    own = [] if part == "why" else map(control_from_data, contents["controls"])
    turning = page_buttons("page", number, len(contents[part]), f"{part}/")
    return Message(contents[part][number], press.record.id, [*own, *turning])
