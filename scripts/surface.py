"""Everything that a program, a host or an old message may rely on, as JSON data."""

import argparse
import inspect
from dataclasses import fields
from enum import EnumType
from types import ModuleType
from typing import Any

import rules
from bot import cli
from bot.console.protocol import Json
from bot.settings import Settings
from rules.games import EVERY_GAME

_SUBCOMMAND_TYPES = (1, 2)
_OPTION_FACTS = ("type", "required", "min_value", "max_value", "max_length")


def surface(commands: list[Json], actions: list[str]) -> dict[str, Any]:
    return {
        "commands": _commands(commands),
        "buttons": sorted(actions),
        "fields": sorted(EVERY_GAME.labels),
        "toggles": {key: sorted(toggle.choices) for key, toggle in EVERY_GAME.toggles.items()},
        "settings": sorted(field.name.upper() for field in fields(Settings)),
        "flags": _flags(cli.build_parser()),
        "rules": _names(rules),
    }


def _commands(commands: list[Json], prefix: str = "") -> dict[str, Any]:
    found: dict[str, Any] = {}
    for command in commands:
        options = command.get("options") or []
        if options and options[0]["type"] in _SUBCOMMAND_TYPES:
            found |= _commands(options, f"{prefix}{command['name']} ")
        else:
            found[prefix + command["name"]] = {one["name"]: _option(one) for one in options}
    return found


def _option(option: Json) -> dict[str, Any]:
    facts = {key: option[key] for key in _OPTION_FACTS if option.get(key) is not None}
    choices = [choice["value"] for choice in option.get("choices") or ()]
    return facts | ({"choices": choices} if choices else {})


def _flags(parser: argparse.ArgumentParser) -> list[str]:
    found = []
    for action in parser._actions:
        found += [f"{parser.prog} {flag}" for flag in action.option_strings]
        if isinstance(action, argparse._SubParsersAction):
            found += [flag for one in action.choices.values() for flag in _flags(one)]
    return found


def _names(module: ModuleType) -> dict[str, list[str]]:
    """Each public name, and each public member of a class, with its parameters."""
    found: dict[str, list[str]] = {}
    for name in module.__all__:
        thing, path = getattr(module, name), f"{module.__name__}.{name}"
        if isinstance(thing, ModuleType):
            found |= _names(thing)
            continue
        found[path] = _parameters(thing)
        if isinstance(thing, type):
            members = [*vars(thing), *inspect.get_annotations(thing)]
            for member in (one for one in members if not one.startswith("_")):
                found[f"{path}.{member}"] = _parameters(getattr(thing, member, None))
    return dict(sorted(found.items()))


def _parameters(thing: Any) -> list[str]:
    """Such as ["who", "*", "system="]: = marks a default, and what follows * is by keyword."""
    if isinstance(thing, EnumType) or not (inspect.isroutine(thing) or isinstance(thing, type)):
        return []
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(thing).parameters.values()
    ]
    text = str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "")
    return text.split(", ") if text else []
