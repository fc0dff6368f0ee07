"""Autocomplete choices that Discord will accept. One bad choice would void them all."""

from collections.abc import Iterable, Iterator
from itertools import islice

from discord.app_commands import Choice

from bot.replies.message import OPTION, OPTIONS
from bot.replies.text import clipped, width
from rules.text.names import loose_key

Choices = list[Choice[str | int | float]]


def labelled(pairs: Iterable[tuple[str, str]]) -> Choices:
    """From labels and their values. A value cannot be cut short, so a long one is left out."""
    usable = ((label, value) for label, value in pairs if value.strip() and width(value) <= OPTION)
    return [
        Choice(name=clipped(label, OPTION), value=value) for label, value in islice(usable, OPTIONS)
    ]


def plain(values: Iterable[str]) -> Choices:
    return labelled((value, value) for value in values)


def containing(text: str, values: Iterable[str]) -> Iterator[str]:
    """Yields, once each, the values that hold the typed text, whatever its case and punctuation."""
    typed = loose_key(text)
    return (value for value in dict.fromkeys(values) if typed in loose_key(value))
