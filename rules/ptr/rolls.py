"""Rolls a Pokémon or a trainer, and gives the exact distribution and rarity of what is rolled.

A distribution is of height, or of weight where the height was chosen. Each grows with its dice, so
the share below a value is found by searching the faces.
"""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from statistics import NormalDist
from typing import Any

from rules.core.common_traits import AGE, HEIGHT, MEASURES, RACE, SEX
from rules.core.creature import Body, Creature, within_limits
from rules.core.dice import Dice, Options, Outcome, Spread, thrown
from rules.core.finding import Finding, Section
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.core.trait import Number
from rules.ptr.rulings import POKEMON_WEIGHT, RARITY, REVISION, TRAINER_ROUNDING, YOUNG_TRAINERS
from rules.ptr.sizes import GAME, THRESHOLDS, size_category, weight_class
from rules.ptr.species import find_species
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units import length, show_number, weight

DIE = {"original": 1000, "revised": 20_000}

WHOLE = 1_000_000
# The shares that a reply can name, in millionths: whole percents, then finer in the tail.
SHARES = (*range(500_000, 990_000, 10_000), *range(990_000, WHOLE, 1000), 999_900, 999_990, WHOLE)

_WORDS = {
    "length": ("Length rarity", "shorter", "longer"),
    "weight": ("Weight rarity", "lighter", "heavier"),
}


def throws_up_to(total: int, sides: int) -> int:
    """Counts the throws of two dice that come to that total or less."""
    if total <= sides:
        return total * (total - 1) // 2 if total > 0 else 0
    short = max(2 * sides - total, 0)
    return sides**2 - short * (short + 1) // 2


def height_rarity(dimension: str, ratio: Fraction, revision: str) -> Finding[Fraction]:
    """Ranks a height, given as a `ratio` to the species' own.

    The value is the share that it exceeds or, negative, the share that exceeds it.
    """
    sides = DIE[revision]
    top, bottom = ratio.as_integer_ratio()
    # The height formula, solved for the total of the dice.
    total, between = divmod(sides * (5 * top - 3 * bottom), 2 * bottom)
    throws = sides**2
    below = throws_up_to(total if between else total - 1, sides)
    above = throws - throws_up_to(total, sides)
    over, under = (bisect_right(SHARES, count * WHOLE // throws) for count in (below, above))
    step = f"Of the {throws:,} throws of 2d{sides}, {below:,} give less and {above:,} give more"
    return _rarity(dimension, over, under, step)


def weight_rarity(ratio: Fraction, revision: str) -> Finding[Fraction]:
    """Ranks a weight as `height_rarity` ranks a height."""
    sides = DIE[revision]
    heavier_above, lighter_below = _quantiles(revision)
    product, between = divmod(ratio.numerator * 25 * sides**2, ratio.denominator)
    over = bisect_left(heavier_above, product + bool(between))
    under = bisect_left(lighter_below, -product)
    throws = f"all throws of 2d{sides} for height and 2d{sides} for weight"
    step = f"{show_number(ratio, 4)} of the species' weight, ranked among {throws}"
    return _rarity("weight", over, under, step)


@cache
def _quantiles(revision: str) -> tuple[list[int], list[int]]:
    """Reads the table of scripts/build_rarity.py. The second list is negated, so both ascend."""
    rows = [row for row in read_table(__file__, "rarity.csv") if row["revision"] == revision]
    return [int(row["heavier_above"]) for row in rows], [-int(row["lighter_below"]) for row in rows]


def _rarity(dimension: str, over: int, under: int, step: str) -> Finding[Fraction]:
    """Words a rank. `over` and `under` count the `SHARES` that it reaches on each side."""
    label, less, more = _WORDS.get(dimension, ("Height rarity", "shorter", "taller"))
    if not over and not under:
        return Finding(label, Fraction(0), "the very middle of its species", [step], [RARITY])
    share = SHARES[(over or under) - 1]
    others = "any that the dice give" if share == WHOLE else f"{share / 10_000:g}% of its species"
    value = Fraction(share if over else -share, WHOLE)
    return Finding(label, value, f"{more if over else less} than {others}", [step], [RARITY])


ADULTS = {row["revision"]: row for row in read_table(__file__, "adults.csv")}
GROWTH = {int(row["age"]): row for row in read_table(__file__, "growth.csv")}
_TRAINER_AGE = Number("age", "A trainer's age", min(GROWTH), 120)
_LOWEST_REVISED_BMI = Fraction(10)


def _outcome(
    title: str, creature: Creature, findings: list[Finding[Any]], brief: Section
) -> Outcome:
    sizes: list[Finding[Any]] = [size_category(creature), weight_class(creature)]
    glance = [Section(None, sizes, inline=True), brief]
    return Outcome(title, creature, [Section(None, findings), Section(GAME, sizes)], glance)


def _height_ratio(total: int, sides: int) -> Fraction:
    """Returns 0.6 + 0.8 × Prob, where Prob is the two dice over their highest total."""
    return Fraction(3 * sides + 2 * total, 5 * sides)


def _weight_factor(total: int, sides: int) -> Fraction:
    """Returns 0.8 + 0.4 × Prob."""
    return Fraction(4 * sides + total, 5 * sides)


def roll_pokemon(options: Options, dice: Dice, rulings: Rulings) -> Outcome:
    if "species" not in options:
        raise Refusal("A Pokémon roll needs a species, such as `Onix`.")
    species, ruling = find_species(options["species"]), REVISION.under(rulings)
    revision, measure = ruling.value, MEASURES[species.dimension]
    sides = DIE[revision]

    steps: list[Text]
    if "height" in options:
        height, steps = measure.parse(options["height"]), ["Chosen"]
    else:
        faces = dice.several("height", 2, sides)
        height = length(_height_ratio(sum(faces), sides) * species.height)
        factor = f"(0.6 + 0.8 × {sum(faces)}/{2 * sides})"
        steps = [thrown(faces, sides), Phrase("{} × {}", factor, length(species.height))]
    shown = height.near(THRESHOLDS[species.column])
    tall = Finding(measure.label, height.value, shown, steps, [ruling])

    faces, ratio = dice.several("weight", 2, sides), height.value / species.height
    weight_ratio = _weight_factor(sum(faces), sides) * ratio
    kilograms = within_limits("weight", weight_ratio * species.weight)
    factor = f"(0.8 + 0.4 × {sum(faces)}/{2 * sides}) × {show_number(ratio, 4)}"
    working = Phrase("{} of the species' size × {}", factor, weight(species.weight))
    shown, steps = weight(kilograms, THRESHOLDS["weight"]), [thrown(faces, sides), working]
    heavy = Finding("Weight", kilograms, shown, steps, [ruling, POKEMON_WEIGHT])

    creature = measure.put(species.individual(height.value, kilograms), height)
    ranks = height_rarity(species.dimension, ratio, revision), weight_rarity(weight_ratio, revision)
    brief = [replace(rank, label=str(rank.label).removesuffix(" rarity")) for rank in ranks]
    return _outcome(species.name, creature, [tall, heavy, *ranks], Section(None, brief))


def pokemon_spread(options: Options, rulings: Rulings) -> Spread:
    species = find_species(options["species"])
    sides = DIE[REVISION.under(rulings).value]
    chosen = HEIGHT.parse(options["height"]).value if "height" in options else None
    totals = range(2, 2 * sides + 1)

    def result(total: int) -> Fraction:
        if chosen is None:
            return _height_ratio(total, sides) * species.height
        return _weight_factor(total, sides) * chosen / species.height * species.weight

    def share_below(value: Fraction) -> Fraction:
        highest_below = bisect_left(totals, value, key=result) + 1
        return Fraction(throws_up_to(highest_below, sides), sides**2)

    dimension = "weight" if chosen else species.dimension
    return Spread(dimension, result(totals[0]), result(totals[-1]), share_below)


class _Population:
    """The curves of height and BMI for people of one sex and age, and the die that reads them."""

    def __init__(self, sex: str, age: int | None, revision: str) -> None:
        row = GROWTH[age] if age in GROWTH else ADULTS[revision]
        sexes = ("male", "female") if sex == "neither" else (sex,)

        def figure(column: str) -> float:
            return sum(float(row[f"{name}_{column}"]) for name in sexes) / len(sexes)

        self.centimetres = NormalDist(figure("cm"), figure("cm_sd"))
        self.bmi = NormalDist(figure("bmi"), figure("bmi_sd"))
        self.revised = revision == "revised"
        # The larger die stands in for a uniform draw, and still divides exactly into a float.
        self.sides = 2**52 if self.revised else 2000

    def prob(self, face: int) -> float:
        return (face - 0.5) / self.sides if self.revised else face / (self.sides + 1)

    def throw(self, face: int) -> str:
        if self.revised:
            return f"Prob, drawn evenly from 0 to 1: {self.prob(face):.4f}"
        return f"d2000: {face}, so Prob = {face}/2001 = {self.prob(face):.4f}"

    def height_at(self, face: int) -> Fraction:
        return Fraction(round(self.centimetres.inv_cdf(self.prob(face)) * 10), 1000)

    def bmi_at(self, face: int) -> Fraction:
        return Fraction(round(self.bmi.inv_cdf(self.prob(face)) * 100), 100)

    def floored(self, bmi: Fraction) -> Fraction:
        return max(bmi, _LOWEST_REVISED_BMI) if self.revised else bmi


def roll_trainer(options: Options, dice: Dice, rulings: Rulings) -> Outcome:
    revision = REVISION.under(rulings)
    age = _TRAINER_AGE.parse(options["age"]) if "age" in options else None
    cited = [revision, TRAINER_ROUNDING, *([YOUNG_TRAINERS] if age in GROWTH else [])]
    if "sex" in options:
        sex = Finding("Sex", SEX.parse(options["sex"]), steps=["Chosen"])
    else:
        face = dice.roll("sex", 2)
        sex = Finding("Sex", SEX.choices[face - 1], steps=[f"d2: {face}"])
    people = _Population(sex.value, age, revision.value)

    steps: list[Text]
    if "height" in options:
        height, steps = HEIGHT.parse(options["height"]), ["Chosen"]
    else:
        face, curve = dice.roll("height", people.sides), people.centimetres
        height = length(people.height_at(face))
        metres = (Fraction(round(cm * 10**4), 10**6) for cm in (curve.mean, curve.stdev))
        figures = (length(figure, exact=True) for figure in metres)
        steps = [people.throw(face), Phrase("That point of the normal curve {} ± {}", *figures)]
    tall = Finding("Height", height.value, height.near(THRESHOLDS["height"]), steps, cited)

    face, curve = dice.roll("weight", people.sides), people.bmi
    drawn = people.bmi_at(face)
    point = f"That point of the BMI curve {curve.mean:g} ± {curve.stdev:g} is {float(drawn):g}"
    bmi, steps = people.floored(drawn), [people.throw(face), point]
    if bmi != drawn:
        steps.append("BMI is raised to its floor of 10")
    steps.append(f"BMI {float(bmi):g} × ({show_number(height.value, 4)} m)², in kg")
    kilograms = within_limits("weight", bmi * height.value**2)
    heavy = Finding("Weight", kilograms, weight(kilograms, THRESHOLDS["weight"]), steps, cited)

    body = replace(Body.measuring({"height": height}), weight=kilograms)
    creature = AGE.put(Creature(None, body, {RACE.key: "human", SEX.key: sex.value}), age)
    person: list[Finding[Any]] = [sex, *([AGE.finding(age)] if age else [])]
    return _outcome("Trainer", creature, [tall, heavy, *person], Section(None, person, inline=True))


def trainer_spread(options: Options, rulings: Rulings) -> Spread:
    age = _TRAINER_AGE.parse(options["age"]) if "age" in options else None
    sexes = [SEX.parse(options["sex"])] if "sex" in options else ["male", "female"]
    peoples = [_Population(sex, age, REVISION.under(rulings).value) for sex in sexes]
    chosen = HEIGHT.parse(options["height"]).value if "height" in options else None
    faces = range(1, peoples[0].sides + 1)

    def result(people: _Population, face: int) -> Fraction:
        return people.floored(people.bmi_at(face)) * chosen**2 if chosen else people.height_at(face)

    def share_below(value: Fraction) -> Fraction:
        below = sum(bisect_left(faces, value, key=partial(result, people)) for people in peoples)
        return Fraction(below, len(faces) * len(peoples))

    tail = len(faces) // 2001  # the revised curve has no end worth drawing to
    low = min(result(people, faces[tail]) for people in peoples)
    high = max(result(people, faces[-1 - tail]) for people in peoples)
    return Spread("weight" if chosen else "height", low, high, share_below)
