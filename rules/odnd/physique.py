"""Size and Build, and the height, weight and modifiers that they give."""

from fractions import Fraction

from rules.core.common_traits import KNOWN_RACE, MEASURES, RACE, SEX
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.core.finding import Finding, signed
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.tables import read_table
from rules.core.trait import Choice, Number
from rules.odnd.rulings import HIT_MODIFIER, SEX_MODIFIERS
from rules.text.phrase import Phrase, Strong
from rules.units import GP, INCH, POUND, show_coins, show_number

SIZE = Number("size", "Size", 3, 18)
BUILD = Choice("build", "Build", ("light", "normal", "heavy"), {"medium": "normal"})

BONUS_FROM_SIZE = 16
PENALTY_UP_TO_SIZE = 5
FEMALE_MODIFIERS = {"Constitution": 2, "Dexterity": 1}


class Physique:
    """One row of the tables. Only a human's has a weight for each Build."""

    def __init__(self, row: dict[str, str]) -> None:
        self.feet, self.inches = map(int, row["height"].split("-"))
        self.height = (12 * self.feet + self.inches) * INCH
        self.pounds = {build: int(row[build]) for build in BUILD.choices if row[build]}

    def body(self, build: str) -> Body:
        pounds = self.pounds.get(build, self.pounds["normal"])
        return Body(height=self.height, weight=pounds * POUND)


PHYSIQUES = {
    (row["race"], row["sex"], int(row["size"])): Physique(row)
    for row in read_table(__file__, "physiques.csv")
}


def _tabled_body(creature: Creature) -> Body | None:
    race = KNOWN_RACE.find(RACE.of(creature) or "human")
    row = PHYSIQUES.get((race or "", SEX.of(creature) or "", SIZE.of(creature) or 0))
    return row.body(BUILD.of(creature) or "normal") if row else None


def follow_the_table(before: Creature, after: Creature) -> Creature:
    """Moves each measurement that was the table's, after a change of Size, Build, race or sex."""
    old, new = _tabled_body(before), _tabled_body(after)
    if new is None or new == old:
        return after
    for dimension in new.dimensions:
        guessed = dimension in after.body.estimated
        if guessed or after.body[dimension] in (None, old and old[dimension]):
            after = MEASURES[dimension].put(after, new.measurement(dimension))
    return after


def weight_in_coins(creature: Creature) -> Finding[Fraction]:
    body = creature.body
    if body.weight is None:
        raise MissingMeasurement("weight", "A weight in coins", creature.name)
    coins = show_coins(body.weight)
    count = coins.removesuffix(" GP")
    short = Phrase("as heavy as {}", Strong(f"{count} {'coin' if count == '1' else 'coins'}"))
    step = f"{show_number(body.weight / POUND, 2)} lb, at 10 GP to the pound"
    estimate = "weight" in body.estimated
    return Finding("Weight", body.weight / GP, coins, [step], estimate=estimate, short=short)


def modifiers(creature: Creature, rulings: Rulings = DEFAULTS) -> list[Finding[int]]:
    """Finds the modifiers to hits per die, Constitution and Dexterity that Size and sex give."""
    findings = []
    if (size := SIZE.of(creature)) is not None:
        hits = (size >= BONUS_FROM_SIZE) - (size <= PENALTY_UP_TO_SIZE)
        finding = Finding("Hits per die", hits, signed(hits), [f"Size {size}"], [HIT_MODIFIER])
        findings.append(finding.as_minor(not hits))
    by_sex = SEX_MODIFIERS.under(rulings)
    tabled = findings or KNOWN_RACE.find(RACE.of(creature) or "")
    if tabled and SEX.of(creature) == "female" and by_sex.value == "on":
        findings += [
            Finding(score, bonus, signed(bonus), ["For a female"], [by_sex])
            for score, bonus in FEMALE_MODIFIERS.items()
        ]
    return findings
