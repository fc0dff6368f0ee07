"""Crabaugh's tables, as /rules shows them."""

from rules.core.common_traits import KNOWN_RACE
from rules.core.look_traits import HAIR_LENGTH
from rules.core.tables import Table
from rules.inventory.armor import ARMOR_PERCENT
from rules.odnd import looks, physique, rulings
from rules.odnd.carrying import DIVISORS, MULTIPLES, PoundsAndCoins, item_table
from rules.odnd.physique import BUILD, PHYSIQUES, SIZE
from rules.text.phrase import Phrase, Text, joined
from rules.units import POUND, length, weight

_SCORES = range(SIZE.lowest, SIZE.highest + 1)
# Each appearance table's title, and how it is rolled.
_LOOKS = {
    "eyes": ("Eyes", "Roll d20."),
    "hair": ("Hair", "Roll d20."),
    "hair-length-male": ("Hair length, males", "Roll d10."),
    "hair-length-female": ("Hair length, females", "Roll d10."),
    "beard": ("Beard", "For males: a 30% chance, rolled on d10."),
    "skin": ("Skin", "Roll d20."),
    "voice": ("Voice", "Roll d4."),
    "handedness": ("Handedness", "Roll 2d6."),
    "expression": ("Habitual expression", "Roll d20."),
    "features": ("Facial features", "Roll d20 as many times as d6 - 2. A pair is an even chance."),
}
_LOOK_RULINGS = {
    "skin": [rulings.SKIN_3, rulings.SKIN_WORD],
    "features": [rulings.REPEATED_FEATURE],
}


def _physiques(race: str, sex: str) -> Table:
    lines: list[Text] = []
    if race == "human":
        lines.append(f"Weights are for a {' / '.join(BUILD.choices)} Build.")
    for size in _SCORES:
        row = PHYSIQUES[race, sex, size]
        weights = joined((weight(pounds * POUND) for pounds in row.pounds.values()), " / ")
        lines.append(Phrase("Size {}: {}, {}", size, length(row.height), weights))
    cited = [rulings.ELF_HEIGHT] if (race, sex) == ("elf", "male") else []
    return Table.of_lines(f"Height and weight, {race} {sex}", lines, *cited)


def _carrying() -> Table:
    lines: list[Text] = [f"Body weight times this, for a {' / '.join(KNOWN_RACE.choices)}."]
    for strength in _SCORES:
        row = (f"{float(MULTIPLES[race, strength]):.1f}" for race in KNOWN_RACE.choices)
        lines.append(f"Strength {strength}: {' / '.join(row)}")
    return Table.of_lines("Carrying capacity", lines, rulings.ASSUMED_RACE)


def _looks(table: str) -> Table:
    title, how = _LOOKS[table]
    lines: list[Text] = [how]
    for row in looks.ROWS:
        if row["table"] == table:
            result = HAIR_LENGTH.show(row["result"]) if "length" in table else row["result"]
            lines.append(Phrase("{}: {}", row["die"], result))
    cited = _LOOK_RULINGS.get(table, [rulings.LOOKS_FOR_HUMANS])
    return Table.of_lines(f"Looks: {title}", lines, *cited)


def tables() -> list[Table]:
    scores: list[Text] = [
        "Size: 3d6",
        "Build: d6, where 1 is light, 2 to 5 normal and 6 heavy",
        "Build changes only a human's weight. A light one looks slender, a heavy one powerful.",
    ]
    modifiers: list[Text] = [
        f"Size {physique.BONUS_FROM_SIZE} or more: +1 hit per die",
        f"Size {physique.PENALTY_UP_TO_SIZE} or less: -1 hit per die",
        *(f"Females: +{bonus} {score}" for score, bonus in physique.FEMALE_MODIFIERS.items()),
    ]
    speeds: list[Text] = [
        f"Speed {speed}: up to {'all' if divisor == 1 else f'1/{divisor}'} of the capacity"
        for speed, divisor in DIVISORS.items()
    ]
    armour: list[Text] = [
        f"{armor.capitalize()}: {percent}% of body weight"
        for armor, percent in ARMOR_PERCENT.items()
    ]
    items = [
        Phrase("{}: holds {}", item.name, PoundsAndCoins(item.interior.most))
        if item.interior and item.interior.most
        else Phrase("{}: {}", item.name, PoundsAndCoins(item.each))
        for item in item_table().items
    ]
    on_modifiers = rulings.HIT_MODIFIER, rulings.SEX_MODIFIERS
    return [
        Table.of_lines("Size and Build", scores, rulings.SIZE_SETS_BODY),
        *(_physiques(race, sex) for race in KNOWN_RACE.choices for sex in ("male", "female")),
        Table.of_lines("Hit, Constitution and Dexterity modifiers", modifiers, *on_modifiers),
        _carrying(),
        Table.of_lines("Speed by load", speeds, rulings.SPEED_12),
        Table.of_lines("Armour weight", armour, rulings.ARMOUR_IS_LOAD),
        Table.of_lines("Item weights", items, rulings.ITEM_LIST),
        Table.of_lines("Weight in coins", ["One pound: 10 GP"]),
        *map(_looks, _LOOKS),
    ]
