"""Basis size classes."""

from typing import Any

from rules.basis import classes, rulings
from rules.basis.classes import damage_modifier, size_class
from rules.creature import Creature
from rules.finding import Finding
from rules.names import by_loose_key
from rules.rulings import Rulings
from rules.system import Catalogue, System

__all__ = ["SYSTEM", "damage_modifier", "size_class"]

_NAMES = by_loose_key(f"Class {number}" for number in classes.CLASSES)


def _headlines(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    damage = damage_modifier(creature)
    return [size_class(creature), damage] if damage.value else [size_class(creature)]


SYSTEM = System(
    key="basis",
    name="Basis",
    source='The Basis role-playing game, "Size Classes"',
    headlines=[_headlines],
    details=[_headlines],
    sheet=[_headlines],
    rulings=rulings.ALL,
    traits=[classes.GIVEN_CLASS],
    thresholds={
        "height": classes.BOUNDARIES,
        "length": classes.BOUNDARIES,
        "shoulder": [one / classes.LENGTH_PER_SHOULDER for one in classes.BOUNDARIES],
    },
    catalogues=[Catalogue("Basis class", lambda: _NAMES, classes.creature_of_class)],
)
