"""Gives each command's example, as text and as a button."""

import re
from collections.abc import Callable
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.interactions.rerun import RunCommand
from rules.core.ruleset import Ruleset

Command = app_commands.Command[Any, ..., Any]

_READERS: dict[AppCommandOptionType, Callable[[str], Any]] = {
    AppCommandOptionType.integer: int,
    AppCommandOptionType.number: float,
    AppCommandOptionType.boolean: lambda text: text.lower() == "true",
}


def example_of(command: Command) -> str:
    return f"/{command.qualified_name} {command.extras['example']}".strip()


def example_suits(command: Command, ruleset: Ruleset) -> bool:
    """Says whether the example works with the games in play.

    It must name no game that is off, as a toggle's key does. If the command's extras hold a test
    called `needs`, a game in play must pass it.
    """
    if not any(map(command.extras.get("needs", bool), ruleset.systems)):
        return False
    off = {system.key for system in ruleset.installed if system not in ruleset.systems}
    return off.isdisjoint(re.findall(r"\w+", command.extras["example"]))


def example_run(command: Command, label: str) -> RunCommand:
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
    return RunCommand(label, command.qualified_name, options)
