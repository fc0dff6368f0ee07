"""The list of games. A new one is a folder in rules/, a line here and a cog."""

import re
from collections.abc import Sequence

from rules import ars, basis, odnd, ptr
from rules.core.body import DIMENSIONS
from rules.core.rulings import Ruling
from rules.core.system import System
from rules.text.names import loose_key, quoted
from rules.text.phrase import one_of
from rules.text.refusal import Refusal

SYSTEMS: Sequence[System] = (basis.SYSTEM, ars.SYSTEM, ptr.SYSTEM, odnd.SYSTEM)

THRESHOLDS = {
    name: sorted({value for system in SYSTEMS for value in system.thresholds.get(name, ())})
    for name in DIMENSIONS
}
TOGGLES = {ruling.key: ruling for system in SYSTEMS for ruling in system.rulings if ruling.choices}


def find_system(text: str) -> System:
    for system in SYSTEMS:
        if loose_key(text) in (system.key, loose_key(system.name)):
            return system
    keys = one_of(system.key for system in SYSTEMS)
    raise Refusal("{} is not a game that Stature plays. Use {}.", quoted(text), keys)


def find_systems(text: str) -> Sequence[System]:
    """From "all", or a list such as "basis, odnd"."""
    if loose_key(text) == "all":
        return SYSTEMS
    for system in SYSTEMS:  # so that the spaces in a name do not split it
        text = re.sub(re.escape(system.name), system.key, text, flags=re.IGNORECASE)
    words = [word for word in re.split(r"[\s,;+]+", text) if word.lower() not in ("", "and", "&")]
    return [find_system(word) for word in words or [text]]


def find_toggle(text: str) -> Ruling:
    for key, toggle in TOGGLES.items():
        if loose_key(text) == loose_key(key):
            return toggle
    raise Refusal("There is no toggle {}. Use {}.", quoted(text), one_of(TOGGLES))
