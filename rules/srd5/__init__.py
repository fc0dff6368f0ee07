"""Fifth edition, by SRD 5.1 and 5.2."""

from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import Rulings
from rules.core.system import Bands, Catalogue, System
from rules.srd5 import rulings, scores, sizes
from rules.srd5.blocks import Block, find_block
from rules.srd5.figures import GAME
from rules.srd5.sizes import Size, size_of, space

__all__ = ["SYSTEM", "Block", "Size", "find_block", "size_of", "space"]


def _size_and_space(creature: Creature, toggles: Rulings) -> list[Finding[Any]]:
    size = size_of(creature, toggles)
    return [size, sizes.space_for(size)]


SYSTEM = System(
    key="5e",
    name=GAME,
    source="System Reference Documents 5.1 and 5.2.1, by Wizards of the Coast (CC BY 4.0)",
    about="Today's D&D: size sets your space and who you can grapple, and Strength what you carry.",
    headlines=[_size_and_space],
    details=[_size_and_space],
    sheet=[_size_and_space],
    rulings=rulings.ALL,
    traits=[sizes.GIVEN, scores.SPEED, scores.POWERFUL_BUILD],
    thresholds=dict.fromkeys(("height", "length"), sizes.BOUNDARIES),
    bands=lambda: Bands(list(sizes.BY_NAME), sizes.BOUNDARIES),
    catalogues=[Catalogue("5e size", lambda: sizes.NAMES, sizes.creature_of_size)],
)
