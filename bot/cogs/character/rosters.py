"""/character import and export."""

import asyncio
from dataclasses import replace
from typing import Literal

import aiohttp
import discord
from discord import Interaction

from bot.cogs.base import example
from bot.cogs.character.group import CharacterCog, command
from bot.options.creatures import Group
from bot.presses import Press, pressed
from bot.rosters.files import check_file
from bot.rosters.request import Question, Request, to_hold
from bot.rosters.roster import Roster
from bot.views.exports import send_export
from bot.views.imports import show_imported, show_preview
from rules.names import tidy
from rules.refusal import Refusal


class Rosters(CharacterCog):
    @command(name="import", extras=example("file:roster.csv"))
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        height_unit: Literal["cm", "m", "dm", "in", "ft"] | None = None,
        weight_unit: Literal["kg", "g", "hg", "lb"] | None = None,
        group: Group | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Bring in characters from a CSV, XLSX or JSON file. It shows a preview first.

        Args:
            file: A table with a column of names, or an export
            height_unit: For heights that are bare numbers, under a heading with no unit
            weight_unit: For weights that are bare numbers, under a heading with no unit
            group: Put them all in this group
            hidden: Hide them all from everyone but you and GMs
        """
        scene = await self.scene(interaction, private=True)
        check_file(file.filename, file.size)
        await scene.begin_heavy_work()
        held = await asyncio.to_thread(to_hold, file.filename, await _fetch(file))
        request = Request("", tidy(file.filename)[:80], height_unit, weight_unit, group, hidden)
        read = await asyncio.to_thread(request.read, held)
        file_id = await self.store.rosters.hold(scene.viewer.asker, held)
        await show_preview(scene, replace(request, file_id=file_id), read)

    @pressed("import-units")
    async def take_proposal(self, press: Press) -> None:
        length, weight = press.argument.split("/")
        await self._preview_with(press, length=length, weight=weight)

    @pressed("import-length")
    async def choose_length(self, press: Press) -> None:
        await self._preview_with(press, length=press.values[0])

    @pressed("import-weight")
    async def choose_weight(self, press: Press) -> None:
        await self._preview_with(press, weight=press.values[0])

    @pressed("import")
    async def confirm(self, press: Press) -> None:
        request = _request(press)
        roster = await self._read(press, request)
        assert isinstance(roster, Roster)
        imported = await self.store.rosters.bring_in(
            press.scene.viewer, request.file_id, roster, updating=press.argument == "update"
        )
        await show_imported(press.scene, request, imported)

    @pressed("import-cancel")
    async def cancel(self, press: Press) -> None:
        await self.store.rosters.cancel(press.scene.viewer, _request(press).file_id)
        await press.scene.say("Nothing was imported", in_place=True)

    async def _preview_with(self, press: Press, length: str = "", weight: str = "") -> None:
        old = _request(press)
        request = replace(old, length=length or old.length, weight=weight or old.weight)
        await show_preview(press.scene, request, await self._read(press, request), in_place=True)

    async def _read(self, press: Press, request: Request) -> Roster | Question:
        await press.scene.exchange.defer()
        held = await self.store.rosters.held(press.scene.viewer.asker, request.file_id)
        return await asyncio.to_thread(request.read, held)

    @command(extras=example("format:csv"))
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
        scene = await self.scene(interaction, private=True)
        await scene.begin_heavy_work()
        characters = await self.store.rosters.to_export(scene.viewer, group, everyone)
        if not characters:
            raise Refusal(
                "{} to export{}. See `/character list`, or save one with `/character new`.",
                "There are no characters" if everyone else "You have no characters here",
                " in that group" if group else "",
            )
        await send_export(scene, characters, format)


def _request(press: Press) -> Request:
    return Request(**press.record.contents["import"])


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise Refusal(
            "Discord did not hand the file over. Attach it again with `/character import`."
        ) from None
