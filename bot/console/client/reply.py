"""Reads what a user got back from one action, and the markdown that replies use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.console.model.exchange import Exchange
from bot.console.model.message import File
from bot.console.protocol import Component, Json, components
from bot.replies import colours

_TOKEN = re.compile(
    r"""
      ^\#\#\#\ (?P<title>[^\n]+)
    | ^-\#\ (?P<small>[^\n]+)
    | \\(?P<escaped>[^0-9A-Za-z\s])
    | (?P<code>(?P<ticks>`+)[^`].*?(?P=ticks))
    | <(?P<command>/[\w -]+):\d+>
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*
    | ~~(?P<strike>(?:\\.|[^\\])+?)~~
    | \*(?P<italic>(?!\s)(?:\\.|[^\\*\n])+?)(?<!\s)\*
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_STYLES = {"title": "bold cyan", "small": "dim"}
_ZERO_WIDTH_SPACE = "\u200b"


def spans(text: str, style: str = "") -> Iterator[tuple[str, str]]:
    """Yield each run of visible text with its style. Code keeps its backticks, to stand out."""
    position, text = 0, text.replace("\N{NO-BREAK SPACE}", " ")
    for token in _TOKEN.finditer(text):
        yield text[position : token.start()].replace(_ZERO_WIDTH_SPACE, ""), style
        position = token.end()
        kind = str(token.lastgroup)
        if kind == "command":
            yield f"`{token[kind]}`", style
        elif kind in ("escaped", "code"):
            yield token[kind].replace(_ZERO_WIDTH_SPACE, ""), style
        else:
            yield from spans(token[kind], f"{style} {_STYLES.get(kind, kind)}".strip())
    yield text[position:].replace(_ZERO_WIDTH_SPACE, ""), style


def plain(text: str) -> str:
    return "".join(run for run, _ in spans(text))


@dataclass(eq=False)
class Reply:
    """Reads the last message of the bot's answer."""

    exchange: Exchange
    user_id: int
    server_id: int | None

    @property
    def text(self) -> str:
        return plain("\n".join(texts(self._shown)))

    @property
    def title(self) -> str:
        return next((plain(text) for text in texts(self._shown) if text.startswith("### ")), "")

    @property
    def refused(self) -> bool:
        return is_refusal(self._shown)

    @property
    def files(self) -> list[File]:
        return self.exchange.sent[-1].files if self.exchange.sent else []

    @property
    def _shown(self) -> Json:
        return self.exchange.sent[-1].shown if self.exchange.sent else {}


def texts(message: Json) -> list[str]:
    """List a message's pieces of markdown, in reading order."""
    displayed = (text["content"] for text in components(message, Component.TEXT))
    return list(filter(None, [message.get("content"), *displayed]))


def is_refusal(message: Json) -> bool:
    cards = components(message, Component.CONTAINER)
    return any(card.get("accent_color") == colours.REFUSAL for card in cards)
