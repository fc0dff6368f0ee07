"""Finds a bearer's limits in a game, and the speed and the room that a load leaves it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.bestiary.identify import is_thing
from rules.core.common_traits import CAPACITY, STRENGTH, Multiple
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.load_rules import FLY, WALK, CarryLimits, LoadRules, Scales, SpeedLimit, Speeds
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling, Rulings
from rules.core.several import named_together
from rules.core.system import System
from rules.core.typical import typical_of
from rules.inventory.gear import first_few
from rules.inventory.weighing import scales_at, weigh_drawn, weigh_gear
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.refusal import Refusal
from rules.units import is_estimate, weight
from rules.units.estimate import is_marginal

Limit = Finding[Fraction]

USUAL_STRENGTH = 10
NO_MARGIN = "just about nothing"
# What is left of an estimated limit is not worded more finely than this part of it.
_FINEST_MARGIN = 200

OWN_CAPACITY = Ruling(
    "capacity",
    "A capacity set by hand",
    "It is the most that a creature can carry, armour and gear included, or a multiple of that, "
    "and it overrules every game. A game's other limits, for each speed and for dragging, move in "
    "proportion. Where no game has a rule for the creature, a weight gives it no speed.",
    "No game's table has every wolf, monster, handcart and magic belt.",
)


def own_capacity(creature: Creature, usual: Limit | None = None) -> Limit | None:
    """Finds the capacity that its `capacity` field sets in place of a game's `usual` one."""
    given = CAPACITY.of(creature)
    if isinstance(given, Fraction):
        step = Phrase("Its `capacity` field is {}", weight(given))
        return Finding(CAPACITY.label, given, weight(given), [step], [OWN_CAPACITY])
    if not (isinstance(given, Multiple) and usual):
        return None
    most = usual.value * given.times
    step = Phrase("Its `capacity` field is {}, so {}", CAPACITY.show(given), weight(most))
    steps, cited = [*usual.steps, step], [*usual.rulings, OWN_CAPACITY]
    return Finding(CAPACITY.label, most, weight(most), steps, cited, usual.estimate)


def load_rules_of(game: System) -> LoadRules:
    """Gives the rule for loads of a game that the user named, and refuses one that has none."""
    if game.loads is None:
        raise Refusal("{} has no rule for loads. Leave `system` out.", game.name)
    return game.loads


def limits_in_game(creature: Creature, rules: LoadRules, rulings: Rulings) -> CarryLimits | None:
    """Finds its limits by a game's rule, or else by its own `capacity` alone."""
    with suppress(Refusal):
        return _drawing(creature, rules.limits(creature, rulings))
    return _by_capacity(creature, rules.scales)


def limits_at_table(
    creature: Creature, rules: LoadRules | None, ruleset: Ruleset
) -> CarryLimits | None:
    """Finds its limits in one game or in none. A wound in any game may keep it from flying."""
    if rules is None:
        return _by_capacity(creature, scales_at(ruleset))
    limits = limits_in_game(creature, rules, ruleset.rulings)
    if limits and any(game.wounds.cannot_fly(creature) for game in ruleset.systems):
        stages, drag = map(_grounded, limits.speed_limits), limits.drag and _grounded(limits.drag)
        return replace(limits, speed_limits=list(stages), drag=drag)
    return limits


def _by_capacity(creature: Creature, scales: Scales) -> CarryLimits | None:
    if (limit := own_capacity(creature)) is None:
        return None
    limits = CarryLimits(scales, weigh_gear(creature, scales), [SpeedLimit(limit)])
    return _drawing(creature, limits)


def _drawing(creature: Creature, limits: CarryLimits) -> CarryLimits:
    """Lowers its limits to what its vehicles leave of the most that it can draw."""
    scales, most = limits.scales, limits.draw
    drawn = weigh_drawn(creature, scales)
    if not (drawn and most):
        return replace(limits, drawn=drawn) if drawn else limits
    left = max(most.value - drawn.value, Fraction(0))
    steps = [*most.steps, Phrase("{}, less {} drawn", most.text, drawn.text)]
    draw = replace(scales.finding("Can still draw", left), steps=steps, rulings=most.rulings)

    def lowered(stage: SpeedLimit) -> SpeedLimit:
        lower = replace(draw, label=stage.limit.label)
        return stage._replace(limit=lower) if left < stage.limit.value else stage

    over = scales.finding("Too heavy to draw", drawn.value - most.value)
    return replace(
        limits,
        carried=[*limits.carried, over] if over.value > 0 else limits.carried,
        speed_limits=list(map(lowered, limits.speed_limits)),
        drag=limits.drag and lowered(limits.drag),
        draw=draw.as_minor(),
        drawn=replace(drawn, text=Phrase("{} of {}", drawn.text, most.text), short=None),
    )


def _grounded(stage: SpeedLimit) -> SpeedLimit:
    if stage.speeds is None or FLY not in dict(stage.speeds.value.by_mode):
        return stage
    speeds = stage.speeds.value
    left = tuple((mode, speed) for mode, speed in speeds.by_mode if mode != FLY)
    cause = ", ".join(filter(None, [speeds.slowed, "too wounded to fly"]))
    return SpeedLimit(stage.limit, replace(stage.speeds, value=Speeds(left, speeds.unit, cause)))


def lacks_only_strength(creature: Creature, rules: LoadRules, rulings: Rulings) -> bool:
    """Says whether a Strength is all that the game needs to have a rule for the creature."""
    # A species belongs to a game of its own.
    if STRENGTH.of(creature) or typical_of(creature) or is_thing(creature):
        return False
    with_strength = limits_in_game(STRENGTH.put(creature, USUAL_STRENGTH), rules, rulings)
    return bool(with_strength and not limits_in_game(creature, rules, rulings))


def speeds_under(limits: CarryLimits, extra: Fraction = Fraction(0)) -> Finding[Speeds] | None:
    """Finds its speeds with that much on top of its own load, if the game gives it any."""
    total, worded = limits.load.value + extra, limits.scales.worded
    stages = [*limits.speed_limits, *filter(None, [limits.drag])]
    passed = [stage for stage in stages if total > stage.limit.value]
    limit, found = stages[min(len(passed), len(stages) - 1)]
    if found is None:
        return None
    speeds, steps = found.value, list(found.steps)
    if total <= limit.value:
        steps.append(Phrase("{} is within {}", worded(total), worded(limit.value)))
    else:
        speeds = speeds.each(lambda _: 0, "cannot move")
    if passed:
        steps.append(Phrase("{} is over {}", worded(total), worded(passed[-1].limit.value)))
    # Where speed falls by stages, an estimated load may be in the wrong one.
    guessed = found.estimate and (total <= limit.value or limit.estimate)
    guessed |= len(limits.speed_limits) > 1 and is_estimate(total)
    return Finding("Speed", speeds, None, steps, found.rulings, guessed)


def fastest(speeds: Finding[Speeds]) -> Finding[int]:
    """Names every speed, and gives the fastest as the value."""
    value, text = int(speeds.value.fastest), str(speeds.value)
    return Finding("Speed", value, text, speeds.steps, speeds.rulings, speeds.estimate)


def on_foot(speeds: Finding[Speeds]) -> Finding[int]:
    walking = replace(speeds.value, by_mode=((WALK, speeds.value.walking),))
    return fastest(replace(speeds, value=walking))


def to_spare(limits: CarryLimits, extra: Fraction = Fraction(0)) -> Finding[Fraction]:
    """Says how much more it can carry at most, and before it slows. The value may be below 0."""
    total, stage = limits.load.value + extra, limits.speed_limit_with(extra)
    found = room_within(limits.capacity, total, limits.scales)
    if stage is None or stage.limit is limits.capacity:
        return found
    unslowed = limits.scales.finding("", stage.limit.value - total).at_a_glance
    text = Phrase("{} at this speed, {} at most", Strong(unslowed), found.at_a_glance)
    return replace(found, text=text, short=Phrase("{} at most", found.at_a_glance))


def room_within(limit: Limit, load: Fraction, scales: Scales) -> Finding[Fraction]:
    """Says how far a load is under or over a limit. The value is below 0 if it is over."""
    room = limit.value - load
    found = scales.finding("To spare" if room >= 0 else "Too much by", abs(room))
    step = Phrase("A limit of {}, and a load of {}", *map(scales.worded, (limit.value, load)))
    steps, estimate = [*limit.steps, step], found.estimate or limit.estimate
    if is_marginal(room) or (estimate and 0 < abs(room) < limit.value / _FINEST_MARGIN):
        found.text, found.short = NO_MARGIN, None
    return replace(found, value=room, steps=steps, rulings=limit.rulings, estimate=estimate)


def slowest_in_party(
    rules: LoadRules, party: Sequence[Creature], rulings: Rulings
) -> list[Finding[Any]]:
    known = [(member.name or "", limits_in_game(member, rules, rulings)) for member in party]
    speeds = [(name, found) for name, limits in known if limits and (found := speeds_under(limits))]
    if not speeds:
        return []
    lowest = min((found.value for _, found in speeds), key=lambda speed: speed.walking)
    names = [name for name, found in speeds if found.value.walking == lowest.walking]
    pace = lowest.worded(lowest.walking)
    text = Phrase("{}, at speed {}", Strong(bearers_named(names)), Strong(pace))
    slowest = Finding("Slowest", names, text)
    slowest.minor = len(names) == len(party) > 1  # nobody holds the others up
    slowest.steps = [Phrase("{}: {}", name, on_foot(found).text) for name, found in speeds]
    if unknown := sum(limits is None for _, limits in known):
        slowest.short = Phrase("{} ({} not counted)", text, unknown)
        slowest.text = Phrase("{}. The game needs {}", slowest.short, rules.needs)
    return [slowest]


def bearers_named(names: Sequence[Text]) -> Text:
    """Lists names as in "Ada and Bo" or "Ada, Bo and 4 more", or else "Mule 1–6"."""
    if len(names) in (2, 3):
        return Phrase("{} and {}", joined(names[:-1]), names[-1])
    run = named_together(names)
    return run if isinstance(run, str) else first_few(names, 3)
