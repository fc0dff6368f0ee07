"""The commands, as /help and the docs describe them. It is all read from the command tree."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from rules.core.finding import Report, Section
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Refusal

Command = app_commands.Command[Any, ..., Any]

FIRST_STEPS = (
    Phrase("Size anything: `/size who:Onix` or `/size height:5'11\" weight:170lb`"),
    Phrase("Roll someone: `/roll odnd`"),
    Phrase("Keep someone: `/character new name:Rutger height:185cm`"),
    Phrase("Press Why? under any answer to see how it was worked out."),
)


def commands_of(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    found = (one for one in tree.walk_commands() if isinstance(one, app_commands.Command))
    return {command.qualified_name: command for command in found}


def example_of(command: Command) -> str:
    return f"/{command.qualified_name} {command.extras['example']}".strip()


def overview(commands: Mapping[str, Command]) -> Report:
    groups: dict[str, list[str]] = {}
    for name in commands:
        group, _, rest = name.partition(" ")
        groups.setdefault(group, []).append(rest)
    lines: list[Text] = [
        Phrase("`/{}` {}", group, joined(rest) if any(rest) else commands[group].description)
        for group, rest in groups.items()
    ]
    return Report(
        "Stature: how tall, how heavy, how hard to hit",
        [Section("Try first", notes=FIRST_STEPS), Section("Commands", notes=lines)],
        [Phrase("For one command's options: `/help command:size`")],
    )


def about(commands: Mapping[str, Command], text: str) -> Report:
    """One command, or every command of a group."""
    names = by_loose_key(commands)
    if name := names.get(loose_key(text)):
        command = commands[name]
        options: list[Text] = [
            Phrase(
                "`{}`{}: {}",
                one.display_name,
                "" if one.required else " (optional)",
                one.description,
            )
            for one in command.parameters
        ]
        lead: list[Text] = [command.description, Phrase("Example: `{}`", example_of(command))]
        return Report(f"/{name}", [Section(None, notes=lead), Section("Options", notes=options)])
    group = text.strip(" /").lower()
    lines: list[Text] = [
        Phrase("`/{}` {}", name, command.description)
        for name, command in commands.items()
        if name.startswith(f"{group} ")
    ]
    if not lines:
        raise Refusal(
            "There is no command {}. {}`/help` lists them all.",
            quoted(text),
            did_you_mean(text, names),
        )
    return Report(f"/{group}", [Section(None, notes=lines)])
