"""Finds a creature's size class and its damage modifier, and settles a choice on a boundary."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal, get_args

from rules.basis import rulings as ruled
from rules.basis import table
from rules.basis.table import BOUNDARIES, CLASSES, FIRST_OVER, GIVEN_CLASS, SizeClass
from rules.bestiary.identify import entry_of, known_shape
from rules.bestiary.tails import saved_with_its_tail, tail_share
from rules.core.common_traits import KNOWN_RACE, RACE
from rules.core.creature import GIVEN_SIZE, Body, Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section, signed
from rules.core.shapes import SHAPE
from rules.core.system import OpenChoices
from rules.core.typical import LENGTH_PER_SHOULDER, typical_of, working_of
from rules.core.update import Update
from rules.text.names import quoted, which_of
from rules.text.phrase import Phrase, joined
from rules.text.refusal import Refusal
from rules.units import Estimate, length

OVER = Phrase("over the table, which ends at {}", length(BOUNDARIES[-1]))

# One class, two on a boundary, or none over the table.
Classes = Finding[tuple[int, ...]]
WeaponKind = Literal["melee", "missile", "natural"]

_KINDS = get_args(WeaponKind)
_NAMED_CLASS = re.compile(r"\s*(?:basis\s*)?(?:size\s*)?class\s*(\d{1,9})\s*", re.IGNORECASE)


def either(values: Iterable[object]) -> str:
    """Joins each distinct result that a boundary allows, as in "0 or +1"."""
    return " or ".join(dict.fromkeys(map(str, values)))


def over_the_table(label: str) -> Finding[tuple[Any, ...]]:
    return Finding(label, (), OVER, rulings=[ruled.OVER_THE_TABLE], short="over the table")


def standing(classes: Classes) -> str:
    return either(classes.value) or f"{FIRST_OVER} or more"


def measured_size(creature: Creature) -> Finding[Fraction]:
    """Finds the size that Basis reads: height for whatever stands upright, else length."""
    body, typical = creature.body, typical_of(creature)
    # A species' shape is only the nearest drawing, and says nothing of its proportions.
    chosen = SHAPE.of(creature)
    shape = known_shape(creature) if chosen or not typical else None
    on_all_fours = shape if shape and shape.measure == "shoulder" else None
    order = ["length", "height"]
    if shape and shape.measure == "height":
        order.reverse()
    elif on_all_fours and (chosen or body.shoulder):
        order = ["length"]
    elif typical and typical.dimension == "shoulder":
        order = ["length", "height"] if body.shoulder is None else ["length"]
    elif typical:
        # A sheet may hold its kind's height or length as a shoulder height.
        order = [typical.dimension, *order, "shoulder"]
    elif not shape and KNOWN_RACE.find(RACE.of(creature) or ""):
        order.reverse()
    for dimension in order:
        if (metres := body[dimension]) is not None:
            if dimension == "length" and saved_with_its_tail(creature):
                metres = Estimate(metres * (1 - tail_share(creature)))
                worded = Phrase("{} long without its tail", length(metres, BOUNDARIES))
                return Finding("Size", metres, worded, rulings=[ruled.NO_TAIL])
            worded, working = body.worded(dimension, BOUNDARIES), working_of(body, dimension)
            return Finding("Size", metres, worded, *working)
    if (known := body.main_dimension) is None:
        raise MissingMeasurement("height", "A Basis size class", creature.name)
    ratio = LENGTH_PER_SHOULDER
    if on_all_fours:
        ratio = on_all_fours.length / on_all_fours.proportion(known)
    metres = ratio * body.measurement(known).value
    long = length(metres, BOUNDARIES)
    worded = Phrase("{:.3g} × {} = {} long", float(ratio), body.worded(known), long)
    steps, rulings = working_of(body, known)
    return Finding(
        "Size", metres, worded, steps, [*rulings, ruled.LENGTH_FROM_SHOULDER], estimate=True
    )


def size_class(creature: Creature) -> Classes:
    """Finds one class, two where a boundary leaves a choice, or none over the table."""
    if (given := GIVEN_CLASS.of(creature)) is not None:
        return Finding("Size class", (given,), str(given), ["Taken as given"], [GIVEN_SIZE])
    size = measured_size(creature)
    number = bisect_left(BOUNDARIES, size.value) + 1
    steps, rulings = list(size.steps), list(size.rulings)
    if number not in CLASSES:
        steps.append(Phrase("{} is past the table's end at {}", size.text, length(BOUNDARIES[-1])))
        over, cited = over_the_table("Size class"), [*rulings, ruled.OVER_THE_TABLE]
        return replace(over, steps=steps, rulings=cited, estimate=size.estimate)
    classes = [number]
    if size.value == CLASSES[number].upper and number + 1 in CLASSES:
        both = [number, number + 1]
        steps.append(Phrase("{} is exactly where class {} ends and {} begins", size.text, *both))
        rulings.append(ruled.BOUNDARY)
        if chosen := (table.CHOSEN.of(creature) or {}).get(size.value):
            classes = [chosen]
            steps.append(f"Class {chosen} was chosen")
            rulings.append(ruled.ONE_CHOICE_A_BOUNDARY)
        elif size.estimate or _is_an_entry(creature):
            steps.append(f"An estimate or a bestiary entry takes the smaller class, {number}")
        else:
            classes = both
    else:
        steps.append(Phrase("{} is in the row {}", size.text, CLASSES[number].span))
    return Finding("Size class", tuple(classes), either(classes), steps, rulings, size.estimate)


def _is_an_entry(creature: Creature) -> bool:
    """Tells whether it is a bestiary entry at its own size, with nobody to choose for it."""
    body, entry = creature.body, entry_of(creature)
    typed = body.typed.keys() - {"weight"}
    if creature.saved or typed or entry is None:
        return False
    return (body.height, body.length) == (entry.body.height, entry.body.length)


def rows_of(classes: Classes) -> list[SizeClass]:
    return [CLASSES[number] for number in classes.value if number in CLASSES]


def class_range(creature: Creature) -> Finding[tuple[SizeClass, ...]]:
    """Finds the sizes that share the creature's class."""
    classes = size_class(creature)
    rows = rows_of(classes)
    text = joined((row.span for row in rows), " or ") if rows else OVER
    return Finding("Class range", tuple(rows), text, estimate=classes.estimate)


def damage_modifier(
    made_for: Creature, kind: WeaponKind = "melee", classes: Classes | None = None
) -> Finding[tuple[int, ...]]:
    """Finds the modifier of a weapon made for that creature, or none over the table.

    `classes` is the creature's `size_class`, where that is at hand.
    """
    label = "Damage modifier"
    if kind not in _KINDS:
        raise Refusal("{} is not a kind of weapon. {}", quoted(kind), which_of(kind, _KINDS))
    if kind != "melee":
        return Finding(label, (0,), "0", [f"Size does not change a {kind} weapon's damage"])
    if (given := table.GIVEN_DAMAGE.of(made_for)) is not None:
        return Finding(label, (given,), signed(given), ["Given by a GM"], [ruled.RACE_NUMBERS])
    classes = classes or size_class(made_for)
    if not (rows := rows_of(classes)):
        return over_the_table(label)
    values = tuple(dict.fromkeys(row.damage for row in rows))
    steps = [f"Class {row.number} gives {signed(row.damage)}" for row in rows]
    return Finding(label, values, either(map(signed, values)), steps, estimate=classes.estimate)


def class_and_damage(creature: Creature, *_: object) -> list[Finding[Any]]:
    classes = size_class(creature)
    damage = damage_modifier(creature, classes=classes)
    damage.minor = damage.value == (0,)
    return [classes, damage] if damage.value else [classes]


def creature_of_class(text: str) -> Creature | None:
    """Makes a creature from text such as "class 14"."""
    if not (match := _NAMED_CLASS.fullmatch(text)):
        return None
    number = GIVEN_CLASS.parse(match[1])
    metres = CLASSES[number].middle if number in CLASSES else BOUNDARIES[-1]
    place = "middle" if number in CLASSES else "least that is known"
    body = Body.standing_for(f"The {place} of class {number}", height=metres)
    return Creature(f"Class {number}", body, {GIVEN_CLASS.key: number})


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
    after = table.CHOSEN.put(creature, {**(table.CHOSEN.of(creature) or {}), size.value: number})
    title = Phrase("{}, {}, chooses a class", creature.name or "A creature", size.text)
    final = "Only a GM can reopen this choice, with Undo or with Edit on its sheet."
    report = Report(title, [Section(None, class_and_damage(after), [final], inline=True)])
    return Update(after, f"Chose Basis class {number}", report, only_gm_undoes=True)


def open_choices(creature: Creature) -> OpenChoices:
    """Offers both classes, the smaller first, to one that is on a boundary and has not chosen."""
    with suppress(MissingMeasurement):
        if len(classes := size_class(creature).value) > 1:
            return {f"Class {number}": partial(choose_class, number=number) for number in classes}
    return {}


def as_a_foe(creature: Creature, *_: object) -> Creature:
    """Makes any open choice, for the smaller class."""
    choices = list(open_choices(creature).values())
    return choices[0](creature).creature if choices else creature
