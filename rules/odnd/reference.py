"""Crabaugh's tables, as /rules shows them."""

from collections.abc import Iterator
from itertools import product

from rules.core.common_traits import KNOWN_RACE
from rules.core.look_traits import HAIR_LENGTH
from rules.core.tables import Table
from rules.inventory.armor import ARMOR_PERCENT
from rules.odnd import characters, physique, rulings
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


def tables() -> Iterator[Table]:
    lines: list[Text] = [
        "Size: 3d6",
        "Build: d6, where 1 is light, 2 to 5 normal and 6 heavy",
        "Build changes only a human's weight. A light one looks slender, a heavy one powerful.",
    ]
    yield Table.of_lines("Size and Build", lines, rulings.SIZE_SETS_BODY)

    for race, sex in product(KNOWN_RACE.choices, ("male", "female")):
        lines = [f"Weights are for a {' / '.join(BUILD.choices)} Build."] if race == "human" else []
        for size in _SCORES:
            body = PHYSIQUES[race, sex, size]
            weights = joined((weight(pounds * POUND) for pounds in body.pounds.values()), " / ")
            lines.append(Phrase("Size {}: {}, {}", size, length(body.height), weights))
        cited = [rulings.ELF_HEIGHT] if (race, sex) == ("elf", "male") else []
        yield Table.of_lines(f"Height and weight, {race} {sex}", lines, *cited)

    lines = [
        f"Size {physique.BONUS_FROM_SIZE} or more: +1 hit per die",
        f"Size {physique.PENALTY_UP_TO_SIZE} or less: -1 hit per die",
        *(f"Females: +{bonus} {score}" for score, bonus in physique.FEMALE_MODIFIERS.items()),
    ]
    cited = [rulings.HIT_MODIFIER, rulings.SEX_MODIFIERS]
    yield Table.of_lines("Hit, Constitution and Dexterity modifiers", lines, *cited)

    lines = [f"Body weight times this, for a {' / '.join(KNOWN_RACE.choices)}."]
    for strength in _SCORES:
        multiples = (f"{float(MULTIPLES[race, strength]):.1f}" for race in KNOWN_RACE.choices)
        lines.append(f"Strength {strength}: {' / '.join(multiples)}")
    yield Table.of_lines("Carrying capacity", lines, rulings.ASSUMED_RACE)

    shares = {speed: "all" if by == 1 else f"1/{by}" for speed, by in DIVISORS.items()}
    lines = [f"Speed {speed}: up to {share} of the capacity" for speed, share in shares.items()]
    yield Table.of_lines("Speed by load", lines, rulings.SPEED_12)

    lines = [f"{kind.capitalize()}: {part}% of body weight" for kind, part in ARMOR_PERCENT.items()]
    yield Table.of_lines("Armour weight", lines, rulings.ARMOUR_IS_LOAD)

    lines = [
        Phrase("{}: holds {}", item.name, PoundsAndCoins(item.interior.most))
        if item.interior and item.interior.most
        else Phrase("{}: {}", item.name, PoundsAndCoins(item.each))
        for item in item_table().items
    ]
    yield Table.of_lines("Item weights", lines, rulings.ITEM_LIST)
    yield Table.of_lines("Weight in coins", ["One pound: 10 GP"])

    special = {"skin": [rulings.SKIN_3, rulings.SKIN_WORD], "features": [rulings.REPEATED_FEATURE]}
    for table, (title, how) in _LOOKS.items():
        show = HAIR_LENGTH.show if "length" in table else str
        rows = (row for row in characters.LOOK_ROWS if row["table"] == table)
        lines = [how, *(Phrase("{}: {}", row["die"], show(row["result"])) for row in rows)]
        cited = special.get(table, [rulings.LOOKS_FOR_HUMANS])
        yield Table.of_lines(f"Looks: {title}", lines, *cited)
