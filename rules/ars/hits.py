"""Works out what a hit does, and takes wounds off."""

from collections.abc import Collection, Sequence
from typing import Any

from rules.ars import anatomy, wounds
from rules.ars.anatomy import BRAIN, DEAD, PARTS, WHOLE_BODY, Attack, Part
from rules.ars.rulings import DAMAGE, DEATH, EYE, EYE_AND_ARMOR, HEALING, PART_AND_WHOLE
from rules.ars.sizes import BOUNDARIES
from rules.ars.soak import passes_armor, saved_soak, with_armor
from rules.ars.wounds import DESTROYED, GROUNDED, Health, Wound, condition, grounds
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.trait import Number, in_range
from rules.core.update import Update
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Corrections, Refusal

DAMAGE_PER_LEVEL = 5
KILLS_THROUGH_THE_EYE = 7
MOST_DAMAGE = MOST_HEALED = 9_999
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
    aimed = anatomy.part_of(target, part, attack)
    if aimed.lacks_side:
        raise anatomy.which_side(aimed, part)
    target = with_armor(target, armor)
    in_range("Damage", damage, 0, MOST_DAMAGE)
    soak, source = saved_soak(target, aimed) if soak is None else (soak, "")
    # A small creature's soak total can be negative.
    in_range("Soak", soak, -MOST_DAMAGE, MOST_DAMAGE)
    through = max(damage - soak, 0)
    at_eye = aimed.kind == "eye"
    pierces = at_eye and attack == "missile" and through >= KILLS_THROUGH_THE_EYE
    struck = BRAIN if pierces else aimed

    health = Health(target)
    before, dealt = health.of(struck), through // DAMAGE_PER_LEVEL
    lost = min(dealt, before.left)
    old = wounds.wounds_of(target).get(struck.name, Wound())
    wound = Wound(old.lost + lost, min(old.dealt + min(dealt, before.levels), wounds.MOST_DEALT))
    wounded = wounds.with_wounds(target, {struck.name: wound})

    after = Health(wounded, health.whole)
    # With nothing left in the body, only a death is worse than what that does.
    body_gave_out = lost and not after.body.left and struck != WHOLE_BODY and after.fallen != DEAD
    if lost and DEAD in health.effects:
        outcome = "Already dead"
    elif lost and DESTROYED in after.effects:
        outcome = DESTROYED.capitalize()
    elif body_gave_out:
        outcome = WHOLE_BODY.effect
    elif lost and lost == before.left:
        outcome = f"{struck.effect}, and {GROUNDED}" if grounds(target, struck) else struck.effect
    elif lost:
        outcome = "Wounded"
    elif dealt:
        outcome = "No level left to lose there"
    elif through and at_eye and before.left:
        outcome = "Slight eye damage, which may impair vision for a while"
    else:
        outcome = "No wound"
    reasons = []
    if pierces:
        reasons.append(f"A missile in the eye kills with {KILLS_THROUGH_THE_EYE} or more")
    if lost == before.left or not body_gave_out:
        reasons.append(struck.rule)
    if body_gave_out:
        reasons.append(f"The wounds together take all {counted(after.body.levels)} of the body")
        reasons.append(WHOLE_BODY.rule)
    short = f"{outcome} (through to the brain)" if pierces else None
    result = Finding("Outcome", outcome, None, reasons, [EYE] if at_eye else [], short=short)
    where = Finding("Hit", aimed.name, f"{aimed.name}, through to the brain" if pierces else None)
    cited = [EYE_AND_ARMOR] if source and passes_armor(aimed) else []
    less_soak = f"Damage {damage} less soak {soak}{source}"
    soaked = Finding("Damage after soak", through, None, [less_soak], cited)
    levels = wounds.part_levels(struck, health.whole)
    steps = [
        f"{through} / {DAMAGE_PER_LEVEL}, rounded down = {dealt}",
        *levels.steps,
        f"The {struck.name} had {before.left} of {before.levels} left",
    ]
    cost = Finding("Levels lost", lost, None, steps, [DAMAGE, PART_AND_WHOLE, *levels.rulings])

    # The outcome has said what became of the part that was hit.
    told = WHOLE_BODY if body_gave_out else struck
    said = [] if after.of(told).left else [told.once_lost]
    said += [word for word in (GROUNDED, DESTROYED) if word in outcome.lower()]
    state = condition(after)
    news = _news(state, [struck.name], said if lost else [])
    glance = [Section(None, [result]), Section(None, [*news, cost.as_minor(not lost)], inline=True)]
    after_soak = " after soak" if soak or source else ""
    title = Phrase("{:,} damage{} to {}", through, after_soak, named(target, aimed))
    answer = report(title, target, [result, where, soaked, cost, *state], glance)
    return Update(wounded, f"Hit in the {aimed.name}: {counted(lost)} lost", answer)


def hit_outcome(
    target: Creature,
    damage: int,
    soak: int | None = None,
    part: str = WHOLE_BODY.name,
    attack: Attack = "melee",
    armor: int | None = None,
) -> Report:
    """Reports what a hit would do. An eye or a limb with no side is taken to be the left."""
    aimed = anatomy.part_of(target, part, attack)
    sided = f"left {aimed.kind}" if aimed.lacks_side else part
    return hit(target, damage, soak, sided, attack, armor).report


def heal(creature: Creature, part: str | None = None, levels: int | None = None) -> Update:
    """Heals that many levels of that part: by default all levels, and any wound."""
    budget = MOST_HEALED if levels is None else in_range("Levels", levels, 1, MOST_HEALED)
    before = Health(creature)
    if not (losses := before.losses):
        raise Refusal("{} has no wounds to heal. Record one with `/ars hit`.", creature.name)

    healed = {}
    for name in _in_order(creature, list(losses), WHOLE_BODY.name if part is None else part):
        if amount := min(losses[name], budget):
            healed[name] = amount
            budget -= amount
    remaining = {name: losses[name] - amount for name, amount in healed.items()}
    # Blows that found the body with nothing left must not come back with a later undo.
    remaining.setdefault(WHOLE_BODY.name, losses.get(WHOLE_BODY.name, 0))
    mended = wounds.with_wounds(
        creature, {name: Wound(lost, lost) for name, lost in remaining.items()}
    )

    after = Health(mended, before.whole)
    dead, total = DEAD in before.effects, sum(healed.values())
    steps = [f"{name.capitalize()}: {counted(amount)}" for name, amount in healed.items()]
    rulings = [HEALING, DEATH] if dead else [HEALING]
    text = f"{counted(total)} ({', '.join(healed)})"
    result, state = Finding("Healed", total, text, steps, rulings), condition(after)
    news = _news(state, healed)
    notes = [] if after.losses else ["No wounds are left."]
    glance = [Section(None, [result]), Section(None, news, notes, inline=True)]
    answer = report(Phrase("Healing {}", named(creature)), creature, [result, *state], glance)
    needs_gm = "heal the dead (a mistaken hit can still be undone)" if dead else None
    return Update(mended, f"Healed {text}", answer, needs_gm)


def _in_order(creature: Creature, wounded: list[str], typed: str) -> list[str]:
    part = anatomy.anatomy_of(creature).own(
        anatomy.find_part(typed, offered=wounds.parts_of(creature))
    )
    if part == WHOLE_BODY:
        return sorted(wounded, key=lambda name: -PARTS[name].size)
    meant = [name for name in wounded if part.name in (name, PARTS[name].kind)]
    if len(meant) > 1:
        raise anatomy.which_side(part, typed)
    if not meant:
        others = Corrections(typed, wounded)
        raise Refusal("{} has no wound to the {}. Heal {}.", creature.name, part.name, others)
    return meant


def _news(
    findings: Sequence[Finding[Any]], parts: Collection[str], said: Sequence[str] = ()
) -> list[Finding[Any]]:
    """Picks from a `condition` the body, those parts, and any effect not yet `said`."""
    body, *rest = findings
    states = [finding for finding in rest if finding.label == "Condition"]
    news = [state for state in states if not set(state.value) <= set(said)]
    if states and DEAD in states[0].value:
        return news
    return [body, *(finding for finding in rest if str(finding.label).lower() in parts), *news]


def report(
    title: Text,
    creature: Creature,
    findings: Sequence[Finding[Any]],
    glance: Sequence[Section],
    notes: Sequence[Text] = (),
) -> Report:
    """Makes a report that opens on `glance`, and closes with the measurement that it used."""
    measured = joined(filter(None, (creature.name, _measurement(creature))), " · ")
    whole = Section(None, findings, [*notes, measured])
    return Report(title, [whole], glance=Report(title, glance))


def _measurement(creature: Creature) -> Text | None:
    """Words the measurement that gives the creature its Size."""
    body = creature.body
    if body.weight is not None:
        return body.worded("weight", BOUNDARIES)
    return body.worded(body.dimensions[0]) if body.dimensions else None


def named(creature: Creature, part: Part = WHOLE_BODY) -> Text:
    """Names a target, as in "Bear", "Bear's head" or "the head of a creature (80 kg)"."""
    if creature.name:
        return creature.name if part == WHOLE_BODY else Phrase("{}'s {}", creature.name, part.name)
    measurement = _measurement(creature)
    nameless = Phrase("a creature ({})", measurement) if measurement else "a creature"
    return nameless if part == WHOLE_BODY else Phrase("the {} of {}", part.name, nameless)


def counted(levels: int) -> str:
    return f"{levels} {'level' if levels == 1 else 'levels'}"
