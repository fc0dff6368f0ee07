"""Works out a weapon's damage and gear's weight, which go by the size they were made for."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any

from rules.basis import classes, table
from rules.basis.classes import Classes, WeaponKind, either, size_class
from rules.basis.rulings import GEAR_WEIGHT, OTHER_WEAPON, RACE_NUMBERS
from rules.basis.table import GIVEN_CLASS, GIVEN_DAMAGE, GIVEN_MULTIPLIER, times
from rules.basis.wording import SEE_MORE, ask_the_gm, described, named
from rules.bestiary.identify import entry_named, is_thing
from rules.core.creature import Creature, MissingMeasurement, within_limits
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import DEFAULTS, Rulings
from rules.inventory.gear import Item, gear_of
from rules.text.names import name_key
from rules.text.phrase import Phrase, Text, joined
from rules.text.plurals import name_forms
from rules.text.refusal import Refusal
from rules.units import Estimate, Measurement, length, weight

# Where classes 10 and 11 meet: the size that listed weights are for.
HUMAN_SIZE = table.CLASSES[10].upper
_POWERS = {"cube": (3, "³"), "square": (2, "²")}
_USUAL_CLASS = 10
_AWKWARD = "The GM may add a difficulty for using a weapon made for another class."


def carried_weapon(wielder: Creature, name: str) -> Item | None:
    """Finds it in the wielder's gear by its own name, else by another, as "sword" is."""
    equipped_last = sorted(gear_of(wielder), key=attrgetter("equipped"))
    gear = {name_key(item.name): item for item in equipped_last}
    for form in name_forms(name):
        if item := gear.get(name_key(form)):
            return item
    entry = entry_named(name)
    alike = (item for item in gear.values() if entry and entry_named(item.name) is entry)
    return next(alike, None)


def _made_for(size: str | None, wielder: Creature | None) -> Creature:
    """Stands for whoever an item was made for. A wielder of that class may have its own damage."""
    maker = classes.creature_of_class(size or "") or Creature(
        None, traits={GIVEN_CLASS.key: _USUAL_CLASS}
    )
    number = GIVEN_CLASS.of(maker)
    maker = replace(maker, name=f"Class {number}")
    if wielder and size and (own := _line("Wielder", wielder)) and own.value in ((), (number,)):
        return GIVEN_DAMAGE.put(maker, GIVEN_DAMAGE.of(wielder))
    return maker


def weapon_report(
    wielder: Creature | None, made_for: Creature | Item | None = None, kind: WeaponKind = "melee"
) -> Report:
    """Reports on a weapon that is made for its wielder, unless `made_for` says otherwise.

    `made_for` is a creature, or the weapon itself: an item of gear or a thing of the bestiary.
    """
    weapon = f"a {kind} weapon"
    if isinstance(made_for, Creature) and is_thing(made_for):
        if made_for.body.typed:
            raise Refusal("A weapon's own size gives no class. Name who it was made for: `3m`.")
        name = made_for.name or ""
        made_for = (wielder and carried_weapon(wielder, name)) or Item(name, Fraction(0))
    if isinstance(made_for, Item):
        weapon, made_for = made_for.name, _made_for(made_for.made_for, wielder)
    if (sized_for := made_for or wielder) is None:
        raise Refusal("Name who wields the weapon or who it was made for, such as `class 14`.")
    damage = classes.damage_modifier(sized_for, kind)
    notes: list[Text] = [] if kind == "melee" else [f"{damage.steps[0]}."]
    holder, maker = _line("Wielder", wielder), _line("Made for", made_for)
    findings = [finding for finding in (damage, holder, maker) if finding]
    if made_for not in (None, wielder) and kind != "natural":
        damage.rulings = [*damage.rulings, OTHER_WEAPON]
        if not (holder and maker and holder.value == maker.value and len(holder.value) == 1):
            notes.append(_AWKWARD)
    brief: list[Finding[Any]] = [damage]
    if kind == "melee" and (sized := maker or holder) and sized.value:
        brief.append(replace(sized, label="Weapon's class", text=either(sized.value)))
    glance = Section(None, brief, notes if damage.value else [SEE_MORE, *notes])
    if not damage.value:
        notes = [ask_the_gm(sized_for, GIVEN_DAMAGE), *notes]
    title: Text = weapon[0].upper() + weapon[1:]
    if wielder:
        title = Phrase("{} uses {}", named(wielder, "A"), weapon)
    if sized_for != wielder:
        title = Phrase("{} made for {}", title, named(sized_for))
    return Report(title, [Section(None, findings, notes)], glance=Report(title, [glance]))


def _line(label: str, creature: Creature | None) -> Classes | None:
    if creature is None:
        return None
    try:
        return described(label, creature)
    except MissingMeasurement:
        # The modifier was found without this creature's class.
        return Finding(label, (), Phrase("{} · class unknown", creature.name or "this body"))


@cache
def multiplier_of_class(number: int, scaling: str | None) -> tuple[Fraction, Phrase]:
    """Returns a class's multiplier with its working. `scaling` is a value of the toggle."""
    row = table.CLASSES[number]
    if printed := row.printed_multiplier:
        return printed, Phrase("Class {} gives {}", number, times(printed))
    if scaling not in _POWERS:
        return Fraction(1), Phrase("Class {} has no printed multiplier", number)
    power, raised = _POWERS[scaling]
    value = Estimate((row.middle / HUMAN_SIZE) ** power)
    ratio = Phrase("({} / {}){}", length(row.middle, exact=True), length(HUMAN_SIZE), raised)
    return value, Phrase("Class {}: {} gives {}", number, ratio, times(value))


def gear_multiplier(
    creature: Creature, rulings: Rulings = DEFAULTS
) -> Finding[tuple[Fraction, ...]]:
    """Finds each distinct multiplier that the creature's class allows, or none over the table."""
    label = "Gear multiplier"
    if (given := GIVEN_MULTIPLIER.of(creature)) is not None:
        return Finding(label, (given,), times(given), ["Given by a GM"], [RACE_NUMBERS])
    size = size_class(creature)
    if not (rows := classes.rows_of(size)):
        return classes.over_the_table(label)
    toggle = GEAR_WEIGHT.under(rulings)
    worked = [multiplier_of_class(row.number, toggle.value) for row in rows]
    values = tuple(dict.fromkeys(value for value, _ in worked))
    blank = not all(row.printed_multiplier for row in rows)
    text, steps = either(map(times, values)), [step for _, step in worked]
    return Finding(label, values, text, steps, [toggle] if blank else [], blank or size.estimate)


def made_to_size(creature: Creature, rulings: Rulings) -> dict[Fraction, str | None]:
    """Gives each multiplier with the class that it makes gear for. No class gives none."""
    multipliers: tuple[Fraction, ...] = ()
    numbers: tuple[int, ...] = ()
    with suppress(MissingMeasurement):
        multipliers = gear_multiplier(creature, rulings).value
        numbers = size_class(creature).value or (table.FIRST_OVER,)
    names: list[str | None] = [f"class {number}" for number in numbers]
    return dict(zip(multipliers, names or [None], strict=False))


def gear_report(creature: Creature, listed: Measurement, rulings: Rulings = DEFAULTS) -> Report:
    multiplier = gear_multiplier(creature, rulings)
    within_limits("weight", listed.value)
    weights = {factor: listed.value * factor for factor in multiplier.value}
    steps = [
        Phrase("{} {} = {}", listed, times(factor), weight(weights[factor])) for factor in weights
    ]
    text = joined(map(weight, weights.values()), " or ") if weights else classes.OVER
    scaled = Finding("Weight", tuple(weights.values()), text, steps, short=multiplier.short)
    scaled.estimate = multiplier.estimate
    at_human_size = Finding("At human size", listed.value, listed)
    findings: list[Finding[Any]] = [scaled, at_human_size, multiplier]
    # A GM's multiplier needs no class.
    with suppress(MissingMeasurement):
        findings.append(described("Made for", creature))
    notes = [] if multiplier.value else [ask_the_gm(creature, GIVEN_MULTIPLIER)]
    brief = [scaled, multiplier.as_minor(multiplier.value in ((), (1,)))]
    glance = Section(None, brief, [SEE_MORE] if notes else [])
    title = Phrase("{} of gear, remade for {}", listed, named(creature))
    return Report(title, [Section(None, findings, notes)], glance=Report(title, [glance]))
