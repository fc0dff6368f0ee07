"""Shortens long lists of names for a reply."""

from collections.abc import Sequence

from bot.store.access import Character
from rules.core.several import named_together
from rules.reading.foes import kind_of


def abridged(names: Sequence[str], most: int) -> str:
    """Lists the first few names and counts the rest, as in "Ada, Bo and 4 more"."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def some_names(characters: Sequence[Character], most: int = 10) -> str:
    """Names the first few kinds and counts the rest, as in "Goblin 1–8, Ada and 4 more"."""
    kinds = list(dict.fromkeys(kind_of(character.name) for character in characters))[:most]
    named = [character.name for character in characters if kind_of(character.name) in kinds]
    shown, more = str(named_together(named)), len(characters) - len(named)
    return f"{shown} and {more:,} more" if more else shown
