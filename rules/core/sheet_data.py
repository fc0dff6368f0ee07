"""Turns a creature into plain JSON data and back, which is how it is stored and exported."""

from collections.abc import Mapping
from typing import Any

from rules.core.creature import DIMENSIONS, Body, Creature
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
    sizes = {key: traits.pop(key).value for key in DIMENSIONS if key in traits}
    marked = data.get(ESTIMATED, [])
    if not isinstance(marked, list):
        raise Refusal('`estimated` must be a list, such as `["weight"]`.')
    estimated = frozenset(key for key in sizes if key in marked)
    return Creature(name, Body(**sizes, estimated=estimated), traits, saved=True)
