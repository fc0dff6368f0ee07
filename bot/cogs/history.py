"""The buttons that change a character or take a change back."""

from bot.cogs.base import Cog
from bot.presses import Press, pressed
from bot.views.history import show_history, show_undone
from rules.editing import take_offer


class History(Cog):
    @pressed("undo", by_anyone=True)
    async def undo(self, press: Press) -> None:
        action = press.record.contents["action"]
        await show_undone(
            press.scene, await self.store.history.undo_action(press.scene.viewer, action)
        )

    @pressed("history", by_anyone=True)
    async def turn_history(self, press: Press) -> None:
        press.scene.exchange.private |= not press.by_asker
        await show_history(press.scene, press.characters[0], int(press.argument))

    @pressed("offer", by_anyone=True)
    async def offer(self, press: Press) -> None:
        character_id, _, label = press.argument.partition("/")
        character = press.scene.told_of[int(character_id)]
        await press.scene.change(lambda creature: take_offer(creature, label), character)
