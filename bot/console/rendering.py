"""Draws replies in a terminal."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.console.client.people import People
from bot.console.client.reply import Reply, is_refusal, spans
from bot.console.output import Output, printable
from bot.console.protocol import EPHEMERAL, Component, Json, button_labels, form_inputs

_TAG = re.compile(r"(?<!\\)<(@&|@!?|#|t:)([0-9]{1,19})(?::\w)?>")
_HEADING = re.compile(r"\*\*(?:(?!\*\*).)+\*\*\n")
_INDENT = "  "


class TerminalOutput(Output):
    def __init__(self, people: People, folder: Path | None) -> None:
        super().__init__(folder)
        self._people = people
        # The terminal wraps long lines itself, and a pipe should get them whole.
        self._console = Console(soft_wrap=True)
        self._has_shown = False

    def show(self, reply: Reply) -> None:
        exchange = reply.exchange
        for sent in exchange.sent:
            lines = list(message_lines(sent.shown, self._people))
            if sent.message is exchange.pressed:
                lines.insert(0, _text("(edited)", "dim"))
            for file in sent.files:
                about = f" ({file.description})" if file.description else ""
                lines.append(_text(f"Saved: {self.save(file)}{about}"))
            self._print(lines)
        if exchange.form:
            self._print(list(form_lines(exchange.form)))
        elif not exchange.sent:
            outcome = "(message removed)" if exchange.removed.is_set() else "(done)"
            self._print([_text(outcome, "dim")])

    def note(self, text: str) -> None:
        self._print([_text(text)])

    def _print(self, lines: list[Text]) -> None:
        if self._has_shown and not self._console.is_terminal:
            self._console.print()
        self._has_shown = True
        for line in lines:
            self._console.print(line)
        if self._console.is_terminal:
            self._console.print()


def message_lines(message: Json, people: People) -> Iterator[Text]:
    if message.get("flags", 0) & EPHEMERAL:
        yield _text("(private: only you can see this)", "dim")
    yield from _styled(message.get("content"), people)
    for part in message.get("components", ()):
        yield from _component_lines(part, people, "red" if is_refusal(message) else "")


def form_lines(form: Json) -> Iterator[Text]:
    inputs = form_inputs(form)
    yield _text(f"Form: {form['title']}", "bold")
    for item in inputs:
        choices = ", ".join(option["label"] for option in item.get("options", ()))
        hint = choices or item.get("value") or item.get("placeholder")
        optional = "" if item.get("required", True) else " (optional)"
        yield _text(f"{_INDENT}{item['label']}{optional}" + (f": {hint}" if hint else ""))
    answers = ("FILE, FILE" if item["type"] == Component.FILE_INPUT else "TEXT" for item in inputs)
    yield _text(f"Answer with: fill {' | '.join(answers)}", "dim")


def _component_lines(part: Json, people: People, style: str) -> Iterator[Text]:
    match part["type"]:
        case Component.TEXT:
            first, *rest = _styled(part["content"], people, style)
            indent = Text(_INDENT if _HEADING.match(part["content"]) else "")
            yield from [first, *(indent + line for line in rest)]
        case Component.MENU:
            how = "choose OPTION, OPTION" if part.get("max_values", 1) > 1 else "choose OPTION"
            yield _text(f"{part.get('placeholder') or 'Menu'} ({how})", "dim")
            for option in part["options"]:
                yield _text(f"{_INDENT}{'*' if option.get('default') else '-'} {option['label']}")
        case Component.USER_MENU:
            yield _text(f"{part['placeholder']} (choose @USER)", "dim")
        case Component.ROW if buttons := button_labels(part):
            labels = " ".join(f"[{label}]" for label in buttons)
            yield _text(labels, "cyan") + _text("  (press LABEL)", "dim")
        case _:
            inside = part.get("components", ())
            lines = [line for child in inside for line in _component_lines(child, people, style)]
            if label := part.get("accessory", {}).get("label"):
                lines[0] += _text(f"  [{label}]", "cyan")
            yield from lines


def _styled(source: str | None, people: People, style: str = "") -> list[Text]:
    if not source:
        return []
    source = _TAG.sub(lambda tag: _read_tag(tag, people), source)
    runs = [(printable(run), emphasis) for run, emphasis in spans(source, style)]
    return list(Text.assemble(*runs).split("\n"))


def _read_tag(tag: re.Match[str], people: People) -> str:
    number = int(tag[2])
    if tag[1] == "@&":
        return f"@Role{number}"
    if tag[1] == "#":
        return f"#channel{number}"
    if tag[1] != "t:":
        return f"@{people.name(number)}"
    try:
        return f"{datetime.fromtimestamp(number, UTC):%Y-%m-%d %H:%M} UTC"
    except (OverflowError, OSError, ValueError):
        return tag[0]


def _text(text: str, style: str = "") -> Text:
    return Text.assemble((printable(text), style))
