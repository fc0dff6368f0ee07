"""Finds what else follows from a size or a Strength: hit die, squeezing, jumps, food and water."""

from fractions import Fraction
from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding, signed
from rules.core.load_rules import WALK
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.system import Leap, ObstacleRules
from rules.loads.carry_limits import limits_in_game, on_foot
from rules.srd5.blocks import block_of, grapple_immunity, is_monster, strength_of
from rules.srd5.figures import feet, pounds, rounded
from rules.srd5.load import LOADS, speeds_of
from rules.srd5.rulings import EDITION, PLAYABLE, revised
from rules.srd5.sizes import GIVEN, TINY, size_beside_its_body, size_of, space_for
from rules.text.phrase import Phrase
from rules.units import FOOT, POUND, is_estimate, show_number


def size_and_space(creature: Creature, rulings: Rulings) -> list[Finding[Any]]:
    size = size_beside_its_body(creature, rulings)
    return [size, space_for(size)]


def by_size(creature: Creature, rulings: Rulings) -> list[Finding[Any]]:
    size, edition = size_of(creature, rulings).value, [EDITION.under(rulings)]
    row = f"From the {size} row"
    findings: list[Finding[Any]] = []
    # A character's goes by class. "Large creature" asks for the whole row.
    is_a_bare_size = creature.traits.keys() == {GIVEN.key} and not creature.saved
    if is_monster(creature, rulings) or is_a_bare_size:
        findings.append(Finding("Hit die", size.hit_die, f"d{size.hit_die}", [row]))
    if size is not TINY:
        gap, cost = size.moved(-1), "It is difficult terrain"
        if not revised(rulings):
            cost = (
                "Each foot costs 2. It has disadvantage on attacks and Dexterity saves, "
                "and attacks on it have advantage"
            )
        steps = [f"A gap meant for one size below {size}", cost]
        findings.append(Finding("Squeezes into", gap, f"a {gap} gap", steps, edition))
    ration, step = size.rations, row
    if not revised(rulings):
        ration, step = Fraction(1), "In 5.1 size makes no difference. Heat doubles the water"
    gallons = f"{show_number(ration, 2)} gallon{'s' * (ration > 1)}"
    food = Finding("Food a day", ration * POUND, pounds(ration * POUND), [step], edition)
    return [*findings, food, Finding("Water a day", ration, gallons, [step], edition)]


def jumps(creature: Creature, rulings: Rulings = DEFAULTS) -> list[Finding[Fraction]]:
    """Finds its long jump, high jump and reach in feet after a run, if it has a Strength."""
    if (strength := strength_of(creature, rulings)) is None:
        return []
    score, edition = strength.value, [EDITION.under(rulings)]
    modifier = (score - 10) // 2
    high = max(3 + modifier, 0)

    def jump(label: str, distance: int, rule: str) -> Finding[Fraction]:
        standing = feet(rounded(Fraction(distance, 2), rulings))
        steps = [f"{rule}, after a run of 10 ft. Half that from standing"]
        text = f"{feet(distance)} ({standing} standing)"
        return Finding(label, Fraction(distance), text, steps, edition)

    by_score = f"A foot for each point of Strength {score}"
    by_modifier = f"3 ft and the Strength modifier of {signed(modifier)}, at least 0"
    found = [jump("Long jump", score, by_score), jump("High jump", high, by_modifier)]
    if height := creature.body.height:
        reach = rounded(high + height / FOOT * Fraction(3, 2), rulings)
        steps = [Phrase("{} + 1.5 × {}", feet(high), creature.body.worded("height"))]
        guessed = "height" in creature.body.estimated
        text = f"{show_number(reach, 1)} ft"
        found.append(Finding("Reach in a jump", reach, text, steps, edition, guessed))
    return found


def _leap(creature: Creature, upward: bool, rulings: Rulings) -> Leap | None:
    found, height = jumps(creature, rulings), creature.body.height
    if not found or (upward and not height):
        return None
    jump = found[upward].value
    arms = height / FOOT * Fraction(3, 2) if upward and height else Fraction(0)

    def reaching(leap: Fraction) -> tuple[Fraction, str]:
        far = rounded(rounded(leap, rulings) + arms, rulings)
        if is_estimate(arms):
            return far * FOOT, f"about {show_number(far, 1)} ft"
        return far * FOOT, feet(far)

    return Leap(reaching(jump / 2), reaching(jump), found[-1 if upward else 0])


def _modes(creature: Creature, rulings: Rulings) -> list[str]:
    """Names its ways of moving. Other books' peoples list only a walk, so their bodies decide."""
    block = block_of(creature, rulings)
    if not block or PLAYABLE in block.cited(rulings):
        return []
    return [WALK, *(mode for mode, pace in speeds_of(creature, rulings).value.by_mode if pace)]


def _cramped(creature: Creature, width: Fraction, rulings: Rulings) -> str | None:
    if width >= size_of(creature, rulings).value.space * FOOT:
        return None
    return "difficult terrain" if revised(rulings) else "squeezing"


OBSTACLES = ObstacleRules(_modes, _leap, "a Strength", _cramped)


def strength_and_speed(creature: Creature, rulings: Rulings) -> list[Finding[Any]]:
    findings: list[Finding[Any]] = [*filter(None, [strength_of(creature, rulings)])]
    if findings or block_of(creature, rulings):
        speeds = speeds_of(creature, rulings)
        findings.append(on_foot(speeds))
        findings += [
            Finding(mode.capitalize(), pace, feet(pace), speeds.steps)
            for mode, pace in speeds.value.by_mode
            if mode != WALK
        ]
    limits = limits_in_game(creature, LOADS, rulings)
    return [*findings, limits.capacity, limits.drag.limit] if limits and limits.drag else findings


def immunity(creature: Creature, rulings: Rulings) -> list[Finding[bool]]:
    return [found] if (found := grapple_immunity(creature, rulings)) else []
