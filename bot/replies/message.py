"""Describes a message with its buttons, menu and files, and builds it for discord.py."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import discord

from bot.replies.embeds import THUMBNAIL, Embed
from bot.replies.text import clipped

LABEL = 80
OPTION = 100
OPTIONS = 25
ALT_TEXT = 1024
FORM_TITLE = 45
FORM_FILES = 10
FILE_BYTES = 10 * 2**20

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
    """Describes a message. An update without an embed changes only the controls."""

    embed: Embed | None
    reply_id: str = ""
    controls: Sequence[Control] = ()
    # In an update, None keeps the files that the message has.
    attachments: Sequence[Attachment] | None = None
    # The id of the only user to notify.
    ping: int | None = None

    def arguments(self, *, editing: bool) -> dict[str, Any]:
        """Return the keyword arguments for discord.py's calls that send or edit."""
        arguments: dict[str, Any] = {}
        if self.controls or editing:
            arguments["view"] = self._view() if self.controls else None
        if self.embed is not None:
            # An embed's picture is shown under its text, so each gets an embed of its own, first.
            pictures = [
                {"image": {"url": f"attachment://{file.name}"}, "color": self.embed["color"]}
                for file in self.attachments or ()
                if file.name.endswith(".png") and file.name != THUMBNAIL
            ]
            arguments["embeds"] = [
                discord.Embed.from_dict(data) for data in (*pictures, self.embed)
            ]
            if editing:
                arguments["content"] = None
        if self.ping is not None:
            # A mention inside an embed notifies nobody.
            arguments["content"] = f"<@{self.ping}>"
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(self.ping)]
            )
        if self.attachments or (editing and self.attachments is not None):
            arguments["attachments" if editing else "files"] = [
                discord.File(
                    io.BytesIO(file.data),
                    file.name,
                    description=file.alt_text and clipped(file.alt_text, ALT_TEXT),
                )
                for file in self.attachments
            ]
        return arguments

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(self._item(control))
        # A stopped view is not kept in memory. Presses are routed by their ids instead.
        view.stop()
        return view

    def _item(self, control: Control) -> discord.ui.Item[discord.ui.View]:
        if isinstance(control, Button):
            return discord.ui.Button(
                label=clipped(control.label, LABEL),
                style=control.style,
                custom_id=custom_id(control.action, self.reply_id, control.argument),
            )
        if isinstance(control, UserMenu):
            return discord.ui.UserSelect(
                placeholder=control.prompt, custom_id=custom_id(control.action, self.reply_id)
            )
        options = _options(control)
        return discord.ui.Select(
            placeholder=control.prompt,
            options=options,
            max_values=len(options) if control.several else 1,
            custom_id=custom_id(control.action, self.reply_id),
        )


def _options(menu: Menu) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clipped(label, OPTION), value=value, default=value in menu.selected
        )
        for value, label in menu.options.items()
    ][:OPTIONS]


def modal(form: Form, reply_id: str) -> discord.ui.Modal:
    built = discord.ui.Modal(
        title=clipped(form.title, FORM_TITLE),
        custom_id=custom_id(form.action, reply_id, form.argument),
    )
    for number, field in enumerate(form.inputs):
        if isinstance(field, Menu):
            menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
                custom_id=f"menu{number}",
                options=_options(field),
                min_values=int(field.required),
                required=field.required,
            )
            built.add_item(discord.ui.Label(text=field.prompt, component=menu))
            continue
        if isinstance(field, FileInput):
            files: discord.ui.FileUpload[discord.ui.Modal] = discord.ui.FileUpload(
                custom_id=f"files{number}", max_values=FORM_FILES
            )
            label = field.label
            built.add_item(discord.ui.Label(text=label, description=field.hint, component=files))
            continue
        text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"text{number or ''}",
            default=field.default,
            max_length=field.most,
            required=field.required,
            placeholder=field.hint,
        )
        built.add_item(discord.ui.Label(text=field.label, component=text))
    built.stop()
    return built
