"""Makes the pages of /help from the command tree and the games in play."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from discord import AppCommandOptionType, ButtonStyle, app_commands

from bot.features.config.cog import games_menu
from bot.features.help.jobs import JOBS
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import OPTIONS, Button, Control, Menu
from bot.replies.screen import Screen, lines_report
from bot.store.access import UNITS, Viewer
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.refusal import Refusal

Command = app_commands.Command[Any, ..., Any]
Commands = Mapping[str, Command]

# The arguments of the "help" button, beside the key of each job.
START, EVERYTHING = "start", "all"

_BACK = Button("Back", "help", START)
_UNITS = {"metric": "Metric: cm and kg", "imperial": "Imperial: feet and pounds", "both": "Both"}
_READERS: dict[AppCommandOptionType, Callable[[str], Any]] = {
    AppCommandOptionType.integer: int,
    AppCommandOptionType.number: float,
    AppCommandOptionType.boolean: lambda text: text.lower() == "true",
}


def commands_of(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    return {
        command.qualified_name: command
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def game_of(command: Command) -> System | None:
    return getattr(command.binding, "system", None)


def start_screen(viewer: Viewer, setting_up: bool) -> Screen:
    """Shows a row for each job. While `setting_up`, a GM gets menus of settings too."""
    rows = [Section(None, notes=[Strong(job.title), job.summary]) for job in JOBS.values()]
    controls: list[Control] = [
        Button(job.button, "help", key, ButtonStyle.primary, beside=row)
        for row, (key, job) in enumerate(JOBS.items())
    ]
    controls.append(Button("All commands", "help", EVERYTHING))
    note = Phrase("Played here: {}", joined(system.name for system in viewer.ruleset.systems))
    if setting_up:
        chosen = [viewer.settings.units.value] if UNITS in viewer.settings.chosen else []
        controls.append(games_menu(viewer.ruleset, "help-games"))
        controls.append(Menu("Which units?", "help-units", _UNITS, selected=chosen))
        table = "campaign" if viewer.caller.campaign else "server"
        note = Phrase("GM: choose this {}'s games and units below.", table)
    return Screen(Report("What do you want to do?", rows, [note]), controls, private=True)


def job_screen(commands: Commands, key: str, ruleset: Ruleset) -> Screen:
    """Describes the commands that do a job, and offers the others in a menu."""
    job = JOBS[key]
    leading = [commands[name] for name in job.leading]
    others = [command for command in commands.values() if command.extras.get("job") == key]
    others += [commands[name] for name in job.others]
    return _page(job.title, leading, [], ruleset, _menu([*leading, *others]))


def everything_screen(commands: Commands, ruleset: Ruleset) -> Screen:
    groups: dict[str, list[Command]] = {}
    for name, command in commands.items():
        if game_of(command) is None:
            groups.setdefault(name.rpartition(" ")[0], []).append(command)
    sections = [Section(None, notes=[_mentions(group) for _, group in sorted(groups.items())])]
    for game in ruleset.systems:
        own = [command for command in commands.values() if game_of(command) is game]
        lines: list[Text] = [game.about or game.source, *([_mentions(own)] if own else [])]
        sections.append(Section(game.name, notes=lines))
    closing = Phrase("For one command's options: `/help command:size`")
    return Screen(Report("All commands", sections, [closing], long=True), [_BACK], private=True)


def command_screen(commands: Commands, text: str, ruleset: Ruleset) -> Screen:
    """Describes one command, or every command of a group."""
    names = by_loose_key(commands)
    if exact := names.get(loose_key(text)):
        options = [
            Phrase("`{}`{}: {}", each.display_name, " (needed)" * each.required, each.description)
            for each in commands[exact].parameters
        ]
        return _page(f"/{exact}", [commands[exact]], [Section("Options", notes=options)], ruleset)
    group = text.strip(" /").lower()
    if meant := [command for name, command in commands.items() if name.startswith(f"{group} ")]:
        report = lines_report(f"/{group}", *map(_described, meant), long=True)
        return Screen(report, [_BACK, _menu(meant)], private=True)
    raise Refusal(
        "This table has no command {}. {}See `/help`.", quoted(text), did_you_mean(text, names)
    )


def _page(
    title: str, described: Sequence[Command], rest: list[Section], ruleset: Ruleset, *menus: Menu
) -> Screen:
    """Gives each command a row with its example, and a button beside it if that example runs."""
    rows, runs = [], {}
    for row, command in enumerate(described):
        lines = [_described(command)]
        if _example_suits(command, ruleset):
            if command.extras["example"]:
                lines.append(Phrase("`{}`", example_of(command)))
            if command.extras["runs"]:
                runs[row] = _example_run(command)
        rows.append(Section(None, notes=lines))
    buttons, state = run_buttons(runs.values())
    buttons = [
        replace(button, style=ButtonStyle.primary, beside=row)
        for button, row in zip(buttons, runs, strict=True)
    ]
    # Without a menu, it is one command's list of options, which is not cut.
    report = Report(title, [*rows, *rest], long=not menus)
    return Screen(report, [*buttons, _BACK, *menus], state, private=True)


def _menu(commands: Sequence[Command]) -> Menu:
    names = {command.qualified_name: f"/{command.qualified_name}" for command in commands[:OPTIONS]}
    return Menu("Read about a command…", "help-command", names)


def _mentions(commands: Iterable[Command]) -> Phrase:
    return joined((command.qualified_name for command in commands), " ", "`/{}`")


def _described(command: Command) -> Phrase:
    return Phrase("`/{}` {}", command.qualified_name, command.description)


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
