"""Turns a command that a reply names, such as `/character list`, into one that can be tapped."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from types import MappingProxyType

from bot.replies.text import VERBATIM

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
