"""Editing a character, its history, and undo."""

from discord import Interaction

from bot.features.characters.group import CharacterCog, command
from bot.features.characters.history_screens import relabel, show_history, show_undone
from bot.interactions.cog import example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Changeable, Recoverable
from bot.options.display import reporting
from bot.options.fields import GROUP, HIDDEN, IS_HIDDEN, Field, FieldValue
from rules.changes.edit import clears, edit, take_offer
from rules.text.names import clean_name


class Changes(CharacterCog):
    @command(extras=example("name:Rutger field:weight value:85kg"))
    @reporting
    async def edit(
        self, interaction: Interaction, name: Changeable, field: Field, value: FieldValue
    ) -> None:
        """Set or clear any field of a character.

        Args:
            name: One of your characters or, for a GM, anyone's
            field: Such as height, species, armor, eyes, notes, group or hidden
            value: The new value, or none to clear it
        """
        if field == HIDDEN:
            hidden = IS_HIDDEN.parse(value) == "yes"
            scene = await self.scene(interaction, name, private=hidden)
            await relabel(scene, "Hid" if hidden else "Revealed", hidden=hidden)
        elif field == GROUP:
            group = None if clears(value) else clean_name(value, "group's name")
            await relabel(await self.scene(interaction, name), "Regrouped", group=group)
        else:
            scene = await self.scene(interaction, name)
            await scene.change(lambda creature: edit(creature, field, value))

    @command(extras=example("name:Rutger"))
    @reporting
    async def history(self, interaction: Interaction, name: Recoverable) -> None:
        """Every change to a character, newest first.

        Args:
            name: A saved character, or one that you deleted lately
        """
        scene = await self.scene(interaction, name)
        await show_history(scene, scene.character)

    @command(extras=example())
    @reporting
    async def undo(self, interaction: Interaction, name: Recoverable | None = None) -> None:
        """Take back a character's last change, or your own last action.

        Args:
            name: A character, deleted or not. Default: whatever you last did here
        """
        scene = await self.scene(interaction, *([name] if name else []))
        history = self.store.history
        if name:
            await show_undone(
                scene, await history.undo_last_change(scene.viewer, scene.character.id)
            )
        else:
            await show_undone(scene, await history.undo_last_action(scene.viewer))

    @pressed("undo", by_anyone=True)
    async def undo_that(self, press: Press) -> None:
        made = await self.store.history.undo_action(
            press.scene.viewer, press.record.contents["action"]
        )
        await show_undone(press.scene, made)

    @pressed("history", by_anyone=True)
    async def turn_history(self, press: Press) -> None:
        press.scene.exchange.private |= not press.by_asker
        await show_history(press.scene, press.characters[0], int(press.argument))

    @pressed("offer", by_anyone=True)
    async def offer(self, press: Press) -> None:
        character_id, _, label = press.argument.partition("/")
        character = press.scene.told_of[int(character_id)]
        await press.scene.change(lambda creature: take_offer(creature, label), character)
