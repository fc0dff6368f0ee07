"""OD&D's rule for loads: a bearer's limits, the coins that it can still take, and what to drop."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.bestiary.identify import entry_of, people_of
from rules.core.common_traits import KNOWN_RACE, RACE
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding
from rules.core.load_rules import WALK, CarryLimits, Findings, LoadRules, SpeedLimit, Speeds
from rules.core.rulings import Rulings
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR
from rules.inventory.strength import strength_in_use
from rules.inventory.weighing import weigh_armor, weigh_gear
from rules.loads.carry_limits import limits_in_game, on_foot, own_capacity, speeds_under
from rules.odnd import carrying
from rules.odnd.carrying import SCALES, BriefLoad, PoundsAndCoins, item_table, strength_row
from rules.odnd.rulings import ASSUMED_RACE, PACK_ANIMALS, SPEED_12
from rules.text.names import loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal
from rules.units import GP, POUND, is_estimate, show_number

_HUNDREDTH_POUND = POUND / 100
# Each pack animal's entry in the bestiary, and the most that it carries in GP.
_PACK_ANIMALS = {
    "mule": ("Mule", 3_500),
    "light horse": ("Riding horse", 3_000),
    "medium horse": ("Horse", 3_750),
    "heavy horse": ("Warhorse", 4_500),
    "draft horse": ("Draft horse", 4_500),
}
_BY_RACE = {loose_key(kind): kind for kind in _PACK_ANIMALS}
_BY_ENTRY = {entry: kind for kind, (entry, _) in _PACK_ANIMALS.items()}


def carry_limits(creature: Creature, _: Rulings) -> CarryLimits:
    """Finds the one limit of a pack animal, or else a character's limit at each speed."""
    entry = entry_of(creature)
    kind = _BY_RACE.get(loose_key(RACE.of(creature) or "")) or (entry and _BY_ENTRY.get(entry.name))
    if kind:
        _entry, coins = _PACK_ANIMALS[kind]
        step = Phrase("A {} carries {:,} GP at most", kind, coins)
        usual = Finding("Capacity", coins * GP, PoundsAndCoins(coins * GP), [step], [PACK_ANIMALS])
        only = SpeedLimit(own_capacity(creature, usual) or usual)
        return CarryLimits(SCALES, weigh_gear(creature, SCALES), [only])
    race, body, strength = _race(creature), creature.body, strength_in_use(creature)
    if body.weight is None:
        raise MissingMeasurement("weight", "Carrying capacity", creature.name)
    if strength is None:
        raise Refusal("Carrying capacity needs a Strength. Add one, as in `strength:12`.")
    row = strength_row(strength.value)
    limits = carrying.load_limits(body.weight, race.value, row.value)
    guessed = "weight" in body.estimated
    if own := own_capacity(creature, replace(limits[0], estimate=guessed)):
        limits, guessed = carrying.limits_within(own), own.estimate
    cited = [SPEED_12, *race.rulings, *row.rulings]
    stages: list[SpeedLimit] = []
    for limit, speed in zip(limits, carrying.DIVISORS, strict=True):
        speeds = Finding("Speed", Speeds(((WALK, speed),)), None, (), cited, guessed)
        stages.insert(0, SpeedLimit(limit.as_minor(), speeds))
    return CarryLimits(SCALES, weigh_gear(creature, SCALES), stages)


def _race(creature: Creature) -> Finding[str]:
    typical = typical_of(creature)
    given = RACE.of(creature) or (typical.name if typical else None)
    if given is None:
        return Finding("Race", "human", "human (assumed)", rulings=[ASSUMED_RACE])
    if known := KNOWN_RACE.find(given if typical else people_of(given)):
        return Finding("Race", known, minor=True)
    raise Refusal("The carrying table has no column for {}. Try `race:human`.", quoted(given))


def _whole_coins(room: Fraction) -> str:
    return show_number(room / GP if is_estimate(room) else Fraction(room // GP), 0)


def _coins_to_spare(limits: CarryLimits, extra: Fraction = Fraction(0)) -> Finding[int]:
    """Counts the whole coins that can be added without slowing down."""
    load, stage = limits.load.value + extra, limits.speed_limit_with(extra)
    if stage is None:
        return Finding("Coins to spare", 0, "none, overloaded", minor=bool(extra))
    room = stage.limit.value - load
    steps: list[Text] = [
        "The limit less the load, at 10 GP to the pound, rounded down",
        Phrase("{} less {}", PoundsAndCoins(stage.limit.value), PoundsAndCoins(load)),
    ]
    short: Text = _whole_coins(room)
    text = f"{short} GP"
    if stage.speeds:
        text += " at this speed"
        short = Phrase("{} at this speed", Strong(_whole_coins(room)))
    if stage.limit is not limits.capacity:
        text += f", {_whole_coins(limits.capacity.value - load)} GP at speed 3"
    cited, guessed = stage.limit.rulings, is_estimate(room)
    return Finding("Coins to spare", room // GP, text, steps, cited, guessed, short=short)


def _to_drop(limits: CarryLimits, extra: Fraction) -> list[Finding[Fraction]]:
    """Says what to drop to reach the next speed, unless it is at the fastest."""
    load = limits.load.value + extra
    passed = [stage for stage in limits.speed_limits if load > stage.limit.value]
    if not passed:
        return []
    limit, over = passed[-1].limit, load - passed[-1].limit.value
    # It is rounded up, so that dropping what is shown is enough.
    shown = over if is_estimate(over) else ceil(over / _HUNDREDTH_POUND) * _HUNDREDTH_POUND
    label, text = f"To reach speed {passed[-1].walking}", Phrase("drop {}", PoundsAndCoins(shown))
    step = Phrase("{} less {}", PoundsAndCoins(load), PoundsAndCoins(limit.value))
    short = Phrase("drop {}", BriefLoad(over, round_up=True))
    # The verdict has said how far a load is past the capacity.
    return [Finding(label, over, text, [step], short=short, minor=limit is limits.capacity)]


def _findings(creature: Creature, limits: CarryLimits, extra: Fraction, _: Rulings) -> Findings:
    coins, strength = _coins_to_spare(limits, extra), strength_in_use(creature)
    if not (limits.speed_limits[0].speeds and strength):
        return [coins, Finding("Speed", None, "the game gives it none", minor=True)]
    body = Finding("Body weight", creature.body.weight, creature.body.worded("weight"), minor=True)
    scores = [*[strength] * bool(strength.steps), strength_row(strength.value)]
    return [coins, *_to_drop(limits, extra), body, _race(creature), *scores]


LOADS = LoadRules(
    SCALES,
    carry_limits,
    "a mule, a horse, or a human, elf, dwarf or hobbit with a weight and a Strength",
    _findings,
    items=lambda _: [item_table()],
    copper_to_gold=50,
    gold_to_platinum=5,
)


def load_on_sheet(creature: Creature, rulings: Rulings) -> Findings:
    findings: Findings = []
    if worn := SCALES.worn(creature):
        findings.append(weigh_armor(worn, SCALES))
    elif armor := ARMOR.of(creature):
        findings.append(ARMOR.finding(armor))
    limits, strength = limits_in_game(creature, LOADS, rulings), strength_in_use(creature)
    if limits and strength and (speeds := speeds_under(limits)):
        findings += [limits.load, on_foot(speeds)]
        findings += [row] if (row := strength_row(strength.value)).rulings else []
    return findings


def speed_and_coins(creature: Creature, rulings: Rulings) -> Findings:
    """Gives its speed and the coins that it can still take, for /party and a change of gear."""
    if (limits := limits_in_game(creature, LOADS, rulings)) is None:
        return []
    speeds, coins = speeds_under(limits), _coins_to_spare(limits)
    coins.short = coins.short and f"{coins.value:,}"  # the speed is beside it
    return [on_foot(speeds), coins] if speeds else [coins]
