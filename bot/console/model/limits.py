"""Checks Discord's limits on messages and forms, and yields a message for each that is broken."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sized

from bot.console.protocol import LAYOUT, Component, Json, Rejected, components, form_inputs, walk

Breaches = Iterator[str]


def length(what: str, text: str | None, most: int, least: int = 0) -> Breaches:
    size = len((text or "").strip())
    if not least <= size <= most:
        yield f"{what} has {size} characters; Discord allows {least} to {most}"


def count(what: str, items: Sized, most: int, least: int = 0) -> Breaches:
    if not least <= len(items) <= most:
        yield f"{len(items)} {what}; Discord allows {least} to {most}"


def unique(what: str, values: Iterable[object]) -> Breaches:
    for value, times in Counter(values).items():
        if times > 1:
            yield f"{what} {value!r} is used {times} times"


def enforce(breaches: Breaches) -> None:
    if found := list(breaches):
        raise Rejected(400, 50035, f"Invalid Form Body: {'; '.join(found)}")


_MEDIA = {Component.GALLERY, Component.FILE}
_BLOCKS = {Component.ROW, Component.SECTION, Component.TEXT, Component.SEPARATOR, *_MEDIA}
# The kinds of children that each holder takes, and how many at most.
_CHILDREN = {
    Component.ROW: ({Component.BUTTON, Component.MENU, Component.USER_MENU}, 5),
    Component.SECTION: ({Component.TEXT}, 3),
    Component.CONTAINER: (_BLOCKS, 40),
}


def message_breaches(message: Json) -> Breaches:
    top, items = message.get("components") or [], list(walk(message))
    yield from length("the content", message.get("content"), 2000)
    yield from count("files", message.get("attachments") or [], 10)
    yield from unique("the custom id", (item["custom_id"] for item in items if "custom_id" in item))
    for item in items:
        yield from _component_breaches(item)
    if not message.get("flags", 0) & LAYOUT:
        yield from count("rows of components", top, 5)
        yield from _misplaced("a message without the layout flag", top, {Component.ROW})
        return
    if message.get("content") or message.get("embeds"):
        yield "a message with the layout flag has no content and no embeds"
    yield from _misplaced("a message", top, _BLOCKS | {Component.CONTAINER})
    yield from count("components", items, 40)
    texts = (text["content"] for text in components(message, Component.TEXT))
    yield from length("the text in all", "".join(texts), 4000)
    yield from _file_breaches(items, message.get("attachments") or [])


def form_breaches(form: Json) -> Breaches:
    yield from length("a form's title", form.get("title"), 45, 1)
    yield from length("a form's custom id", form.get("custom_id"), 100, 1)
    yield from count("parts of a form", form.get("components") or [], 5, 1)
    inputs = form_inputs(form)
    yield from unique("the custom id", (item.get("custom_id") for item in inputs))
    for item in inputs:
        yield from length("an input's custom id", item.get("custom_id"), 100, 1)
        yield from length("an input's label", item.get("label"), 45, 1)
        if item["type"] == Component.MENU:
            yield from _menu_breaches(item)
            continue
        if not 1 <= (item.get("max_values") or 1) <= 10:
            yield "a form's field takes 1 to 10 files"
        yield from length("an input's placeholder", item.get("placeholder"), 100)
        longest = item.get("max_length") or 4000
        yield from length("an input's value", item.get("value"), longest)
        if not 0 <= (item.get("min_length") or 0) <= longest <= 4000:
            yield "an input's lengths must run from 0 to 4000"


def _misplaced(place: str, items: list[Json], allowed: set[Component]) -> Breaches:
    for item in items:
        if item.get("type") not in allowed:
            yield f"{place} cannot hold a component of type {item.get('type')}"


def _component_breaches(item: Json) -> Breaches:
    kind, children = item["type"], item.get("components", [])
    if kind in _CHILDREN:
        place, (allowed, most) = f"a {Component(kind).name.lower()}", _CHILDREN[kind]
        yield from count(f"components in {place}", children, most, 1)
        yield from _misplaced(place, children, allowed)
    if kind in _CHILDREN[Component.ROW][0] and item.get("style") != 5:  # a link has no id
        yield from length("a custom id", item.get("custom_id"), 100, 1)
    match kind:
        case Component.ROW if len(children) > 1:
            yield from _misplaced("a row of several", children, {Component.BUTTON})
        case Component.SECTION:
            accessories = {Component.BUTTON, Component.THUMBNAIL}
            yield from _misplaced("a section's side", [item.get("accessory") or {}], accessories)
        case Component.TEXT if not item["content"].strip():
            yield "a text is blank"
        case Component.GALLERY:
            yield from count("pictures in a gallery", item["items"], 10, 1)
        case Component.BUTTON:
            yield from length("a button's label", item.get("label"), 80, int("emoji" not in item))
        case Component.MENU:
            yield from _menu_breaches(item)
        case Component.USER_MENU:
            yield from length("a menu's placeholder", item.get("placeholder"), 150)


def _file_breaches(items: list[Json], attachments: list[Json]) -> Breaches:
    """Discord takes a file that no component names, but hides it, which is as bad as a refusal."""
    parts = [part for item in items for part in item.get("items", [item])]
    for part in parts + attachments:
        yield from length("a description", part.get("description"), 1024)
    urls = {part[key]["url"] for part in parts for key in ("media", "file") if key in part}
    named = {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}
    # Discord renames a file that has other characters, so that a reference to it misses.
    attached = {re.sub(r"[^\w.-]", "_", file["filename"], flags=re.ASCII) for file in attachments}
    yield from (f"the file {name!r} is not attached" for name in named - attached)
    yield from (f"no component shows the file {name!r}" for name in attached - named)


def _menu_breaches(menu: Json) -> Breaches:
    options = menu.get("options") or []
    yield from length("a menu's placeholder", menu.get("placeholder"), 150)
    yield from count("options in a menu", options, 25, 1)
    yield from unique("the menu value", (option.get("value") for option in options))
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    if not 0 <= least <= most <= len(options):
        yield f"a menu of {len(options)} options asks for {least} to {most} of them"
    for option in options:
        yield from length("a menu option's label", option.get("label"), 100, 1)
        yield from length("a menu option's value", option.get("value"), 100, 1)
        yield from length("a menu option's description", option.get("description"), 100)
