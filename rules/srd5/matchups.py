"""Says who can grapple, shove, drag, ride or move through whom."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.bestiary.identify import is_thing
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section, both_ways
from rules.core.rulings import DEFAULTS, Ruling, Rulings
from rules.core.several import as_a_row, called, numbered_apart, some_of
from rules.core.typical import working_of
from rules.inventory.weighing import carried_weight
from rules.loads.carry_limits import limits_in_game
from rules.srd5.blocks import block_used, grapple_immunity, is_of_people
from rules.srd5.figures import GAME, feet, pounds, rounded
from rules.srd5.gear import SCALES
from rules.srd5.load import LOADS, may_ride, speeds_of
from rules.srd5.rulings import EDITION, TWO_SIZES, revised
from rules.srd5.sizes import TINY, Size, size_of, space
from rules.text.phrase import Phrase, Text

_CONTEST = "Athletics against the target's Athletics or Acrobatics"
_SAVE = "The target saves with Strength or Dexterity against 8 + Str modifier + proficiency"


def _answer(label: str, can: bool, steps: Sequence[Text], *cited: Ruling) -> Finding[bool]:
    return Finding(label, can, "yes" if can else "no", steps, cited)


class _Way:
    """Works out what the `first` creature can do to the `second`."""

    def __init__(self, first: Creature, second: Creature, rulings: Rulings) -> None:
        self.first, self.second, self.rulings = first, second, rulings
        own, other = size_of(first, rulings).value, size_of(second, rulings).value
        self.own, self.other, self.above = own, other, other.step - own.step
        self.edition, self.immune = EDITION.under(rulings), grapple_immunity(second, rulings)
        sizes = f"{abs(self.above)} size{'s' * (abs(self.above) > 1)}"
        apart = f"{other} is {sizes} {'above' if self.above > 0 else 'below'} {own}"
        self.gap = apart if self.above else f"Both are {own}"

    def seize(self, label: str, effect: str) -> Finding[bool]:
        """Finds whether it can grapple or shove."""
        if label == "Grapple" and (immune := self.immune):
            return replace(immune, label=label, value=False, text="no (target immune)")
        can, limit = self.own.can_seize(self.other), f"{self.gap}, and the limit is one size above"
        roll = _SAVE if revised(self.rulings) else _CONTEST
        return _answer(label, can, [limit, roll, effect] if can else [limit], self.edition)

    def drag(self, grapple: Finding[bool]) -> Finding[Any]:
        """Finds its speeds with the other grappled. The value is the fastest in feet, or None."""
        if not grapple.value:
            return Finding("Drag", None, grapple.text, ["Only a grappled creature can be dragged"])
        free, share = speeds_of(self.first, self.rulings), Fraction(1)
        if self.above <= -2:
            step = f"{self.gap}, so full speed"
        elif self.other is TINY and revised(self.rulings):
            step = "In 5.2 a Tiny creature is dragged at full speed"
        else:
            share, step = Fraction(1, 2), f"{self.gap}, so half speed"
        speeds = free.value.each(lambda speed: rounded(speed * share, self.rulings))
        cited = [*free.rulings, self.edition]
        return Finding("Drag", speeds.fastest, str(speeds), [*free.steps, step], cited)

    def ride(self) -> Finding[bool]:
        rider, can = self.first, may_ride(self.own, self.other)
        if can and self.immune:
            return replace(self.immune, label="Ride", value=False, text="no (it cannot be held)")
        rule = f"{self.gap}. A mount is at least one size above, willing and built for it"
        limits = limits_in_game(self.second, LOADS, self.rulings) if can else None
        if not (limits and rider.body.weight):
            return _answer("Ride", can, [rule])
        total = rider.body.weight + carried_weight(rider, SCALES) + limits.load.value
        limit, working = limits.capacity, working_of(rider.body, "weight")
        step = Phrase("The mount would bear {}, and can carry {}", pounds(total), limit.text)
        text = "yes" if total <= limit.value else Phrase("too heavy at {}", pounds(total))
        steps = [rule, *working.steps, step]
        return Finding("Ride", total <= limit.value, text, steps, working.rulings)

    def move_through(self) -> Finding[bool]:
        can, cost = True, "It is difficult terrain, and no place to stop"
        if self.other is TINY and revised(self.rulings):
            reason, cost = "In 5.2 anyone can pass a Tiny creature", "It costs nothing extra"
        elif self.above > 0 and is_of_people(self.first, "hobbit"):
            reason = "A halfling can pass any larger creature"
        else:
            can, reason = abs(self.above) >= 2, f"{self.gap}. Passing a foe takes a gap of two"
        steps = [reason, cost if can else "An ally can always be passed"]
        return _answer("Move through", can, steps, self.edition, TWO_SIZES)


def _one_way(first: Creature, second: Creature, rulings: Rulings) -> list[Finding[Any]]:
    """Says what the first can do to the second."""
    if is_thing(first) or is_thing(second):
        step = "Only a creature grapples or shoves, and only another creature"
        return [_answer(label, False, [step]) for label in ("Grapple", "Shove")]
    way = _Way(first, second, rulings)
    grapple = way.seize("Grapple", "It takes a free hand")
    shove = way.seize("Shove", "It pushes 5 ft, or knocks prone")
    return [grapple, shove, way.drag(grapple), way.ride(), way.move_through()]


def against(first: Creature, second: Creature, rulings: Rulings) -> list[Finding[Any]]:
    """Sums up a matchup for /compare, whose first screen has room for one line."""
    grapple, *others = _one_way(first, second, rulings)
    return [grapple, *(found.as_minor() for found in others)]


def _size_and_space(creature: Creature, rulings: Rulings) -> Finding[Size]:
    size, square = size_of(creature, rulings), space(creature, rulings)
    blocks = [f"as {block.text}" for block in block_used(creature, rulings) if not block.minor]
    text = " · ".join([f"{size.value} · {square.text}", *blocks])
    steps = [*size.steps, *square.steps]
    return replace(size, label=called(creature), text=text, short=None, steps=steps)


def matchup(attacker: Creature, target: Creature, rulings: Rulings = DEFAULTS) -> Report:
    """Says what each can do to the other, and the space that each takes."""
    pair = numbered_apart([attacker, target])
    sizes = Section(None, [_size_and_space(creature, rulings) for creature in pair])
    first, second = map(called, pair)
    forth, back = _one_way(attacker, target, rulings), _one_way(target, attacker, rulings)
    title = Phrase("{}: {} against {}", GAME, first, second)
    both = [both_ways(*ways, first, second) for ways in zip(forth, back, strict=True)]
    sections = [
        Section(Phrase("{} against {}", first, second), forth),
        Section(Phrase("{} against {}", second, first), back),
        replace(sizes, title="Size and space"),
    ]
    return Report(title, sections, glance=Report(title, [Section(None, both), sizes]))


def matchup_in_brief(attacker: Creature, target: Creature, rulings: Rulings) -> Report:
    """Gives a matchup whose first screen is two facts, for one line among several targets."""
    report = matchup(attacker, target, rulings)
    held, holds = (way.findings[0] for way in report.sections[:2])
    return as_a_row(report, [held, replace(holds, label="Grapples back")])


def board_facts(foe: Creature, party: Sequence[Creature], rulings: Rulings) -> list[Text]:
    """Words a foe's size, and who in the party can grapple it, for an encounter's board."""
    size = size_of(foe, rulings)
    space = f"{size.about}{size.value} ({feet(size.value.space)})"
    if grapple_immunity(foe, rulings):
        return [space, "cannot be grappled"]
    measured, able = [], []
    for member in party:
        with suppress(MissingMeasurement):
            if size_of(member, rulings).value.can_seize(size.value):
                able.append(member)
            measured.append(member)
    return [space, Phrase("{} can grapple", some_of(able, measured))] if measured else [space]
