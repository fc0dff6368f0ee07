"""Describes a message with its buttons, menu and files, and the forms that it may open."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import discord

from bot.replies.lines import RenderedReport

OPTION = 100
OPTIONS = 25
FILE_BYTES = 10 * 2**20
# A file of this name is shown beside the text.
THUMBNAIL = "portrait.png"
# A button that is `beside` this shows only where the rows have no room for their own.
INSTEAD = -1

_PREFIX = "stature"


@dataclass(frozen=True, slots=True)
class Button:
    """Describes a button. A press reaches the cog method marked `@pressed(action)`."""

    label: str
    action: str
    argument: str = ""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    # The index of the report's section that it acts on. It is left out where there is no room.
    beside: int | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """Describes a menu, whose `options` map values to labels. On a form, `action` is unused."""

    prompt: str
    action: str
    options: dict[str, str]
    several: bool = False
    selected: Sequence[str] = ()
    # Only a menu on a form can be left empty.
    required: bool = True


@dataclass(frozen=True, slots=True)
class UserMenu:
    """Describes a menu of the server's members. The value that is chosen is a user's id."""

    prompt: str
    action: str


@dataclass(frozen=True, slots=True)
class FileInput:
    """Describes a form's field for files, which arrive as `press.files`."""

    label: str
    hint: str


@dataclass(frozen=True, slots=True)
class Input:
    """Describes one line of text on a form."""

    label: str
    most: int
    default: str | None = None
    required: bool = True
    hint: str | None = None


@dataclass(frozen=True, slots=True)
class Form:
    """Describes a form. The cog method marked `@pressed(action)` gets its `press.values`."""

    title: str
    action: str
    inputs: Sequence[Input | Menu | FileInput]
    argument: str = ""


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    alt_text: str | None = None


Control = Button | Menu | UserMenu


def place_of(control: Control) -> int | None:
    return control.beside if isinstance(control, Button) else None


def without_row_buttons(controls: Sequence[Control]) -> list[Control]:
    """Keep the controls that show where the rows have no room for buttons of their own."""
    return [control for control in controls if place_of(control) in (None, INSTEAD)]


def control_to_data(control: Control) -> dict[str, Any]:
    if not isinstance(control, Button):
        return asdict(control)
    return asdict(control) | {"style": control.style.value}


def control_from_data(data: dict[str, Any]) -> Control:
    if "prompt" in data:
        return Menu(**data) if "options" in data else UserMenu(**data)
    style = discord.ButtonStyle(data["style"])
    return Button(data["label"], data["action"], data["argument"], style)


def custom_id(action: str, reply_id: str, argument: str = "") -> str:
    """Make the id that Discord sends back when a control is used."""
    return f"{_PREFIX}:{action}:{reply_id}:{argument}"


def parse_custom_id(text: str) -> tuple[str, str, str] | None:
    parts = text.split(":", 3)
    return (parts[1], parts[2], parts[3]) if len(parts) == 4 and parts[0] == _PREFIX else None


@dataclass(frozen=True, slots=True)
class Message:
    """Describes a message, which shows one page of a report."""

    page: RenderedReport
    reply_id: str = ""
    controls: Sequence[Control] = ()
    attachments: Sequence[Attachment] = ()
    # The id of the only user to notify.
    ping: int | None = None
    refusal: bool = False
