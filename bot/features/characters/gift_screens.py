"""Shows the offer of a character to a new owner."""

from collections.abc import Sequence

import discord

from bot.interactions.request import Request
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules.core.heading import heading
from rules.inventory.gear import first_few
from rules.text.names import cut_short
from rules.text.phrase import Phrase

HAND_OVER, TAKE_OVER = "hand-over", "take-over"
MOST_HANDED = 4


def offer_screen(
    request: Request, character: Character, receiver_id: int | None, *, joined: bool = False
) -> Screen:
    """Offers a character to one member or, with no receiver, to whoever accepts first.

    One that `joined` the party for this offer leaves it if the offer is declined.
    """
    # The receiver is named in the buttons, so that nothing is stored of someone who never answers.
    action, to = ("accept", f"<@{receiver_id}>") if receiver_id else (TAKE_OVER, "anyone here")
    controls = [
        Button("Accept", action, str(receiver_id), discord.ButtonStyle.success),
        Button("Decline", "decline", str(receiver_id)),
    ]
    offer = Phrase(f"{{}} offers this character to {to}.", request.viewer.caller.name)
    report = lines_report(heading(character.creature, request.ruleset), offer)
    state = {"owner": character.owner_id, "joined": joined}
    return Screen(report, controls, state, durable=True, ping=receiver_id)


def holds_others_things(names: Sequence[str]) -> Phrase:
    verbs = "are shared, and hold" if names[1:] else "is shared, and holds"
    return Phrase("{} {} other people's things, which would go too.", first_few(names), verbs)


def hand_over_buttons(stocked: Sequence[Character]) -> list[Button]:
    return [
        Button(f"Hand over {cut_short(character.name, 30)}", HAND_OVER, str(character.id))
        for character in stocked[:MOST_HANDED]
    ]
