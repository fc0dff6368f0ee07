"""Answers /config, which shows and changes a table's settings."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.choices import Choices, containing, labelled
from bot.options.display import UnitsName
from bot.options.values import Completed, ruleset_here
from bot.replies.message import Menu
from bot.replies.screen import Screen, lines_report
from bot.runtime.client import Client
from bot.store.access import GM_ROLE, SYSTEMS_OFF, UNITS, Viewer
from bot.store.tables.servers import whose_settings
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling
from rules.text.names import tidy
from rules.text.phrase import Phrase, Strong, Text, joined

_PERSONAL = "They hold in direct messages, and in servers that have not added Stature."


async def _toggles(interaction: Interaction[Client], text: str) -> Choices:
    toggles = (await ruleset_here(interaction)).toggles_in_play
    keys = {f"{key}: {toggle.title}": key for key, toggle in toggles.items()}
    return labelled((label, keys[label]) for label in containing(text, keys))


async def _toggle_values(interaction: Interaction[Client], text: str) -> Choices:
    choices = interaction.client.ruleset.find_toggle(interaction.namespace.name or "").choices
    return labelled((f"{key}: {choices[key]}", key) for key in containing(text, choices))


def _before_colon(text: str) -> str:
    """A suggestion's label, which Discord sends when a command is edited, starts with its value."""
    return tidy(text).partition(":")[0]


Toggle = Transform[str, Completed(_toggles, _before_colon)]
ToggleValue = Transform[str, Completed(_toggle_values, _before_colon)]


class Config(Cog):
    config = app_commands.Group(
        name="config", description="A server's settings, for GMs, or your own"
    )

    @config.command(extras=example())
    async def show(self, interaction: Interaction) -> None:
        """The settings here, and who last changed each."""
        request = await self.request(interaction)
        viewer = request.viewer
        changes = await self.store.servers.last_changes(viewer)
        lines: list[Text] = []
        for key, line in _setting_lines(viewer, viewer.ruleset.toggles_in_play).items():
            lines.append(line)
            if change := changes.get(key):
                by = change.by or "a former user"
                lines.append(Phrase("↳ set by {} <t:{}:R>", by, change.at))
        title: Text = "This server's settings"
        if viewer.caller.in_personal_space:
            title = "Your settings"
            lines.append(_PERSONAL)
        elif campaign := viewer.caller.campaign:
            title = Phrase("Settings of {}", campaign.name)
            lines.append("The GM role is the whole server's. The rest are this campaign's alone.")
        games = run_buttons([RunCommand("Choose games", "config systems")] * viewer.is_gm)
        await request.answer(Screen(lines_report(title, *lines, long=True), *games, private=True))

    @config.command(extras=example("display:both"))
    async def units(self, interaction: Interaction, display: UnitsName) -> None:
        """Choose the units used here.

        Args:
            display: For everyone who has not chosen their own
        """
        await self._set(await self.request(interaction), {UNITS: display})

    @config.command(name="gm-role", extras=example())
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Let a role act as GM. Needs Manage Server.

        Args:
            role: Leave it out for no role, so that only members with Manage Server are GMs
        """
        await self._set(await self.request(interaction), {GM_ROLE: role and role.id})

    @config.command(extras=example("name:ptr-revision value:revised"))
    async def ruling(self, interaction: Interaction, name: Toggle, value: ToggleValue) -> None:
        """Set one of the toggles where a rule text leaves a choice.

        Args:
            name: The toggle. /rules explains each
            value: One of its values
        """
        request = await self.request(interaction)
        toggle = request.ruleset.find_toggle(name)
        await self._set(request, {toggle.key: toggle.parse(value)})

    @config.command(extras=example("play:all"))
    async def systems(self, interaction: Interaction, play: str | None = None) -> None:
        """Choose the games played here. The others are hidden.

        Args:
            play: The games' names, or all. Leave it out for a menu
        """
        request = await self.request(interaction)
        viewer, caller = request.viewer, request.viewer.caller
        if play:
            await self._set(request, viewer.settings.playing(request.ruleset.find_systems(play)))
            return
        viewer.require_gm(f"change {whose_settings(caller)}")
        who = "you play" if caller.in_personal_space else "this server plays"
        if caller.campaign:
            who = f"{caller.campaign.name} plays"
        now = _setting_lines(viewer, {})[SYSTEMS_OFF]
        report = lines_report(Phrase("The games that {}", who), now)
        await request.answer(Screen(report, [games_menu(viewer.ruleset, "systems")], private=True))

    @config.command(extras=example())
    async def reset(self, interaction: Interaction) -> None:
        """Put the settings here back to their defaults. Characters and homebrew tables stay."""
        request = await self.request(interaction)
        await self._set(request, dict.fromkeys(request.viewer.resettable_settings), recall=True)

    @pressed("systems")
    async def systems_chosen(self, press: Press) -> None:
        games = map(press.request.ruleset.find_system, press.values)
        await self._set(press.request, press.request.viewer.settings.playing(games))

    async def _set(self, request: Request, changed: dict[str, Any], recall: bool = False) -> None:
        viewer = await self.store.servers.configure(request.viewer, changed)
        settings = _setting_lines(viewer, viewer.ruleset.toggles)
        lines = [line for key, line in settings.items() if key in changed]
        if recall and lines:
            old = _setting_lines(request.viewer, request.ruleset.toggles)
            lines += [Phrase("Before the reset:"), *(old[key] for key in old if key in changed)]
        title: Text = "Settings changed" if lines else "There was nothing to reset"
        if campaign := viewer.caller.campaign:
            where = "the whole server" if GM_ROLE in changed else campaign.name
            title = Phrase("{} for {}", title, where)
        await request.answer(lines_report(title, *lines, long=recall))


def _setting_lines(viewer: Viewer, toggles: Mapping[str, Ruling]) -> dict[str, Phrase]:
    settings, ruleset = viewer.settings, viewer.ruleset
    lines = {UNITS: Phrase("Units: {}", Strong(settings.units))}
    if not viewer.caller.in_personal_space:
        role = Phrase("<@&{}>", settings.gm_role_id) if settings.gm_role_id else Strong("none")
        lines[GM_ROLE] = Phrase("GM role: {}", role)
    lines[SYSTEMS_OFF] = Phrase("Games: {}", joined(Strong(game.name) for game in ruleset.systems))
    for key, toggle in toggles.items():
        lines[key] = Phrase("{}: {}", key, Strong(toggle.under(ruleset.rulings).value or ""))
    return lines


def games_menu(ruleset: Ruleset, action: str) -> Menu:
    names = {system.key: system.name for system in ruleset.installed}
    played = [system.key for system in ruleset.systems]
    return Menu("Which games?", action, names, several=True, selected=played)
