"""Called shots."""

from collections.abc import Sequence
from typing import Any

from rules.ars.hits import DAMAGE_PER_LEVEL
from rules.ars.levels import body_levels, part_levels
from rules.ars.parts import WHOLE_BODY, Attack, Part, find_part, part_named
from rules.ars.reports import report
from rules.ars.rulings import DAMAGE, EYE, MELEE, TARGET_SIZE
from rules.ars.sizes import size
from rules.ars.skills import Skill
from rules.ars.wounds import counted_losses, state_of
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, signed
from rules.core.rulings import DEFAULTS, Rulings
from rules.text.names import loose_key, quoted
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal

MELEE_PENALTY = -3
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def called_shot(
    target: Creature,
    part: str,
    attack: Attack = "melee",
    rulings: Rulings = DEFAULTS,
    *,
    skill: Skill | None = None,
    specialty: bool | str | None = None,
) -> Report:
    """`specialty` is yes, no or the part that it is in, and overrules the weapon `skill`'s."""
    aimed = find_part(part, attack)
    specialised = _has_specialty(aimed, skill, specialty)
    in_melee = attack == "melee" and aimed != WHOLE_BODY
    penalty = MELEE_PENALTY if in_melee and not specialised else 0
    steps: list[Text] = []
    if in_melee:
        steps = [f"Melee: {penalty}" if penalty else "Melee: no penalty for a specialty"]
    defence = Finding("Defence modifier", penalty, signed(penalty), steps, [MELEE])
    findings: list[Finding[Any]] = [
        _attack_modifier(target, aimed, defence, rulings),
        *([defence] if attack == "melee" else []),
        Finding("Aimed at", aimed.name, f"{aimed.name} (Size {signed(aimed.size)}), {attack}"),
        *_damage_needed(target, aimed, attack),
    ]
    return report(target, findings, _notes(aimed, skill, specialised and in_melee))


def _covers(specialty: str | None, part: Part) -> bool:
    named = part_named(specialty or "")
    return named is not None and named.name in (part.name, part.kind)


def _has_specialty(part: Part, skill: Skill | None, specialty: bool | str | None) -> bool:
    if specialty is None:
        return skill is not None and any(_covers(name, part) for name in skill.specialty_names)
    if isinstance(specialty, bool):
        return specialty
    if part_named(specialty):
        return _covers(specialty, part)
    if (answer := _ANSWERS.get(loose_key(specialty))) is None:
        raise Refusal(
            "The specialty {} is no body part. Use `yes`, `no`, or a part such as `head`.",
            quoted(specialty),
        )
    return answer


def _attack_modifier(
    target: Creature, part: Part, defence: Finding[int], rulings: Rulings
) -> Finding[int]:
    toggle = TARGET_SIZE.under(rulings)
    total, estimate = part.size + defence.value, False
    steps = [f"{part.printed}: Size {signed(part.size)}", *defence.steps]
    cited = [toggle]
    if part == WHOLE_BODY:
        steps, cited = ["The whole body is no called shot"], [MELEE, toggle]
    if toggle.value == "add":
        found = size(target)
        total, estimate = total + found.value, found.estimate
        steps += [*found.steps, f"The target's Size: {signed(found.value)}"]
    return Finding("Attack modifier", total, signed(total), steps, cited, estimate)


def _damage_needed(target: Creature, part: Part, attack: Attack) -> list[Finding[Any]]:
    whole = body_levels(target)
    levels = part_levels(part, whole)
    losses = counted_losses(target, whole.value)
    state = state_of(part, losses, whole.value)
    if state.lost:
        levels.text = f"{state.left}/{state.levels} left"
    effect = Finding("Effect", part.effect, steps=[f"{part.printed} at 0 levels: {part.effect}"])
    if part.kind == "eye" and attack == "missile":
        text = "1–4 slight, 5–6 blinds, 7 or more kills"
        return [levels, effect, Finding("Damage after soak", text, rulings=[EYE])]
    needed = state.left * DAMAGE_PER_LEVEL
    steps = [f"{state.left} × {DAMAGE_PER_LEVEL} = {needed}"]
    damage = Finding("Damage needed", needed, f"{needed} after soak", steps, [DAMAGE])
    findings: list[Finding[Any]] = [levels, effect, damage] if needed else [levels, effect]
    in_body = state_of(WHOLE_BODY, losses, whole.value).left
    if 0 < in_body < state.left:
        enough = in_body * DAMAGE_PER_LEVEL
        steps = [
            f"The whole body has {in_body} left, and {in_body} × {DAMAGE_PER_LEVEL} = {enough}"
        ]
        findings.append(Finding("To incapacitate", enough, f"{enough} after soak", steps))
    return findings


def _notes(part: Part, skill: Skill | None, waived: bool) -> Sequence[Text]:
    notes: list[Text] = []
    if waived:
        notes.append(f"A specialty: no {MELEE_PENALTY} for melee.")
        if skill is None or _covers(skill.specialty, part):
            notes.append("As the skill's own specialty, it forgoes the +1 in ordinary fighting.")
    if part.kind == "heart":
        notes.append(
            Phrase("Armour usually covers the heart, unlike the eye: remember its `soak`.")
        )
    return notes
