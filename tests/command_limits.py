"""Checks Discord's limits on commands, their options and their choices."""

import re

from bot.console.model.limits import Breaches, count, length, unique
from bot.console.protocol import (
    LARGEST_INTEGER,
    Json,
    OptionType,
    slash_commands,
    subcommands,
)

USER_COMMAND = 2
_NAME = re.compile(r"[-_'\w]{1,32}")


def command_breaches(commands: list[Json]) -> Breaches:
    slash = slash_commands(commands)
    menus = [command for command in commands if command.get("type") == USER_COMMAND]
    yield from count("slash commands", slash, 100)
    yield from count("user commands", menus, 15)
    for kind in (slash, menus):
        yield from unique("command name", (command["name"] for command in kind))
    for command in menus:
        yield from length("a user command's name", command["name"], 32, 1)
    for command in slash:
        path = f"/{command['name']}"
        yield from _node_breaches(path, command)
        if (size := _characters(command)) > 8000:
            yield f"{path} has {size} characters in all; Discord allows 8000"


def choice_breaches(choices: list[Json]) -> Breaches:
    yield from count("choices", choices, 25)
    for choice in choices:
        yield from length("a choice's name", choice.get("name"), 100, 1)
        value = choice["value"]
        if isinstance(value, str):
            yield from length("a choice's value", value, 100, 1)
        elif abs(value) > LARGEST_INTEGER:
            yield f"the choice {value} is past Discord's range"


def _node_breaches(path: str, node: Json) -> Breaches:
    name, options = node["name"], node.get("options") or []
    if not _NAME.fullmatch(name) or name != name.lower():
        yield f"{path} needs a name of 1 to 32 lower-case letters, digits, - or _"
    yield from length(f"the description of {path}", node.get("description"), 100, 1)
    yield from count(f"options in {path}", options, 25)
    yield from unique(f"in {path}, the option", (option["name"] for option in options))
    yield from (f"{path}: {breach}" for breach in choice_breaches(node.get("choices") or []))
    if node.get("choices") and node.get("autocomplete"):
        yield f"{path} has both choices and autocomplete"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{path} has a required option after an optional one"
    if 0 < len(subcommands(node)) < len(options):
        yield f"{path} mixes subcommands with options"
    for option in options:
        if option["type"] == OptionType.GROUP and " " in path:
            yield f"{path} nests groups too deeply"
        yield from _node_breaches(f"{path} {option['name']}", option)


def _characters(node: Json) -> int:
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, [*(node.get("options") or ()), *(node.get("choices") or ())]))
