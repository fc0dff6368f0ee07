"""Names part of the party in few words."""

from collections.abc import Sequence

from rules.core.creature import Creature
from rules.text.phrase import Phrase, Text, joined

_MOST_NAMED = 3


def some_of(members: Sequence[Creature], party: Sequence[Creature]) -> Text:
    """Names the members, as in "all but Wisp" or "Ada & Bo"."""
    others = [member for member in party if member not in members]
    if not members or (len(members) > 1 and not others):
        return "all" if members else "none"
    most = len(members) > len(others) > 0
    names = [member.name for member in (others if most else members)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return Phrase("all but {}" if most else "{}", joined(names, " & "))
