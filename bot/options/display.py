"""The `secret` and `units` options, which every command that reports on a creature has."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Literal, ParamSpec

import discord

from rules.text.phrase import Units

P = ParamSpec("P")
_Command = Callable[P, Coroutine[Any, Any, None]]
UnitsName = Literal["metric", "imperial", "both"]

_ADDED = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
    for name, annotation in (("secret", bool | None), ("units", UnitsName | None))
]


def reporting(command: _Command[P]) -> _Command[P]:
    """Adds both options to a command. `Request` reads them, so the command need not."""

    @wraps(command)
    async def without_them(*args: P.args, **kwargs: P.kwargs) -> None:
        for added in _ADDED:
            kwargs.pop(added.name, None)
        await command(*args, **kwargs)

    signature = inspect.signature(command)
    widened = signature.replace(parameters=[*signature.parameters.values(), *_ADDED])
    without_them.__signature__ = widened  # type: ignore[attr-defined]
    return without_them


def asked_for_secrecy(interaction: discord.Interaction) -> bool:
    options = typed_options(interaction)
    return options.get("secret") is True or options.get("hidden") is True


def asked_units(interaction: discord.Interaction) -> Units | None:
    name = typed_options(interaction).get("units")
    return Units(name) if name else None


def typed_options(interaction: discord.Interaction) -> dict[str, Any]:
    """A command's options as Discord sent them, by name."""
    data: Any = interaction.data
    options = data.get("options", ())
    while options and "value" not in options[0]:  # a subcommand, or a group of them
        options = options[0].get("options", ())
    return {option["name"]: option["value"] for option in options}
