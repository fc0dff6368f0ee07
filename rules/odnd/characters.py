"""Rolls a whole character, and gives the exact distribution of what is rolled."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from rules.core.common_traits import KNOWN_RACE, RACE, SEX, STRENGTH
from rules.core.creature import Creature
from rules.core.description import description
from rules.core.dice import Dice, Outcome, Spread, thrown
from rules.core.finding import Finding, Section
from rules.core.rulings import Rulings
from rules.core.trait import Choice, Number
from rules.odnd.carrying import TABLE_STRENGTH, BriefLoad, load_limits
from rules.odnd.looks import roll_looks
from rules.odnd.physique import BUILD, PHYSIQUES, SIZE, modifiers
from rules.odnd.rulings import ELF_HEIGHT
from rules.text.phrase import Phrase, Strong
from rules.units import INCH, POUND, show_number

# The tables have no third column.
TABLE_SEX = Choice(
    SEX.key,
    "Sex, in the OD&D tables,",
    ("male", "female"),
    {spelling: sex for spelling, sex in SEX.aliases.items() if sex != "neither"},
)
BUILD_BY_FACE = ("light", "normal", "normal", "normal", "normal", "heavy")


def _score(trait: Number, options: Mapping[str, str], dice: Dice) -> Finding[int]:
    if trait.key in options:
        return Finding(trait.label, trait.parse(options[trait.key]), steps=["Chosen"])
    faces = dice.several(trait.key, 3, 6)
    return Finding(trait.label, sum(faces), steps=[thrown(faces, 6)])


def _pick(
    label: str, trait: Choice, by_face: tuple[str, ...], options: Mapping[str, str], dice: Dice
) -> Finding[str]:
    if trait.key in options:
        return Finding(label, trait.parse(options[trait.key]), steps=["Chosen"])
    face = dice.roll(trait.key, len(by_face))
    key = ", ".join(f"{number} {result}" for number, result in enumerate(by_face, 1))
    return Finding(label, by_face[face - 1], steps=[thrown([face], len(by_face)), key])


def _roll_sex(options: Mapping[str, str], dice: Dice) -> Finding[str]:
    return _pick(SEX.label, TABLE_SEX, ("male", "female"), options, dice)


def roll_character(options: Mapping[str, str], dice: Dice, rulings: Rulings) -> Outcome:
    race = KNOWN_RACE.parse(options.get("race", "human"))
    sex = _roll_sex(options, dice)
    size = _score(SIZE, options, dice)
    build = _pick(BUILD.label, BUILD, BUILD_BY_FACE, options, dice)
    strength = _score(TABLE_STRENGTH, options, dice)
    looks = roll_looks(sex.value, dice, rulings) if race == "human" else {}

    row = PHYSIQUES[race, sex.value, size.value]
    rolled: dict[Any, Finding[Any]] = {SEX: sex, SIZE: size, BUILD: build, STRENGTH: strength}
    traits = {trait.key: finding.value for trait, finding in (rolled | looks).items()}
    creature = Creature(None, row.body(build.value), {RACE.key: race, **traits})
    height, weight = creature.body.measurement("height"), creature.body.measurement("weight")
    from_row = f"The {race} {sex.value} table, Size {size.value}"
    column = f", {build.value} Build" if race == "human" else "; Build counts only for humans"
    misprint = [ELF_HEIGHT] if row is PHYSIQUES["elf", "male", 14] else []
    printed_height = f"It prints {row.feet}'{row.inches}\""
    printed_weight = f"It prints {show_number(weight.value / POUND)} lb"
    measured: list[Finding[Any]] = [
        Finding("Height", height.value, height, [from_row, printed_height], misprint),
        Finding("Weight", weight.value, weight, [from_row + column, printed_weight]),
        sex,
    ]
    bonuses, limits = modifiers(creature, rulings), load_limits(weight.value, race, strength.value)
    most, unhindered = (Strong(BriefLoad(limits[at].value)) for at in (0, -1))
    carries = Phrase("{}, or {} at speed 12", most, unhindered)
    glance = [
        Section(None, [size, build, strength], inline=True),
        Section(None, bonuses, inline=True),
        Section(None, [Finding("Carries", limits[0].value, carries)]),
    ]
    scores = Section("OD&D", [size, build, strength, *bonuses])
    sections = [Section(None, measured), scores, Section("Carrying", limits)]
    if looks:
        sections.append(Section("Looks", list(looks.values())))
        glance.append(Section(None, [Finding("Looks", description(creature))]))
    return Outcome(f"{race.capitalize()} {sex.value}", creature, sections, glance)


def sex_for_looks(creature: Creature) -> str | None:
    return TABLE_SEX.find(SEX.of(creature) or "")


def roll_appearance(options: Mapping[str, str], dice: Dice, rulings: Rulings) -> Outcome:
    sex = _roll_sex(options, dice)
    looks = roll_looks(sex.value, dice, rulings)
    traits = {SEX.key: sex.value} | {trait.key: look.value for trait, look in looks.items()}
    creature = Creature(traits=traits)
    glance = [Section(None, notes=[description(creature)]), Section(None, [sex])]
    return Outcome("OD&D looks", creature, [Section(None, [*looks.values(), sex])], glance)


def character_spread(options: Mapping[str, str], _: Rulings) -> Spread:
    """Gives the spread of height, or of weight where Size is chosen and height hardly varies."""
    race = KNOWN_RACE.parse(options.get("race", "human"))
    sexes = [TABLE_SEX.parse(options["sex"])] if "sex" in options else TABLE_SEX.choices
    builds = [BUILD.parse(options["build"])] if "build" in options else BUILD_BY_FACE
    if "size" in options:
        dimension, step, sizes = "weight", 5 * POUND, Counter([SIZE.parse(options["size"])])
    else:
        dimension, step, sizes = "height", INCH, Counter(map(sum, product(range(1, 7), repeat=3)))
    ways: Counter[Fraction] = Counter()
    for sex, size, build in product(sexes, sizes, builds):
        ways[PHYSIQUES[race, sex, size].body(build).measurement(dimension).value] += sizes[size]

    def share_below(value: Fraction) -> Fraction:
        return Fraction(sum(count for total, count in ways.items() if total < value), ways.total())

    return Spread(dimension, min(ways), max(ways), share_below, step)
