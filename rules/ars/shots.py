"""Works out called shots."""

from dataclasses import replace
from typing import Any

from rules.ars import anatomy
from rules.ars.anatomy import LIMB_GONE, WHOLE_BODY, Attack, Part, is_a_thing
from rules.ars.hits import DAMAGE_PER_LEVEL, counted, named, report
from rules.ars.rulings import ANATOMY, DAMAGE, EYE, MELEE, TARGET_SIZE, THINGS
from rules.ars.sizes import size
from rules.ars.skills.training import Skill, training_of
from rules.ars.soak import ARMOR_SOAK, SOAK, passes_armor, saved_soak
from rules.ars.wounds import GROUNDED, Health, grounds, levels_left, part_levels
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section, signed
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.system import PartHealth
from rules.text.names import loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal

MELEE_PENALTY = -3
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_FORGOES = "As the skill's own specialty, it forgoes the +1 in ordinary fighting."
_ONCE_DISABLED = {
    "Death": "dies",
    "Incapacitated": "is incapacitated",
    "Blindness": "is blind in that eye",
    LIMB_GONE: "cannot use it",
}


def called_shot(
    target: Creature,
    part: str,
    attack: Attack = "melee",
    rulings: Rulings = DEFAULTS,
    *,
    skill: Skill | None = None,
    specialty: bool | str | None = None,
    attacker: Creature | None = None,
) -> Report:
    """Reports the modifiers for aiming at a part, and the damage that disables it.

    `specialty` is yes, no or the part that it is in, and overrules the weapon `skill`'s.
    With no `skill`, a specialty of the `attacker` counts if only one of its skills has it.
    """
    aimed, body = anatomy.part_of(target, part, attack), anatomy.anatomy_of(target)

    def covers(*specialties: str | None) -> bool:
        parts = filter(None, (anatomy.part_named(name or "") for name in specialties))
        return any(body.own(part).name in (aimed.name, aimed.kind) for part in parts)

    if attacker and skill is None:
        skills = training_of(attacker).skills.values()
        fitting = [held for held in skills if covers(*held.specialty_names)]
        skill = fitting[0] if len(fitting) == 1 else None
    if specialty is None:
        specialty = skill is not None and covers(*skill.specialty_names)
    elif isinstance(typed := specialty, str):
        specialty = covers(typed) if anatomy.part_named(typed) else _ANSWERS.get(loose_key(typed))
        if specialty is None:
            problem = "The specialty {} is no body part. Use `yes`, `no`, or a part such as `head`."
            raise Refusal(problem, quoted(typed))
    in_melee = attack == "melee" and aimed != WHOLE_BODY
    penalty = MELEE_PENALTY if in_melee and not specialty else 0
    steps = [f"Melee: {penalty or 'no penalty for a specialty'}"] if in_melee else []
    defence = Finding("Defence modifier", penalty, signed(penalty), steps, [MELEE])
    modifier = _attack_modifier(target, aimed, defence, rulings)
    needed, in_brief = _damage_needed(target, aimed, attack)
    findings: list[Finding[Any]] = [
        modifier,
        *([defence] if attack == "melee" else []),
        Finding("Aimed at", aimed.name, f"{aimed.name} (Size {signed(aimed.size)}), {attack}"),
        *needed,
    ]

    notes: list[Text] = []
    if in_melee and specialty:
        notes.append(f"A specialty: no {MELEE_PENALTY} for melee.")
        if skill is None or covers(skill.specialty):
            notes.append(_FORGOES)
    if passes_armor(aimed) and SOAK.of(target) and ARMOR_SOAK.of(target):
        soak, _ = saved_soak(target, aimed)
        notes.append(f"Armour does not cover the eye: soak {soak} there.")
    if aimed.kind == "heart":
        notes.append(
            Phrase("Armour usually covers the heart, unlike the eye: remember its `soak`.")
        )
    brief_notes = [note for note in notes if note != _FORGOES]
    modifiers = [
        replace(modifier, label="Attack"),
        replace(defence, label="Defence", minor=not penalty),
    ]
    glance = [Section(None, modifiers, inline=True), Section(None, in_brief, brief_notes)]
    aims = Phrase("{} aims", attacker.name) if attacker and attacker.name else "Aiming"
    missile = " a missile" if attack == "missile" else ""
    title = Phrase("{}{} at {}", aims, missile, named(target, aimed))
    return report(title, target, findings, glance, notes)


def _attack_modifier(
    target: Creature, part: Part, defence: Finding[int], rulings: Rulings
) -> Finding[int]:
    size_ruling = THINGS if is_a_thing(target) else TARGET_SIZE.under(rulings)
    total, estimate = part.size + defence.value, False
    steps = [f"{part.printed}: Size {signed(part.size)}", *defence.steps]
    cited = [size_ruling, ANATOMY] if part.kind in anatomy.LIMBS else [size_ruling]
    if part == WHOLE_BODY:
        steps, cited = ["The whole body is no called shot"], [MELEE, size_ruling]
    if size_ruling is THINGS or size_ruling.value == "add":
        score = size(target)
        total, estimate = total + score.value, score.estimate
        steps += [*score.steps, f"The target's Size: {signed(score.value)}"]
    return Finding("Attack modifier", total, signed(total), steps, cited, estimate)


def _damage_needed(
    target: Creature, part: Part, attack: Attack
) -> tuple[list[Finding[Any]], list[Finding[Any]]]:
    """Finds the damage that disables the part: in full, and as the first screen says it."""
    health = Health(target)
    levels, state = part_levels(part, health.whole), health.of(part)
    if state.lost:
        levels.text = levels_left(state)
    effect = Finding("Effect", part.effect, steps=[part.rule])
    if part.kind == "eye" and attack == "missile":
        text = "1–4 slight, 5–6 blinds, 7 or more kills"
        short = Phrase("{} slight, {} blinds, {} kills", *map(Strong, ("1–4", "5–6", "7 or more")))
        by_damage = Finding("Damage after soak", text, rulings=[EYE], short=short)
        return [levels, effect, by_damage], [by_damage]
    needed = state.left * DAMAGE_PER_LEVEL
    steps = [f"{state.left} × {DAMAGE_PER_LEVEL} = {needed}"]
    damage = Finding("Damage needed", needed, f"{needed} after soak", steps, [DAMAGE])
    findings: list[Finding[Any]] = [levels, effect, damage] if needed else [levels, effect]
    in_brief: list[Finding[Any]] = [_to_disable(target, part, state)]
    in_body = health.body.left
    if 0 < in_body < state.left:
        enough = in_body * DAMAGE_PER_LEVEL
        step = f"The whole body has {in_body} left, and {in_body} × {DAMAGE_PER_LEVEL} = {enough}"
        text, short = f"{enough} after soak", _damage_for(in_body)
        sooner = Finding("To incapacitate", enough, text, [step], short=short)
        findings.append(sooner)
        # The larger figure says nothing if it would only incapacitate too.
        in_brief = [sooner] if part.effect == WHOLE_BODY.effect else [*in_brief, sooner]
    if health.fallen:
        in_brief.append(Finding("Condition", health.effects, f"already {health.fallen}"))
    return findings, in_brief


def _damage_for(levels: int) -> Phrase:
    damage = Strong(f"{levels * DAMAGE_PER_LEVEL} damage")
    return Phrase("{} after soak ({})", damage, counted(levels))


def _to_disable(target: Creature, part: Part, state: PartHealth) -> Finding[int]:
    text = _damage_for(state.left)
    if not state.left:
        return Finding(part.name.capitalize(), 0, "no level left to lose")
    if part == WHOLE_BODY:
        label = "To destroy it" if is_a_thing(target) else "To incapacitate"
        return Finding(label, state.left, text, estimate=state.estimate)
    then = GROUNDED if grounds(target, part) else _ONCE_DISABLED[part.effect]
    text = Phrase("{}, and {} {}", text, target.name or "the target", then)
    return Finding("To disable it", state.left, text, estimate=state.estimate)
