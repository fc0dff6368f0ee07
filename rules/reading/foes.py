"""Turns what a GM lists into the individual foes of an encounter."""

import re
from collections import Counter
from collections.abc import Sequence

from rules import limits
from rules.core.common_traits import FOLLOWS, IN_PARTY
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.reading.creatures import as_described
from rules.reading.scanner import Entry
from rules.text.refusal import Refusal


def individual(kind: Creature, entry: Entry, seed: str, ruleset: Ruleset) -> Creature:
    """Makes one foe of that kind, as the games in play do, with the fields typed in its entry."""
    # The copy of a party member, or of its mount, is not on their side.
    kind = IN_PARTY.put(FOLLOWS.put(kind, None), None)
    for system in ruleset.systems:
        kind = system.encounters.individual(kind, seed, ruleset.rulings)
    return as_described(kind, entry, ruleset)


def check_room(foes: int) -> None:
    if foes > limits.FOES:
        problem = "That makes {:,} foes, and the limit for an encounter is {}. Try `20 goblins`."
        raise Refusal(problem, foes, limits.FOES)


def kind_of(name: str) -> str:
    """Takes the number off a name such as Wolf 3."""
    return re.sub(r" \d+$", "", name)


def kinds_first(foes: Sequence[Creature], most: int) -> list[Creature]:
    """Picks one of each kind before a second of any. They keep their order."""
    seen: Counter[str] = Counter()
    turns = []
    for place, foe in enumerate(foes):
        seen[kind := kind_of(foe.name or "")] += 1
        turns.append((seen[kind], place))
    return [foes[place] for place in sorted(place for _, place in sorted(turns)[:most])]
