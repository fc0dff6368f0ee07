"""Ars Magica house rules."""

from typing import Any

from rules.ars import examples, rulings, sizes
from rules.ars.sizes import size
from rules.creature import Creature
from rules.finding import Finding, signed
from rules.rulings import Rulings
from rules.system import Catalogue, System

__all__ = ["SYSTEM", "size"]

# Loose keys drop signs, so a minus is spelt out to keep -2 apart from +2.
_SIZE_NAMES = {
    f"size{abs(score)}{'minus' if score < 0 else ''}": f"Size {signed(score)}"
    for score in sorted(sizes.ROWS, key=abs)
}


def _headlines(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return [size(creature)]


def _details(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    found = size(creature)
    return [found, *sizes.size_row(found.value)]


SYSTEM = System(
    key="ars",
    name="Ars Magica",
    source="Fan house rules for Ars Magica: size, called shots and mastered skills",
    headlines=[_headlines],
    details=[_details],
    sheet=[_headlines],
    rulings=rulings.ALL,
    traits=[sizes.GIVEN_SIZE_SCORE],
    thresholds={"weight": sizes.BOUNDARIES},
    catalogues=[
        Catalogue("Ars Magica example", lambda: examples.NAMES, examples.example),
        Catalogue("Ars Magica Size", lambda: _SIZE_NAMES, sizes.creature_of_size),
    ],
)
