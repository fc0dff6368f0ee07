"""Answers /homebrew, which keeps a GM's own size tables."""

import asyncio
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.features.homebrew import screens
from bot.features.homebrew.files import check_file, read_file
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.attachments import download
from bot.options.choices import Choices, plain
from bot.options.values import Parsed, ruleset_here
from bot.store.tables.homebrew import StoredTable, check_room
from rules.core.finding import Report
from rules.homebrew.reading import table_name
from rules.text.names import loose_key


class TableOption(Parsed):
    async def autocomplete(self, interaction: Interaction[Any], value: Any, /) -> Choices:
        games, typed = (await ruleset_here(interaction)).installed, loose_key(str(value))
        return plain(game.name for game in games if game.homebrew and typed in game.key)


_TABLE = TableOption(str)
TableName = Transform[str, _TABLE]


class Homebrew(Cog):
    homebrew = app_commands.Group(name="homebrew", description="Your own size tables")

    @homebrew.command(extras=example("name:Skerry file:sizes.csv"))
    async def add(self, interaction: Interaction, name: str, file: discord.Attachment) -> None:
        """Play by a size table of your own, from CSV or XLSX. It shows a preview first.

        Args:
            name: What to call the game
            file: The sizes' names in the first column, and their bounds under Up to
        """
        request = await self.request(interaction, private=True)
        request.viewer.require_gm("add a homebrew table")
        name = table_name(name, request.ruleset)
        check_file(file.filename, file.size)
        kept = await self.store.homebrew.all(request.viewer)
        namesake = next(
            (stored for stored in kept if loose_key(stored.name) == loose_key(name)), None
        )
        if not namesake:
            check_room(len(kept))
        await request.delivery.wait_for_turn()
        data = await download(file, "homebrew add")
        table, sheet = await asyncio.to_thread(
            read_file, name, file.filename, data, request.ruleset
        )
        await request.answer(screens.preview(table, sheet, namesake))

    @pressed(screens.ADD)
    async def confirm(self, press: Press) -> None:
        table, replacing = StoredTable(**press.state["table"]), press.state["replacing"]
        await self.store.homebrew.put(press.request.viewer, table, replacing)
        await press.request.answer(screens.added(table, replacing), in_place=True)

    @pressed(screens.CANCEL)
    async def cancel(self, press: Press) -> None:
        await press.request.answer(Report("Nothing was added"), in_place=True)

    @homebrew.command(name="list", extras=example())
    async def list_all(self, interaction: Interaction) -> None:
        """The homebrew tables here."""
        request = await self.request(interaction)
        await request.answer(screens.all_tables(request.viewer))

    @homebrew.command(extras=example("name:Skerry"))
    async def show(self, interaction: Interaction, name: TableName) -> None:
        """A homebrew table, and its file.

        Args:
            name: The table
        """
        request = await self.request(interaction)
        stored = await self.store.homebrew.named(request.viewer, name)
        await request.answer(screens.shown(stored.read()))

    @homebrew.command(extras=example("name:Skerry"))
    async def remove(self, interaction: Interaction, name: TableName) -> None:
        """Stop playing by a homebrew table. It can be undone.

        Args:
            name: The table
        """
        request = await self.request(interaction)
        stored = await self.store.homebrew.remove(request.viewer, name)
        await request.answer(screens.removed(stored))

    @pressed(screens.UNDO, Pressers.ANYONE, if_lapsed="Add the table again with `/homebrew add`.")
    async def bring_back(self, press: Press) -> None:
        stored = await self.store.homebrew.restore(
            press.request.viewer, press.state["digest"], press.state["replacing"]
        )
        await press.request.answer(screens.restored(stored), in_place=True)
