"""Answers /help, with pages made from the command tree and the games in play."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from discord import AppCommandOptionType, ButtonStyle, Interaction, app_commands

from bot.features.config.cog import games_menu
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.choices import Choices, containing, plain
from bot.options.values import viewer_here
from bot.replies.message import OPTIONS, Button, Control, Menu
from bot.replies.screen import Screen, lines_report
from bot.store.access import UNITS, Viewer
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Strong, Units, joined
from rules.text.refusal import Refusal

Command = app_commands.Command[Any, ..., Any]

_BACK = Button("Back", "help", "start")
_UNITS = {"metric": "Metric: cm and kg", "imperial": "Imperial: feet and pounds", "both": "Both"}
_READERS: dict[AppCommandOptionType, Callable[[str], Any]] = {
    AppCommandOptionType.integer: int,
    AppCommandOptionType.number: float,
    AppCommandOptionType.boolean: lambda text: text.lower() == "true",
}


class Topic(NamedTuple):
    title: str
    # About 20 characters, to fit on one line beside its button.
    summary: str
    button: str
    # The commands that do the job, which its page describes, and those only in its menu.
    leading: Sequence[str]
    others: Sequence[str] = ()


# What people come to do, and the shared commands for each. A game's cog adds its own.
JOBS = {
    "character": Topic(
        "Bring my character",
        "Import, type or roll",
        "Character",
        ["character import", "character new"],
        ["roll body", "character show", "character edit", "character resize", "character picture"],
    ),
    "carry": Topic(
        "Can we carry it?",
        "Loads, treasure and gear",
        "Carry",
        ["carry", "loot"],
        ["gear add", "gear move", "gear give", "gear list"],
    ),
    "obstacle": Topic("Who gets past?", "Tunnel, ledge, bridge", "Obstacle", ["obstacle"]),
    "fight": Topic(
        "Run a fight",
        "Every foe on one board",
        "Fight",
        ["encounter new", "encounter show"],
        ["encounter add", "encounter end", "party"],
    ),
    "size": Topic(
        "Size things up",
        "One body, or several to scale",
        "Size",
        ["size", "compare"],
        ["bestiary", "convert"],
    ),
    "table": Topic(
        "Rules and settings",
        "Tables, games and units",
        "Rules",
        ["rules", "config systems"],
        ["config show", "config units", "config ruling", "campaign new", "homebrew add"],
    ),
}


class Help(Cog):
    @app_commands.command(extras=example("command:size"))
    async def help(self, interaction: Interaction, command: str | None = None) -> None:
        """What to try first, and what each command does.

        Args:
            command: A command or a group of them, such as size or character
        """
        request = await self.request(interaction, private=True)
        pages = Pages(self.bot.tree, request.viewer)
        await request.answer(pages.command(command) if command else pages.start())

    @help.autocomplete("command")
    async def commands_like(self, interaction: Interaction, text: str) -> Choices:
        pages = Pages(self.bot.tree, await viewer_here(interaction))
        return plain(containing(text, pages.commands))

    @pressed("help")
    @pressed("help-command")
    async def turn_to(self, press: Press) -> None:
        pages, key = Pages(self.bot.tree, press.request.viewer), press.argument
        if press.values:
            screen = pages.command(press.values[0])
        elif key in JOBS:
            screen = pages.job(key)
        else:
            screen = pages.everything() if key == "all" else pages.start()
        await press.request.answer(screen, in_place=True)

    @pressed("help-games")
    @pressed("help-units")
    async def set_up(self, press: Press) -> None:
        """Changes a setting. The menus stay, so that the other choice can still be made."""
        viewer, changed = press.request.viewer, dict[str, Any]()
        if press.action == "help-units":
            changed[UNITS] = Units(press.values[0]).value
        else:
            changed |= viewer.settings.playing(map(viewer.ruleset.find_system, press.values))
        viewer = await self.store.servers.configure(viewer, changed)
        screen = Pages(self.bot.tree, viewer).start(setting_up=True)
        await press.request.answer(screen, in_place=True)


class Pages:
    """Makes the pages for one viewer, who is shown no command of a game that is off."""

    def __init__(self, tree: app_commands.CommandTree[Any], viewer: Viewer) -> None:
        self.viewer, self.ruleset = viewer, viewer.ruleset
        every, played = commands_of(tree).items(), (None, *viewer.ruleset.systems)
        self.commands = {name: command for name, command in every if _game_of(command) in played}

    def start(self, *, setting_up: bool = False) -> Screen:
        """Shows a row for each job. The GM of a new table gets menus of settings too."""
        viewer, settings = self.viewer, self.viewer.settings
        rows = [Section(None, notes=[Strong(job.title), job.summary]) for job in JOBS.values()]
        controls: list[Control] = [
            Button(job.button, "help", key, ButtonStyle.primary, beside=row)
            for row, (key, job) in enumerate(JOBS.items())
        ]
        controls.append(Button("All commands", "help", "all"))
        note = Phrase("Played here: {}", joined(game.name for game in self.ruleset.systems))
        is_new = not settings.chosen and not viewer.caller.in_personal_space
        if setting_up or (is_new and viewer.is_gm):
            chosen = [settings.units.value] if UNITS in settings.chosen else []
            controls.append(games_menu(self.ruleset, "help-games"))
            controls.append(Menu("Which units?", "help-units", _UNITS, selected=chosen))
            table = "campaign" if viewer.caller.campaign else "server"
            note = Phrase("GM: choose this {}'s games and units below.", table)
        return Screen(Report("What do you want to do?", rows, [note]), controls, private=True)

    def job(self, key: str) -> Screen:
        """Describes the commands that do a job, and offers the others in a menu."""
        job = JOBS[key]
        added = [name for name in self.commands if self.commands[name].extras.get("job") == key]
        return self._page(job.title, job.leading, [], _menu([*job.leading, *added, *job.others]))

    def everything(self) -> Screen:
        mentions = partial(joined, separator=" ", each="`/{}`")
        groups: dict[str, list[str]] = {}
        for name, command in self.commands.items():
            if not _game_of(command):
                groups.setdefault(name.rpartition(" ")[0], []).append(name)
        sections = [Section(None, notes=[mentions(groups[key]) for key in sorted(groups)])]
        for game in self.ruleset.systems:
            names = [name for name, command in self.commands.items() if _game_of(command) is game]
            own = [mentions(names)] if names else []
            sections.append(Section(game.name, notes=[game.about or game.source, *own]))
        closing = Phrase("For one command's options: `/help command:size`")
        return Screen(Report("All commands", sections, [closing], long=True), [_BACK], private=True)

    def command(self, text: str) -> Screen:
        """Describes one command, or every command of a group."""
        names = by_loose_key(self.commands)
        if exact := names.get(loose_key(text)):
            lines = []
            for option in self.commands[exact].parameters:
                needed = " (needed)" if option.required else ""
                lines.append(Phrase("`{}`{}: {}", option.display_name, needed, option.description))
            return self._page(f"/{exact}", [exact], [Section("Options", notes=lines)])
        group = text.strip(" /").lower()
        if meant := [name for name in self.commands if name.startswith(f"{group} ")]:
            report = lines_report(f"/{group}", *map(self._line, meant), long=True)
            return Screen(report, [_BACK, _menu(meant)], private=True)
        near = did_you_mean(text, names)
        raise Refusal("This table has no command {}. {}See `/help`.", quoted(text), near)

    def _page(self, title: str, names: Sequence[str], rest: list[Section], *menus: Menu) -> Screen:
        """Gives each command a row with its example, and a button beside it if that runs."""
        rows, runs = [], {}
        for row, name in enumerate(names):
            command, lines = self.commands[name], [self._line(name)]
            if _example_suits(command, self.ruleset):
                if command.extras["example"]:
                    lines.append(Phrase("`{}`", example_of(command)))
                if command.extras["runs"]:
                    runs[row] = _example_run(command)
            rows.append(Section(None, notes=lines))
        buttons, state = run_buttons(runs.values())
        for at, row in enumerate(runs):
            buttons[at] = replace(buttons[at], style=ButtonStyle.primary, beside=row)
        # Without a menu, it is one command's list of options, which is not cut.
        report = Report(title, [*rows, *rest], long=not menus)
        return Screen(report, [*buttons, _BACK, *menus], state, private=True)

    def _line(self, name: str) -> Phrase:
        return Phrase("`/{}` {}", name, self.commands[name].description)


def commands_of(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    commands = (node for node in tree.walk_commands() if isinstance(node, app_commands.Command))
    return {command.qualified_name: command for command in commands}


def _game_of(command: Command) -> System | None:
    return getattr(command.binding, "system", None)


def _menu(names: Sequence[str]) -> Menu:
    options = {name: f"/{name}" for name in names[:OPTIONS]}
    return Menu("Read about a command…", "help-command", options)


def example_of(command: Command) -> str:
    return f"/{command.qualified_name} {command.extras['example']}".strip()


def _example_suits(command: Command, ruleset: Ruleset) -> bool:
    """Says whether the example works with the games in play.

    It must name no game that is off, as a toggle's key does. If the command's extras hold a test
    called `needs`, a game in play must pass it.
    """
    if not any(map(command.extras.get("needs", bool), ruleset.systems)):
        return False
    off = {system.key for system in ruleset.installed if system not in ruleset.systems}
    return off.isdisjoint(re.findall(r"\w+", command.extras["example"]))


def _example_run(command: Command) -> RunCommand:
    """Prepares the example to run, with each option as Discord would send it, but no file."""
    parameters = {option.display_name: option for option in command.parameters}
    _, *parts = re.split(rf"(?:^| )({'|'.join(parameters)}):", command.extras["example"])
    options = {}
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        if parameters[name].type is AppCommandOptionType.attachment:
            continue
        choices = {choice.name: choice.value for choice in parameters[name].choices}
        read = _READERS.get(parameters[name].type, str)
        options[name] = choices[text] if text in choices else read(text)
    return RunCommand("Try", command.qualified_name, options)
