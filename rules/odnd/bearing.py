"""What a character or a pack animal can carry, in the terms that all games share."""

from dataclasses import replace

from rules.core.carrying import Bearing, LoadRules, Pace
from rules.core.creature import Creature
from rules.core.gear import carried_weight
from rules.core.rulings import Rulings
from rules.odnd.carrying import DIVISORS, load_finding
from rules.odnd.load import encumbrance_if_known
from rules.odnd.pack_animals import pack_limit


def bearing(creature: Creature, _: Rulings) -> Bearing | None:
    if limit := pack_limit(creature):
        return Bearing(load_finding("Load", carried_weight(creature)), [Pace(limit)])
    found = encumbrance_if_known(creature)
    if found is None:
        return None
    load = replace(
        load_finding("Load", found.load),
        steps=[part.line for part in found.parts],
        rulings=[one for part in (*found.parts, *found.assumed) for one in part.rulings],
    )
    paces = [
        Pace(replace(limit, estimate=found.estimate), speed)
        for limit, speed in zip(found.limits, DIVISORS, strict=True)
    ]
    return Bearing(load, paces[::-1])


LOADS = LoadRules(
    bearing, "a mule, a horse, or a human, elf, dwarf or hobbit with a weight and a Strength"
)
