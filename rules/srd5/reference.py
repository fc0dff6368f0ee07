"""Words the tables and rules that /rules shows."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.finding import Section
from rules.core.tables import Table, read_table
from rules.srd5 import rulings
from rules.srd5.gear import equipment
from rules.srd5.load import capacity
from rules.srd5.sizes import SIZES
from rules.text.phrase import Phrase, Strong, Text
from rules.units import POUND, show_number

_ATTRIBUTION = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by "
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
)
_MOUNTS = "Camel", "Draft horse", "Elephant", "Mastiff", "Mule", "Pony", "Riding horse", "Warhorse"


def _row(name: str, text: str) -> Text:
    return Phrase("{}: {}", Strong(name), text)


def _lb(number: Fraction) -> str:
    return f"{show_number(number, 2)} lb"


def tables() -> Iterator[Table]:
    spaces, loads, rations = [], [], []
    for size in SIZES:
        die = f"a monster's hit die d{size.hit_die}"
        spaces.append(_row(size.name, f"{size.square}, {die}, {size.lengths}"))
        carries, drags = _lb(size.carry), _lb(size.carry * 2)
        loads.append(_row(size.name, f"carries Str × {carries}, drags Str × {drags}"))
        rations.append(_row(size.name, show_number(size.rations, 2)))
    spaces.append("Space is what it controls in a fight. In 5.1 a Gargantuan one may take more.")
    cited = [rulings.BY_BODY, rulings.STAND_IN, rulings.PRINTED_SIZE]
    yield Table.of_lines("Sizes and space", spaces, *cited)

    loads += [
        "Past its capacity, a creature pushes, drags or lifts a load at a speed of 5 ft.",
        "Under the variant, the heavier step also gives disadvantage on Strength, Dexterity "
        "and Constitution checks, attacks and saves.",
    ]
    yield Table.of_lines("Capacity, push, drag and lift", loads, *rulings.ON_CARRYING)

    suits = [item for item in equipment() if item.strength]
    heavy = ", ".join(item.name.lower() for item in equipment() if "heavy" in item.properties)
    lines = [
        *(_row(suit.name, f"{_lb(suit.each / POUND)}, Strength {suit.strength}") for suit in suits),
        "A weaker wearer loses 10 ft of speed, but for a dwarf in 5.1.",
        _row("Heavy weapons", f"{heavy}. The lance is heavy only in 5.2."),
        _row("5.1", "a Small wielder attacks with one at a disadvantage."),
        _row("5.2", "so does one below Strength 13 in melee, or Dexterity 13 at range."),
    ]
    cited = [rulings.WORN_ARMOR, rulings.TINY_WIELDER]
    yield Table.of_lines("Armour and heavy weapons", lines, *cited)

    lines = [
        _row("Grapple or shove", "a target up to one size larger."),
        _row("Immune", "ghosts, swarms and most elementals cannot be grappled, or so dragged."),
        _row("Drag", "at half speed, or full if it is two sizes smaller or, in 5.2, Tiny."),
        _row("Move through", "an ally, or a foe two sizes larger or smaller or, in 5.2, Tiny."),
        "Another's space is difficult terrain, but for an ally's or a Tiny creature's in 5.2.",
    ]
    cited = [rulings.TWO_SIZES, rulings.NOTHING_TO_HOLD]
    yield Table.of_lines("Grapple, shove and move through", lines, *cited)

    lines = []
    for name in _MOUNTS:
        mount = RACE.put(Creature(name), name.lower())
        limits = (capacity(mount, {rulings.EDITION.key: edition}) for edition in ("5.2", "5.1"))
        new, old = (_lb(limit.value / POUND) for limit in limits)
        lines.append(_row(name, new if new == old else f"{new}, or {old} in 5.1"))
    lines += [
        "A mount is willing, built for it, and at least one size above its rider.",
        "It draws 5 × its capacity, the vehicle included, and a team pools its limits.",
        "Barding weighs twice what the same armour does.",
    ]
    cited = [rulings.DRAWING, rulings.ONE_SIZE_UP]
    yield Table.of_lines("Mounts, barding and vehicles", lines, *cited)

    lines = [
        _row("Long jump", "a foot for each point of Strength."),
        _row("High jump", "3 ft + the Strength modifier. It reaches 1.5 × its height above that."),
        "Both take a run of 10 ft, and are halved without it.",
        _row("Squeezing", "a creature fits a gap meant for one size down, at double the cost."),
        "In 5.1 it then has disadvantage on attacks and Dexterity saves, and is easier to hit.",
    ]
    yield Table.of_lines("Jumping and squeezing", lines)

    lines = ["In 5.2, pounds of food and gallons of water for a day:", *rations]
    yield Table.of_lines("Food and water", [*lines, "In 5.1 it is 1 of each, whatever the size."])

    lines = [
        _row("Enlarge", "one size up, advantage on Strength checks and saves, and +1d4 damage."),
        _row(
            "Reduce", "one size down, disadvantage on those, and -1d4 damage, leaving at least 1."
        ),
        "In 5.1 each length doubles or halves, and weight goes by 8.",
    ]
    yield Table.of_lines("Enlarged and reduced creatures", lines, rulings.RESIZING)

    books: dict[str, list[Text]] = {f"SRD {edition}": [] for edition in rulings.EDITION.choices}
    for row in read_table(__file__, "species.csv") + read_table(__file__, "peoples.csv"):
        facts = filter(None, (row["size"], f"{row['speed']} ft", row["build"]))
        book = f"SRD {row['edition']}" if "edition" in row else "Other books"
        books.setdefault(book, []).append(_row(row["name"], ", ".join(facts)))
    sections = [Section(book, notes=rows) for book, rows in books.items()]
    yield Table("Species", sections, [rulings.STAND_IN, rulings.PLAYABLE])

    lines = [Phrase(credit) for credit in _ATTRIBUTION]  # as templates, so no address is escaped
    lines.append("Its figures were extracted into tables, and its rules put in our own words.")
    yield Table.of_lines("Licence and attribution", lines)
