"""Defines the constants and errors of Discord's API, and reads parts of its JSON."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from enum import IntEnum
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
LAYOUT = 1 << 15
LARGEST_INTEGER = 2**53 - 1
LARGEST_ID = 2**63 - 1
LARGEST_FILE = 10 * 1024 * 1024
PATIENCE_SECONDS = 60.0


class InteractionType(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    FORM = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFER_MESSAGE = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    FORM = 9


class OptionType(IntEnum):
    SUBCOMMAND = 1
    GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    ROLE = 8
    NUMBER = 10
    ATTACHMENT = 11


class Component(IntEnum):
    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    USER_MENU = 5
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18
    FILE_INPUT = 19


INPUTS = (Component.TEXT_INPUT, Component.MENU, Component.FILE_INPUT)


class Rejected(Exception):
    """Discord would answer the request with an error."""

    def __init__(self, status: int, code: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status
        self.code = code


class NoAnswer(Exception):
    """The bot stayed silent, which Discord shows as "The application did not respond"."""


async def within(seconds: float, wait: Awaitable[object]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await wait
        return True
    return False


def slash_commands(commands: list[Json]) -> list[Json]:
    """Leave out the commands of right-click menus."""
    return [command for command in commands if command.get("type", 1) == 1]


def subcommands(command: Json) -> list[Json]:
    nested = (OptionType.SUBCOMMAND, OptionType.GROUP)
    return [option for option in command.get("options") or () if option["type"] in nested]


def walk(holder: Json) -> Iterator[Json]:
    """Yield every component inside a message or a component, in reading order."""
    for child in (*(holder.get("components") or ()), holder.get("accessory")):
        if child:
            yield child
            yield from walk(child)


def components(message: Json, kind: Component) -> list[Json]:
    return [item for item in walk(message) if item["type"] == kind]


def button_labels(message: Json) -> list[str]:
    return [button.get("label", "") for button in components(message, Component.BUTTON)]


def menu_labels(message: Json) -> list[str]:
    menus = components(message, Component.MENU)
    return [option["label"] for menu in menus for option in menu["options"]]


def form_inputs(form: Json) -> list[Json]:
    """List a form's inputs of every kind with their labels, whether in a row or under a label."""
    inputs: list[Json] = []
    for holder in form.get("components") or ():
        if holder["type"] == Component.LABEL:
            inputs.append({**holder["component"], "label": holder.get("label")})
        else:
            inputs += holder.get("components", ())
    return [item for item in inputs if item["type"] in INPUTS]
