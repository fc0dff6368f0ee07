"""Sets traits on a creature."""

from collections.abc import Mapping
from typing import Any

from rules.creature import Creature
from rules.sheets import TRAITS


def amended(creature: Creature, given: Mapping[str, Any]) -> Creature:
    """With each trait that has a value, by key."""
    for key, value in given.items():
        if value is not None:
            creature = TRAITS[key].put(creature, value)
    return creature
