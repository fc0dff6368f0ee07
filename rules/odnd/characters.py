"""Rolls a character and its looks, and gives the exact distribution of what is rolled."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from rules.core.common_traits import KNOWN_RACE, RACE, SEX, STRENGTH
from rules.core.creature import Creature
from rules.core.description import description
from rules.core.dice import Dice, Options, Outcome, Spread, thrown
from rules.core.finding import Finding, Section
from rules.core.look_traits import BEARD, FEATURES, HANDEDNESS, LOOKS, SKIN
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.core.trait import Choice, Number, Words
from rules.odnd.carrying import TABLE_STRENGTH, BriefLoad, load_limits
from rules.odnd.physique import BUILD, PHYSIQUES, SIZE, modifiers
from rules.odnd.rulings import ELF_HEIGHT, REPEATED_FEATURE, SKIN_3, SKIN_WORD
from rules.text.phrase import Phrase, Strong
from rules.units import INCH, POUND, show_number

LOOK_ROWS = read_table(__file__, "looks.csv")
# Each table's result for each total of its dice.
RESULTS: dict[str, dict[int, str]] = {row["table"]: {} for row in LOOK_ROWS}
for row in LOOK_ROWS:
    lowest, _, highest = row["die"].partition("-")
    totals = range(int(lowest), int(highest or lowest) + 1)
    RESULTS[row["table"]] |= dict.fromkeys(totals, row["result"])


def roll_looks(sex: str, dice: Dice, rulings: Rulings) -> dict[Words, Finding[str]]:
    looks = {}
    for trait in LOOKS:
        if trait is SKIN:
            looks[trait] = _skin(dice, rulings)
        elif trait is FEATURES:
            looks[trait] = _features(dice)
        elif trait is not BEARD or sex == "male":
            totals = RESULTS.get(trait.key) or RESULTS[f"{trait.key}-{sex}"]
            count = 2 if trait is HANDEDNESS else 1
            sides = max(totals) // count
            faces = dice.several(trait.key, count, sides)
            result = totals[sum(faces)]
            looks[trait] = Finding(trait.label, result, trait.show(result), [thrown(faces, sides)])
    return looks


def _skin(dice: Dice, rulings: Rulings) -> Finding[str]:
    face = dice.roll(SKIN.key, 20)
    steps = [thrown([face], 20)]
    if result := RESULTS[SKIN.key].get(face):
        return Finding(SKIN.label, result, None, steps, [SKIN_WORD] if face >= 19 else ())
    ruling = SKIN_3.under(rulings)
    return Finding(SKIN.label, SKIN.parse(ruling.value), None, steps, [ruling])


def _features(dice: Dice) -> Finding[str]:
    face = dice.roll(FEATURES.key, 6)
    count = max(face - 2, 0)
    steps = [f"d6: {face}, less 2, gives {count}"]
    features: dict[int, str] = {}
    repeated = False
    while len(features) < count:
        face = dice.roll(FEATURES.key, 20)
        if face in features:
            repeated = True
            steps.append(f"d20: {face} a second time, so rolled again")
            continue
        forms = RESULTS[FEATURES.key][face].split("/")
        side = dice.roll(FEATURES.key, 2) if len(forms) == 2 else 1
        features[face] = forms[side - 1]
        coin = f", d2: {side}" if len(forms) == 2 else ""
        steps.append(f"d20: {face}{coin} gives {features[face].lower()}")
    result = ", ".join(features.values()).capitalize() or "Nothing unusual"
    return Finding(FEATURES.label, result, None, steps, [REPEATED_FEATURE] if repeated else ())


# The tables have no third column.
_SPELLINGS = {spelling: sex for spelling, sex in SEX.aliases.items() if sex != "neither"}
TABLE_SEX = Choice(SEX.key, "Sex, in the OD&D tables,", ("male", "female"), _SPELLINGS)
BUILD_BY_FACE = ("light", "normal", "normal", "normal", "normal", "heavy")


def _score(trait: Number, options: Options, dice: Dice) -> Finding[int]:
    if trait.key in options:
        return Finding(trait.label, trait.parse(options[trait.key]), steps=["Chosen"])
    faces = dice.several(trait.key, 3, 6)
    return Finding(trait.label, sum(faces), steps=[thrown(faces, 6)])


def _pick(trait: Choice, by_face: Sequence[str], options: Options, dice: Dice) -> Finding[str]:
    label = trait.key.capitalize()
    if trait.key in options:
        return Finding(label, trait.parse(options[trait.key]), steps=["Chosen"])
    word, steps = dice.pick(trait.key, by_face)
    return Finding(label, word, steps=steps)


def roll_character(options: Options, dice: Dice, rulings: Rulings) -> Outcome:
    race = KNOWN_RACE.parse(options.get("race", "human"))
    sex = _pick(TABLE_SEX, TABLE_SEX.choices, options, dice)
    size = _score(SIZE, options, dice)
    build = _pick(BUILD, BUILD_BY_FACE, options, dice)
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


def roll_appearance(options: Options, dice: Dice, rulings: Rulings) -> Outcome:
    sex = _pick(TABLE_SEX, TABLE_SEX.choices, options, dice)
    looks = roll_looks(sex.value, dice, rulings)
    traits = {SEX.key: sex.value} | {trait.key: look.value for trait, look in looks.items()}
    creature = Creature(traits=traits)
    glance = [Section(None, notes=[description(creature)]), Section(None, [sex])]
    return Outcome("OD&D looks", creature, [Section(None, [*looks.values(), sex])], glance)


def character_spread(options: Options, _: Rulings) -> Spread:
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
