"""/roll, and the buttons under a roll."""

from typing import Literal

from discord import Interaction, app_commands

from bot.features.characters.sheet_screens import show_saved, show_several
from bot.features.rolls.bulk import stem_of
from bot.features.rolls.screens import fresh_roll, keep_button, show_roll
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import WHY
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.values import Count, Length, Name, Score, Seed, SpeciesName
from bot.replies.message import Form, Menu, Message
from bot.store.characters import Draft
from rules import limits
from rules.core.recipe import Roll
from rules.rolls.many import carry_out_each
from rules.rolls.one import Rolled, carry_out
from rules.text.names import clean_name

TrainerAge = app_commands.Range[int, 10, 120]


class Rolls(Cog):
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("race:dwarf sex:female"))
    @reporting
    async def odnd(
        self,
        interaction: Interaction,
        race: Literal["human", "elf", "dwarf", "hobbit"] | None = None,
        sex: Literal["male", "female"] | None = None,
        size: Score | None = None,
        build: Literal["light", "normal", "heavy"] | None = None,
        strength: Score | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """An OD&D character: size, build, height, weight, carrying and looks.

        Args:
            race: Default: human
            sex: Rolled if left out
            size: From 3 to 18. Rolled if left out
            build: Rolled if left out
            strength: From 3 to 18. Rolled if left out
        """
        scene = await self.scene(interaction)
        options = {"race": race, "sex": sex, "size": size, "build": build, "strength": strength}
        await show_roll(scene, fresh_roll(scene, "odnd", options, seed, count), name, group)

    @roll.command(extras=example("age:12"))
    @reporting
    async def trainer(
        self,
        interaction: Interaction,
        sex: Literal["male", "female", "neither"] | None = None,
        age: TrainerAge | None = None,
        height: Length | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """A PTR 2e human's height and weight.

        Args:
            sex: Rolled if left out
            age: From 10 up. Default: an adult
            height: Such as 160cm. Rolled if left out
        """
        scene = await self.scene(interaction)
        options = {"sex": sex, "age": age, "height": height and height.typed}
        await show_roll(scene, fresh_roll(scene, "trainer", options, seed, count), name, group)

    @roll.command(extras=example("species:Snorlax"))
    @reporting
    async def pokemon(
        self,
        interaction: Interaction,
        species: SpeciesName,
        height: Length | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """One Pokémon of a species, with how rare its size is.

        Args:
            species: Such as Onix or Alolan Exeggutor
            height: Its height or length, as the species is measured. Rolled if left out
        """
        scene = await self.scene(interaction)
        options = {"species": species.name, "height": height and height.typed}
        await show_roll(scene, fresh_roll(scene, "pokemon", options, seed, count), name, group)

    @pressed("save")
    async def ask_for_a_name(self, press: Press) -> None:
        default = press.record.contents["name"] or _shown(press).creature.name
        form = Form("Save as character", "save-as", "Name", limits.NAME_CHARACTERS, default)
        await press.scene.exchange.ask(form, press.record.id)

    @pressed("save-as")
    async def save(self, press: Press) -> None:
        draft = Draft(
            clean_name(press.values[0]), _shown(press).creature, press.record.contents["group"]
        )
        viewer = press.scene.once_per(f"save {press.record.id}")
        await show_saved(press.scene, *await self.store.characters.create(viewer, draft))

    @pressed("save-all")
    async def save_all(self, press: Press) -> None:
        scene, asked = press.scene, press.record.contents
        each = carry_out_each(Roll(**asked["roll"]))
        drafts = [Draft(stem_of(one, asked["name"]), one.creature, asked["group"]) for one in each]
        scene.viewer = scene.once_per(f"save {press.record.id}")
        await show_several(scene, await self.store.characters.create_numbered(scene.viewer, drafts))

    @pressed("reroll")
    async def offer_traits(self, press: Press) -> None:
        menu = Menu("Which trait?", "reroll-trait", dict(_shown(press).rerollable))
        keep = keep_button(press.scene, _shown(press).roll)
        await press.scene.exchange.update(Message(None, press.record.id, [keep, WHY, menu]))

    @pressed("reroll-trait")
    async def reroll(self, press: Press) -> None:
        roll, asked = _shown(press).roll.rerolling(press.values[0]), press.record.contents
        await show_roll(press.scene, roll, asked["name"], asked["group"], in_place=True)


def _shown(press: Press) -> Rolled:
    return carry_out(Roll(**press.record.contents["roll"]))
