"""Estimates a body from its race or a game's own size, and keeps the two in step."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from rules.bestiary.catalogue import creature_of
from rules.bestiary.identify import entry_named, entry_of
from rules.core.common_traits import AGE, BODY_OF_RACE, RACE, RESIZED, SEX, factor_of
from rules.core.creature import DIMENSIONS, Body, Creature
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data, to_data
from rules.core.trait import SizeLadder, Trait
from rules.core.typical import typical_of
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


def with_typical_body(before: Creature, after: Creature, ruleset: Ruleset) -> Creature:
    """Follows a change of race, sex or age, unless the body is the character's own."""
    if _kind(before) == _kind(after):
        return after
    if after.body.dimensions and after.body not in _bodies_of_its_race(before, ruleset):
        return after
    typed = RACE.of(before) != RACE.of(after) or not after.body.dimensions
    marked = BODY_OF_RACE.put(after, BODY_OF_RACE.choices[0]) if typed else after
    typical = (replace(marked, body=body) for body in _bodies_of_its_race(after, ruleset))
    return next((creature for creature in typical if _keeps_its_sizes(creature, ruleset)), after)


def sheet_with_typical_body(sheet: dict[str, Any], ruleset: Ruleset) -> dict[str, Any]:
    """Does the same for the sheet of a character that is new from a file."""
    if RACE.key not in sheet or sheet.keys() & DIMENSIONS:
        return sheet
    typical = with_typical_body(Creature(), from_data("", sheet, ruleset), ruleset)
    return sheet | to_data(typical, ruleset)


def with_likely_body(creature: Creature, ruleset: Ruleset) -> Creature:
    """Lends one that has no measurement the body of its race, or else of its given size."""
    if creature.body.dimensions:
        return creature
    if (typical := with_typical_body(Creature(), creature, ruleset)).body.dimensions:
        return typical
    sizes = ((ruleset.traits[key], size) for key, size in creature.traits.items())
    sized = (body_of_size(trait, size, ruleset) for trait, size in sizes)
    likely = chain(filter(None, sized), _bodies_of_its_race(creature, ruleset))
    return replace(creature, body=next(likely, creature.body))


def _kind(creature: Creature) -> tuple[str | None, str | None, int | None]:
    return RACE.of(creature), SEX.of(creature), AGE.of(creature)


def _bodies_of_its_race(creature: Creature, ruleset: Ruleset) -> Iterator[Body]:
    """Yields its race's body, and then that body brought to each size that a game gives it.

    The bestiary's minotaur is the monster, and a playable one is a size smaller.
    """
    if typical_of(creature) or not (body := _body_of_kind(*_kind(creature))):
        return
    yield body.scaled(factor_of(creature)) if RESIZED.of(creature) else body
    for ladder, size in _sizes_without_a_body(RESIZED.put(creature, None), ruleset):
        if (sized := body_of_size(ladder, size, ruleset)) and sized.height and body.height:
            yield body.scaled(factor_of(creature) * sized.height / body.height)


@lru_cache(maxsize=256)
def _body_of_kind(race: str | None, sex: str | None, age: int | None) -> Body | None:
    entry = entry_of(Creature(traits={RACE.key: race, SEX.key: sex, AGE.key: age}))
    if race is None or entry is None:
        return None
    # A cave goblin is a goblin, but a giant chicken has no chicken's body.
    if not entry_named(race) and (entry.kind in ("animal", "thing") or not entry.body.height):
        return None
    return replace(creature_of(entry).body, estimated=frozenset(entry.body.dimensions))


def _sizes_without_a_body(creature: Creature, ruleset: Ruleset) -> Iterator[tuple[SizeLadder, str]]:
    """Yields each size that was given to it directly, or is printed for its race."""
    bare = replace(creature, body=Body())
    for trait in ruleset.traits.values():
        if isinstance(trait, SizeLadder) and (size := trait.size_of(bare, ruleset.rulings)):
            yield trait, size


def _keeps_its_sizes(creature: Creature, ruleset: Ruleset) -> bool:
    """Tells whether its body bears out every size that it has without one."""
    given = (ruleset.traits[key] for key in creature.traits)
    if any(trait.fixes_size and not isinstance(trait, SizeLadder) for trait in given):
        return False
    return all(
        ladder.size_of(ladder.put(creature, None), ruleset.rulings) == size
        for ladder, size in _sizes_without_a_body(creature, ruleset)
    )
