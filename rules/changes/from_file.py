"""Updates a character from a file, and keeps what only Stature knows of it."""

from dataclasses import replace
from math import isclose

from rules.changes.estimates import with_typical_body
from rules.changes.resize import resized
from rules.core.common_traits import RESIZED, Resizing
from rules.core.creature import Body, Creature
from rules.core.ruleset import Ruleset
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR
from rules.inventory.gear import GEAR, gear_of, worn_item
from rules.inventory.merging import merged_gear


def updated_from(
    held: Creature, filed: Creature, ruleset: Ruleset, *, lists_gear: bool = False
) -> Creature:
    """Sets what the file gives. Unless it `lists_gear` in full, it may hold only coins, or none."""
    after = replace(held, body=_body(held, filed, ruleset))
    given = {key: value for key, value in filed.traits.items() if key != GEAR.key}
    if resizing := RESIZED.of(held):
        # A size that is given directly waits until the body is back to normal.
        sizes = {key: given.pop(key) for key in filed.traits if ruleset.traits[key].fixes_size}
        waiting = {key: ruleset.traits[key].dump(value) for key, value in sizes.items()}
        after = RESIZED.put(after, Resizing(resizing.factor, {**resizing.sizes, **waiting}))
    for key, value in given.items():
        if key in held.traits:
            value = ruleset.traits[key].merged(held.traits[key], value)
        after = replace(after, traits={**after.traits, key: value})
    after = with_typical_body(held, after, ruleset)

    if not (lists_gear or gear_of(filed)):
        return after
    covered = {True, False} if lists_gear else {item.coin for item in gear_of(filed)}
    ours = tuple(i if i.coin in covered else replace(i, from_file=0) for i in gear_of(held))
    marks = {item.key: item.from_file for item in gear_of(held) if item.coin not in covered}
    items = merged_gear(ours, gear_of(filed), ruleset)
    items = tuple(replace(i, from_file=marks.get(i.key, i.from_file)) for i in items)
    after = GEAR.put(after, items or None)
    return ARMOR.put(after, ARMOR.of(filed)) if worn_item(held) and not worn_item(after) else after


def _measured(creature: Creature) -> set[str]:
    """Names the measurements that are neither estimates nor its species' listed figures."""
    body, kind = creature.body, typical_of(creature)
    listed = {kind.dimension: kind.height, "weight": kind.weight} if kind else {}
    return {name for name in body.dimensions if body[name] != listed.get(name)} - body.estimated


def _body(held: Creature, filed: Creature, ruleset: Ruleset) -> Body:
    resizing, body = RESIZED.of(held), held.body
    scaled = resized(Creature(None, filed.body), resizing.factor, ruleset) if resizing else filed
    typed = _measured(resized(held, 1 / resizing.factor, ruleset) if resizing else held)
    given = _measured(filed)
    for name in filed.body.dimensions:
        value, now = scaled.body.measurement(name).value, body[name]
        # An estimate here has followed what was typed, and so is better than the file's.
        outranked = name not in given and (name in typed or typed - given)
        # A table that was exported during a resize has the resized figures.
        exported = resizing and now and isclose(now, filed.body[name] or 0)
        if not (now and (outranked or exported)):
            estimated = body.estimated - {name} | (filed.body.estimated & {name})
            body = replace(body.with_value(name, value), estimated=estimated)
    return body
