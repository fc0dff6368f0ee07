"""Lays the house rules out for /rules."""

from rules.ars import rulings
from rules.ars.anatomy import PRINTED
from rules.ars.sizes import ROWS
from rules.core.finding import Finding, Section, signed
from rules.core.tables import Table
from rules.text.phrase import Phrase
from rules.units import length, weight


def tables() -> tuple[Table, ...]:
    on_sizes = [
        "Each row: average weight (range), height if human, examples.",
        "The heights are theory: weight goes by the cube of height, whatever the build.",
    ]
    on_parts = [
        "Each row: Size, a human's body levels (a non-human's share), effect at 0 levels.",
        "A hit with no location strikes the whole body.",
        "Armour usually covers the heart, but not the eye.",
    ]
    shots = [
        "Aiming at a part: its Size modifies the attack",
        "In melee: a further -3 to attack and defence that round",
        "A specialty in that part: no -3",
        "As the skill's own specialty it gives no +1 in ordinary fighting, so it makes a better "
        "second one.",
    ]
    eye = [
        "Modifier: -10",
        "Damage 1–4: slight, and may impair vision for a while",
        "Damage 5–6: blind in that eye",
        "Damage 7 or more: death",
        "Only melee can be sure to blind without killing.",
    ]
    skills = [
        "A non-magical skill: stops at 5, a professional's score",
        "Mastery: 5 experience, and for some crafts a masterpiece or a like test",
        "Specialties: start at 5, so the first step costs 6",
        "The first specialty: the skill's own, which gets +1 in use",
        "Other specialties: never above the first, leaving out its +1",
        "A specialty at 10: only a narrower one goes higher, at 11 for the first step",
        "A specialty cannot be mastered.",
    ]
    sizes, parts = [], []
    for row in ROWS.values():
        weights = map(weight, (row.average, row.lower, row.upper))
        text = Phrase("{} ({} to {}), {}", *weights, length(row.human_height))
        if examples := row.parts + row.people + row.animals:
            text = Phrase("{} · {}", text, ", ".join(examples).lower())
        sizes.append(Finding(f"Size {signed(row.size)}", row.size, text))
    for part in PRINTED.values():
        share = f"{part.percent}%" if part.percent else "always"
        levels = f"levels {part.human_levels} ({share}), {part.effect.lower()}"
        parts.append(Finding(part.printed, f"Size {signed(part.size)}, {levels}"))
    return (
        Table("Sizes", [Section(None, sizes, on_sizes)], rulings.ON_SIZES),
        Table("Body parts and body levels", [Section(None, parts, on_parts)], rulings.ON_WOUNDS),
        Table.of_lines("Called shots", shots, rulings.MELEE, rulings.TARGET_SIZE, rulings.THINGS),
        Table.of_lines("An arrow to the eye", eye, rulings.EYE, rulings.EYE_AND_ARMOR),
        Table.of_lines("Mastered skills and specialties", skills, *rulings.ON_SKILLS),
    )
