"""Saving characters, and looking them up."""

from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.features.characters.group import CharacterCog, command
from bot.features.characters.sheet_screens import show_list, show_saved, show_several, show_sheet
from bot.interactions.cog import example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Group, Saved, Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Count, Length, Name, Race, Score, Weight
from bot.pictures.attaching import show_card
from bot.store.characters import Draft
from rules.changes.edit import amended
from rules.core.creature import Creature
from rules.queries.size import heading
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal


class Sheets(CharacterCog):
    @command(extras=example("name:Rutger height:185cm weight:80kg"))
    @app_commands.rename(source="from")
    @reporting
    async def new(
        self,
        interaction: Interaction,
        name: Name | None = None,
        source: Who | None = None,
        height: Length | None = None,
        length: Length | None = None,
        shoulder: Length | None = None,
        weight: Weight | None = None,
        race: Race | None = None,
        sex: Literal["male", "female", "neither"] | None = None,
        strength: Score | None = None,
        group: Group | None = None,
        count: Count | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Save a character, by hand or from any creature.

        Args:
            name: Default: the name of the creature that it is made from
            source: A character, species, example, size or measurements to start from
            race: Human, elf, dwarf, hobbit or any other
            sex: Used by the OD&D tables
            count: Save several, as Wolf 1, Wolf 2 and so on
            hidden: Seen only by you and GMs. Default: no, unless it is made from a hidden one
        """
        scene = await self.scene(interaction, *([source] if source else []))
        sizes = {"height": height, "length": length, "shoulder": shoulder, "weight": weight}
        given = sizes | {"race": race, "sex": sex, "strength": strength}
        creature = amended(scene.creature if source else Creature(), given)
        name = name or creature.name
        if name is None:
            raise Refusal(
                "A character needs a name, as in `/character new name:Rutger height:185cm`."
            )
        if hidden is None:
            hidden = any(character.hidden for character in scene.told_of.values())
        draft, characters = Draft(name, creature, group, hidden), self.store.characters
        if count and count > 1:
            await show_several(
                scene, await characters.create_numbered(scene.viewer, [draft] * count)
            )
        else:
            await show_saved(scene, *await characters.create(scene.viewer, draft), creature)

    @command(extras=example("name:Rutger"))
    @reporting
    async def show(self, interaction: Interaction, name: Saved | None = None) -> None:
        """A character's sheet.

        Args:
            name: A saved character or an @member. Default: your active character
        """
        scene = await self.scene(interaction, name or ACTIVE_CHARACTER)
        await show_sheet(scene, scene.character)

    @pressed("card", by_anyone=True)
    async def card(self, press: Press) -> None:
        press.scene.exchange.private |= not press.by_asker
        await show_card(press.scene, press.scene.told_of[press.record.contents["sheet"]].creature)

    async def cog_load(self) -> None:
        self.bot.tree.add_command(
            app_commands.ContextMenu(name="Show character", callback=self.show_theirs)
        )

    async def show_theirs(self, interaction: Interaction, member: discord.User) -> None:
        scene = await self.scene(
            interaction, Reference(member.mention, saved_only=True), private=True
        )
        await show_sheet(scene, scene.character)

    @command(name="list", extras=example())
    @reporting
    async def list_(
        self,
        interaction: Interaction,
        owner: discord.User | None = None,
        group: Group | None = None,
        search: Name | None = None,
    ) -> None:
        """The characters in this server, yours first.

        Args:
            owner: Only this member's
            group: Only those in this group
            search: Only those with this in their names
        """
        scene = await self.scene(interaction)
        await show_list(scene, {"owner_id": owner and owner.id, "group": group, "search": search})

    @pressed("list", by_anyone=True)
    async def turn_list(self, press: Press) -> None:
        press.scene.exchange.private |= not press.by_asker
        await show_list(press.scene, press.record.contents["filters"], int(press.argument))

    @command(extras=example("name:Rutger"))
    @reporting
    async def use(self, interaction: Interaction, name: Changeable) -> None:
        """Choose the character that commands mean when you name none.

        Args:
            name: One of your characters
        """
        scene = await self.scene(interaction, name)
        await self.store.characters.use(scene.viewer, scene.character.id)
        await scene.say(
            heading(scene.creature), Phrase("Active character: {}", scene.character.name)
        )
