"""Shows a roll, with its buttons."""

from typing import Any

import discord

from bot.features.characters.faces import thumbnail_of
from bot.interactions.request import Request
from bot.replies.message import Button, Control, Menu
from bot.replies.screen import Screen
from rules.core.description import with_looks
from rules.core.recipe import Roll
from rules.rolls.many import listing, perform_each
from rules.rolls.one import completed, perform

SAVE = Button("Save as character", "save", style=discord.ButtonStyle.primary)
SAVE_ALL = Button("Save all", "save-all", style=SAVE.style)


def keep_button(request: Request, roll: Roll) -> Button:
    """Makes the button that saves a roll: onto the character it was made for, or as a new one."""
    for character in filter(request.viewer.may_change, request.shown.values()):
        return Button(f"Save to {character.name}", f"keep-{roll.kind}", style=SAVE.style)
    return SAVE


def roll_screen(request: Request, roll: Roll, naming: dict[str, Any]) -> Screen:
    rolled = perform(roll, request.ruleset)
    controls: list[Control] = [keep_button(request, roll)]
    if rolled.rerollable:
        controls.append(Menu("Reroll one trait", "reroll-trait", dict(rolled.rerollable)))
    creature = rolled.creature
    whose = next(iter(request.shown.values()), None)
    if whose and not creature.body.dimensions:
        # Looks alone are shown on the character that they were rolled for.
        creature = with_looks(whose.creature, creature).creature
    state = {"roll": rolled.roll.to_data(), **naming}
    return Screen(rolled.report, controls, state, thumbnail=thumbnail_of(creature))


def handful_screen(request: Request, roll: Roll, naming: dict[str, Any]) -> Screen:
    report = listing(roll, perform_each(roll, request.ruleset))
    return Screen(
        report, [SAVE_ALL], {"roll": completed(roll, request.ruleset).to_data(), **naming}
    )
