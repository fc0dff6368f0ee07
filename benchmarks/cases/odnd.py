from collections.abc import Callable

import rules
from rules import odnd

_FIGHTER = rules.describe("165 lb", sex="female", size=12, strength=15, armor="chain")
_LOAD = rules.parse_weight("800 gp")

CASES: dict[str, Callable[[], object]] = {
    "carry": lambda: odnd.carry(_FIGHTER, _LOAD),
    "modifiers": lambda: odnd.modifiers(_FIGHTER),
    "weight in coins": lambda: odnd.weight_in_coins(_FIGHTER),
    "roll looks": lambda: rules.roll("looks", "seed"),
    "roll a character": lambda: rules.roll("odnd", "seed"),
}
