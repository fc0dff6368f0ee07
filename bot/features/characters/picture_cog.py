"""Sets, shows and removes a character's own picture."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.features.characters.faces import shrunk_png
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.attachments import download
from bot.options.creatures import ACTIVE_CHARACTER, Saved
from bot.options.display import reporting
from bot.pictures.appearance import PLAIN, Appearance
from bot.replies.message import Button
from bot.replies.screen import Picture, Screen, lines_report
from bot.store.characters.pictures import StoredPicture
from rules import limits
from rules.changes.estimates import with_likely_body
from rules.core.common_traits import PICTURE
from rules.core.finding import Report
from rules.queries.figures import HUMAN, drawable, figure_of
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal

_USE = Button("Use", "picture-use", style=discord.ButtonStyle.primary)
_REMOVE = Button("Remove", "picture-remove")
_TOO_LARGE = "A picture may be up to {} MB. Shrink it, or save it as a JPEG, such as `rutger.jpg`."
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
        viewer, character, pictures = request.viewer, request.character, self.store.pictures
        if file:
            viewer.require_control(character)
            if file.size > limits.PICTURE_BYTES:
                raise Refusal(_TOO_LARGE, limits.PICTURE_BYTES // 2**20)
            await pictures.require_room(viewer)
            await request.delivery.wait_for_turn()
            new = await asyncio.to_thread(_read, await download(file, "character picture"))
            state = {"picture": await pictures.keep_for_preview(viewer, new)}
            report, shown = _showing(request, new, "Nothing changes until you press Use.")
            await request.answer(Screen(report, [_USE], state, shown, durable=True))
        elif picture := (await pictures.of(viewer, [request.creature]))[0]:
            report, shown = _showing(request, picture)
            remove = [_REMOVE] * viewer.may_change(character)
            held = {"picture": PICTURE.of(request.creature)}
            await request.answer(Screen(report, remove, held, shown))
        else:
            how = Phrase("It has no picture of its own. Attach a `file` to `/character picture`.")
            await request.answer(lines_report(character.name, how))

    @pressed(_USE.action, if_lapsed=_AGAIN)
    @pressed(_REMOVE.action, Pressers.ANYONE, if_lapsed=_AGAIN)
    async def change_picture(self, press: Press) -> None:
        using, pictures = press.action == _USE.action, self.store.pictures
        change = pictures.use if using else pictures.remove
        after = await change(press.request.viewer, press.characters[0].id, press.state["picture"])
        news = "That is its picture now." if using else "Its picture is removed."
        screen = Screen(lines_report(after.name, news), undoable=True, private=after.hidden)
        await press.request.answer(screen, in_place=True)


def _read(data: bytes) -> StoredPicture:
    from bot.features.characters.picture_files import read_picture  # Pillow is slow to import

    return read_picture(data)


def _showing(request: Request, picture: StoredPicture, *notes: Text) -> tuple[Report, Picture]:
    name, creature = request.character.name, with_likely_body(request.creature, request.ruleset)
    to_scale = picture.stands and drawable(creature)
    about: Text = "It is a portrait. Only art on a clear or plain background stands in line-ups."
    if to_scale:
        about = "It is trimmed, and stands in line-ups at this height."
    elif picture.stands:
        about = Phrase("It stands in line-ups once you give it a height, with Edit on its sheet.")

    def draw() -> bytes:
        from bot.pictures.lineup import lineup

        if not to_scale:
            return shrunk_png(picture.image, 512)
        figures = [figure_of(creature), figure_of(HUMAN)]
        appearances = [Appearance(cutout=picture.image), PLAIN]
        return lineup(figures, request.units, appearances=appearances).png()

    alt_text = Phrase("The picture of {}{}.", name, ", to scale beside a human" * to_scale)
    return lines_report(name, about, *notes), Picture("picture", alt_text, draw)
