"""Each command's example, as text and as a button."""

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
    """False if it names a game that is turned off, as a toggle's key does."""
    off = {system.key for system in ruleset.installed if system not in ruleset.systems}
    return off.isdisjoint(re.findall(r"\w+", command.extras["example"]))


def example_run(command: Command, label: str) -> RunCommand:
    """The example, with each option as Discord would send it."""
    parameters = {one.display_name: one for one in command.parameters}
    _, *parts = re.split(rf"(?:^| )({'|'.join(parameters)}):", command.extras["example"])
    options = {}
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        choices = {choice.name: choice.value for choice in parameters[name].choices}
        read = _READERS.get(parameters[name].type, str)
        options[name] = choices[text] if text in choices else read(text)
    return RunCommand(label, command.qualified_name, options)
