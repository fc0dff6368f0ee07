"""Says what items and armour weigh in OD&D, and how much a character can carry at each speed."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import ceil

from rules.bestiary.identify import people_of
from rules.core.common_traits import KNOWN_RACE, RACE, STRENGTH
from rules.core.creature import Creature
from rules.core.equipment import Equipment, Interior, ItemTable, split_cell
from rules.core.finding import Finding
from rules.core.load_rules import COINS_PER_POUND, Scales, Worn
from rules.core.tables import read_table
from rules.core.trait import Number
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR, ARMOR_PERCENT, by_body_weight, suit_kind
from rules.inventory.gear import gear_of
from rules.inventory.known_items import OUR_ESTIMATE
from rules.inventory.weighing import armor_of_field
from rules.odnd.rulings import ARMOUR_IS_LOAD, NEAREST_ROW, SPEED_12
from rules.text.phrase import Escape, Phrase, Showable, Strong, Units, as_is
from rules.units import GP, POUND, estimated_if, is_estimate, show_number, weight

_WEAKEST, _STRONGEST = 3, 18
TABLE_STRENGTH = Number(STRENGTH.key, STRENGTH.label, _WEAKEST, _STRONGEST)
MULTIPLES = {
    (race, int(row["strength"])): Fraction(row[race])
    for row in read_table(__file__, "carrying.csv")
    for race in KNOWN_RACE.choices
}
# Each speed, slowest first, and what the maximum load is divided by to keep it.
DIVISORS = {3: 1, 6: 2, 9: 3, 12: 4}


@dataclass(frozen=True, slots=True)
class PoundsAndCoins(Showable):
    """A carried weight, shown in the game's pounds and coins even to a metric reader."""

    kilograms: Fraction

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        imperial = units is Units.IMPERIAL
        pounds = f"{show_number(self.kilograms / POUND, 2, about=imperial)} lb"
        coins = f"{show_number(self.kilograms / GP, 1, about=False)} GP"
        if imperial:
            return f"{pounds} ({coins})"
        return f"{weight(self.kilograms).show()} ({pounds}, {coins})"


@dataclass(frozen=True, slots=True)
class BriefLoad(Showable):
    """A carried weight in the reader's units alone. `round_up` is for an amount to drop."""

    kilograms: Fraction
    round_up: bool = False

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        if is_estimate(self.kilograms):
            return weight(self.kilograms).show(units)
        metric, pounds = weight(self.kilograms).show(), self.kilograms / POUND
        if self.round_up:
            metric = f"{show_number(Fraction(ceil(self.kilograms * 100), 100), 2)} kg"
            pounds = Fraction(ceil(pounds * 100), 100)
        imperial = f"{show_number(pounds, 2)} lb"
        if units is Units.BOTH:
            return f"{metric} ({imperial})"
        return metric if units is Units.METRIC else imperial


def strength_row(strength: int) -> Finding[int]:
    row = min(max(strength, _WEAKEST), _STRONGEST)
    if row == strength:
        return Finding(STRENGTH.label, row, minor=True)
    text = Phrase("{}, read as {}, the table's nearest row", strength, Strong(str(row)))
    return Finding(STRENGTH.label, row, text, rulings=[NEAREST_ROW])


def load_limits(kilograms: Fraction, race: str, strength: int) -> list[Finding[Fraction]]:
    """Finds the most that can be carried at each speed, slowest first."""
    multiple = MULTIPLES[race, strength]
    most = kilograms * multiple
    times = f"× {float(multiple):.1f}"
    working = "Body weight {} {}, the {} multiple for Strength {}"
    step = Phrase(working, weight(kilograms, exact=True), times, race, strength)
    in_pounds = f"{show_number(kilograms / POUND, 2)} lb {times}"
    product = f"{in_pounds} = {show_number(most / POUND, 2)} lb"
    return limits_within(Finding("Capacity", most, steps=[step, product]))


def limits_within(most: Finding[Fraction]) -> list[Finding[Fraction]]:
    """Divides a capacity into the limit of each speed, slowest first."""
    limits = []
    for speed, divisor in DIVISORS.items():
        limit, cited = most.value / divisor, [*most.rulings, *[SPEED_12] * (speed == 12)]
        steps = most.steps if divisor == 1 else [f"1/{divisor} of the most at speed 3"]
        text = Phrase("up to {}", PoundsAndCoins(limit))
        limits.append(Finding(f"Speed {speed}", limit, text, steps, cited))
    return limits


@cache
def item_table() -> ItemTable:
    items = []
    for row in read_table(__file__, "items.csv"):
        each = estimated_if(not row["checked"], int(row["coins"]) * GP)
        source = "OD&D's list" if row["checked"] else "OD&D's list, from memory"
        item = Equipment(row["name"], each, source, split_cell(row["also_called"]))
        if row["holds"]:  # the list weighs no container
            item = replace(item, source=OUR_ESTIMATE, interior=Interior(int(row["holds"]) * GP))
        items.append(replace(item, category=row["category"]))
    return ItemTable(items)


def worn_armor(creature: Creature) -> Worn | None:
    """Finds the heaviest suit among its `armor` field and its equipped items."""
    suits = [*filter(None, [armor_of_field(creature)])]
    if (body := creature.body.weight) and _wears_suits(creature):
        suits += [
            by_body_weight(body, kind, item.name)
            for item in gear_of(creature)
            if item.equipped and (kind := suit_kind(item.name))
        ]
    worn = max(suits, key=lambda suit: (ARMOR_PERCENT[suit.kind], bool(suit.item)), default=None)
    return worn and worn._replace(rulings=[ARMOUR_IS_LOAD])


def _wears_suits(creature: Creature) -> bool:
    """Tells a character from a mule, which carries the mail that it is handed."""
    if typical := typical_of(creature):
        return bool(KNOWN_RACE.find(typical.name))
    race = RACE.of(creature)
    return race is None or bool(KNOWN_RACE.find(people_of(race)) or ARMOR.of(creature))


SCALES = Scales(COINS_PER_POUND, worn_armor, PoundsAndCoins, BriefLoad)
