"""What a creature can carry, drag and draw, and how fast it then goes."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from rules.core.body import MissingMeasurement
from rules.core.carrying import Bearing, LoadRules, Pace
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import DEFAULTS, Rulings
from rules.srd5.blocks import is_of_people
from rules.srd5.figures import feet, pounds, rounded
from rules.srd5.gear import COINS_PER_POUND, carried, field_weight, worn_suit
from rules.srd5.rulings import (
    DRAWING,
    EDITION,
    ENCUMBRANCE,
    ONE_SIZE_UP,
    ORDINARY,
    WORN_ARMOR,
    revised,
    variant,
)
from rules.srd5.scores import base_speed, build_of, strength_of
from rules.srd5.sizes import MEDIUM, Size, size_of
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Fix, Refusal
from rules.units import POUND, show_number

DRAWN_PER_CARRIED = 5
# In feet.
_DRAGGING_SPEED, _PENALTY = 5, 10


@dataclass(frozen=True)
class Bearer:
    """A creature that has a Strength, under one table's rulings. Weights are in kilograms."""

    creature: Creature
    rulings: Rulings
    strength: Finding[int]
    size: Finding[Size]
    load: Finding[Fraction]

    def _limit(self, label: str, times: Fraction | int) -> Finding[Fraction]:
        """That many times its capacity, rounded once."""
        size, score = self.size.value, self.strength.value
        steps: list[Text] = []
        cited = [EDITION.under(self.rulings)]
        if build := build_of(self.creature, self.rulings):
            steps.append(f"{build}: {size} counts as {size.moved(1)}")
            size = size.moved(1)
            cited.append(ONE_SIZE_UP)
        each = size.carry * times
        exact = score * each
        limit = rounded(exact, self.rulings)
        working = f"Strength {score} × {show_number(each, 2)} for {size} = {show_number(exact, 2)}"
        steps.append(f"{working} lb{', rounded down' * (limit != exact)}")
        kilograms = limit * POUND
        return Finding(label, kilograms, pounds(kilograms), steps, cited, self.size.estimate)

    @property
    def capacity(self) -> Finding[Fraction]:
        found = self._limit("Capacity", 1)
        steps = [*self.strength.steps, *self.size.steps, *found.steps]
        cited = [*self.strength.rulings, *self.size.rulings, *found.rulings]
        return replace(found, steps=steps, rulings=list(dict.fromkeys(cited)))

    @property
    def drag_limit(self) -> Finding[Fraction]:
        return self._limit("Push, drag or lift", 2)

    @property
    def draw_limit(self) -> Finding[Fraction]:
        capacity = self.capacity
        limit = capacity.value * DRAWN_PER_CARRIED
        steps = [*capacity.steps, Phrase("{} × that = {}", DRAWN_PER_CARRIED, pounds(limit))]
        cited = [*capacity.rulings, DRAWING]
        return Finding("Draws", limit, pounds(limit), steps, cited, capacity.estimate)

    @property
    def thresholds(self) -> list[Finding[Fraction]]:
        """The variant's two, past each of which it slows. The standard rule has none."""
        if not variant(self.rulings):
            return []
        limits = {"Encumbered over": Fraction(1, 3), "Heavily encumbered over": Fraction(2, 3)}
        cited = [ENCUMBRANCE.under(self.rulings)]
        return [replace(self._limit(*one), rulings=cited) for one in limits.items()]

    @property
    def unladen_speed(self) -> Finding[int]:
        """With what its armour costs it."""
        found = base_speed(self.creature, self.rulings)
        suit = worn_suit(self.creature)
        if not suit or not suit.strength or self.strength.value >= suit.strength:
            return found
        speed, cited = found.value, [WORN_ARMOR]
        step = f"{suit.name} asks for Strength {suit.strength}, and it has {self.strength.value}"
        aside = ""
        if variant(self.rulings):
            step += ", but the variant waives that"
            cited.append(ENCUMBRANCE.under(self.rulings))
        elif not revised(self.rulings) and is_of_people(self.creature, "dwarf"):
            step += ", but in 5.1 armour slows no dwarf"
        else:
            speed, step = max(speed - _PENALTY, 0), f"{step}: {feet(_PENALTY)} slower"
            aside = f" ({suit.name.lower()} needs Strength {suit.strength})"
        steps, cited = [*found.steps, step], [*found.rulings, *cited]
        return Finding("Speed", speed, feet(speed) + aside, steps, cited, found.estimate)

    def speed_with(self, extra: Fraction = Fraction(0)) -> Finding[int]:
        """With that much on top of its own load."""
        found, total = self.unladen_speed, self.load.value + extra
        passed = [one for one in self.thresholds if total > one.value]
        if total > (limit := self.drag_limit).value:
            speed, state = 0, "too heavy to drag"
        elif total > (limit := self.capacity).value:
            speed, state = min(found.value, _DRAGGING_SPEED), "pushing or dragging it"
        elif passed:
            limit, speed = passed[-1], max(found.value - _PENALTY * len(passed), 0)
            state = "encumbered"
            if passed[1:]:
                state = "heavily encumbered: disadvantage on Str, Dex and Con rolls"
        else:
            return found
        step = Phrase("{} is over {}: {}", pounds(total), pounds(limit.value), state)
        steps, cited = [*found.steps, step], [*found.rulings, *limit.rulings]
        return Finding("Speed", speed, f"{feet(speed)} ({state})", steps, cited, found.estimate)

    @property
    def bearing(self) -> Bearing:
        speed, capacity, drag = self.unladen_speed.value, self.capacity, self.drag_limit
        # Keyed by speed, since a slow creature may reach 0 before its capacity.
        limits = {
            max(speed - _PENALTY * slowed, 0): limit
            for slowed, limit in enumerate([*self.thresholds, capacity])
        }
        paces = [_pace(limit, at) for at, limit in limits.items()]
        laden = next((one for one in paces if self.load.value <= one.limit.value), paces[-1])
        return Bearing(
            self.load,
            paces,
            drag,
            _pace(drag, min(speed, _DRAGGING_SPEED)),
            replace(laden, limit=self.draw_limit),
            partial(_takes_rider, self.size, self.rulings),
        )


def _pace(limit: Finding[Fraction], speed: int) -> Pace:
    return Pace(limit, speed, feet(speed))


def may_ride(rider: Size, mount: Size) -> bool:
    return mount.step > rider.step


def _takes_rider(mount: Finding[Size], rulings: Rulings, creature: Creature) -> Finding[bool]:
    rider = _size_or_medium(creature, rulings)
    can = may_ride(rider.value, mount.value)
    text: Text = Strong("yes")
    if not can:
        text = Phrase("{}, a mount must be larger than {}", Strong("no"), str(rider.value))
    step = f"A {rider.value} rider, and a {mount.value} mount, which must be at least a size larger"
    return Finding("As a rider", can, text, [*rider.steps, step], rider.rulings)


def _size_or_medium(creature: Creature, rulings: Rulings) -> Finding[Size]:
    try:
        return size_of(creature, rulings)
    except MissingMeasurement:
        return Finding("Size", MEDIUM, None, ["No size is known, so Medium"], [ORDINARY])


def bearer_if_known(creature: Creature, rulings: Rulings) -> Bearer | None:
    """None for a creature with no Strength."""
    if (strength := strength_of(creature, rulings)) is None:
        return None
    size = _size_or_medium(creature, rulings)
    return Bearer(creature, rulings, strength, size, carried(creature))


def bearer_of(creature: Creature, rulings: Rulings) -> Bearer:
    if bearer := bearer_if_known(creature, rulings):
        return bearer
    raise Refusal(
        "{} has no Strength, and no stat block gives one. Add it, as in `strength:15`.",
        creature.name or "This body",
    ).offering(Fix("Use Strength 10", {"strength": 10}))


def capacity(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[Fraction]:
    """The most that it can carry, in kilograms."""
    return bearer_of(creature, rulings).capacity


def speed(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[int]:
    """On foot, in feet. Its armour and gear count if it has a Strength."""
    bearer = bearer_if_known(creature, rulings)
    return bearer.speed_with() if bearer else base_speed(creature, rulings)


def _bearing(creature: Creature, rulings: Rulings) -> Bearing | None:
    bearer = bearer_if_known(creature, rulings)
    return bearer.bearing if bearer else None


LOADS = LoadRules(
    _bearing,
    "a Strength or a stat block",
    POUND / COINS_PER_POUND,
    lambda creature, _: carried(creature).value,
    field_weight,
)
