"""Answers /roll body, /seed and the buttons under a roll. Each game adds its own to /roll."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from discord import Interaction, app_commands

from bot.features.characters.saving import save_numbered, save_one
from bot.features.rolls.rolling import fresh_roll, name_stem, show_roll
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.options.caller import caller_of
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.values import Completed, Count, Name, Seed
from bot.replies.message import OPTION, Form, Input
from bot.replies.screen import lines_report
from bot.runtime.client import Client
from bot.store.characters.characters import Draft
from rules import limits
from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.identify import entry_named
from rules.core.common_traits import FOLLOWS
from rules.core.dice import Roll
from rules.reading.suggestions import suggestions
from rules.rolls.many import perform_each
from rules.rolls.one import Rolled, perform, recipe_lines, short_recipe
from rules.text.names import clean_name, tidy
from rules.text.phrase import Phrase, Strong
from rules.text.refusal import Refusal

_FIRST_SUGGESTED = ("Human", "Elf", "Dwarf", "Halfling", "Gnome", "Orc", "Tiefling", "Dragonborn")
_ROLLED = ["/roll body kind:dwarf"]
_SAVED = [*_ROLLED, "/seed save name:Innkeeper"]


class Rolls(Cog):
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("kind:dwarf", runs=True))
    @reporting
    async def body(
        self,
        interaction: Interaction,
        kind: app_commands.Range[str, 1, OPTION],
        sex: Literal["male", "female", "neither"] | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """One of any people or creature: its measurements and, for a people, its looks.

        Args:
            kind: A people or creature of the bestiary, such as dwarf or wolf
            sex: Rolled for a people, if left out
        """
        request = await self.request(interaction)
        options = {"kind": tidy(kind), "sex": sex}
        await show_roll(request, fresh_roll(request, "body", options, seed, count), name, group)

    @body.autocomplete("kind")
    async def kinds_like(self, interaction: Interaction[Any], text: str) -> Choices:
        if not text.strip():
            return plain(_FIRST_SUGGESTED)
        names = (name for name, _ in suggestions(text[:OPTION], [BESTIARY]))
        return plain(
            name for name in names if (entry := entry_named(name)) and entry.kind != "thing"
        )

    @pressed("save")
    async def ask_for_a_name(self, press: Press) -> None:
        default = press.state["name"] or _rolled(press).creature.name
        name = Input("Name", limits.NAME_CHARACTERS, default)
        await press.request.responder.ask(
            Form("Save as character", "save-as", [name]), press.reply.id
        )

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


async def _saved_seeds(interaction: Interaction[Client], text: str) -> Choices:
    return plain(containing(text, await interaction.client.store.seeds.all(caller_of(interaction))))


SeedName = app_commands.Transform[str, Completed(_saved_seeds, clean_name)]


class Seeds(Cog):
    seed = app_commands.Group(name="seed", description="Keep a roll, to have it again")
    usual_options: ClassVar = {"name": "One of your saved seeds"}

    @seed.command(extras=example("name:Innkeeper", before=_ROLLED))
    async def save(self, interaction: Interaction, name: Name, replace: bool = False) -> None:
        """Keep your last roll here, with its options and rulings.

        Args:
            name: What to call it
            replace: Overwrite a saved seed of that name
        """
        request = await self.request(interaction, private=True)
        record = await self.store.replies.last_roll(request.viewer.caller)
        if record is None:
            raise Refusal("You have rolled nothing here lately. Roll first, with `/roll`.")
        roll = Roll(**record.contents["roll"])
        await self.store.seeds.save(request.viewer.caller, name, roll, replacing=replace)
        again = Phrase("Have it again with `/seed roll name:{}`.", name)
        recipe = recipe_lines(roll, request.ruleset)
        await request.answer(lines_report(Phrase("Saved the seed {}", name), *recipe, again))

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    @reporting
    async def roll(self, interaction: Interaction, name: SeedName) -> None:
        """Have a saved roll again, just as it was."""
        request = await self.request(interaction)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await show_roll(request, replace(roll, replayed=name))

    @seed.command(name="list", extras=example())
    async def list_(self, interaction: Interaction) -> None:
        """Your saved seeds in this server."""
        request = await self.request(interaction, private=True)
        kept = await self.store.seeds.all(request.viewer.caller)
        lines = [Phrase("{}: {}", Strong(name), short_recipe(roll)) for name, roll in kept.items()]
        empty = Phrase("After a roll, keep it with `/seed save name:Innkeeper`.")
        report = lines_report(f"Saved seeds: {len(kept)}", *(lines or [empty]), long=True)
        await request.answer(report)

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    async def delete(self, interaction: Interaction, name: SeedName) -> None:
        """Delete a saved seed. The reply shows what it held."""
        request = await self.request(interaction, private=True)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await self.store.seeds.delete(request.viewer.caller, name)
        recipe = recipe_lines(roll, request.ruleset)
        await request.answer(lines_report(Phrase("Deleted the seed {}", name), *recipe))
