"""Reads lines typed at a terminal, and suggests what could come next in a half-typed one."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completion, DummyCompleter
from prompt_toolkit.document import Document

from bot.console import protocol
from bot.console.client.typed_line import TypedLine, TypingError, parse
from bot.console.output import printable
from bot.console.shell import WORDS, Shell

_WELCOME = "Try /size height:185cm or /help. Tab completes, help explains and quit leaves."


class ShellCompleter(DummyCompleter):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    async def get_completions_async(
        self, document: Document, event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in await suggestions(self._shell, document.text_before_cursor):
            yield completion


async def typed_lines(shell: Shell) -> AsyncIterator[str]:
    shell.output.note(_WELCOME)
    session: PromptSession[str] = PromptSession(completer=ShellCompleter(shell))
    while True:
        try:
            yield await session.prompt_async(f"{shell.player.name}> ")
        except EOFError:
            return
        except KeyboardInterrupt:
            # Ctrl-C abandons a half-typed line, and leaves from an empty one.
            if not session.default_buffer.text:
                return


async def suggestions(shell: Shell, line: str) -> list[Completion]:
    line = line.lstrip()
    word, space, rest = line.partition(" ")
    if space and word.lower() == "press":
        return _starting(rest, dict.fromkeys(shell.newest_labels(protocol.button_labels), ""))
    if space and word.lower() == "choose":
        last = rest.rpartition(",")[2].lstrip()
        return _starting(last, dict.fromkeys(shell.newest_labels(protocol.menu_labels), ""))

    commands = offered = protocol.slash_commands(await shell.player.commands())
    if not space:
        named = sorted(("/" + command["name"], command["description"]) for command in commands)
        return _starting(word, dict(named) | dict.fromkeys(WORDS, ""))
    before, _, last = line.removeprefix("/").rpartition(" ")
    for name in before.lower().split():
        offered = protocol.subcommands(next((sub for sub in offered if sub["name"] == name), {}))
    if offered:
        return _starting(last, {sub["name"]: sub["description"] for sub in offered})
    with suppress(TypingError, protocol.NoAnswer):
        return await _options_and_values(shell, line, parse(line, commands))
    return []


async def _options_and_values(shell: Shell, line: str, typed: TypedLine) -> list[Completion]:
    partial = line.rpartition(" ")[2]
    # A lone word after the command may be the start of the first option's own name.
    given = typed.texts if ":" in line or typed.tail != partial else {}
    unused = [option for name, option in typed.options.items() if name not in given]
    names = _starting(partial, {f"{option['name']}:": option["description"] for option in unused})
    if not typed.texts or (names and not partial):
        return names
    option, text = typed.options[next(reversed(typed.texts))], typed.tail.lstrip()
    if option["type"] == protocol.OptionType.BOOLEAN:
        return names + _starting(text, {"yes": "", "no": ""})
    written = "name" if option.get("choices") else "value"
    return names + [
        Completion(str(choice[written]), -len(text), printable(choice["name"]))
        for choice in await shell.player.completes(line)
    ]


def _starting(partial: str, descriptions: dict[str, str]) -> list[Completion]:
    """Offer the names that start so. A command's slash need not be typed."""
    return [
        Completion(name, -len(partial), printable(name), about)
        for name, about in descriptions.items()
        if name.casefold().startswith((partial.casefold(), f"/{partial.casefold()}"))
    ]
