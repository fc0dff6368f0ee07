"""Reads the part of Discord's markdown that replies use: titles, emphasis, code and commands."""

import re
from collections.abc import Iterator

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
_STYLES = {"title": "bold cyan", "small": "dim"} | {
    name: name for name in ("bold", "italic", "strike")
}
_ZERO_WIDTH_SPACE = "\u200b"


def spans(text: str, style: str = "") -> Iterator[tuple[str, str]]:
    """Yield each run of visible text with its style. Code keeps its backticks, to stand out."""
    position, text = 0, text.replace("\N{NO-BREAK SPACE}", " ")
    for token in _TOKEN.finditer(text):
        yield text[position : token.start()].replace(_ZERO_WIDTH_SPACE, ""), style
        position = token.end()
        if kind := next((kind for kind in _STYLES if token[kind]), None):
            yield from spans(token[kind], f"{style} {_STYLES[kind]}".strip())
        elif token["command"]:
            yield f"`{token['command']}`", style
        else:
            yield (token["escaped"] or token["code"]).replace(_ZERO_WIDTH_SPACE, ""), style
    yield text[position:].replace(_ZERO_WIDTH_SPACE, ""), style


def plain(text: str) -> str:
    return "".join(run for run, _ in spans(text))
