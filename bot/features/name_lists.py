"""Shortens long lists of names for a reply."""

from collections.abc import Sequence

from bot.store.access import Character
from rules import limits
from rules.core.several import named_together
from rules.reading.foes import kind_of
from rules.text.names import natural_order


def abridged(names: Sequence[str], most: int) -> str:
    """Lists the first few names and counts the rest, as in "Ada, Bo and 4 more"."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def some_names(characters: Sequence[Character], most: int = 10) -> str:
    """Names the first few kinds and counts the rest, as in "Goblin 1–8, Ada and 4 more"."""
    names = [character.name for character in characters]
    kinds = list(dict.fromkeys(map(kind_of, names)))[:most]
    named = [name for name in names if kind_of(name) in kinds]
    named.sort(key=lambda name: (kinds.index(kind_of(name)), natural_order(name)))
    del named[limits.TARGETS :]  # numbers with gaps between them make no runs
    shown, more = str(named_together(named)), len(names) - len(named)
    return f"{shown} and {more:,} more" if more else shown
