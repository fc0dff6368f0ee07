"""Defines what a game declares about loads: what things weigh, and what a bearer can carry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rules.core.creature import Creature
from rules.core.equipment import ItemTable
from rules.core.finding import Finding
from rules.core.rulings import Ruling, Rulings
from rules.text.phrase import Text
from rules.units import POUND, Estimate, show_number, weight

Findings = list[Finding[Any]]

COINS_PER_POUND = 10
CoinRate = int | Estimate
# The rate for a game that has no rule for coins.
BORROWED_RATE = Estimate(COINS_PER_POUND)

Speed = Fraction | int
WALK, FLY = "walk", "fly"
# Each way of moving, and its name after a distance. Of equal speeds, the earlier is named first.
MODES = {
    FLY: "flying",
    "swim": "swimming",
    WALK: "walking",
    "climb": "climbing",
    "burrow": "burrowing",
}


class Worn(NamedTuple):
    """Describes the armour that a creature wears, as one game weighs it."""

    kind: str
    weight: Fraction
    # How that weight was found.
    working: Text
    # The name of the item that is this armour, and of which one piece is not counted again.
    item: str | None = None
    rulings: Sequence[Ruling] = ()


@dataclass(frozen=True)
class Scales:
    """Says how a game weighs the two things on which games disagree: coins and worn armour."""

    coins_per_pound: CoinRate
    worn: Callable[[Creature], Worn | None]
    # These word a weight in the game's own units, in full and for a first screen.
    worded: Callable[[Fraction], Text] = weight
    briefly: Callable[[Fraction], Text | None] = lambda _: None
    coin_rulings: Sequence[Ruling] = ()

    @property
    def coin(self) -> Fraction:
        return POUND / self.coins_per_pound

    def finding(self, label: Text, kilograms: Fraction) -> Finding[Fraction]:
        return Finding(label, kilograms, self.worded(kilograms), short=self.briefly(kilograms))

    def total(self, label: Text, parts: Sequence[Finding[Fraction]]) -> Finding[Fraction]:
        """Adds up some weights, keeping the working of each."""
        total = self.finding(label, sum((part.value for part in parts), Fraction(0)))
        total.steps = [line for part in parts for line in (part.line, *part.steps)]
        total.rulings = list(dict.fromkeys(ruling for part in parts for ruling in part.rulings))
        total.estimate |= any(part.estimate for part in parts)
        total.at_least = any(part.at_least for part in parts)
        total.minor = not (total.value or total.at_least)
        return total


@dataclass(frozen=True, slots=True)
class Speeds:
    """Says how fast a creature goes in each way that it moves. `slowed` says what slows it."""

    by_mode: tuple[tuple[str, Speed], ...]
    # What follows each number, such as " ft".
    unit: str = ""
    slowed: str = ""

    @property
    def walking(self) -> int:
        return int(dict(self.by_mode)[WALK])

    @property
    def fastest(self) -> Speed:
        return max(speed for _, speed in self.by_mode)

    def each(self, change: Callable[[Speed], Speed], slowed: str = "") -> "Speeds":
        """Changes every speed alike, and takes none below 0."""
        changed = tuple((mode, max(change(speed), 0)) for mode, speed in self.by_mode)
        return Speeds(changed, self.unit, slowed)

    def worded(self, speed: Speed) -> str:
        return f"{show_number(Fraction(speed), 2)}{self.unit}"

    def __str__(self) -> str:
        moving = {mode: speed for mode, speed in self.by_mode if speed}
        text = self.worded(self.fastest)
        if moving.keys() - {WALK}:
            modes = sorted(filter(moving.get, MODES), key=lambda mode: -moving[mode])
            text = ", ".join(f"{self.worded(moving[mode])} {MODES[mode]}" for mode in modes)
        return f"{text} ({self.slowed})" if self.slowed else text


class SpeedLimit(NamedTuple):
    """Holds the most that can be carried at one speed. A load equal to it keeps the speed."""

    limit: Finding[Fraction]
    # This is None where the game gives no speed, as for a pack animal.
    speeds: Finding[Speeds] | None = None

    @property
    def walking(self) -> int | None:
        return self.speeds.value.walking if self.speeds else None


@dataclass(frozen=True)
class CarryLimits:
    """Says what one bearer carries now and could carry. Every limit includes its present load.

    The bearer need not be a creature: one limit with no speed is enough.
    """

    scales: Scales
    # The parts of its present load, such as armour and gear.
    carried: Sequence[Finding[Fraction]]
    # There is at least one. The fastest comes first, so the limits rise.
    speed_limits: Sequence[SpeedLimit]
    # The most that it can push, drag or lift.
    drag: SpeedLimit | None = None
    # The most that it can pull as a vehicle with its cargo.
    draw: Finding[Fraction] | None = None
    # Says whether a creature may ride it, weight aside. This is None where only weight counts.
    takes_rider: Callable[[Creature], Finding[bool]] | None = None
    # The vehicles that it draws now, with their cargo. The limits allow for them already.
    drawn: Finding[Fraction] | None = None
    name: Text = ""

    @cached_property
    def load(self) -> Finding[Fraction]:
        return self.scales.total("Load", self.carried)

    @property
    def capacity(self) -> Finding[Fraction]:
        return self.speed_limits[-1].limit

    def speed_limit_with(self, extra: Fraction = Fraction(0)) -> SpeedLimit | None:
        """Finds the limit that it is within with that much more, or None if it is overloaded."""
        total = self.load.value + extra
        return next((stage for stage in self.speed_limits if total <= stage.limit.value), None)

    def room_at(self, speed: int = 0) -> Fraction:
        """Says how much more it can take and still walk at that speed, if it has speeds."""
        kept = (s for s in self.speed_limits if s.walking is None or s.walking >= speed)
        most = max((stage.limit.value for stage in kept), default=Fraction(0))
        return max(most - self.load.value, Fraction(0))


@dataclass(frozen=True)
class Holder:
    """Describes a bearer that is no creature, or one `form` of it, in kilograms and cubic metres.

    A limit that is None, 0 or blank does not apply.
    """

    name: str
    scales: Scales
    most: Fraction | None = None
    volume: Fraction | None = None
    # The volume for a liquid, where that differs.
    liquid: Fraction = Fraction(0)
    source: str = ""
    form: str = ""
    # This is "creatures" or "objects" where the limits are for only those.
    takes: str = ""
    drawn: bool = False
    # The most that one piece may weigh.
    piece: Fraction = Fraction(0)
    largest: str = ""
    places: int = 0
    # Gives the places that a creature takes, which is 0 if it is too large, with its size as text.
    places_taken: Callable[[Creature], Finding[int]] = lambda _: Finding("Size", 1)
    # Whether `most` is for cargo alone, apart from those who have places.
    has_hold: bool = False
    counts: Sequence[tuple[int, str]] = ()
    # It has the first of its `speeds` up to this weight, and then the second.
    full_speed: Fraction = Fraction(0)
    speeds: tuple[str, str] = ("", "")
    # An aid bears nothing itself, and multiplies what a creature lifts.
    lift_times: int = 0
    # Completes "Yes, if ...".
    proviso: str = ""
    notes: Sequence[Text] = ()
    steps: Sequence[Text] = ()
    rulings: Sequence[Ruling] = ()


@dataclass(frozen=True)
class LoadRules:
    """Holds a game's rule for loads, from which rules/loads answers /carry, /loot and /party."""

    scales: Scales
    # Finds a creature's limits, or raises a `Refusal` that says why the game has no rule for it.
    limits: Callable[[Creature, Rulings], CarryLimits]
    # Completes "The game needs ...".
    needs: Text
    # Gives what else the game has to say of a bearer, given its limits and the weight added.
    findings: Callable[[Creature, CarryLimits, Fraction, Rulings], Findings] = lambda *_: []
    # Gives the game's own table of items, and then those of its other editions.
    items: Callable[[Rulings], Sequence[ItemTable]] = lambda _: ()
    # Gives a creature the size of that name, in a game where size changes the limits.
    with_size: Callable[[Creature, str], Creature] | None = None
    copper_to_gold: int = 100
    gold_to_platinum: int = 10
    # Maps the loose key of each name to the forms of a bearer that is no creature.
    holders: Callable[[Rulings], Mapping[str, Sequence[Holder]]] = lambda _: {}
