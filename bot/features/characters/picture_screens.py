"""Shows a character's own picture, before and after it is used."""

import io
from dataclasses import replace

import discord

from bot.interactions.request import Request
from bot.replies.message import Button
from bot.replies.screen import Picture, Screen, lines_report
from bot.store.access import Character
from bot.store.characters.pictures import StoredPicture
from rules.changes.typical_body import with_likely_body
from rules.core.common_traits import PICTURE
from rules.queries.figures import HUMAN, drawable, figure_of
from rules.text.phrase import Phrase, Text

USE = Button("Use", "picture-use", style=discord.ButtonStyle.primary)
REMOVE = Button("Remove", "picture-remove")

_PORTRAIT_SIDE = 512


def preview_screen(request: Request, picture: StoredPicture, picture_id: int) -> Screen:
    screen = _showing(request, picture, "Nothing changes until you press Use.")
    return replace(screen, controls=[USE], state={"picture": picture_id}, durable=True)


def present_screen(request: Request, picture: StoredPicture | None) -> Screen:
    character = request.character
    if picture is None:
        how = Phrase("It has no picture of its own. Attach a `file` to `/character picture`.")
        return Screen(lines_report(character.name, how))
    controls = [REMOVE] * request.viewer.may_change(character)
    state = {"picture": PICTURE.of(character.creature)}
    return replace(_showing(request, picture), controls=controls, state=state)


def changed_screen(character: Character) -> Screen:
    has_one = PICTURE.key in character.sheet
    news = "That is its picture now." if has_one else "Its picture is removed."
    return Screen(lines_report(character.name, news), undoable=True, private=character.hidden)


def _showing(request: Request, picture: StoredPicture, *notes: Text) -> Screen:
    name, creature = request.character.name, with_likely_body(request.creature, request.ruleset)
    to_scale = picture.stands and drawable(creature)
    about: Text
    if to_scale:
        about = "It is trimmed, and stands in line-ups at this height."
    elif picture.stands:
        about = Phrase("It stands in line-ups once you give it a height, with Edit on its sheet.")
    else:
        about = "It is a portrait. Only art on a clear or plain background stands in line-ups."

    def beside_a_human() -> bytes:
        from bot.pictures.appearance import Appearance
        from bot.pictures.lineup import lineup

        figures = [figure_of(creature), figure_of(HUMAN)]
        appearances = [Appearance(cutout=picture.image), Appearance()]
        return lineup(figures, request.units, None, {}, appearances=appearances).png()

    def alone() -> bytes:
        from PIL import Image

        image = Image.open(io.BytesIO(picture.image))
        image.thumbnail((_PORTRAIT_SIDE, _PORTRAIT_SIDE))
        image.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    alt_text = Phrase("The picture of {}{}.", name, ", to scale beside a human" * to_scale)
    shown = Picture("picture", alt_text, beside_a_human if to_scale else alone)
    return Screen(lines_report(name, about, *notes), picture=shown)
