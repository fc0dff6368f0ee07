"""Lays the Basis table and rules out for /rules."""

from rules.basis import rulings
from rules.basis.attack import DIFFICULTY_PER_CLASS
from rules.basis.equipment import multiplier_of_class
from rules.basis.table import BOUNDARIES, CLASSES, times
from rules.core.finding import signed
from rules.core.tables import Table
from rules.text.phrase import Phrase, Text
from rules.units import length, parse_length


def tables() -> list[Table]:
    man, bird, tall, short = (length(parse_length(f"{cm}cm").value) for cm in (185, 18, 202, 148))
    measuring: list[Text] = [
        "Bipeds: by height",
        "Quadrupeds, fish and birds: by length, without the tail",
        "On a boundary: the player picks one of the two classes, for good",
        Phrase("Over {}: the race's description gives the numbers", length(BOUNDARIES[-1])),
    ]
    damage: list[Text] = [
        "Melee weapon: the modifier of the class that it was made for",
        "Cause: the weapon's scale, not its wielder's strength",
        "Made for another class: the GM may make the skill check harder",
        "Missile weapon: no modifier",
        "Natural weapon (fist, foot, claw, tail, teeth): no modifier",
    ]
    gear: list[Text] = [
        "Listed weights are for classes 10 and 11. Multiply them for any other class.",
        "Cube and square are estimates.",
    ]
    classes = []
    for number, row in CLASSES.items():
        cube, square = (times(multiplier_of_class(number, by)[0]) for by in ("cube", "square"))
        factors, printed = f"cube {cube}, square {square}", ""
        if row.printed_multiplier:
            factors, printed = f"{cube}, as printed", f", gear {cube}"
        gear.append(f"Class {number}: {factors}")
        modifier = signed(row.damage)
        classes.append(Phrase("Class {}: {}, damage {}{}", number, row.span, modifier, printed))
    attacking: list[Text] = [
        f"The larger: difficulty {DIFFICULTY_PER_CLASS} a class of difference, after the first",
        "The smaller: no difficulty",
        "Fight Small: lessens the difficulty",
        "The GM: may lower or waive it, as when both are close to a border",
        Phrase("Example: {} against {} is class 11 against 4, so 30 one way, 0 back", man, bird),
        Phrase("Example: {} against {} is 10, which a GM might make 5", tall, short),
    ]
    return [
        Table.of_lines("Size classes", classes, rulings.BOUNDARY, rulings.OVER_THE_TABLE),
        Table.of_lines("Measuring a creature", measuring, *rulings.ON_MEASURING),
        Table.of_lines("Weapon damage", damage, rulings.OTHER_WEAPON),
        Table.of_lines("Gear weight", gear, rulings.GEAR_WEIGHT),
        Table.of_lines("Attacking smaller opponents", attacking, *rulings.ON_ATTACKING),
    ]
