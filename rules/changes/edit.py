"""Sets and clears a creature's traits."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.bestiary.identify import entry_of
from rules.changes.differences import Differences
from rules.changes.estimates import held_estimates, with_sizes_in_step, with_typical_body
from rules.changes.remeasure import dimension_meant, remeasured
from rules.core.common_traits import CAPACITY, STRENGTH, WEIGHT, Multiple
from rules.core.creature import DIMENSIONS, Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import to_data
from rules.core.trait import WHOLE, Measure, Number, Trait, split_sign, whole_number
from rules.core.typical import TypicalAdult
from rules.core.update import Update
from rules.inventory.known_items import known_items
from rules.text.names import quoted
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import Measurement, parse_weight

CLEAR = "none"
_UNCHANGED = "That is as it was, so nothing changed."


def clears(text: str) -> bool:
    return text.strip().casefold() == CLEAR


def _after_edit(before: Creature, edited: Creature, ruleset: Ruleset) -> Creature:
    edited = with_sizes_in_step(before, edited, ruleset)
    for system in ruleset.installed:
        edited = system.after_edit(before, edited)
    return edited


def with_fields(creature: Creature, given: Mapping[str, Any], ruleset: Ruleset) -> Creature:
    """Sets each trait that has a value in `given`, by key. Their order makes no difference."""
    values = {key: given[key] for key in ruleset.traits if given.get(key) is not None}
    typed = {key: ruleset.at_its_coin(values.pop(key)) for key in DIMENSIONS if key in values}
    sizes = {key: values.pop(key) for key in list(values) if ruleset.traits[key].fixes_size}
    before = creature
    # Species first, as it resizes the body. Given sizes last, as a measurement may clear them.
    for key in sorted(values, key=lambda key: not isinstance(values[key], TypicalAdult)):
        creature = _after_edit(creature, ruleset.traits[key].put(creature, values[key]), ruleset)
    if creature.body.dimensions or not (typed or sizes):
        creature = with_typical_body(before, creature, ruleset)
    if typed:
        held = held_estimates(creature, ruleset).values()
        creature = _after_edit(creature, remeasured(creature, typed, held, ruleset), ruleset)
    for key, value in sizes.items():
        creature = _after_edit(creature, ruleset.traits[key].put(creature, value), ruleset)
    return creature


def with_room_of_its_kind(creature: Creature, ruleset: Ruleset) -> Creature:
    """Gives a chest, boat or the like what that item holds as its `capacity`, if it has none."""
    entry = entry_of(creature)
    # Its own name comes first, since a small sack is listed apart from a sack.
    names = (creature.name or "", entry.name) if entry and entry.kind == "thing" else ()
    for listed in map(known_items(ruleset).find, names):
        if listed and listed.interior and CAPACITY.of(creature) is None:
            return CAPACITY.put(creature, listed.interior.most)
    return creature


def at_the_tables_coin(text: str, trait: Trait[Any], ruleset: Ruleset) -> str:
    """Respells a weight such as "+500gp" in pounds, where the table's coin is not the usual one."""
    sign, amount = split_sign(text)
    with suppress(Refusal):
        if trait in (WEIGHT, CAPACITY):
            typed = parse_weight(amount)
            if (meant := ruleset.at_its_coin(typed)) != typed:
                return sign + meant.typed
    return text


def read_value(creature: Creature, key: str, text: str, ruleset: Ruleset) -> Any:
    """Reads what was typed for a field: a value, a gain such as "+10lb", or None to clear it."""
    if clears(text):
        return None
    trait = ruleset.traits[key]
    text = at_the_tables_coin(text, trait, ruleset)
    sign, amount = split_sign(text)
    if sign and isinstance(trait, Measure):
        return _with_gain(creature, trait, sign, amount)
    if sign and trait is CAPACITY:
        return _with_gain(creature, trait, sign, amount).value
    if sign and isinstance(trait, Number) and trait.lowest >= 0:
        number, change = trait.of(creature), whole_number(text)
        if number is not None and change is not None:
            return trait.check(number + change)
        if trait is STRENGTH and change is not None and change <= 10:  # no modifier is higher
            raise Refusal("Strength is a score from 1 to 30 here, not a modifier. Try `12`.")
    return trait.parse(text)


def _with_gain(creature: Creature, trait: Trait[Any], sign: str, amount: str) -> Measurement:
    """Adds an amount to a measurement or a capacity, or takes it away."""
    measure = trait if isinstance(trait, Measure) else WEIGHT
    try:
        gain = measure.parse(amount)
    except Refusal:
        raise Refusal(
            "{} is not an amount to add or take away. Give a number and its unit, such as `{}`.",
            quoted(sign + amount),
            sign + ("10lb" if measure is WEIGHT else "5cm"),
        ) from None
    field = dimension_meant(creature, trait.key, {trait.key: gain})
    present = CAPACITY.of(creature) if trait is CAPACITY else creature.body[field]
    if isinstance(present, Multiple):
        raise Refusal(
            "The capacity is {}, not a weight to add to or take from. Set it afresh, as with "
            "`x2` or `80kg`.",
            trait.show(present),
        )
    if present is None:
        problem = "There is no {} yet to add to or take from. To set it, leave out the sign: `{}`."
        raise Refusal(problem, field, gain.typed)
    total = present + gain.value if sign == "+" else present - gain.value
    if total <= 0:
        problem = "The {} is only {}. Take less away, or set it with `{}`."
        raise Refusal(problem, field, Measurement(gain.kind, present), gain.typed)
    # Pounds added to kilograms make no round number of pounds to repeat.
    is_round = gain.unit and (total / gain.unit.size * 10).denominator == 1
    return replace(gain, value=total, unit=gain.unit if is_round else None, remarks=())


def _field_meant(creature: Creature, field: str, text: str, ruleset: Ruleset) -> str:
    """Tells fields of one name apart by the value: armour of 3 is one game's, chain another's."""
    by_kind: dict[bool, str] = {}  # so that a number out of range never goes to another game
    for key in ruleset.fields_called(field):
        by_kind.setdefault(isinstance(ruleset.traits[key], Number), key)
    for key in by_kind.values():
        with suppress(Refusal):
            if read_value(creature, key, text, ruleset) is not None or key in creature.traits:
                return key
    return ruleset.find_field(field)


def _with_values(creature: Creature, values: Mapping[str, Any], ruleset: Ruleset) -> Creature:
    for key in (key for key, value in values.items() if value is None):
        cleared = _after_edit(creature, ruleset.traits[key].put(creature, None), ruleset)
        creature = with_typical_body(creature, cleared, ruleset)
    given = {key: value for key, value in values.items() if value is not None}
    edited = with_fields(creature, given, ruleset) if given else creature
    for system in ruleset.installed:
        edited = system.wounds.cap(edited, ruleset.rulings)
    return edited


def _needs_gm(*traits: Trait[Any]) -> str | None:
    return next((f"change a character's {trait.label}" for trait in traits if trait.is_gms), None)


def _health_left(before: Creature, edited: Creature, ruleset: Ruleset) -> Iterator[Text]:
    """Yields the health of one that is or was hurt, in each game where an edit has changed it."""
    for wounds in (system.wounds for system in ruleset.systems):
        if wounds.hurt(before) or wounds.hurt(edited):
            was, now = (wounds.gauge(creature, ruleset.rulings) for creature in (before, edited))
            if now and now != was:
                fallen = f", {now.fallen}" if now.fallen else ""
                yield f"Now at {now.left}/{now.full} {now.unit}{fallen}."


def edit(creature: Creature, field: str, text: str, ruleset: Ruleset) -> Update:
    """Sets one field from what was typed, adds to it as with "+10lb", or clears it with "none"."""
    key = _field_meant(creature, field, text, ruleset)
    given = {key: read_value(creature, key, text, ruleset)}
    edited = _with_values(creature, given, ruleset)
    trait = ruleset.traits[key if clears(text) else dimension_meant(creature, key, given)]
    old, new = to_data(creature, ruleset), to_data(edited, ruleset)
    value = trait.of(edited)
    now = Finding(trait.label, value, CLEAR if value is None else trait.show(value))
    lines: list[Text] = []
    if old == new:
        lines.append(_UNCHANGED)
    elif trait.key in old:
        lines.append(Phrase("Was: {}", trait.show_part(WHOLE, old[trait.key])))
    lines += _health_left(creature, edited, ruleset)
    followed = Differences.between(old | {trait.key: None}, new | {trait.key: None}, ruleset)
    sections = [Section(None, [now], lines), Section("Changed with it", notes=[*followed.lines()])]
    summary = f"{'Cleared' if value is None else 'Edited'} {trait.label}"
    return Update(edited, summary, Report(heading(edited, ruleset), sections), _needs_gm(trait))


def edit_fields(creature: Creature, texts: Mapping[str, str], ruleset: Ruleset) -> Update:
    """Edits several fields at once, by their keys."""
    values = {key: read_value(creature, key, text, ruleset) for key, text in texts.items()}
    edited = _with_values(creature, values, ruleset)
    changed = Differences.between(to_data(creature, ruleset), to_data(edited, ruleset), ruleset)
    lines: list[Text] = [*changed.lines()] or [_UNCHANGED]
    lines += _health_left(creature, edited, ruleset)
    traits = [ruleset.traits[key] for key in texts]
    summary = f"Edited {', '.join(trait.label for trait in traits)}"
    report = Report(heading(edited, ruleset), [Section(None, notes=lines)])
    return Update(edited, summary, report, _needs_gm(*traits))


def make_choice(creature: Creature, label: str, ruleset: Ruleset) -> Update:
    for system in ruleset.installed:
        if choose := system.open_choices(creature).get(label):
            return choose(creature)
    raise Refusal(
        "That choice is no longer open to {}. A GM can reopen one with Edit on its sheet.",
        creature.name,
    )
