"""Sets and clears a creature's traits."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.creature import Creature
from rules.finding import Report, Section
from rules.names import did_you_mean, loose_key, quoted
from rules.outright import without_outgrown
from rules.phrase import Phrase, Text, joined, show
from rules.refusal import Refusal
from rules.sheets import TRAITS, to_data
from rules.sizing import heading
from rules.systems import SYSTEMS
from rules.trait import Trait
from rules.update import Update

CLEAR = "none"
_LONGEST_SHOWN = 80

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


def _set(creature: Creature, trait: Trait[Any], value: Any) -> Creature:
    edited = without_outgrown(creature, trait.put(creature, value))
    for system in SYSTEMS:
        edited = system.after_edit(creature, edited)
    return edited


def amended(creature: Creature, given: Mapping[str, Any]) -> Creature:
    """With each trait that has a value, by key."""
    for key, value in given.items():
        if value is not None:
            creature = _set(creature, TRAITS[key], value)
    return creature


def edit(creature: Creature, field: str, text: str) -> Update:
    """Sets one field from what was typed, or clears it with "none"."""
    trait = EDITABLE[find_field(field)]
    edited = _set(creature, trait, None if clears(text) else trait.parse(text))
    old, new = to_data(creature), to_data(edited)
    value = trait.of(edited)
    lines: list[Text] = [
        Phrase("{}: {}", trait.label, CLEAR if value is None else trait.show(value))
    ]
    if old == new:
        lines.append("That is as it was, so nothing changed.")
    elif trait.key in old:
        lines.append(Phrase("Was: {}", _shown(trait, old[trait.key])))
    followed = (
        describe_change(key, old.get(key), new.get(key)) for key in old | new if key != trait.key
    )
    sections = [
        Section(None, notes=lines),
        Section("Changed with it", notes=[*filter(None, followed)]),
    ]
    summary = f"{'Cleared' if value is None else 'Edited'} {trait.label}"
    needs_gm = f"change a character's {trait.label}" if trait.gm_edits or trait.gm_only else None
    return Update(edited, summary, Report(heading(edited), sections), needs_gm)


def describe_change(key: str, old: Any, new: Any) -> Phrase | None:
    """From a field's JSON data before and after. None where there is nothing to say."""
    if old == new or key not in TRAITS:
        return None
    trait = TRAITS[key]
    return Phrase("{}: {} → {}", trait.label, _shown(trait, old), _shown(trait, new))


def _shown(trait: Trait[Any], data: Any) -> Text:
    text = CLEAR if data is None else trait.show(trait.load(data))
    return text if len(plain := show(text)) <= _LONGEST_SHOWN else plain[: _LONGEST_SHOWN - 1] + "…"


def take_offer(creature: Creature, label: str) -> Update:
    for system in SYSTEMS:
        if choose := system.offers(creature).get(label):
            return choose(creature)
    raise Refusal(
        "That choice is no longer open to {}. A GM can reopen one with `/character undo` or "
        "`/character edit`.",
        creature.name,
    )
