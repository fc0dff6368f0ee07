"""Answers /homebrew, which keeps a GM's own size tables."""

import asyncio
from typing import Any, ClassVar

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Transform

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.attachments import download
from bot.options.choices import Choices, containing, plain
from bot.options.values import Completed, ruleset_here
from bot.replies.message import Attachment, Button
from bot.replies.screen import Screen, lines_report
from bot.spreadsheets.files import csv_bytes, read_grids
from bot.store.tables.homebrew import StoredTable, check_room
from rules import limits
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.homebrew.game import listing, what_it_reads
from rules.homebrew.table import SizeTable, find_bounds, heads_bounds, read_table, table_name
from rules.text.names import loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal

_UNDO = Button("Undo", "homebrew-undo")
_WRONG_TYPE = "{} is not a CSV or XLSX file. Save it as one, such as `sizes.csv`."
_TOO_LARGE = "That file is over {} MB, which is the limit. Save the table alone as `CSV UTF-8`."
_SAMPLE = ("Size,Up to,Reach", "Wee,2 ft,0 ft", "Vast,,15 ft")


async def _tables_here(interaction: Interaction[Any], typed: str) -> Choices:
    games = (await ruleset_here(interaction)).installed
    return plain(containing(typed, (game.name for game in games if game.homebrew)))


TableName = Transform[str, Completed(_tables_here)]


class Homebrew(Cog):
    homebrew = app_commands.Group(name="homebrew", description="Your own size tables")
    usual_options: ClassVar = {"name": "The table"}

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
        if not file.filename.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
            raise Refusal(_WRONG_TYPE, quoted(file.filename))
        if file.size > limits.HOMEBREW_BYTES:
            raise Refusal(_TOO_LARGE, limits.HOMEBREW_BYTES // 2**20)
        tables = await self.store.homebrew.all(request.viewer)
        kept = {loose_key(table.name): table for table in tables}
        if not (namesake := kept.get(loose_key(name))):
            check_room(len(kept))
        await request.delivery.wait_for_turn()
        data = await download(file, "homebrew add")
        read = await asyncio.to_thread(read_file, name, file.filename, data, request.ruleset)
        await request.answer(_preview(*read, namesake))

    @pressed("homebrew-add")
    async def confirm(self, press: Press) -> None:
        table, replacing = StoredTable(**press.state["table"]), press.state["replacing"]
        await self.store.homebrew.put(press.request.viewer, table, replacing)
        name, smallest = table.name, table.read().sizes[0].name
        report = lines_report(
            Phrase("{} is a game here", name),
            Phrase("It answers in `/size`, `/compare`, `/party` and `/rules`."),
            Phrase("Name a size as a creature: `/size who:{}: {}`", name, smallest),
        )
        state = {"digest": replacing, "replacing": table.digest}
        undo = [_UNDO] * (replacing not in (None, table.digest))
        await press.request.answer(Screen(report, undo, state), in_place=True)

    @homebrew.command(name="list", extras=example())
    async def list_all(self, interaction: Interaction) -> None:
        """The homebrew tables here."""
        request = await self.request(interaction)
        lines = []
        for game in request.viewer.ruleset.installed:
            if game.homebrew:
                off = "" if game in request.viewer.ruleset.systems else " (off)"
                lines.append(Phrase("{}{}: {}", Strong(game.name), off, game.about))
        if not lines:
            none = "There are none. A GM adds one with `/homebrew add`, from a file such as:"
            lines = [Phrase(none), *(Phrase("`{}`", row) for row in _SAMPLE)]
        await request.answer(lines_report("Homebrew tables here", *lines))

    @homebrew.command(extras=example("name:Skerry"))
    async def show(self, interaction: Interaction, name: TableName) -> None:
        """A homebrew table, and its file."""
        request = await self.request(interaction)
        table = (await self.store.homebrew.named(request.viewer, name)).read()
        sections = [Section(None, notes=[f"{what_it_reads(table)}."]), listing(table)]
        closing = Phrase("To change it, edit the file and use `/homebrew add` with the same name.")
        report = Report(table.name, sections, [closing])
        await request.answer(Screen(report, attachments=[as_file(table)]))

    @homebrew.command(extras=example("name:Skerry"))
    async def remove(self, interaction: Interaction, name: TableName) -> None:
        """Stop playing by a homebrew table. It can be undone."""
        request = await self.request(interaction)
        stored = await self.store.homebrew.remove(request.viewer, name)
        undo = f"Undo brings it back, for {limits.DAYS_KEPT} days."
        report = lines_report(Phrase("Removed {}", stored.name), undo)
        state = {"digest": stored.digest, "replacing": None}
        await request.answer(Screen(report, [_UNDO], state, durable=True))

    @pressed(_UNDO.action, Pressers.ANYONE, if_lapsed="Add the table again with `/homebrew add`.")
    async def bring_back(self, press: Press) -> None:
        viewer, state = press.request.viewer, press.state
        stored = await self.store.homebrew.restore(viewer, state["digest"], state["replacing"])
        report = lines_report(Phrase("{} is back", stored.name), "It is a game here again.")
        await press.request.answer(report, in_place=True)


def _preview(table: SizeTable, sheet: str | None, namesake: StoredTable | None) -> Screen:
    lead: list[Text] = [f"{what_it_reads(table)}. Nothing is added yet."]
    if namesake:
        lead.append(Phrase("It would replace the table called {}.", Strong(namesake.name)))
    if sheet:
        lead.append(Phrase("From the sheet {}, the first with an `Up to`.", quoted(sheet)))
    remarks = [remark for size in table.sizes if size.up_to for remark in size.up_to.remarks]
    sections = [Section(None, notes=[*lead, *remarks[:3]]), listing(table)]
    add = Button("Replace" if namesake else "Add", "homebrew-add", style=ButtonStyle.primary)
    state = {"table": vars(StoredTable.of(table)), "replacing": namesake and namesake.digest}
    report = Report(Phrase("Preview of {}", table.name), sections)
    return Screen(report, [add, Button("Cancel", "cancel", "added")], state, private=True)


def read_file(
    name: str, filename: str, data: bytes, ruleset: Ruleset | None = None
) -> tuple[SizeTable, str | None]:
    """Reads the first sheet's table, and that sheet's title if another has a table too."""
    grids = [grid for grid in read_grids(filename, data, heads_bounds) if find_bounds(grid.rows)]
    if grids and grids[0].excess:
        raise Refusal(
            "That table is past the limit of {} rows and {} columns. Keep a row for each size.",
            limits.HOMEBREW_ROWS,
            limits.HOMEBREW_COLUMNS,
        )
    table = read_table(name, grids[0].rows if grids else [], ruleset)
    return table, grids[0].title if len(grids) > 1 else None


def as_file(table: SizeTable) -> Attachment:
    headings, *rows = table.rows
    name = table.key if table.key.isascii() else "sizes"
    return Attachment(f"{name}.csv", csv_bytes(headings, rows))
