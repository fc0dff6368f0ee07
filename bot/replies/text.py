"""Makes text safe to show in Discord. Nothing else escapes text."""

import re
from functools import lru_cache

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
