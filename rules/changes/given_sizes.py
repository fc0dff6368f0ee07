"""Keeps a game's own size rating in step with the estimates that were made from it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.core.body import Body
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.core.trait import Trait
from rules.text.refusal import Refusal


def body_of_size(trait: Trait[Any], size: object, ruleset: Ruleset) -> Body | None:
    """Finds the estimates that a game's own size, such as Large, stands for."""
    if trait.as_creature and size is not None:
        with suppress(Refusal):
            if listed := ruleset.find_creature(trait.as_creature.format(size)):
                return listed[0].body
    return None


def held_estimates(creature: Creature, ruleset: Ruleset) -> dict[str, str]:
    """Maps the key of each size that still has its estimate to that measurement's name."""
    body, held = creature.body, {}
    for key, size in creature.traits.items():
        trait = ruleset.traits[key]
        if made := body_of_size(trait, size, ruleset):
            name = "weight" if made.weight else "height"
            # An owner's edit must not clear a size that a GM set, unless the body was made from it.
            if name in body.estimated and (body[name] == made[name] or not trait.gm_only):
                held[key] = name
    return held


def estimated_from(creature: Creature, key: str, ruleset: Ruleset) -> bool:
    return key in held_estimates(creature, ruleset)


def with_sizes_in_step(before: Creature, edited: Creature, ruleset: Ruleset) -> Creature:
    """Clears a given size whose estimate was replaced, and re-estimates from a changed size."""
    for key, dimension in held_estimates(before, ruleset).items():
        body, trait, size = edited.body, ruleset.traits[key], edited.traits.get(key)
        if size != before.traits[key]:
            # A GM's size that came with a matching estimate could be cleared by the owner's edit.
            if not trait.gm_only and (made := body_of_size(trait, size, ruleset)):
                for name in made.estimated & body.estimated:
                    body = body.with_value(name, made.measurement(name).value)
                edited = replace(edited, body=body)
        elif dimension not in body.estimated or body[dimension] != before.body[dimension]:
            edited = trait.put(edited, None)
    return edited
