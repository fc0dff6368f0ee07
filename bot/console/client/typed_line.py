"""Splits a typed slash command into its options, and words what is mistyped in a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from bot.console.protocol import Json, OptionType, slash_commands, subcommands

_LABEL = re.compile(r"(?<!\S)([^\W\d][\w-]*):")
# The optional quote inside is the inch mark of "5'11"".
_QUOTED = re.compile(r'\s*"([^"]*"?)"(?!\S)')
_SAMPLES = {
    OptionType.INTEGER: "3",
    OptionType.NUMBER: "1.5",
    OptionType.BOOLEAN: "yes",
    OptionType.USER: "@2",
    OptionType.ROLE: "@&5",
    OptionType.ATTACHMENT: "roster.csv",
}


class TypingError(Exception):
    """A line was mistyped. The message gives the cause and what to type instead."""


@dataclass(frozen=True)
class TypedLine:
    # The command, then its group and subcommand if it has them.
    path: list[Json]
    # Each option's text, in the order typed.
    texts: dict[str, str]
    # The last option's text exactly as typed, spaces and quotes included.
    tail: str

    @property
    def name(self) -> str:
        return "/" + " ".join(node["name"] for node in self.path)

    @property
    def options(self) -> dict[str, Json]:
        return {option["name"]: option for option in self.path[-1].get("options") or ()}

    def example(self, option: Json) -> str:
        words = [f"Example: {self.name}"]
        for name, shown in self.options.items():
            if shown.get("required") or shown is option:
                sample = shown.get("min_value", _SAMPLES.get(shown["type"], "…"))
                value = shown["choices"][0]["name"] if shown.get("choices") else sample
                words.append(f"{name}:{value}")
        return " ".join(words)


def parse(line: str, commands: list[Json]) -> TypedLine:
    path, rest = _find_command(line, commands)
    typed = TypedLine(path, {}, "")
    options = typed.options
    if not options:
        if rest:
            raise TypingError(f"{typed.name} takes no options. Example: {typed.name}")
        return typed

    first = next(iter(options))
    if (label := _LABEL.match(rest)) and label[1].lower() not in options:
        raise _unknown_option(label[1], typed)
    leading, tail, rest = _take_value(rest, typed)
    while label := _LABEL.match(rest):
        name = label[1].lower()
        typed.texts[name] = ""
        typed.texts[name], tail, rest = _take_value(rest[label.end() :], typed)
    if leading and first in typed.texts:
        raise TypingError(
            f"{quoted(leading)} has no option name before it, and {first} is already given. "
            f"Options: {', '.join(options)}. {typed.example(options[first])}"
        )
    return TypedLine(path, {first: leading, **typed.texts} if leading else typed.texts, tail)


def _find_command(line: str, commands: list[Json]) -> tuple[list[Json], str]:
    path: list[Json] = []
    rest = line.lstrip().removeprefix("/")
    offered = slash_commands(commands)
    while offered or not path:
        word, rest = [*rest.split(maxsplit=1), "", ""][:2]
        found = next((command for command in offered if command["name"] == word.lower()), None)
        if found is None:
            raise _unknown_command(word, path, offered)
        path.append(found)
        offered = subcommands(found)
    return path, rest


def _take_value(text: str, typed: TypedLine) -> tuple[str, str, str]:
    """Split off the first value. Return it tidied, then as typed, then the rest of the text."""
    unused = [name for name in typed.options if name not in typed.texts]
    if match := _QUOTED.match(text):
        rest = text[match.end() :].lstrip()
        label = _LABEL.match(rest)
        if not rest or (label and label[1].lower() in unused):
            return match[1], text[: len(text) - len(rest)], rest
    for label in _LABEL.finditer(text):
        # In `who:size:2`, the second colon belongs to the value.
        if label.start() == 0 and typed.texts:
            continue
        word = label[1].lower()
        if word in unused:
            value = text[: label.start()]
            return value.strip(), value, text[label.start() :]
        joined = text[label.end() : label.end() + 1].strip()
        if joined and word not in typed.options and _nearest(word, unused, cutoff=0.8):
            raise _unknown_option(label[1], typed)
    return text.strip(), text, ""


def _unknown_command(word: str, path: list[Json], offered: list[Json]) -> TypingError:
    prefix = "/" + "".join(f"{node['name']} " for node in path)
    names = sorted(command["name"] for command in offered)
    if not word:
        cause = f"{prefix}needs a subcommand." if path else "No command was typed."
    else:
        cause = f"There is no command {quoted(prefix + word)} here."
    example = f" Example: {prefix}{_nearest(word, names) or names[0]}" if names else ""
    return TypingError(f"{cause} {suggest(word, names)}{example}")


def _unknown_option(word: str, typed: TypedLine) -> TypingError:
    options = typed.options
    meant = options[_nearest(word, options) or next(iter(options))]
    return TypingError(
        f"{typed.name} has no option {quoted(word)}. {suggest(word, options)} "
        f"If it is part of a value, put the value in double quotes. {typed.example(meant)}"
    )


def _nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {name.casefold(): name for name in names}
    found = get_close_matches(text[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[found[0]] if found else None


def suggest(text: str, names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    guess = _nearest(text, names)
    listed = f"Choose from: {', '.join(names)}." if names else "There are none."
    return f"Did you mean {guess}? {listed}" if guess else listed


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'
