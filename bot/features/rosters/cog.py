"""/character import and export."""

import asyncio
from dataclasses import replace
from typing import Literal

import aiohttp
import discord
from discord import Interaction

from bot.features.characters.group import CharacterCog, command
from bot.features.rosters.export_screens import send_export
from bot.features.rosters.import_menus import LEAVE_OUT, Focus
from bot.features.rosters.import_screens import show_imported, show_preview
from bot.features.rosters.reading.choices import Proposal, Request, to_hold
from bot.features.rosters.reading.columns import NAME
from bot.features.rosters.reading.files import check_file
from bot.interactions.cog import example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Group
from rules.text.names import tidy
from rules.text.refusal import Refusal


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
        proposal = await asyncio.to_thread(request.read, held, scene.units)
        file_id = await self.store.rosters.hold(scene.viewer.asker, held)
        request = replace(request, file_id=file_id)
        await show_preview(scene, request, proposal)

    @pressed("import-units")
    async def settle_units(self, press: Press) -> None:
        """The menu for feet such as 5.9, or a button of 1.0.0 such as "Use cm and kg"."""
        old = _request(press)
        if press.values:
            new = replace(old, feet="inches" if press.values[0] == "inches" else "decimal")
        else:
            length, weight = press.argument.split("/")
            new = replace(old, length=length or old.length, weight=weight or old.weight)
        await self._preview(press, new)

    @pressed("import-length")
    async def choose_length(self, press: Press) -> None:
        await self._preview(press, replace(_request(press), length=press.values[0]))

    @pressed("import-weight")
    async def choose_weight(self, press: Press) -> None:
        await self._preview(press, replace(_request(press), weight=press.values[0]))

    @pressed("import-source")
    async def choose_source(self, press: Press) -> None:
        source = int(press.values[0])
        request = replace(_request(press), source=source, heading_row=None, meanings=[])
        await self._preview(press, request)

    @pressed("import-headings")
    async def choose_headings(self, press: Press) -> None:
        await self._preview(press, replace(_request(press), heading_row=int(press.values[0])))

    @pressed("import-names")
    async def choose_names(self, press: Press) -> None:
        await self._preview(press, _request(press).meaning(int(press.values[0]), NAME))

    @pressed("import-change")
    async def choose_what_to_change(self, press: Press) -> None:
        await self._preview(press, _request(press), Focus.from_value(press.values[0]))

    @pressed("import-meaning")
    async def choose_meaning(self, press: Press) -> None:
        place, _, key = press.values[0].partition("=")
        if not key:  # the menu's other page
            await self.choose_what_to_change(press)
            return
        request = _request(press).meaning(int(place), "" if key == LEAVE_OUT else key)
        await self._preview(press, request)

    @pressed("import")
    async def confirm(self, press: Press) -> None:
        request = _request(press)
        roster = (await self._read(press, request)).roster
        imported = await self.store.rosters.bring_in(
            press.scene.viewer, request.file_id, roster, updating=press.argument == "update"
        )
        await show_imported(press.scene, request, imported)

    @pressed("import-cancel")
    async def cancel(self, press: Press) -> None:
        await self.store.rosters.cancel(press.scene.viewer, _request(press).file_id)
        await press.scene.say("Nothing was imported", in_place=True)

    async def _preview(self, press: Press, request: Request, focus: Focus | None = None) -> None:
        if request.feet == "cell by cell":
            request = replace(request, feet=None)
        await show_preview(press.scene, request, await self._read(press, request), focus or Focus())

    async def _read(self, press: Press, request: Request) -> Proposal:
        await press.scene.begin_heavy_work(counted=False)
        held = await self.store.rosters.held(press.scene.viewer.asker, request.file_id)
        return await asyncio.to_thread(request.read, held, press.scene.units)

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
    return Request.from_data(press.record.contents["import"])


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise Refusal(
            "Discord did not hand the file over. Attach it again with `/character import`."
        ) from None
