"""Renaming, giving and deleting characters."""

import discord
from discord import Interaction

from bot.features.characters.gift_screens import offer_gift, show_gift
from bot.features.characters.group import CharacterCog, command
from bot.features.characters.history_screens import relabel, show_deleted
from bot.features.party.screens import no_such_group
from bot.interactions.cog import example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Changeable, Group
from bot.options.values import Name
from rules.text.refusal import Refusal


class Ownership(CharacterCog):
    @command(extras=example("name:Rutger to:Rutger the Bold"))
    async def rename(
        self, interaction: Interaction, name: Changeable, to: Name, secret: bool | None = None
    ) -> None:
        """Rename a character.

        Args:
            name: One of your characters or, for a GM, anyone's
            to: Its new name
        """
        await relabel(await self.scene(interaction, name), "Renamed", name=to)

    @command(extras=example("name:Rutger to:@Alice"))
    async def give(self, interaction: Interaction, name: Changeable, to: discord.User) -> None:
        """Offer a character to another member, who must accept it.

        Args:
            name: One of your characters or, for a GM, anyone's
            to: Its new owner
        """
        scene = await self.scene(interaction, name)
        if to.bot:
            raise Refusal("A bot cannot accept a character. Name a member, as in `to:@Alice`.")
        gifts = self.store.gifts
        gifts.check_offer(scene.viewer, scene.character, to.id)
        if to.id == interaction.user.id:
            await show_gift(scene, await gifts.take_over(scene.viewer, scene.character.id))
        else:
            await offer_gift(scene, to.id)

    @pressed("accept", by_anyone=True)
    async def accept(self, press: Press) -> None:
        _require_receiver(press)
        offer = press.record.id, press.characters[0].id, press.record.contents["owner"]
        given = await self.store.gifts.accept(press.scene.viewer, *offer)
        await show_gift(press.scene, given, in_place=True)

    @pressed("decline", by_anyone=True)
    async def decline(self, press: Press) -> None:
        if not (press.by_asker or press.scene.viewer.owns(press.characters[0])):
            _require_receiver(press)
        await self.store.gifts.withdraw(press.scene.viewer, press.record.id)
        await press.scene.say(press.characters[0].name, "The offer is closed.", in_place=True)

    @command(extras=example("name:Rutger"))
    async def delete(
        self,
        interaction: Interaction,
        name: Changeable | None = None,
        group: Group | None = None,
        secret: bool | None = None,
    ) -> None:
        """Delete a character or a group. Undo brings them back, for 30 days.

        Args:
            name: One of your characters or, for a GM, anyone's
            group: Your characters in this group or, for a GM, everyone's
        """
        if group and not name:
            scene = await self.scene(interaction)
            deleted = await self.store.characters.delete_group(scene.viewer, group)
            if not deleted:
                raise await no_such_group(scene, group)
        elif name and name.text and not group:
            scene = await self.scene(interaction, name)
            deleting = self.store.characters.relabel(
                scene.viewer, scene.character.id, "Deleted", deleted=True
            )
            deleted = [(await deleting)[1]]
        else:
            raise Refusal(
                "Name either one character or one group, as in `/character delete name:Wolf 2` "
                "or `/character delete group:ambush`."
            )
        await show_deleted(scene, deleted)


def _require_receiver(press: Press) -> None:
    if press.argument != str(press.scene.viewer.asker.user_id):
        raise Refusal("That offer is for someone else. See your own with `/character list`.")
