"""The size table's examples, as creatures."""

from functools import cache

from rules.ars import rulings
from rules.ars.sizes import ROWS, SizeRow
from rules.bestiary.catalogue import creature_of
from rules.bestiary.identify import spellings
from rules.core.body import Body, Working
from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.finding import signed
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Phrase

_ROW_OF = {name: row for row in ROWS.values() for name in (*row.people, *row.animals)}
NAMES = by_loose_key(_ROW_OF) | {"human": "Normal human"}


def example(text: str) -> Creature | None:
    name = NAMES.get(loose_key(text))
    return _example(name) if name else None


@cache
def _example(name: str) -> Creature:
    row = _ROW_OF[name]
    return _person(name, row) if name in row.people else _animal(name, row)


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
    """The bestiary lists each at the row's weight, with lengths to suit."""
    body = creature_of(spellings()[loose_key(name)]).body
    return Creature(name, _from_the_row(body, "weight", row), {RACE.key: name.lower()})
