from collections.abc import Callable

import rules
from rules import srd5

_FIGHTER = rules.describe("5'11\" 170lb", race="human", strength=16, armor="chain")
_OGRE = rules.describe("ogre")

CASES: dict[str, Callable[[], object]] = {
    "size by stat block": lambda: srd5.size_of(_OGRE),
    "capacity": lambda: srd5.capacity(_OGRE),
    "carry": lambda: srd5.carry(_FIGHTER),
    "matchup": lambda: srd5.matchup(_FIGHTER, _OGRE),
}
