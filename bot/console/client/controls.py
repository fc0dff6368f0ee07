"""Finds the button or menu that a user means, and fills in a form."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from bot.console.client.command_data import CommandData
from bot.console.client.reply import plain, texts
from bot.console.client.typed_line import TypingError, quoted, suggest
from bot.console.model.message import Message
from bot.console.protocol import INPUTS, Component, Json, components, form_inputs

# The messages in view, newest first, each with the way that it looks to the user.
Screen = Iterable[tuple[Message, Json]]


def press(screen: Screen, label: str) -> tuple[Message, Json]:
    """Find a button by its label. One beside a row may be followed by the row's first words."""
    seen: list[str] = []
    wanted = _folded(label)
    for message, shown in screen:
        for button in components(shown, Component.BUTTON):
            if _folded(button.get("label", "")) == wanted:
                return message, _use(button)
            seen.append(button.get("label", ""))
        for row in components(shown, Component.SECTION):
            name, words = _folded(row["accessory"].get("label", "")), plain(texts(row)[0])
            rest = re.escape(wanted.removeprefix(name).strip())
            if name and wanted.startswith(name) and re.match(rf"\W*{rest}(?!\w)", words, re.I):
                return message, _use(row["accessory"])
    raise TypingError(f"There is no button {quoted(label)}. {suggest(label, seen)}")


def choose(screen: Screen, labels: Sequence[str], named: CommandData) -> tuple[Message, Json]:
    newest: Json | None = None
    for message, shown in screen:
        for menu in components(shown, Component.USER_MENU):
            if len(labels) == 1 and labels[0].startswith(("@", "<@")):
                users = [named.user(labels[0])]
                return message, named.with_resolved({**_use(menu), "values": users})
        for menu in components(shown, Component.MENU):
            newest = newest or menu
            values = [_value(menu, label) for label in labels]
            if None in values:
                continue
            values = list(dict.fromkeys(values))
            least, most = menu.get("min_values", 1), menu.get("max_values", 1)
            if not least <= len(values) <= most:
                wanted = least if least == most else f"{least} to {most}"
                raise TypingError(f"Choose {wanted} from this menu, not {len(values)}.")
            return message, {**_use(menu), "values": values}
    if newest is None:
        raise TypingError("There is no menu to choose from.")
    wrong = next(label for label in labels if _value(newest, label) is None)
    names = (option["label"] for option in newest["options"])
    raise TypingError(f"The menu has no {quoted(wrong)}. {suggest(wrong, names)}")


def fill(form: Json, texts: Sequence[str], named: CommandData) -> Json:
    """Fill in a form. An input that gets no text keeps the text that it came with."""
    inputs = form_inputs(form)
    if len(texts) > len(inputs):
        labels = ", ".join(item["label"] for item in inputs)
        raise TypingError(f"That is {len(texts)} answers, and the form asks only for: {labels}.")
    answers = {item["custom_id"]: (item, text) for item, text in zip_longest(inputs, texts)}

    def answered(part: Json) -> Json:
        if "components" in part:
            return {"type": part["type"], "components": list(map(answered, part["components"]))}
        if "component" in part:
            return {"type": part["type"], "component": answered(part["component"])}
        if part["type"] not in INPUTS:
            return {"type": part["type"]}
        answer = _answer(*answers[part["custom_id"]], named)
        return {"type": part["type"], "custom_id": part["custom_id"], **answer}

    parts = list(map(answered, form["components"]))
    return named.with_resolved({"custom_id": form["custom_id"], "components": parts})


def _answer(item: Json, text: str | None, named: CommandData) -> Json:
    if item["type"] == Component.MENU:
        defaults = [option["value"] for option in item["options"] if option.get("default")]
        values = [_value(item, text)] if text else defaults
        if None in values or (not values and item.get("required", True)):
            labels = ", ".join(option["label"] for option in item["options"])
            raise TypingError(f"{item['label']} takes one of: {labels}.")
        return {"values": values}
    text = (item.get("value") or "") if text is None else text
    if item["type"] == Component.FILE_INPUT:
        paths = [path.strip() for path in text.split(",") if path.strip()]
        if not 1 <= len(paths) <= item["max_values"]:
            raise TypingError(f"{item['label']} takes 1 to {item['max_values']} files.")
        return {"values": list(map(named.file, paths))}
    least, most = item.get("min_length") or 1, item.get("max_length") or 4000
    if (text or item.get("required", True)) and not least <= len(text) <= most:
        raise TypingError(f"{item['label']} takes {least} to {most} characters.")
    return {"value": text or None}  # Discord may send null for no text


def _use(control: Json) -> Json:
    return {"custom_id": control["custom_id"], "component_type": control["type"]}


def _value(menu: Json, label: str) -> str | None:
    for key in ("label", "value"):
        for option in menu["options"]:
            if _folded(option[key]) == _folded(label):
                return str(option["value"])
    return None


def _folded(label: str) -> str:
    # `press why` is plain enough, and a question mark is a wildcard in a shell.
    return label.strip().rstrip("?….").casefold()
