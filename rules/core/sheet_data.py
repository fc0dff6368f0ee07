"""A creature as plain JSON data, which is how it is stored and exported."""

from collections.abc import Mapping
from typing import Any

from rules.core.body import DIMENSIONS, Body
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.text.names import quoted
from rules.text.refusal import Refusal

# Not a trait: the names of the measurements that are estimates.
ESTIMATED = "estimated"


def to_data(creature: Creature, ruleset: Ruleset) -> dict[str, Any]:
    body = creature.body
    data: dict[str, Any] = {name: str(body[name]) for name in body.dimensions}
    if body.estimated:
        data[ESTIMATED] = sorted(body.estimated)
    return data | {key: ruleset.traits[key].dump(value) for key, value in creature.traits.items()}


def from_data(name: str, data: Mapping[str, Any], ruleset: Ruleset) -> Creature:
    traits = {}
    for key, value in data.items():
        if key in ruleset.traits:
            traits[key] = ruleset.traits[key].load(value)
        elif key != ESTIMATED:
            raise Refusal("A sheet has no field {}. It has fields such as `height`.", quoted(key))
    sizes = [traits.pop(one).value if one in traits else None for one in DIMENSIONS]
    marked = data.get(ESTIMATED, [])
    if not isinstance(marked, list):
        raise Refusal('`estimated` must be a list, such as `["weight"]`.')
    estimated = frozenset(one for one in DIMENSIONS if one in marked and one in data)
    body = Body(sizes[0], sizes[1], sizes[2], sizes[3], estimated)
    return Creature(name, body, traits, saved=True)
