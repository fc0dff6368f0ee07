"""Shows the offer of a character, and its end."""

import discord

from bot.interactions.request import Request
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules.core.finding import Finding
from rules.core.heading import heading
from rules.text.phrase import Phrase


def offer_screen(request: Request, receiver_id: int) -> Screen:
    # The receiver is named in the buttons, so that nothing is stored of someone who never answers.
    controls = [
        Button("Accept", "accept", str(receiver_id), discord.ButtonStyle.success),
        Button("Decline", "decline", str(receiver_id)),
    ]
    offer = Phrase("{} offers this character to <@{}>.", request.viewer.caller.name, receiver_id)
    report = lines_report(heading(request.creature, request.ruleset), offer)
    state = {"owner": request.character.owner_id}
    return Screen(report, controls, state, durable=True, ping=receiver_id)


def given_screen(given: Character) -> Screen:
    owner = Finding("Owner", given.owner_name)
    report = lines_report(heading(given.creature, given.ruleset), owner)
    return Screen(report, undoable=True, footer="", private=given.hidden)
