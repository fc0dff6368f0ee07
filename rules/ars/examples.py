"""The size table's examples, as creatures."""

from fractions import Fraction
from math import cbrt

from rules.ars.sizes import ROWS, SizeRow
from rules.body import Body
from rules.common import RACE
from rules.creature import Creature
from rules.names import by_loose_key, loose_key

_SHOULDER_MM_PER_CUBE_ROOT_KG = 200


def _person(name: str, row: SizeRow) -> Creature:
    race = "giant" if "giant" in name.lower() else "human"
    return Creature(name, Body(height=row.human_height, weight=row.average), {RACE.key: race})


def _animal(name: str, row: SizeRow) -> Creature:
    metres = Fraction(round(_SHOULDER_MM_PER_CUBE_ROOT_KG * cbrt(row.average)), 1000)
    if name == "Apple":  # the archer's target has no shoulders
        body = Body(height=metres, weight=row.average, estimated=frozenset({"height"}))
    else:
        body = Body(shoulder=metres, weight=row.average, estimated=frozenset({"shoulder"}))
    return Creature(name, body, {RACE.key: name.lower()})


EXAMPLES = {
    **{name: _person(name, row) for row in ROWS.values() for name in row.people},
    **{name: _animal(name, row) for row in ROWS.values() for name in row.animals},
}
NAMES = by_loose_key(EXAMPLES) | {"human": "Normal human"}


def example(text: str) -> Creature | None:
    return EXAMPLES.get(NAMES.get(loose_key(text), ""))
