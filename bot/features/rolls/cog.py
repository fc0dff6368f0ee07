"""Answers the buttons under a roll. Each game adds its own commands to /roll."""

from dataclasses import replace

from bot.features.characters.saving import save_numbered, save_one
from bot.features.rolls.bulk import name_stem
from bot.features.rolls.rolling import show_roll
from bot.interactions.cog import Cog
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.replies.message import Form, Input
from bot.store.characters.characters import Draft
from rules import limits
from rules.core.common_traits import FOLLOWS
from rules.core.recipe import Roll
from rules.rolls.many import perform_each
from rules.rolls.one import Rolled, perform
from rules.text.names import clean_name


class Rolls(Cog):
    @pressed("save")
    async def ask_for_a_name(self, press: Press) -> None:
        default = press.state["name"] or _rolled(press).creature.name
        form = Form(
            "Save as character", "save-as", [Input("Name", limits.NAME_CHARACTERS, default)]
        )
        await press.request.responder.ask(form, press.reply.id)

    @pressed("save-as")
    async def save(self, press: Press) -> None:
        draft = _draft(press, clean_name(press.values[0]), _rolled(press))
        await save_one(self.store, _saving_once(press), draft)

    @pressed("save-all")
    async def save_all(self, press: Press) -> None:
        rolls = perform_each(Roll(**press.state["roll"]), press.request.ruleset)
        drafts = [_draft(press, name_stem(rolled, press.state["name"]), rolled) for rolled in rolls]
        await save_numbered(self.store, _saving_once(press), drafts)

    @pressed("reroll-trait")
    async def reroll(self, press: Press) -> None:
        roll, asked = _rolled(press).roll.rerolling(press.values[0]), press.state
        naming = asked["name"], asked["group"], asked.get("follows")
        await show_roll(press.request, roll, *naming, in_place=True)


def _rolled(press: Press) -> Rolled:
    return perform(Roll(**press.state["roll"]), press.request.ruleset)


def _draft(press: Press, name: str, rolled: Rolled) -> Draft:
    creature = FOLLOWS.put(rolled.creature, press.state.get("follows"))
    return Draft(name, creature, press.state["group"])


def _saving_once(press: Press) -> Request:
    """Names the request's action after the reply, so that a second press stores nothing more."""
    viewer = press.request.viewer
    caller = replace(viewer.caller, action=f"save {press.reply.id}")
    return replace(press.request, viewer=replace(viewer, caller=caller))
