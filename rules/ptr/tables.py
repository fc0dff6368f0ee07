"""Lays the game's tables and rules out for /rules."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules.core.finding import Finding, Section
from rules.core.tables import Table
from rules.ptr import attacks, hp, rolls, rulings, sizes
from rules.ptr.rolls import DIE
from rules.ptr.sizes import CATEGORIES, category_range
from rules.text.phrase import Phrase, Text
from rules.units import length

_MEASURED = {"height": "By height", "length": "By length", "shoulder": "By shoulder height (quad)"}


def _rows(title: str | None, rows: Mapping[str, Text], *notes: Text) -> Section:
    return Section(title, [Finding(label, text, text) for label, text in rows.items()], notes)


def _curves(title: str, row: Mapping[str, str]) -> Section:
    curves = {}
    for sex in ("male", "female"):
        ends = (length(Fraction(row[f"{sex}_{key}"]) / 100, exact=True) for key in ("cm", "cm_sd"))
        bmi = row[f"{sex}_bmi"], row[f"{sex}_bmi_sd"]
        curves[sex.capitalize()] = Phrase("{} ± {}, BMI {} ± {}", *ends, *bmi)
    return _rows(title, curves)


def tables() -> Iterator[Table]:
    measured = (
        "A species is measured by height, by length (snakes, fish) or at the shoulder (dogs, "
        "horses, and many bulky or Legendary Pokémon)."
    )
    sections = [Section(None, notes=[measured, rulings.SIZE_SHIFT.reason])]
    for dimension, title in _MEASURED.items():
        ranges = {row.name: category_range(row.catmod, dimension) for row in CATEGORIES[:-1]}
        sections.append(_rows(title, ranges))
    yield Table("Size Categories", sections, [rulings.THRESHOLDS, rulings.SIZE_SHIFT])

    notes = [
        "CatMod is a category's rank, which HP and accuracy use.",
        "Reach is the range of Contact attacks. The multiplier is for any attack that is not "
        "Contact, Burst or Emanation.",
    ]
    sections = [Section(None, notes=notes)]
    for row in CATEGORIES:
        sections.append(Section(row.name, list(sizes.on_the_map(Finding("", row)).values())))
    yield Table("CatMod, token, reach, range and wide line", sections, [rulings.RANGE])

    numbers = range(1, sizes.HEAVIEST + 1)
    ranges = {f"WC {number}": sizes.class_range(number) for number in numbers}
    sections = [_rows(None, ranges, "Equipped gear counts towards the weight.")]
    yield Table("Weight Classes", sections, [rulings.WEIGHT_SHIFT, rulings.GIVEN_CLASS_GEAR])

    gaps = ("Within 1 category", "Target 2 or 3 larger", "Target 4 or more larger")
    notes = [
        "A smaller target gives the same with a minus.",
        "At s stages, accuracy is multiplied by (3 + s)/3, or by 3/(3 - s) when s is negative.",
    ]
    sections = [Section(None, notes=notes)]
    for revision, modifiers in attacks.MODIFIERS.items():
        worded = [attacks.worded_modifier(modifier, revision) for modifier in modifiers]
        sections.append(_rows(revision.capitalize(), dict(zip(gaps, worded, strict=True))))
    yield Table("Accuracy by size", sections, [rulings.REVISION, rulings.ACCURACY])

    formulas = {
        "HP": "⌊(stats + growth + 20) × nature⌋",
        "Stats": "⌊(2 × base + IV + EV/4) × level × BulkMod / 100⌋",
        "Growth": "level × (π/10 + ln(level + 9)/π)",
    }
    sections = [_rows(None, formulas)]
    for revision, formula in hp.BULK_FORMULAS.items():
        bulks = {row.name: f"×{hp.bulk_of(row.catmod, revision):.3f}" for row in CATEGORIES[:-1]}
        title = f"{revision.capitalize()} BulkMod: {formula.format('CatMod')}"
        sections.append(_rows(title, bulks))
    yield Table("HP and BulkMod", sections, [rulings.REVISION, rulings.HP, rulings.SIZE_SHIFT])

    moves = {name: move.rule for name, move in attacks.MOVES_BY_NAME.items()}
    yield Table("Moves by weight and size", [_rows(None, moves)], [rulings.MOVES])

    formulas = {
        "Height": "the point Prob of the normal curve of heights",
        "Weight": "the point Prob of the BMI curve × height², in kg and m",
        "Original Prob": "d2000 / 2001",
        "Revised Prob": "drawn evenly from 0 to 1, and BMI is at least 10",
    }
    sections = [_rows(None, formulas, "A player or GM usually chooses a human's figures instead.")]
    sections += [_curves(f"Adults, {revision}", row) for revision, row in rolls.ADULTS.items()]
    sections += [_curves(f"Age {age}", row) for age, row in rolls.GROWTH.items()]
    cited = [rulings.REVISION, rulings.YOUNG_TRAINERS, rulings.TRAINER_ROUNDING]
    yield Table("A trainer's height and weight", sections, cited)

    formulas = {
        "Height": "(0.6 + 0.8 × Prob) × species height",
        "Weight": "(0.8 + 0.4 × Prob) × (height / species height) × species weight",
        **{f"{name.capitalize()} Prob": f"2d{sides} / {2 * sides}" for name, sides in DIE.items()},
    }
    sections = [_rows(None, formulas, "Each has its own Prob. The height may be chosen instead.")]
    cited = [rulings.REVISION, rulings.POKEMON_WEIGHT, rulings.RARITY, rulings.NEW_SPECIES]
    yield Table("A Pokémon's height and weight", sections, cited)

    units: dict[str, Text] = {
        "Height": "in cm under 3 m, else in m",
        "Weight": "in g under 1 kg, else in kg",
        "Imperial": Phrase("a GM chooses metric, imperial or both with `/config units`"),
    }
    yield Table("How heights and weights are shown", [_rows(None, units)])
