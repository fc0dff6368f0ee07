"""Crabaugh's tables for OD&D."""

from typing import Any

from rules.creature import Creature
from rules.finding import Finding
from rules.odnd import looks, rulings
from rules.odnd.characters import roll_character
from rules.odnd.physique import BUILD, SIZE, modifiers, weight_in_coins
from rules.roll import Roller
from rules.rulings import Rulings
from rules.system import System

__all__ = ["SYSTEM", "modifiers", "weight_in_coins"]


def _coins(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return [weight_in_coins(creature)]


def _scores(creature: Creature, chosen: Rulings) -> list[Finding[Any]]:
    size, build = SIZE.of(creature), BUILD.of(creature)
    return [
        *([SIZE.finding(size)] if size else []),
        *([BUILD.finding(build)] if build else []),
        *modifiers(creature, chosen),
    ]


SYSTEM = System(
    key="odnd",
    name="OD&D",
    source="P. M. Crabaugh's tables in The Dragon no. 10",
    headlines=[_coins],
    details=[_coins, _scores],
    sheet=[_coins, _scores, looks.looks_of],
    rulings=rulings.ALL,
    traits=[SIZE, BUILD, *looks.LOOKS],
    rollers=[Roller("odnd", ("race", "sex", "size", "build", "strength"), roll_character)],
)
