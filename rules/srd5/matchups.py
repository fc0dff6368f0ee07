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


def _answer(label: str, can: bool, steps: list[Text], *cited: Ruling) -> Finding[bool]:
    return Finding(label, can, "yes" if can else "no", steps, cited)


def _may_grapple(own: Size, other: Size) -> bool:
    return other.step <= own.step + 1


def _gap(own: Size, other: Size) -> str:
    steps = other.step - own.step
    if not steps:
        return f"Both are {own}"
    sizes = f"{abs(steps)} size{'s' * (abs(steps) > 1)}"
    return f"{other} is {sizes} {'above' if steps > 0 else 'below'} {own}"


def _grapple_and_shove(
    target: Creature, own: Size, other: Size, rulings: Rulings
) -> list[Finding[bool]]:
    can = _may_grapple(own, other)
    limit = f"{_gap(own, other)}, and the limit is one size above"
    roll = "Athletics against the target's Athletics or Acrobatics"
    if revised(rulings):
        roll = "The target saves with Strength or Dexterity against 8 + Str modifier + proficiency"
    effects = {"Grapple": "It takes a free hand", "Shove": "It pushes 5 ft, or knocks prone"}
    grapple, shove = (
        _answer(label, can, [limit, roll, does] if can else [limit], EDITION.under(rulings))
        for label, does in effects.items()
    )
    if immune := grapple_immunity(target, rulings):
        grapple = Finding("Grapple", False, "no (target immune)", immune.steps, immune.rulings)
    return [grapple, shove]


def _drag(
    creature: Creature, grapple: Finding[bool], own: Size, other: Size, rulings: Rulings
) -> Finding[Any]:
    """Finds its speeds with the other grappled. The value is the fastest in feet, or None."""
    if not grapple.value:
        return Finding("Drag", None, grapple.text, ["Only a grappled creature can be dragged"])
    free = speeds_of(creature, rulings)
    share = Fraction(1)
    if own.step - other.step >= 2:
        step = f"{_gap(own, other)}, so full speed"
    elif other is TINY and revised(rulings):
        step = "In 5.2 a Tiny creature is dragged at full speed"
    else:
        share, step = Fraction(1, 2), f"{_gap(own, other)}, so half speed"
    speeds = free.value.each(lambda speed: rounded(speed * share, rulings))
    cited = [*free.rulings, EDITION.under(rulings)]
    return Finding("Drag", speeds.fastest, str(speeds), [*free.steps, step], cited)


def _ride(
    rider: Creature, mount: Creature, own: Size, other: Size, rulings: Rulings
) -> Finding[bool]:
    rule = f"{_gap(own, other)}. A mount is at least one size above, willing and built for it"
    if may_ride(own, other) and (immune := grapple_immunity(mount, rulings)):
        return Finding("Ride", False, "no (it cannot be held)", immune.steps, immune.rulings)
    found = _answer("Ride", may_ride(own, other), [rule])
    if found.value and rider.body.weight and (limits := limits_in_game(mount, LOADS, rulings)):
        total = rider.body.weight + carried_weight(rider, SCALES) + limits.load.value
        limit = limits.capacity
        step = Phrase("The mount would bear {}, and can carry {}", pounds(total), limit.text)
        working = working_of(rider.body, "weight")
        found.steps, found.rulings = [rule, *working.steps, step], working.rulings
        if total > limit.value:
            found.value, found.text = False, Phrase("too heavy at {}", pounds(total))
    return found


def _move_through(creature: Creature, own: Size, other: Size, rulings: Rulings) -> Finding[bool]:
    cost = "It is difficult terrain, and no place to stop"
    if other is TINY and revised(rulings):
        can, reason, cost = True, "In 5.2 anyone can pass a Tiny creature", "It costs nothing extra"
    elif other.step > own.step and is_of_people(creature, "hobbit"):
        can, reason = True, "A halfling can pass any larger creature"
    else:
        can = abs(own.step - other.step) >= 2
        reason = f"{_gap(own, other)}. Passing a foe takes a gap of two"
    steps: list[Text] = [reason, cost if can else "An ally can always be passed"]
    return _answer("Move through", can, steps, EDITION.under(rulings), TWO_SIZES)


def _one_way(first: Creature, second: Creature, rulings: Rulings) -> list[Finding[Any]]:
    """Says what the first can do to the second."""
    if is_thing(first) or is_thing(second):
        step = "Only a creature grapples or shoves, and only another creature"
        return [_answer(label, False, [step]) for label in ("Grapple", "Shove")]
    own, other = size_of(first, rulings).value, size_of(second, rulings).value
    grapple, shove = _grapple_and_shove(second, own, other, rulings)
    drag = _drag(first, grapple, own, other, rulings)
    ride = _ride(first, second, own, other, rulings)
    return [grapple, shove, drag, ride, _move_through(first, own, other, rulings)]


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
            if _may_grapple(size_of(member, rulings).value, size.value):
                able.append(member)
            measured.append(member)
    return [space, Phrase("{} can grapple", some_of(able, measured))] if measured else [space]
