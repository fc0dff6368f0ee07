"""A creature made from a game's own size, such as "class 14", has an estimate to go with it."""

from contextlib import suppress
from dataclasses import replace

from rules.creature import Creature
from rules.lookup import built_in
from rules.refusal import Refusal
from rules.sheets import TRAITS


def estimated_from(creature: Creature, key: str) -> bool:
    """Whether the body still has the estimate that the size under that key came with."""
    spelling, body = TRAITS[key].as_creature, creature.body
    if spelling and key in creature.traits:
        with suppress(Refusal):  # a GM's class past the table stands for no body
            if found := built_in(spelling.format(creature.traits[key])):
                made = found[0].body
                return all(
                    one in body.estimated and body[one] == made[one] for one in made.estimated
                )
    return False


def without_outgrown(before: Creature, edited: Creature) -> Creature:
    """Such a size goes when its estimate is replaced, so that the new measurement counts."""
    if edited.body == before.body:
        return edited
    outgrown = [
        key
        for key in before.traits
        if estimated_from(before, key) and not estimated_from(edited, key)
    ]
    return replace(edited, traits={k: v for k, v in edited.traits.items() if k not in outgrown})
