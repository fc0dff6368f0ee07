"""What an option means, for options that mean the same in every command.

A cog's `usual_options` override these, and a command's docstring overrides both.
"""

from typing import Any

from discord import app_commands

_BLANK = "…"
_CREATURE = "a character, @member, goblin, ogre 3m or 185cm 80kg"

USUAL = {
    "who": f"Who: {_CREATURE}. Default: your character",
    "target": f"The target: {_CREATURE}",
    "attacker": f"The attacker: {_CREATURE}. Default: yours",
    "height": "Height, such as 185cm or 5'11\"",
    "length": "Length without the tail, such as 8.8m",
    "shoulder": "Height at the shoulder, such as 1.5m",
    "weight": "Weight, such as 80kg or 170lb",
    "strength": "Strength, from 1 to 30",
    "seed": "Any short text. The same seed gives the same roll",
    "count": "How many, up to 1,000. Past 10 you get a file and a histogram",
    "name": "What to call it when it is saved. Several are numbered",
    "group": "The name of a group of characters, such as ambush",
    "secret": "Show the answer only to you",
    "units": "The units for this answer",
}


def describe_usual_options(command: app_commands.Command[Any, ..., Any]) -> None:
    usual = USUAL | getattr(command.binding, "usual_options", {})
    # `describe` blanks every option that it is not given.
    described = {
        option.name: usual[option.name] if option.description == _BLANK else option.description
        for option in command.parameters
    }
    app_commands.describe(**described)(command)
