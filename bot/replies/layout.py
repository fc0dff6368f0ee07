"""Lays a message out as one card of Discord's layout components, and builds its forms."""

import io
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType

from bot.replies import colours
from bot.replies.message import (
    INSTEAD,
    OPTION,
    OPTIONS,
    THUMBNAIL,
    Attachment,
    Button,
    Control,
    FileInput,
    Form,
    Input,
    Menu,
    Message,
    UserMenu,
    custom_id,
    place_of,
    without_row_buttons,
)
from bot.replies.text import clipped
from bot.runtime.discord_internals import ReadyLayout

Component = dict[str, Any]

_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:[ck]?m|k?g|ft|lb)\b)")
_MOST_COMPONENTS = 40
# More headings than this get no rule above them, since each rule is a component.
_MOST_RULES = 8
_LINES_BY_A_THUMBNAIL = 2
_BUTTONS_IN_A_ROW = 5
_LABEL = 80
_ALT_TEXT = 1024
_FORM_TITLE = 45
_FORM_FILES = 10


def arguments(message: Message, *, editing: bool) -> dict[str, Any]:
    """Return the keyword arguments for discord.py's calls that send or edit."""
    # A message from before layout components takes them only as its text and embeds are cleared.
    keywords: dict[str, Any] = {"content": None, "embeds": []} if editing else {}
    keywords["view"] = ReadyLayout(components(message))
    if message.ping is not None:
        keywords["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(message.ping)]
        )
    files = [
        discord.File(io.BytesIO(file.data), file.name, description=_alt_text(file))
        for file in message.attachments
    ]
    if files or editing:
        keywords["attachments" if editing else "files"] = files
    return keywords


def components(message: Message) -> list[Component]:
    """Return the card. Each row has its own button if all fit, and otherwise none has."""
    ping = [] if message.ping is None else [_text(f"<@{message.ping}>")]
    general = [control for control in message.controls if place_of(control) is None]
    beside = {place_of(control): control for control in message.controls}
    if beside.keys() - {None, INSTEAD}:
        roomy = [*ping, _card(message, general, beside)]
        if _count(roomy) <= _MOST_COMPONENTS:
            return roomy
    return [*ping, _card(message, without_row_buttons(message.controls), {})]


def _card(message: Message, below: list[Control], beside: dict[int | None, Control]) -> Component:
    title, blocks = message.page
    parts = [_text("### " + _BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", title))] if title else []
    continues = False
    ruled = sum(bool(block.heading) for block in blocks) <= _MOST_RULES
    for index, (heading, lines) in enumerate(blocks):
        if not lines:
            continue
        text = _text("\n".join([f"**{heading.replace('**', '')}**", *lines] if heading else lines))
        if heading and ruled and len(parts) > 1:
            parts.append(_of(ComponentType.separator))
        if index in beside:
            parts.append(_section([text], _control(beside[index], message.reply_id)))
        elif continues and not heading:
            parts[-1]["content"] += "\n" + text["content"]
        else:
            parts.append(text)
        continues = not heading and index not in beside
    _show_files(parts, message.attachments)
    colour = colours.REFUSAL if message.refusal else colours.ANSWER
    parts += _rows(below, message.reply_id)
    return _of(ComponentType.container, accent_color=colour, components=parts)


def _show_files(parts: list[Component], files: Sequence[Attachment]) -> None:
    """Put a thumbnail beside the title, a picture under it, and any other file after the text."""
    for file in reversed(files):
        media = {"url": f"attachment://{file.name}"}
        picture = {"media": media, "description": _alt_text(file)}
        if file.name == THUMBNAIL:
            parts[:2] = _beside_the_top(_of(ComponentType.thumbnail, **picture), *parts[:2])
        elif file.name.endswith(".png"):
            parts.insert(1, _of(ComponentType.media_gallery, items=[picture]))
        else:
            last_text = len(parts) - sum("file" in part for part in parts)
            parts.insert(last_text, _of(ComponentType.file, file=media))


def _beside_the_top(thumbnail: Component, title: Component, *first: Component) -> list[Component]:
    """Narrow only the title and the first lines, about as tall as the thumbnail beside them."""
    if not first or first[0].get("content", "**").startswith("**"):
        return [_section([title], thumbnail), *first]
    lines = first[0]["content"].split("\n", _LINES_BY_A_THUMBNAIL)
    top = _text("\n".join(lines[:_LINES_BY_A_THUMBNAIL]))
    return [_section([title, top], thumbnail), *map(_text, lines[_LINES_BY_A_THUMBNAIL:])]


def _rows(controls: Sequence[Control], reply_id: str) -> list[Component]:
    """Give each menu a row, and then the buttons, which a thumb reaches best at the bottom."""
    buttons = [control for control in controls if isinstance(control, Button)]
    rows: list[Sequence[Control]] = [[menu] for menu in controls if not isinstance(menu, Button)]
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    rows += [buttons[start : start + _BUTTONS_IN_A_ROW] for start in starts]
    return [
        _of(ComponentType.action_row, components=[_control(control, reply_id) for control in row])
        for row in rows
    ]


def _control(control: Control, reply_id: str) -> Component:
    if isinstance(control, Button):
        return _of(
            ComponentType.button,
            label=clipped(control.label, _LABEL),
            style=control.style.value,
            custom_id=custom_id(control.action, reply_id, control.argument),
        )
    menu = {"placeholder": control.prompt, "custom_id": custom_id(control.action, reply_id)}
    if isinstance(control, UserMenu):
        return _of(ComponentType.user_select, **menu)
    options = [option.to_dict() for option in _options(control)]
    most = len(options) if control.several else 1
    return _of(ComponentType.string_select, options=options, max_values=most, **menu)


def _of(kind: ComponentType, **fields: Any) -> Component:
    return {"type": kind.value, **fields}


def _text(content: str) -> Component:
    return _of(ComponentType.text_display, content=content)


def _section(texts: list[Component], accessory: Component) -> Component:
    return _of(ComponentType.section, components=texts, accessory=accessory)


def _count(parts: Sequence[Component]) -> int:
    return sum(1 + ("accessory" in part) + _count(part.get("components", ())) for part in parts)


def _alt_text(file: Attachment) -> str | None:
    return file.alt_text and clipped(file.alt_text, _ALT_TEXT)


def _options(menu: Menu) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clipped(label, OPTION), value=value, default=value in menu.selected
        )
        for value, label in menu.options.items()
    ][:OPTIONS]


def modal(form: Form, reply_id: str) -> discord.ui.Modal:
    built = discord.ui.Modal(
        title=clipped(form.title, _FORM_TITLE),
        custom_id=custom_id(form.action, reply_id, form.argument),
    )
    for number, field in enumerate(form.inputs):
        built.add_item(_labelled(field, f"input{number}"))
    # A stopped form is not kept in memory. Its answers are routed by its id instead.
    built.stop()
    return built


def _labelled(field: Input | Menu | FileInput, name: str) -> discord.ui.Label[discord.ui.Modal]:
    item: discord.ui.Item[discord.ui.Modal]
    if isinstance(field, FileInput):
        item = discord.ui.FileUpload(custom_id=name, max_values=_FORM_FILES)
        return discord.ui.Label(text=field.label, description=field.hint, component=item)
    if isinstance(field, Menu):
        item = discord.ui.Select(
            custom_id=name,
            options=_options(field),
            min_values=int(field.required),
            required=field.required,
        )
        return discord.ui.Label(text=field.prompt, component=item)
    item = discord.ui.TextInput(
        custom_id=name,
        default=field.default,
        max_length=field.most,
        required=field.required,
        placeholder=field.hint,
    )
    return discord.ui.Label(text=field.label, component=item)
