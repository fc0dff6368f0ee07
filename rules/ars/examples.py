"""The size table's examples, as creatures."""

from rules.ars import rulings
from rules.ars.sizes import ROWS, SizeRow
from rules.core.body import Body, Working
from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.finding import signed
from rules.core.proportions import animal_shoulder, from_weight
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Phrase


def _from_the_row(body: Body, dimension: str, row: SizeRow) -> Body:
    step = Phrase("An example of Size {} is {}", signed(row.size), body.worded(dimension))
    return body.explained(dimension, Working([step], [rulings.EXAMPLES]))


def _person(name: str, row: SizeRow) -> Creature:
    race = "giant" if "giant" in name.lower() else "human"
    body = Body(height=row.human_height, weight=row.average)
    for dimension in body.dimensions:
        body = _from_the_row(body, dimension, row)
    return Creature(name, body, {RACE.key: race})


def _animal(name: str, row: SizeRow) -> Creature:
    dimension = "height" if name == "Apple" else "shoulder"  # the archer's target has no shoulders
    body = Body(weight=row.average, estimated=frozenset({dimension}))
    body = body.with_value(dimension, animal_shoulder(row.average))
    body = body.explained(dimension, Working([from_weight(body, dimension)], [rulings.EXAMPLES]))
    return Creature(name, _from_the_row(body, "weight", row), {RACE.key: name.lower()})


EXAMPLES = {
    **{name: _person(name, row) for row in ROWS.values() for name in row.people},
    **{name: _animal(name, row) for row in ROWS.values() for name in row.animals},
}
NAMES = by_loose_key(EXAMPLES) | {"human": "Normal human"}


def example(text: str) -> Creature | None:
    return EXAMPLES.get(NAMES.get(loose_key(text), ""))
