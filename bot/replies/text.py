"""Makes text safe to show in Discord, and its commands tappable. Nothing else escapes text."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from types import MappingProxyType

from rules.text.phrase import Text, Units, show

# Markdown, masked links and mentions anywhere; a URL's colon and an emoji's; a list or heading
# mark at the start.
_ACTIVE = re.compile(
    r"[\\*_~`|\[\]<]|:(?=//|[\w+-]+:)|@(?=everyone|here)|^[#>]|^[-+](?=#?(?:\s|$))"
)
_LIST_NUMBER = re.compile(r"^\d+(?=\.(?:\s|$))")
# Marks a value that only looks like a command, so that it does not become a mention.
VERBATIM = "\u200b"


@lru_cache(maxsize=2048)  # most of a reply is the same labels and rulings again
def escape(text: str, in_code: bool = False) -> str:
    if in_code:
        # Nothing acts between backticks, and no escape works there either.
        return VERBATIM * text.startswith("/") + text.replace("`", "ˋ")
    text = _ACTIVE.sub(lambda found: "\\" + found[0], text)
    return _LIST_NUMBER.sub(lambda found: found[0] + "\\", text)


def markdown(text: Text, units: Units = Units.METRIC) -> str:
    return show(text, units, escape)


def clipped(text: str, most: int) -> str:
    """Cut text to a limit of Discord's, which counts an emoji as two characters."""
    if 2 * len(text) <= most or width(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def width(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


# Discord's id for each command, by its full name. A client sets it for all that it handles.
command_ids: ContextVar[Mapping[str, int]] = ContextVar("command_ids", default=MappingProxyType({}))

# An escaped character is matched too, so that a user's backtick opens nothing.
_ESCAPE_OR_CODE = re.compile(r"\\.|`([^`]*)`")


def with_mentions(markdown: str) -> str:
    """Turn the commands in a line into mentions."""
    return _ESCAPE_OR_CODE.sub(_mention, markdown) if "`" in markdown else markdown


def _mention(found: re.Match[str]) -> str:
    code = found[1] or ""
    if code.startswith("/") and (command_id := command_ids.get().get(code[1:])):
        return f"<{code}:{command_id}>"
    return found[0].replace(f"{VERBATIM}/", "/")
