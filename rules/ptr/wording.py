"""Names a creature in a reply, and repeats the measurements that the reply used."""

from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.ptr import categories, weight_classes
from rules.text.phrase import Text, joined

GAME = "PTR 2e"
THRESHOLDS = {**categories.BOUNDARIES, "weight": weight_classes.BOUNDARIES}


def named(creature: Creature) -> Text:
    body = creature.body
    return creature.name or joined(body.worded(name, THRESHOLDS[name]) for name in body.dimensions)


def size_used(creature: Creature) -> list[Finding[Any]]:
    """Gives the measurement behind its Size Category, unless that was given directly."""
    body = creature.body
    dimension = categories.measured_by(creature)
    if dimension is None or categories.GIVEN_CATEGORY.of(creature):
        return []
    text = body.worded(dimension, categories.BOUNDARIES[categories.column_for(creature, dimension)])
    return [Finding("Body", body[dimension], text)]
