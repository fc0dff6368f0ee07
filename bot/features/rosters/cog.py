"""Answers /character import and export."""

import asyncio
import tempfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

import discord
from discord import Interaction, app_commands

from bot.features.characters.ownership_cog import offer_screen
from bot.features.rosters.export import Export
from bot.features.rosters.import_screens import LEAVE_OUT, imported_screen, preview_screen
from bot.importing.columns import NAME
from bot.importing.pathfinder import FOUNDRY_PF2E, PATHBUILDER
from bot.importing.uploads import ImportChoices, Proposal, Uploads, check_file
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.options.attachments import download
from bot.options.creatures import Group
from bot.replies.message import FileInput, Form
from bot.replies.screen import Screen, lines_report
from rules import limits
from rules.core.finding import Report
from rules.text.names import tidy
from rules.text.refusal import Refusal

_FILES = FileInput("Files", "Up to 10 sheets, tables or zips. You see a preview first.")
_FILES_FORM = Form("Import characters", "import-files", [_FILES])


class Rosters(Cog):
    sheet_formats = FOUNDRY_PF2E, PATHBUILDER
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(name="import", extras=example("file:roster.csv", runs=True))
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        height_unit: Literal["cm", "m", "dm", "in", "ft"] | None = None,
        weight_unit: Literal["kg", "g", "hg", "lb"] | None = None,
        group: Group | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Bring in characters from sheets, a table or a zip. It shows a preview first.

        Args:
            file: A sheet as JSON, a CSV or XLSX table, or a zip. Leave it out to attach several
            height_unit: For heights that are bare numbers, under a heading with no unit
            weight_unit: For weights that are bare numbers, under a heading with no unit
            group: Put them all in this group
            hidden: Hide them all from everyone but you and GMs
        """
        request = await self.request(interaction, private=True)
        choices = ImportChoices("", "", height_unit, weight_unit, group, hidden)
        if file:
            check_file(file.filename, file.size)
            await self._bring(request, choices, [file])
        else:
            await request.delivery.ask(_FILES_FORM, {"import": asdict(choices)}, request.units)

    @pressed("import-files")
    async def bring_files(self, press: Press) -> None:
        press.request.responder.private = True
        await self._bring(press.request, _choices(press), press.files)

    async def _bring(
        self, request: Request, choices: ImportChoices, files: list[discord.Attachment]
    ) -> None:
        await request.delivery.wait_for_turn()
        cogs = [cog for cog in self.bot.cogs.values() if isinstance(cog, Cog)]
        formats = {known: cog.system for cog in cogs for known in cog.sheet_formats}
        uploads = Uploads(request.ruleset, formats, request.units)
        for file in files:
            with uploads.passing_over(file.filename):
                check_file(file.filename, file.size)
                data = await download(file, "character import")
                await asyncio.to_thread(uploads.add, file.filename, data)
        upload = await asyncio.to_thread(uploads.together)
        name = f"{len(files)} files" if files[1:] else tidy(files[0].filename)[:80]
        choices = replace(choices, file_name=name)
        proposal = await asyncio.to_thread(choices.read, request.ruleset, upload, request.units)
        file_id = await self.store.rosters.keep_upload(request.viewer.caller, upload)
        await self._show_preview(request, replace(choices, file_id=file_id), proposal, None)

    @pressed("import-length")
    @pressed("import-weight")
    @pressed("import-units")
    async def choose_unit(self, press: Press) -> None:
        """Answers the menus of units. One asks whether feet such as 5.9 hold inches."""
        kind = press.action.removeprefix("import-")
        await self._change(press, **{"feet" if kind == "units" else kind: press.values[0]})

    @pressed("import-source")
    async def choose_source(self, press: Press) -> None:
        await self._change(press, source=int(press.values[0]), heading_row=None, meanings=[])

    @pressed("import-headings")
    async def choose_headings(self, press: Press) -> None:
        await self._change(press, heading_row=int(press.values[0]))

    @pressed("import-names")
    @pressed("import-change")
    @pressed("import-meaning")
    async def choose_meaning(self, press: Press) -> None:
        """Gives a column a field, and takes it from any other. Without one, shows another menu."""
        subject, _, key = press.values[0].partition("=")
        if press.action == "import-names":
            key = NAME
        if not key:
            await self._change(press, focus=subject)
            return
        place, others = int(subject), _choices(press).meanings
        kept = [(at, field) for at, field in others if at != place and field != key]
        await self._change(press, meanings=[*kept, (place, "" if key == LEAVE_OUT else key)])

    @pressed("import-whose")
    async def choose_whose_player(self, press: Press) -> None:
        await self._change(press, offering=int([*press.values, "0"][0]))

    @pressed("import-player")
    async def choose_player(self, press: Press) -> None:
        """Notes who is to be offered a character, and asks about the next. A GM may keep one."""
        if press.chose_a_bot:
            raise Refusal("A bot cannot accept a character. Choose a member, or yourself.")
        choices, player_id = _choices(press), int(press.values[0])
        proposal = await self._read(press, choices)
        at = press.state.get("asked", choices.offering or 0)
        players = choices.players | {(name := proposal.roster.entries[at].name): player_id}
        if player_id == press.reply.user_id:
            del players[name]
        await self._change(press, players=players, offering=at + 1)

    @pressed("import")
    async def confirm(self, press: Press) -> None:
        choices = _choices(press)
        roster = (await self._read(press, choices)).roster
        imported = await self.store.rosters.import_all(
            press.request.viewer,
            choices.file_id,
            roster,
            updating=press.argument == "update",
            others=[character.id for character in press.characters],
        )
        await press.request.answer(imported_screen(choices, imported), in_place=True)
        new_ids = {new.id for new in imported.created}
        for entry, its_id in zip(roster.entries, imported.ids, strict=True):
            if player_id := choices.players.get(entry.name):
                await self._offer(press.request, its_id, player_id, its_id in new_ids)

    async def _offer(self, request: Request, its_id: int, player_id: int, is_new: bool) -> None:
        for character in await self.store.lookups.with_ids(request.viewer, [its_id], 1):
            if character.owner_id == player_id:
                continue
            try:
                self.store.gifts.check_offer(request.viewer, character, player_id)
                screen = offer_screen(request, character, player_id, joined=is_new)
            except Refusal as refusal:  # the other offers still go out
                screen = Screen(lines_report("Not offered", refusal.phrase), private=True)
            request.shown, request.responder.private = {character.id: character}, False
            await request.answer(screen)

    @pressed("import-cancel")
    async def cancel(self, press: Press) -> None:
        await self.store.rosters.cancel(press.request.viewer, _choices(press).file_id)
        await press.request.answer(Report("Nothing was imported"), in_place=True)

    async def _change(self, press: Press, focus: str = "", **changes: Any) -> None:
        choices = replace(_choices(press), **changes)
        await self._show_preview(press.request, choices, await self._read(press, choices), focus)

    async def _show_preview(
        self, request: Request, choices: ImportChoices, proposal: Proposal, focus: str | None
    ) -> None:
        """Posts a preview or, with a `focus`, replaces the one whose menu was used."""
        viewer = request.viewer
        taken = await self.store.rosters.namesakes(viewer, proposal.roster)
        # Of other people's characters, only those that this reply shows can be updated.
        others = [key for key, found in taken.items() if not viewer.owns(found.character)]
        for key in others[limits.TARGETS :]:
            del taken[key]
        request.shown.clear()
        request.show_also(*(taken[key].character for key in others[: limits.TARGETS]))
        screen = await asyncio.to_thread(preview_screen, request, choices, proposal, focus, taken)
        await request.answer(screen, in_place=focus is not None)

    async def _read(self, press: Press, choices: ImportChoices) -> Proposal:
        request = press.request
        await request.delivery.wait_for_turn(counted=False)
        upload = await self.store.rosters.upload(request.viewer.caller, choices.file_id)
        return await asyncio.to_thread(choices.read, request.ruleset, upload, request.units)

    @character.command(extras=example("format:csv"))
    async def export(
        self,
        interaction: Interaction,
        format: Literal["json", "csv", "xlsx"] = "json",
        group: Group | None = None,
        everyone: bool = False,
    ) -> None:
        """Get your characters as a file.

        Args:
            format: JSON, the default, carries everything. The others are for a spreadsheet
            group: Only those in this group
            everyone: Other members' too, as far as you may see them
        """
        request = await self.request(interaction, private=True)
        await request.delivery.wait_for_turn()
        listing = await self.store.rosters.to_export(request.viewer, group, everyone)
        if not listing.ids:
            raise Refusal(
                "{} to export{}. See `/character list`, or save one with `/character new`.",
                "There are no characters" if everyone else "You have no characters here",
                " in that group" if group else "",
            )
        with tempfile.TemporaryDirectory(prefix="stature-") as folder:
            ruleset, units = request.ruleset, request.units
            export = Export(Path(folder), ruleset, format, units, listing.leader_ids)
            async for batch in self.store.rosters.read_listed(request.viewer, listing):
                await asyncio.to_thread(export.add, batch)
            screens = export.screens(request.viewer.caller.in_personal_space)
            while screen := await asyncio.to_thread(next, screens, None):
                await request.answer(screen)


def _choices(press: Press) -> ImportChoices:
    return ImportChoices(**press.state["import"])
