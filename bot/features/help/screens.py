"""The pages of /help. It is all read from the command tree and the games in play."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from discord import ButtonStyle, app_commands

from bot.features.help.examples import Command, example_of, example_run, example_suits
from bot.interactions.cog import Aim
from bot.interactions.rerun import run_buttons
from bot.replies.message import Button, Control, Menu
from bot.replies.screen import Screen, lines_report
from bot.store.access import UNITS, Viewer
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text, Units, joined
from rules.text.refusal import Refusal

Commands = Mapping[str, Command]

# The arguments of the "help" button, beside the name of each aim.
START, EVERYTHING = "start", "all"

_BACK = Button("Back", "help", START)
_MOST_NAMED = 5
# Three of Discord's five rows.
_MOST_TRIED = 15
_UNITS = {
    Units.METRIC: "Metric: cm and kg",
    Units.IMPERIAL: "Imperial: feet and pounds",
    Units.BOTH: "Both",
}


def commands_of(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    found = (one for one in tree.walk_commands() if isinstance(one, app_commands.Command))
    return {command.qualified_name: command for command in found}


def in_play(commands: Commands, ruleset: Ruleset) -> Commands:
    played = (None, *ruleset.systems)
    return {name: one for name, one in commands.items() if game_of(one) in played}


def game_of(command: Command) -> System | None:
    return getattr(command.binding, "system", None)


def start_screen(commands: Commands, viewer: Viewer, setting_up: bool) -> Screen:
    """What there is to do, and the games. While `setting_up`, a GM can choose games and units."""
    aims = {aim: serving for aim in Aim if (serving := _serving(commands, aim))}
    ways: list[Text] = [
        Phrase("{}: {}", Strong(aim.value), _named(_first_of_each_game(serving)))
        for aim, serving in aims.items()
    ]
    games = [_game_line(system, commands) for system in viewer.ruleset.systems]
    controls: list[Control] = [Button(a.value, "help", a.name, ButtonStyle.primary) for a in aims]
    controls.append(Button("All commands", "help", EVERYTHING))
    if setting_up:
        controls += _setup_menus(viewer)
        table = "campaign" if viewer.caller.campaign else "server"
        ways.insert(
            0, Phrase("**GM:** choose this {}'s games and units in the menus below.", table)
        )
    sections = [Section(None, notes=ways), Section("Games played here", notes=games)]
    report = Report("What do you want to do?", sections)
    return Screen(report, controls, private=True)


def aim_screen(commands: Commands, aim: Aim) -> Screen:
    serving = _serving(commands, aim)
    return _with_examples(lines_report(aim.value, *map(_described, serving)), serving, _BACK)


def everything_screen(commands: Commands) -> Screen:
    groups: dict[str, list[Command]] = {}
    for name, command in commands.items():
        groups.setdefault(name.rpartition(" ")[0].partition(" ")[0], []).append(command)
    lines = [_named(group) for _, group in sorted(groups.items())]
    closing = Phrase("For one command's options: `/help command:size`")
    return Screen(lines_report("All commands", *lines, closing, long=True), [_BACK], private=True)


def command_screen(installed: Commands, text: str, viewer: Viewer) -> Screen:
    """One command, or every command of a group."""
    group = text.strip(" /").lower()
    exact = by_loose_key(installed).get(loose_key(text))
    meant = [one for name, one in installed.items() if f"{name} ".startswith(f"{exact or group} ")]
    commands = in_play(installed, viewer.ruleset)
    if not meant:
        raise Refusal(
            "There is no command {}. {}See `/help`.",
            quoted(text),
            did_you_mean(text, by_loose_key(commands)),
        )
    played = [one for one in meant if one.qualified_name in commands]
    if not played and (game := game_of(meant[0])):
        viewer.require_game(game)
    if exact:
        return _with_examples(_manual(played[0], viewer.ruleset), played)
    return _with_examples(lines_report(f"/{group}", *map(_described, played), long=True), played)


def _manual(command: Command, ruleset: Ruleset) -> Report:
    lead: list[Text] = [_described(command)]
    if command.extras["example"] and example_suits(command, ruleset):
        lead.append(Phrase("Example: `{}`", example_of(command)))
    options: list[Text] = [
        Phrase("`{}`{}: {}", one.display_name, " (needed)" * one.required, one.description)
        for one in command.parameters
    ]
    sections = [Section(None, notes=lead), Section("Options", notes=options)]
    return Report(f"/{command.qualified_name}", sections)


def _with_examples(report: Report, commands: Iterable[Command], *others: Button) -> Screen:
    tried = [one for one in commands if one.extras.get("runs")][:_MOST_TRIED]
    buttons, state = run_buttons(example_run(one, f"Try /{one.qualified_name}") for one in tried)
    buttons = [replace(button, style=ButtonStyle.primary) for button in buttons]
    return Screen(report, [*buttons, *others], state, private=True)


def _setup_menus(viewer: Viewer) -> list[Menu]:
    names = {system.key: system.name for system in viewer.ruleset.installed}
    played = [system.key for system in viewer.ruleset.systems]
    units = {one.value: label for one, label in _UNITS.items()}
    chosen = [viewer.settings.units.value] if UNITS in viewer.settings.chosen else []
    return [
        Menu("Which games?", "help-games", names, several=True, selected=played),
        Menu("Which units?", "help-units", units, selected=chosen),
    ]


def _game_line(system: System, commands: Commands) -> Text:
    line = Phrase("{}: {}", Strong(system.name), system.about or system.source)
    own = [one for one in commands.values() if game_of(one) is system]
    if own and not any(one.extras.get("aim") for one in own):
        return Phrase("{} {}", line, _named(own[:_MOST_NAMED]))
    return line


def _serving(commands: Commands, aim: Aim) -> list[Command]:
    return [one for one in commands.values() if one.extras.get("aim") is aim]


def _first_of_each_game(commands: Iterable[Command]) -> list[Command]:
    first: dict[System | None, Command] = {}
    for command in commands:
        first.setdefault(game_of(command), command)
    return list(first.values())[:_MOST_NAMED]


def _named(commands: Iterable[Command]) -> Phrase:
    return joined((one.qualified_name for one in commands), " ", "`/{}`")


def _described(command: Command) -> Phrase:
    return Phrase("`/{}` {}", command.qualified_name, command.description)
