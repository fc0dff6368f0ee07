"""Rolls an individual of any people or creature in the bestiary, with looks that suit it.

Only `_basis` reads the bestiary. The roll keeps what it found, so no correction moves a kept roll.
A model-labelled row of peoples.csv lists the colours that replace the tables', where a people has
its own. Its `face` is "other" where it is not like a human's.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.entries import Entry
from rules.bestiary.identify import entry_named, nearest_entry
from rules.bestiary.rulings import LOOKS_OF_A_PEOPLE, ROLLED_BODY
from rules.core.common_traits import AGE, KNOWN_RACE, MEASURES, RACE, SEX
from rules.core.creature import DIMENSIONS, LENGTHS, Body, Creature
from rules.core.description import description
from rules.core.dice import Dice, Options, Outcome, Roller, Spread, thrown
from rules.core.finding import Finding, Section
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.core.trait import Words
from rules.text.names import closest, quoted
from rules.text.phrase import Phrase, Text
from rules.text.plurals import name_forms
from rules.text.refusal import Corrections, Refusal

_SEXES = ("male", "female")
_SIZE_DIE = 20
_PERCENT_PER_BUILD = Fraction("2.4")
_LIGHT_UP_TO, _HEAVY_FROM = 7, 14
_GROWN_YEARS, _OLD_YEARS = 18, 65
_ON_ANY_FACE = {"large eyes", "small eyes", "round eyes", "narrow eyes", "facial scar"}
_NO_FEATURES = "nothing unusual"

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
    # Seeds rest on the basis, so a halfling is rolled as a hobbit.
    race = RACE.of(listed) or entry.race
    listed = RACE.put(listed, race := entry.race if KNOWN_RACE.find(race) else race)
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
        looks = _fitted({trait.key: look for trait, look in rolled.items()}, basis, dice)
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


@cache
def _rows() -> dict[str, dict[str, str]]:
    rows = read_table(__file__, "peoples.csv")
    return {people: row for row in rows for people in row["peoples"].split(";")}


def looks_row(entry: Entry, race: str) -> Mapping[str, str]:
    """Finds the row of its people. It is empty for a creature that is of none."""
    stage = None
    if entry.people == "human":
        years = entry.age or (0 if entry.shape.name == "child" else _GROWN_YEARS)
        stage = "young" if years < _GROWN_YEARS else "old" if years >= _OLD_YEARS else None
    own = race if race != entry.race else None
    names = (stage, own, entry.name.lower(), entry.people)
    return next((_rows()[name] for name in names if name in _rows()), {})


def _fitted(
    rolled: Mapping[str, Finding[str]], row: Mapping[str, str], dice: Dice
) -> dict[str, Finding[str]]:
    """Changes the looks, by their keys, to suit the row."""
    looks = dict(rolled)
    if row["hair"] == "none":
        for key in ("hair", "hair-length"):
            dice.discard(key)
            del looks[key]
    for key in ("skin", "hair", "eyes", "beard"):
        if row[key] and key in looks:
            dice.discard(key)
            words = row[key].split(";")
            alike = words[0], ["As all of its kind"]
            word, steps = dice.pick(key, words) if words[1:] else alike
            looks[key] = Finding(looks[key].label, word, None, steps, [LOOKS_OF_A_PEOPLE])
    return looks | {"features": _features(looks["features"], row)}


def _features(rolled: Finding[str], row: Mapping[str, str]) -> Finding[str]:
    kept = [
        feature
        for feature in rolled.value.lower().split(", ")
        if feature != _NO_FEATURES
        and (row["face"] != "other" or feature in _ON_ANY_FACE)
        and (row["hair"] != "none" or "hair" not in feature)
    ]
    features = dict.fromkeys(filter(None, (row["features"].lower(), *kept)))
    value = (", ".join(features) or _NO_FEATURES).capitalize()
    if value == rolled.value:
        return rolled
    steps = [*rolled.steps, "Fitted to its people"]
    return replace(rolled, value=value, steps=steps, rulings=[*rolled.rulings, LOOKS_OF_A_PEOPLE])
