"""A saved character on a boundary chooses its class, once."""

from functools import partial

from rules.basis.classes import measured_size, size_class
from rules.basis.traits import CHOSEN
from rules.basis.weapon import damage_modifier
from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Report, Section
from rules.core.system import OpenChoices
from rules.core.update import Update
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

_FINAL = "Only a GM can reopen this choice, with Undo or with Edit on its sheet."


def choose_class(creature: Creature, number: int) -> Update:
    classes = size_class(creature)
    if len(classes.value) < 2 or number not in classes.value:
        raise Refusal(
            "Class {} cannot be chosen: the size class is {}. A choice is made once, at a "
            "boundary such as `175 cm`.",
            number,
            classes.text,
        )
    size = measured_size(creature)
    after = _having_chosen(creature, number)
    title = Phrase("{}, {}, chooses a class", creature.name or "A creature", size.text)
    damage = damage_modifier(after)
    findings = [size_class(after), damage.as_minor(damage.value == (0,))]
    section = Section(None, findings, [_FINAL], inline=True)
    summary = f"Chose Basis class {number}"
    return Update(after, summary, Report(title, [section]), only_gm_undoes=True)


def open_choices(creature: Creature) -> OpenChoices:
    classes = _classes_to_choose_from(creature)
    return {f"Class {number}": partial(choose_class, number=number) for number in classes}


def as_a_foe(creature: Creature) -> Creature:
    """Gives it the smaller class, if it is on a boundary and has not chosen."""
    classes = _classes_to_choose_from(creature)
    return _having_chosen(creature, min(classes)) if classes else creature


def _classes_to_choose_from(creature: Creature) -> tuple[int, ...]:
    try:
        classes = size_class(creature).value
    except MissingMeasurement:
        return ()
    return classes if len(classes) > 1 else ()


def _having_chosen(creature: Creature, number: int) -> Creature:
    boundary = measured_size(creature).value
    return CHOSEN.put(creature, {**(CHOSEN.of(creature) or {}), boundary: number})
