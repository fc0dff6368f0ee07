"""Shows the offer of a character, and its end."""

import discord

from bot.interactions.request import Scene
from bot.replies.message import Button
from bot.store.access import Character
from rules.core.finding import Report, Section
from rules.queries.size import heading
from rules.text.phrase import Phrase


async def offer_gift(scene: Scene, receiver_id: int) -> None:
    # The receiver is named in the buttons, so that nothing is stored of someone who never answers.
    controls = [
        Button("Accept", "accept", str(receiver_id), discord.ButtonStyle.success),
        Button("Decline", "decline", str(receiver_id)),
    ]
    offer = Phrase("{} offers this character to <@{}>.", scene.viewer.asker.name, receiver_id)
    await scene.reply(
        Report(heading(scene.creature), [Section(None, notes=[offer])]),
        controls=controls,
        state={"owner": scene.character.owner_id},
        durable=True,
        ping=receiver_id,
    )


async def show_gift(scene: Scene, given: Character, *, in_place: bool = False) -> None:
    scene.tell_of(given)
    owner = Section(None, notes=[Phrase("Owner: {}", given.owner_name)])
    await scene.reply(
        Report(heading(given.creature), [owner]), undoable=True, in_place=in_place, footer=""
    )
