"""Checks Discord's limits on messages and forms."""

from bot.console.model.limits import Breaches, count, length, unique
from bot.console.protocol import LAYOUT, Component, Json, form_inputs

_LINK_STYLE = 5


def message_breaches(message: Json) -> Breaches:
    embeds, attachments = message.get("embeds") or [], message.get("attachments") or []
    yield from length("the content", message.get("content"), 2000)
    yield from count("embeds", embeds, 10)
    yield from count("files", attachments, 10)
    for attachment in attachments:
        yield from length("a file's description", attachment.get("description"), 1024)
    total = 0
    for embed in embeds:
        yield from count("fields", embed.get("fields") or [], 25)
        yield from _missing_pictures(embed, attachments)
        for what, text, most, least in _texts(embed):
            yield from length(what, text, most, least)
            total += len((text or "").strip())
    if total > 6000:
        yield f"the embeds have {total} characters in all; Discord allows 6000"
    if not message.get("flags", 0) & LAYOUT:
        yield from _row_breaches(message.get("components") or [])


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


def _texts(embed: Json) -> list[tuple[str, str | None, int, int]]:
    texts = [
        ("an embed's title", embed.get("title"), 256, 0),
        ("an embed's description", embed.get("description"), 4096, 0),
        ("an embed's footer", embed.get("footer", {}).get("text"), 2048, 0),
        ("an embed's author", embed.get("author", {}).get("name"), 256, 0),
    ]
    for field in embed.get("fields") or ():
        texts.append(("a field's name", field.get("name"), 256, 1))
        texts.append(("a field's value", field.get("value"), 1024, 1))
    return texts


def _missing_pictures(embed: Json, attachments: list[Json]) -> Breaches:
    for place in ("image", "thumbnail"):
        scheme, _, name = embed.get(place, {}).get("url", "").partition("://")
        if scheme == "attachment" and all(file["filename"] != name for file in attachments):
            yield f"the {place} {name!r} is not attached"


def _row_breaches(rows: list[Json]) -> Breaches:
    yield from count("rows of components", rows, 5)
    items = [item for row in rows for item in row.get("components", ())]
    yield from unique("the custom id", (item["custom_id"] for item in items if "custom_id" in item))
    for row in rows:
        in_row = row.get("components", [])
        yield from count("components in a row", in_row, 5, 1)
        if len(in_row) > 1 and any(item["type"] != Component.BUTTON for item in in_row):
            yield "a menu must have a row to itself"
    for item in items:
        if item.get("style") != _LINK_STYLE:
            yield from length("a custom id", item.get("custom_id"), 100, 1)
        if item["type"] == Component.BUTTON:
            yield from length("a button's label", item.get("label"), 80, int("emoji" not in item))
        elif item["type"] == Component.MENU:
            yield from _menu_breaches(item)
        else:
            yield from length("a menu's placeholder", item.get("placeholder"), 150)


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
