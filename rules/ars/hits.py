"""Works out what a hit does."""

from typing import Any

from rules.ars.anatomy import part_of
from rules.ars.levels import part_levels
from rules.ars.parts import BRAIN, PARTS, WHOLE_BODY, Attack, Part, which_side
from rules.ars.reports import counted, named, report
from rules.ars.rulings import DAMAGE, EYE, EYE_AND_ARMOR, PART_AND_WHOLE
from rules.ars.soak import Soak, passes_armor, saved_soak, with_armor
from rules.ars.wounds import (
    DEAD,
    DESTROYED,
    GROUNDED,
    MOST_DEALT,
    Health,
    Wound,
    condition,
    condition_at_a_glance,
    grounds,
    with_wounds,
    wounds_of,
)
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.trait import Number, in_range
from rules.core.update import Update
from rules.text.phrase import Phrase

DAMAGE_PER_LEVEL = 5
KILLS_THROUGH_THE_EYE = 7
MOST_DAMAGE = 9_999
# Reads the damage that is typed on a form.
DAMAGE_TYPED = Number("damage", "Damage", 0, MOST_DAMAGE)


def hit(
    target: Creature,
    damage: int,
    soak: int | None = None,
    part: str = WHOLE_BODY.name,
    attack: Attack = "melee",
    armor: int | None = None,
) -> Update:
    """Records a hit on the target. With no `soak`, the one on its sheet counts.

    `armor` says how much of the soak on its sheet is armour, and is kept there.
    """
    aimed = part_of(target, part, attack)
    if aimed.lacks_side:
        raise which_side(aimed, part)
    return _hit(with_armor(target, armor), damage, soak, aimed, attack)


def hit_outcome(
    target: Creature,
    damage: int,
    soak: int | None = None,
    part: str = WHOLE_BODY.name,
    attack: Attack = "melee",
    armor: int | None = None,
) -> Report:
    """Reports what a hit would do. An eye or a limb with no side is taken to be the left."""
    aimed = part_of(target, part, attack)
    if aimed.lacks_side:
        aimed = PARTS[f"left {aimed.kind}"]
    return _hit(with_armor(target, armor), damage, soak, aimed, attack).report


def _hit(target: Creature, damage: int, typed: int | None, aimed: Part, attack: Attack) -> Update:
    in_range("Damage", damage, 0, MOST_DAMAGE)
    soak, source = saved_soak(target, aimed) if typed is None else Soak(typed)
    # A small creature's soak total can be negative.
    in_range("Soak", soak, -MOST_DAMAGE, MOST_DAMAGE)
    through = max(damage - soak, 0)
    at_eye = aimed.kind == "eye"
    pierces = at_eye and attack == "missile" and through >= KILLS_THROUGH_THE_EYE
    part = BRAIN if pierces else aimed

    health = Health(target)
    whole, before = health.whole, health.of(part)
    dealt = through // DAMAGE_PER_LEVEL
    lost = min(dealt, before.left)
    old = wounds_of(target).get(part.name, Wound())
    wound = Wound(old.lost + lost, min(old.dealt + min(dealt, before.levels), MOST_DEALT))
    wounded = with_wounds(target, {part.name: wound})

    after = Health(wounded, whole)
    # With nothing left in the body, only a death is worse than what that does.
    body_gave_out = lost and not after.body.left and part != WHOLE_BODY and after.fallen != DEAD
    if lost and DEAD in health.effects:
        outcome = "Already dead"
    elif lost and DESTROYED in after.effects:
        outcome = DESTROYED.capitalize()
    elif body_gave_out:
        outcome = WHOLE_BODY.effect
    elif lost and lost == before.left:
        outcome = f"{part.effect}, and {GROUNDED}" if grounds(target, part) else part.effect
    elif lost:
        outcome = "Wounded"
    elif dealt:
        outcome = "No level left to lose there"
    elif through and at_eye and before.left:
        outcome = "Slight eye damage, which may impair vision for a while"
    else:
        outcome = "No wound"
    where = f"{aimed.name}, through to the brain" if pierces else aimed.name
    reasons = [f"{part.printed} at 0 levels: {part.effect}"]
    if body_gave_out:
        reasons = reasons if lost == before.left else []
        reasons += [
            f"The wounds together take all {counted(whole.value)} of the body",
            f"{WHOLE_BODY.printed} at 0 levels: {WHOLE_BODY.effect}",
        ]
    if pierces:
        reasons.insert(0, f"A missile in the eye kills with {KILLS_THROUGH_THE_EYE} or more")
    levels = part_levels(part, whole)
    steps = [
        f"{through} / {DAMAGE_PER_LEVEL}, rounded down = {dealt}",
        *levels.steps,
        f"The {part.name} had {before.left} of {before.levels} left",
    ]
    short = f"{outcome} (through to the brain)" if pierces else None
    result = Finding("Outcome", outcome, None, reasons, [EYE] if at_eye else [], short=short)
    cost = Finding("Levels lost", lost, None, steps, [DAMAGE, PART_AND_WHOLE, *levels.rulings])
    state = condition(after)
    findings: list[Finding[Any]] = [
        result,
        Finding("Hit", aimed.name, where),
        Finding(
            "Damage after soak",
            through,
            steps=[f"Damage {damage} less soak {soak}{source}"],
            rulings=[EYE_AND_ARMOR] if source and passes_armor(aimed) else [],
        ),
        cost,
        *state,
    ]
    # The outcome has said what became of the part that was hit.
    struck = after.body if body_gave_out else after.of(part)
    said = [] if struck.left else [struck.effect]
    said += [word for word in (GROUNDED, DESTROYED) if word in outcome.lower()]
    news = condition_at_a_glance(state, [part.name], said if lost else [])
    glance = [Section(None, [result]), Section(None, [*news, cost.as_minor(not lost)], inline=True)]
    after_soak = " after soak" if soak or source else ""
    title = Phrase("{:,} damage{} to {}", through, after_soak, named(target, aimed))
    summary = f"Hit in the {aimed.name}: {counted(lost)} lost"
    return Update(wounded, summary, report(title, target, findings, glance))
