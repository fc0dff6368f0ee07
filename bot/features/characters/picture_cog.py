"""Sets, shows and removes a character's own picture."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.features.characters.picture_screens import (
    REMOVE,
    USE,
    changed_screen,
    present_screen,
    preview_screen,
)
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.attachments import download
from bot.options.creatures import ACTIVE_CHARACTER, Saved
from bot.options.display import reporting
from bot.store.characters.pictures import StoredPicture
from rules import limits
from rules.text.refusal import Refusal

_AGAIN = "Run `/character picture` again."


class OwnPictures(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger"))
    @reporting
    async def picture(
        self,
        interaction: Interaction,
        name: Saved | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Give a character your own picture, or see or remove the one that it has.

        Args:
            name: A saved character. Default: your active one
            file: A PNG, JPEG or WebP. On a clear or plain background, it stands in line-ups
        """
        request = await self.request(interaction, name or ACTIVE_CHARACTER)
        if file:
            await self._preview(request, file)
        else:
            [present] = await self.store.pictures.of(request.viewer, [request.creature])
            await request.answer(present_screen(request, present))

    @pressed(USE.action, if_lapsed=_AGAIN)
    async def use(self, press: Press) -> None:
        ids = press.characters[0].id, press.state["picture"]
        pictured = await self.store.pictures.use(press.request.viewer, *ids)
        await press.request.answer(changed_screen(pictured), in_place=True)

    @pressed(REMOVE.action, Pressers.ANYONE, if_lapsed=_AGAIN)
    async def remove(self, press: Press) -> None:
        ids = press.characters[0].id, press.state["picture"]
        plain = await self.store.pictures.remove(press.request.viewer, *ids)
        await press.request.answer(changed_screen(plain), in_place=True)

    async def _preview(self, request: Request, file: discord.Attachment) -> None:
        request.viewer.require_control(request.character)
        if file.size > limits.PICTURE_BYTES:
            raise Refusal(
                "A picture may be up to {} MB. Shrink it, or save it as a JPEG, such as "
                "`rutger.jpg`.",
                limits.PICTURE_BYTES // 2**20,
            )
        await self.store.pictures.require_room(request.viewer)
        await request.delivery.wait_for_turn()
        picture = await asyncio.to_thread(_read, await download(file, "character picture"))
        picture_id = await self.store.pictures.keep_for_preview(request.viewer, picture)
        await request.answer(preview_screen(request, picture, picture_id))


def _read(data: bytes) -> StoredPicture:
    from bot.features.characters.picture_files import read_picture  # Pillow is slow to import

    return read_picture(data)
