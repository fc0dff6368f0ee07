"""Rolls an individual of any people or creature in the bestiary.

Only `_basis` reads the bestiary. The roll keeps what it found, so no correction moves a kept roll.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.entries import Entry
from rules.bestiary.identify import entry_named, nearest_entry
from rules.bestiary.rulings import ROLLED_BODY
from rules.core.common_traits import AGE, MEASURES, RACE, SEX
from rules.core.creature import DIMENSIONS, LENGTHS, Body, Creature
from rules.core.description import description
from rules.core.dice import Dice, Options, Outcome, Roller, Spread, thrown
from rules.core.finding import Finding, Section
from rules.core.rulings import Rulings
from rules.core.trait import Words
from rules.rolls.peoples import fitted, looks_row
from rules.text.names import closest, quoted
from rules.text.phrase import Phrase, Text
from rules.text.plurals import name_forms
from rules.text.refusal import Corrections, Refusal

_SEXES = ("male", "female")
_SIZE_DIE = 20
_PERCENT_PER_BUILD = Fraction("2.4")
_LIGHT_UP_TO, _HEAVY_FROM = 7, 14

# Rolls a human's looks, given "male" or "female".
RollLooks = Callable[[str, Dice, Rulings], Mapping[Words, Finding[str]]]


def body_roller(roll_looks: RollLooks) -> Roller:
    """Makes the roller, with the tables of looks that a game lends it."""
    return Roller("body", ("kind", "sex"), partial(_roll, roll_looks), _spread, "bodies", _basis)


def _find(text: str) -> tuple[Entry, Creature]:
    for form in name_forms(text.removesuffix(f" · {BESTIARY.kind}")):
        if (entry := entry_named(form)) and (listed := BESTIARY.find(form)):
            if entry.kind == "thing":
                raise Refusal("{} is a thing, with no body to roll. Try `wolf`.", quoted(text))
            return entry, listed
    ending = nearest_entry(text)
    if near := [ending.name] if ending else closest(text, BESTIARY.names()):
        meant = Corrections(text, near)
        raise Refusal("The bestiary has no {}. Did you mean {}?", quoted(text), meant)
    raise Refusal("The bestiary has no {}. Try `dragonborn` or `wolf`.", quoted(text))


def _basis(options: Options) -> dict[str, str]:
    if "kind" not in options:
        raise Refusal("That roll needs a `kind`, such as `dragonborn` or `wolf`.")
    entry, listed = _find(options["kind"])
    if entry.sex and SEX.parse(options.get("sex", entry.sex)) != entry.sex:
        raise Refusal("{} is always {}. Leave `sex` out.", quoted(options["kind"]), entry.sex)
    race = RACE.of(listed) or entry.race
    is_the_people = entry.kind == "folk" and entry_named(race) is entry
    looks = looks_row(entry, race)
    basis = {
        **looks,
        **{key: str(value) for key, value in listed.traits.items()},
        "name": race.capitalize() if is_the_people else entry.name,
        "spread": "10" if entry.people == "human" or not looks else "7",
    }
    rows = {f"{sex} ": entry_named(f"{sex} {race}") for sex in _SEXES if is_the_people}
    for prefix, row in {"": entry, **rows}.items():
        if row:
            basis |= {prefix + name: str(row.body[name]) for name in row.body.dimensions}
    return basis


def _typical(basis: Options, sex: str | None) -> Body:
    names = (name for name in DIMENSIONS if name in basis)
    values: dict[str, Any] = {key: Fraction(basis.get(f"{sex} {key}", basis[key])) for key in names}
    return Body(**values)


def _ratio(basis: Options, total: int) -> Fraction:
    return 1 + Fraction(int(basis["spread"]) * (total - _SIZE_DIE - 1), 100 * (_SIZE_DIE - 1))


def _rounded(value: Fraction) -> Fraction:
    return Fraction(f"{float(value):.3g}")


def _measured(
    basis: Options, typical: Body, dice: Dice
) -> tuple[Body, list[Finding[Any]], Finding[str]]:
    """Rolls the body. It gives a finding for each measurement too, and one for the build."""
    size, bulk = dice.several("size", 2, _SIZE_DIE), dice.several("build", 3, 6)
    ratio = _ratio(basis, sum(size))
    stoutness = 1 + (sum(bulk) - Fraction(21, 2)) * _PERCENT_PER_BUILD / 100
    power, raised = (2, "²") if "peoples" in basis else (3, "³")
    by_size = f"{thrown(size, _SIZE_DIE)}, for × {float(ratio):.3f}"
    by_build = f"{thrown(bulk, 6)}, for × {float(stoutness):.3f}"
    body = Body()
    findings: list[Finding[Any]] = []
    for name in typical.dimensions:
        usual, factor, throw = typical.measurement(name), ratio, by_size
        formula = f"{float(ratio):.3f}"
        if name == "weight":
            factor, throw = ratio**power * stoutness, by_build
            formula += f"{raised} × {float(stoutness):.3f}"
        body = body.with_value(name, _rounded(usual.value * factor))
        own = body.measurement(name)
        steps: list[Text] = [throw, Phrase("The typical {} × {} = {}", usual, formula, own)]
        findings.append(Finding(MEASURES[name].label, own.value, own, steps, [ROLLED_BODY]))
    total = sum(bulk)
    build = "light" if total <= _LIGHT_UP_TO else "heavy" if total >= _HEAVY_FROM else "normal"
    return body, findings, Finding("Build", build, None, [thrown(bulk, 6)], [ROLLED_BODY])


def _roll(roll_looks: RollLooks, basis: Options, dice: Dice, rulings: Rulings) -> Outcome:
    facts: list[Finding[str]] = []
    if "sex" in basis:
        facts = [Finding(SEX.label, SEX.parse(basis["sex"]), steps=["Chosen"])]
    elif "peoples" in basis:  # many an animal's name tells its sex
        word, steps = dice.pick(SEX.key, _SEXES)
        facts = [Finding(SEX.label, word, steps=steps)]
    sex = facts[0].value if facts else None
    body, measured, build = _measured(basis, _typical(basis, sex), dice)
    creature = Creature(basis["name"], body, {RACE.key: basis["race"]})
    creature = SEX.put(AGE.put(creature, int(basis["age"]) if "age" in basis else None), sex)
    facts.append(build)
    sections, glance = [Section(None, [*measured, *facts])], [Section(None, facts, inline=True)]
    if "peoples" in basis:
        # The tables have two columns, and only the men's has beards.
        rolled = roll_looks("male" if sex == "male" else "female", dice, rulings)
        looks = fitted({trait.key: look for trait, look in rolled.items()}, basis, dice)
        traits = {key: look.value for key, look in looks.items()}
        creature = replace(creature, traits={**creature.traits, **traits, "build": build.value})
        sections.append(Section("Looks", list(looks.values())))
        glance.append(Section(None, [Finding("Looks", description(creature))]))
    return Outcome(basis["name"], creature, sections, glance)


def _spread(basis: Options, _: Rulings) -> Spread:
    dimension = next(name for name in LENGTHS if name in basis)
    sexes = [SEX.parse(basis["sex"])] if "sex" in basis else _SEXES
    typical = [_typical(basis, sex).measurement(dimension).value for sex in sexes]
    faces = range(1, _SIZE_DIE + 1)
    values = [
        _rounded(usual * _ratio(basis, first + second))
        for usual, first, second in product(typical, faces, faces)
    ]

    def share_below(limit: Fraction) -> Fraction:
        return Fraction(sum(value < limit for value in values), len(values))

    return Spread(dimension, min(values), max(values), share_below)
