"""Saves new characters, for every command and button that makes some, and looks them up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import Interaction, app_commands

from bot.features.carry.vehicles import drawing, vehicles_behind
from bot.features.characters.changes_cog import tell_of_renumbering
from bot.features.characters.sheet_screens import card_screen, sheet_screen
from bot.features.name_lists import abridged, some_names
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Group, Saved, Who
from bot.options.display import reporting
from bot.options.references import Reference, exact_value
from bot.options.values import Count, Length, Name, Race, Strength, Weight
from bot.replies.screen import Screen, lines_report, page_buttons
from bot.store import Store
from bot.store.access import Character
from bot.store.characters.characters import Draft
from bot.store.lookups import Page
from bot.store.tables.campaigns import Stranded
from rules import limits
from rules.changes.edit import with_fields, with_room_of_its_kind
from rules.core.common_traits import FOLLOWS, IN_PARTY
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.heading import heading
from rules.loads.load import LoadEntry
from rules.text.phrase import Phrase, Strong, joined
from rules.text.refusal import Refusal

# Twelve of the longest lines still fit one message.
_LIST_PAGE = 12
_EXAMPLE = "`/character new name:Rutger height:185cm`"


class Sheets(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger height:185cm weight:80kg"))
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
        strength: Strength | None = None,
        group: Group | None = None,
        count: Count | None = None,
        hidden: bool | None = None,
        follows: Saved | None = None,
        shared: bool = False,
    ) -> None:
        """Save a character, by hand or from any creature.

        Args:
            name: Default: the name of the creature that it is made from
            source: A character, creature, size or measurements to start from
            race: Human, elf, dwarf or any other
            sex: For the games whose tables go by it
            count: Save several, as Guard 1, Guard 2 and so on
            hidden: Seen only by you and GMs. Default: no, unless it is made from a hidden one
            follows: For a mount, pack animal or companion: the character that it goes with
            shared: For the party's cart or chest: anyone here may put gear in and take it out
        """
        request = await self.request(interaction, *filter(None, (source, follows)))
        sizes = {"height": height, "length": length, "shoulder": shoulder, "weight": weight}
        given = sizes | {"race": race, "sex": sex, "strength": strength}
        creature = with_fields(request.creature if source else Creature(), given, request.ruleset)
        name = name or creature.name
        if name is None:
            raise Refusal(f"A character needs a name, as in {_EXAMPLE}.")
        if hidden is None:
            origin = request.subjects[0] if source else None
            made_from = origin and (origin.character or origin.copied)
            hidden = bool(made_from and made_from.hidden)
        if follows:
            creature = FOLLOWS.put(creature, request.characters[-1].id)
        elif LoadEntry(creature).is_vehicle:  # or its animal would draw the copy as well
            creature = FOLLOWS.put(creature, None)
        draft = Draft(name, with_room_of_its_kind(creature, request.ruleset), group, hidden, shared)
        if count and count > 1:
            await save_numbered(self.store, request, [draft] * count)
        else:
            await save_one(self.store, request, draft)

    @character.command(extras=example("name:Rutger"))
    @reporting
    async def show(self, interaction: Interaction, name: Saved | None = None) -> None:
        """A character's sheet.

        Args:
            name: A saved character or an @member. Default: your active character
        """
        await self._show_sheet(await self.request(interaction, name or ACTIVE_CHARACTER))

    @pressed("card", Pressers.ONLOOKERS)
    async def card(self, press: Press) -> None:
        creature = press.request.shown[press.state["sheet"]].creature
        await press.request.answer(await card_screen(press.request, creature))

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Show character", callback=self.show_theirs)
        self.bot.tree.add_command(menu)

    async def show_theirs(self, interaction: Interaction, member: discord.User) -> None:
        theirs = Reference(member.mention, saved_only=True)
        await self._show_sheet(await self.request(interaction, theirs, private=True))

    @character.command(name="list", extras=example())
    @reporting
    async def list_(
        self,
        interaction: Interaction,
        owner: discord.User | None = None,
        group: Group | None = None,
        search: Name | None = None,
    ) -> None:
        """The characters at this table, yours first.

        Args:
            owner: Only this member's
            group: Only those in this group
            search: Only those with this in their names
        """
        request = await self.request(interaction)
        filters = {"owner_id": owner and owner.id, "group": group, "search": search}
        await self._list(request, filters, None)

    @pressed("list", Pressers.ONLOOKERS)
    async def turn_list(self, press: Press) -> None:
        await self._list(press.request, press.state["filters"], int(press.argument))

    @character.command(extras=example("name:Rutger"))
    @reporting
    async def use(self, interaction: Interaction, name: Changeable) -> None:
        """Choose the character that commands mean when you name none.

        Args:
            name: One of your characters
        """
        request = await self.request(interaction, name)
        await self.store.characters.use(request.viewer, request.character.id)
        active = Finding("Active character", request.character.name)
        await request.answer(lines_report(heading(request.creature, request.ruleset), active))

    async def _show_sheet(self, request: Request) -> None:
        character = request.character
        vehicles = await vehicles_behind(self.store.lookups, request, [character])
        team = drawing(character.id, character.creature, vehicles)
        await request.answer(await sheet_screen(self.store, request, character, team))

    async def _list(self, request: Request, filters: dict[str, Any], number: int | None) -> None:
        """Posts a list of characters or, given a page's number, turns the pressed list to it."""
        turning = number is not None
        with_hidden = request.responder.private or not turning
        page = await self.store.lookups.page(
            request.viewer, number or 0, _LIST_PAGE, with_hidden=with_hidden, **filters
        )
        lines = [_listed(character, page) for character in page.characters]
        lines = lines or [Phrase(f"None found. Save one with {_EXAMPLE}.")]
        report = lines_report(f"Characters: {page.total:,}", *lines, long=True)
        stranded = [] if turning else await self.store.stranded.own(request.viewer)
        report.notes = [_stranded_note(campaign) for campaign in stranded[:3]]
        request.responder.private |= page.any_hidden or any(each.any_hidden for each in stranded)
        controls = page_buttons("list", page.number, page.count)
        footer = f"Page {page.number + 1} of {page.count}" if page.count > 1 else ""
        screen = Screen(report, controls, {"filters": filters}, footer=footer)
        await request.answer(screen, in_place=turning)


def _listed(character: Character, page: Page) -> Phrase:
    marks = [
        character.owner_name,
        character.group and Phrase("in {}", character.group),
        character.id in page.active_ids and "active",
        character.hidden and "hidden",
        character.shared and "shared",
    ]
    title = heading(character.creature, character.ruleset, Strong(character.name))
    return Phrase("{} — {}", title, joined(filter(None, marks)))


def _stranded_note(stranded: Stranded) -> Phrase:
    """Tells an owner of their characters in a deleted campaign."""
    campaign, names = stranded.campaign.name, list(stranded.names.values())
    erased_at = stranded.deleted_at + limits.DAYS_KEPT * 86_400
    note = (
        "{} was deleted. Yours there will be erased on <t:{}:D>: {}. Take one out with "
        "`/character move name:{}`, or all with `/character move name:{}`."
    )
    return Phrase(note, campaign, erased_at, abridged(names, 5), names[0], campaign)


async def save_one(store: Store, request: Request, draft: Draft) -> None:
    character, active = await store.characters.create(request.viewer, draft)
    request.show_also(character)
    news = "Saved, and now your active character." if active else "Saved."
    screen = await sheet_screen(store, request, character, draft.creature, news)
    # An active character is in the party, and a GM's first is often a monster.
    if active and request.viewer.is_gm and not request.viewer.caller.in_own_space:
        options = {"name": exact_value(character), "field": IN_PARTY.key, "value": "no"}
        buttons, state = run_buttons([RunCommand("Leave party", "character edit", options)])
        controls = [*screen.controls, *buttons]
        screen = replace(screen, controls=controls, state={**screen.state, **state})
    await request.answer(screen)


async def save_numbered(store: Store, request: Request, drafts: Sequence[Draft]) -> None:
    made = await store.characters.create_numbered(request.viewer, drafts)
    saved = [change.after for change in made if not change.renumbered]
    first = saved[0]
    lines: list[Finding[Any]] = [Finding("Characters", some_names(saved))]
    if all(character.sheet == first.sheet for character in saved):
        each = heading(replace(first.creature, name=None), first.ruleset)
        lines.append(Finding("Each", None, each))
    report = lines_report(f"Saved {len(saved):,} characters", *lines)
    see_them = [RunCommand("See them", "party", {"group": first.group})] if first.group else []
    screen = Screen(report, *run_buttons(see_them), undoable=True, private=first.hidden)
    await request.answer(screen)
    await tell_of_renumbering(request, made)
