"""Sets and clears a creature's traits."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.changes.differences import Differences
from rules.changes.given_sizes import held_estimates, with_sizes_in_step
from rules.changes.remeasure import dimension_meant, remeasured
from rules.core.body import DIMENSIONS
from rules.core.creature import Creature
from rules.core.delta import WHOLE
from rules.core.finding import Report, Section
from rules.core.ruleset import SYSTEMS
from rules.core.sheet_data import TRAITS, to_data
from rules.core.typical import Norm
from rules.core.update import Update
from rules.queries.size import heading
from rules.text.names import did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Refusal

CLEAR = "none"

EDITABLE = {key: trait for key, trait in TRAITS.items() if trait.editable}
_SPELLINGS = {
    **{loose_key(spelling): key for key, one in EDITABLE.items() for spelling in (one.label, key)},
    "armour": "armor",
    "str": "strength",
    "mass": "weight",
}


def clears(text: str) -> bool:
    return text.strip().casefold() == CLEAR


def find_field(text: str, others: Sequence[str] = ()) -> str:
    """The key of an editable trait, or one of the caller's `others`."""
    spellings = _SPELLINGS | {other: other for other in others}
    if key := spellings.get(loose_key(text)):
        return key
    raise Refusal(
        "There is no field {}. {}The fields are {}.",
        quoted(text),
        did_you_mean(text, spellings),
        joined([*EDITABLE, *others], each="`{}`"),
    )


def _settled(before: Creature, edited: Creature) -> Creature:
    edited = with_sizes_in_step(before, edited)
    for system in SYSTEMS:
        edited = system.after_edit(before, edited)
    return edited


def amended(creature: Creature, given: Mapping[str, Any]) -> Creature:
    """With each trait that has a value, by key. Their order makes no difference."""
    values = {key: given[key] for key in TRAITS if given.get(key) is not None}
    typed = {key: values.pop(key) for key in DIMENSIONS if key in values}
    if "height" in typed and typed["height"].at_shoulder and "shoulder" not in typed:
        typed["shoulder"] = typed.pop("height")
    sizes = {key: values.pop(key) for key in list(values) if TRAITS[key].fixes_size}
    # A new kind refits the body and a measurement may void a size, so each goes before those.
    for key in sorted(values, key=lambda key: not isinstance(values[key], Norm)):
        creature = _settled(creature, TRAITS[key].put(creature, values[key]))
    if typed:
        held = held_estimates(creature).values()
        creature = _settled(creature, remeasured(creature, typed, held))
    for key, value in sizes.items():
        creature = _settled(creature, TRAITS[key].put(creature, value))
    return creature


def edit(creature: Creature, field: str, text: str) -> Update:
    """Sets one field from what was typed, or clears it with "none"."""
    trait = EDITABLE[find_field(field)]
    if clears(text):
        edited = _settled(creature, trait.put(creature, None))
    else:
        parsed = trait.parse(text)
        if trait.key == "height" and parsed.at_shoulder:
            trait = TRAITS["shoulder"]
        edited = amended(creature, {trait.key: parsed})
        trait = TRAITS[dimension_meant(creature, trait.key)]
    old, new = to_data(creature), to_data(edited)
    value = trait.of(edited)
    lines: list[Text] = [
        Phrase("{}: {}", trait.label, CLEAR if value is None else trait.show(value))
    ]
    if old == new:
        lines.append("That is as it was, so nothing changed.")
    elif trait.key in old:
        lines.append(Phrase("Was: {}", trait.show_part(WHOLE, old[trait.key])))
    followed = Differences.between(old | {trait.key: None}, new | {trait.key: None})
    sections = [
        Section(None, notes=lines),
        Section("Changed with it", notes=[*followed.lines()]),
    ]
    summary = f"{'Cleared' if value is None else 'Edited'} {trait.label}"
    needs_gm = f"change a character's {trait.label}" if trait.gm_edits or trait.gm_only else None
    return Update(edited, summary, Report(heading(edited), sections), needs_gm)


def take_offer(creature: Creature, label: str) -> Update:
    for system in SYSTEMS:
        if choose := system.offers(creature).get(label):
            return choose(creature)
    raise Refusal(
        "That choice is no longer open to {}. A GM can reopen one with `/character undo` or "
        "`/character edit`.",
        creature.name,
    )
