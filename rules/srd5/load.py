"""What a creature can carry, drag and draw, and how fast it then goes."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.load_rules import CarryLimits, Findings, LoadRules, SpeedLimit, Speeds
from rules.core.rulings import DEFAULTS, Ruling, Rulings
from rules.inventory.weighing import weigh_gear
from rules.loads.carry_limits import limits_in_game, on_foot, own_capacity, speeds_under, to_spare
from rules.srd5 import gear
from rules.srd5.blocks import base_speeds, block_of, block_used, build_of, strength_of
from rules.srd5.figures import pounds, rounded
from rules.srd5.gear import SCALES, size_or_medium
from rules.srd5.rulings import DRAWING, EDITION, ENCUMBRANCE, ONE_SIZE_UP, variant
from rules.srd5.sizes import Size, with_size
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal
from rules.units import POUND, show_number

DRAWN_PER_CARRIED = 5
_DRAGGING_FEET = 5
_HEAVILY = "heavily encumbered: disadvantage on Str, Dex and Con rolls"
# The variant's thresholds: each one's label, its share of the capacity, and the state past it.
_VARIANT = [
    ("Encumbered over", Fraction(1, 3), "encumbered"),
    ("Heavily encumbered over", Fraction(2, 3), _HEAVILY),
]


def carry_limits(creature: Creature, rulings: Rulings) -> CarryLimits:
    """Finds its limits. With a set capacity but no Strength or stat block, it has no speeds."""
    strength, own = strength_of(creature, rulings), own_capacity(creature)
    if not (strength or own):
        lacks = "{} has no Strength, and no stat block gives one. Add it, as in `strength:15`."
        raise Refusal(lacks, creature.name or "This body")
    size, build = size_or_medium(creature, rulings), build_of(creature, rulings)
    unladen = gear.unladen_speeds(creature, strength, rulings)

    def stage(label: str, times: Fraction | int, speeds: Speeds, *cited: Ruling) -> SpeedLimit:
        """Makes the limit that is so many times its capacity."""
        if strength and not own:
            usual = _by_strength(times, strength, size, build, rulings)
            limit = own_capacity(creature, usual) or usual
        elif own:
            limit = _multiplied(label, own, times)
        limit.label, limit.text = label, pounds(limit.value)
        limit.rulings = [*limit.rulings, *cited]
        if not (strength or block_of(creature, rulings)):
            return SpeedLimit(limit)
        rests_on = [*unladen.rulings, *limit.rulings]
        return SpeedLimit(limit, replace(unladen, value=speeds, rulings=rests_on))

    speeds, stages = unladen.value, []
    for times, (label, share, state) in enumerate(_VARIANT * variant(rulings), 1):
        stages.append(stage(label, share, speeds, ENCUMBRANCE.under(rulings)))
        speeds = gear.slowed(unladen.value, times, state)
    stages.append(stage("Capacity", 1, speeds))
    slow = unladen.value.each(lambda speed: min(speed, _DRAGGING_FEET), "pushing or dragging it")
    drag = stage("Push, drag or lift", 2, slow)
    draw = _multiplied("Draws", stages[-1].limit, DRAWN_PER_CARRIED)
    draw.rulings, draw.minor = [*draw.rulings, DRAWING], True
    takes_rider = partial(_takes_rider, size, rulings)
    return CarryLimits(SCALES, weigh_gear(creature, SCALES), stages, drag, draw, takes_rider)


def _multiplied(label: str, most: Finding[Fraction], times: Fraction | int) -> Finding[Fraction]:
    limit = most.value * times
    text = pounds(limit)
    working = [Phrase("{} × that = {}", str(times), text)] if times != 1 else []
    return Finding(label, limit, text, [*most.steps, *working], most.rulings, most.estimate)


def _by_strength(
    times: Fraction | int, strength: Finding[int], size: Finding[Size], build: str, rulings: Rulings
) -> Finding[Fraction]:
    """Multiplies what a Strength lets it carry, and rounds only once."""
    row = size.value.moved(1) if build else size.value
    # The capacity says where the Strength and the size are from, so other limits need not.
    steps = [*strength.steps, *size.steps] if times == 1 else []
    cited = [*strength.rulings, *size.rulings, EDITION.under(rulings)]
    if build:
        steps.append(f"{build}: {size.value} counts as {row}")
        cited.append(ONE_SIZE_UP)
    each = row.carry * times
    exact = strength.value * each
    limit = rounded(exact, rulings)
    working = f"{strength.value} × {show_number(each, 2)} for {row} = {show_number(exact, 2)}"
    steps.append(f"Strength {working} lb{', rounded down' * (limit != exact)}")
    return Finding("Capacity", limit * POUND, None, steps, cited, size.estimate)


def may_ride(rider: Size, mount: Size) -> bool:
    return mount.step > rider.step


def _takes_rider(mount: Finding[Size], rulings: Rulings, creature: Creature) -> Finding[bool]:
    rider = size_or_medium(creature, rulings)
    can = may_ride(rider.value, mount.value)
    text: Text = Strong("yes")
    if not can:
        text = Phrase("{}, a mount must be larger than {}", Strong("no"), str(rider.value))
    step = f"A {rider.value} rider, and a {mount.value} mount, which must be at least a size larger"
    return Finding("As a rider", can, text, [*rider.steps, step], rider.rulings)


def capacity(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[Fraction]:
    """Finds the most that it can carry, in kilograms."""
    return carry_limits(creature, rulings).capacity


def speeds_of(creature: Creature, rulings: Rulings) -> Finding[Speeds]:
    """Finds every speed that it has. Its armour and gear count if it has a Strength."""
    limits = limits_in_game(creature, LOADS, rulings)
    return (limits and speeds_under(limits)) or base_speeds(creature, rulings)


def speed(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[int]:
    """Finds its speed on foot, in feet. Its armour and gear count if it has a Strength."""
    return on_foot(speeds_of(creature, rulings))


def speed_and_room(creature: Creature, rulings: Rulings) -> Findings:
    """Sums up its load for a sheet, /party or a change of gear, beside other games' speeds."""
    if (limits := limits_in_game(creature, LOADS, rulings)) is None:
        return []
    findings = [to_spare(limits), replace(limits.load, label="5e load", minor=True)]
    speeds = speeds_under(limits)
    return [replace(on_foot(speeds), label="Walks"), *findings] if speeds else [*findings]


def _findings(creature: Creature, _: CarryLimits, _extra: Fraction, rulings: Rulings) -> Findings:
    scores = filter(None, [size_or_medium(creature, rulings), strength_of(creature, rulings)])
    return [*gear.heavy_weapons(creature, rulings), *scores, *block_used(creature, rulings)]


LOADS = LoadRules(
    SCALES, carry_limits, "a Strength or a stat block", _findings, gear.item_tables, with_size
)
