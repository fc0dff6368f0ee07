"""Crabaugh's tables for OD&D."""

from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.recipe import Roller
from rules.core.rulings import Rulings
from rules.core.system import System
from rules.odnd import looks, rulings
from rules.odnd.characters import roll_appearance, roll_character
from rules.odnd.load import ARMOR, burden, carry, encumbrance, pace, slowest
from rules.odnd.physique import BUILD, SIZE, follow_the_table, modifiers, weight_in_coins
from rules.odnd.reference import tables
from rules.odnd.spread import character_spread

__all__ = ["SYSTEM", "carry", "encumbrance", "modifiers", "weight_in_coins"]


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
    sheet=[_coins, _scores, burden, looks.looks_of],
    rulings=rulings.ALL,
    traits=[SIZE, BUILD, ARMOR, *looks.LOOKS],
    tables=tables,
    gear_effects=[pace],
    party=[pace],
    party_summary=slowest,
    after_edit=follow_the_table,
    rollers=[
        Roller(
            "odnd", ("race", "sex", "size", "build", "strength"), roll_character, character_spread
        ),
        Roller("looks", ("sex",), roll_appearance),
    ],
)
