"""Lays the game's tables and rules out for /rules."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache

from rules.core.finding import Finding, Section
from rules.core.tables import Table
from rules.ptr import accuracy, categories, hp, moves, rulings, trainers, weight_classes
from rules.ptr.categories import CATEGORIES, category_range
from rules.ptr.rarity import DIE
from rules.text.phrase import Phrase, Text, joined
from rules.units import length

_MEASURED = {"height": "By height", "length": "By length", "shoulder": "By shoulder height (quad)"}


def _rows(title: str | None, rows: Iterable[tuple[str, Text]], *notes: Text) -> Section:
    return Section(title, [Finding(label, text, text) for label, text in rows], notes)


def _notes(*notes: Text) -> Section:
    return Section(None, notes=notes)


def _size_categories() -> Table:
    sections = []
    for dimension, title in _MEASURED.items():
        rows = [(row.name, category_range(row.catmod, dimension)) for row in CATEGORIES[:-1]]
        sections.append(_rows(title, rows))
    lead = _notes(
        "A species is measured by height, by length (snakes, fish) or at the shoulder (dogs, "
        "horses, and many bulky or Legendary Pokémon).",
        "No creature is naturally more than `Titanic`. Max takes a size shift: "
        "set it to +1 with Edit on its sheet.",
    )
    return Table("Size Categories", [lead, *sections], [rulings.THRESHOLDS, rulings.SIZE_SHIFT])


def _on_the_map() -> Table:
    sections = [
        Section(row.name, list(categories.on_the_map(Finding("", row)).values()))
        for row in CATEGORIES
    ]
    lead = _notes(
        "CatMod is a category's rank, which HP and accuracy use.",
        "Reach is the range of Contact attacks. The multiplier is for any attack that is not "
        "Contact, Burst or Emanation.",
    )
    return Table("CatMod, token, reach, range and wide line", [lead, *sections], [rulings.RANGE])


def _weight_classes() -> Table:
    numbers = range(1, weight_classes.HEAVIEST + 1)
    rows = [(f"WC {number}", weight_classes.class_range(number)) for number in numbers]
    return Table(
        "Weight Classes",
        [_rows(None, rows, "Equipped gear counts towards the weight.")],
        [rulings.WEIGHT_SHIFT, rulings.GIVEN_CLASS_GEAR],
    )


def _accuracy() -> Table:
    gaps = ("Within 1 category", "Target 2 or 3 larger", "Target 4 or more larger")
    sections = [
        _rows(
            revision.capitalize(),
            [(gap, accuracy.worded(step, revision)) for gap, step in zip(gaps, row, strict=True)],
        )
        for revision, row in accuracy.MODIFIERS.items()
    ]
    lead = _notes(
        "A smaller target gives the same with a minus.",
        "At s stages, accuracy is multiplied by (3 + s)/3, or by 3/(3 - s) when s is negative.",
    )
    return Table("Accuracy by size", [lead, *sections], [rulings.REVISION, rulings.ACCURACY])


def _hp() -> Table:
    sections = [
        _rows(
            f"{revision.capitalize()} BulkMod: {formula.format('CatMod')}",
            [(row.name, f"×{hp.bulk_of(row.catmod, revision):.3f}") for row in CATEGORIES[:-1]],
        )
        for revision, formula in hp.BULK_FORMULAS.items()
    ]
    formulas = [
        ("HP", "⌊(stats + growth + 20) × nature⌋"),
        ("Stats", "⌊(2 × base + IV + EV/4) × level × BulkMod / 100⌋"),
        ("Growth", "level × (π/10 + ln(level + 9)/π)"),
    ]
    cited = [rulings.REVISION, rulings.HP, rulings.SIZE_SHIFT]
    return Table("HP and BulkMod", [_rows(None, formulas), *sections], cited)


def _moves() -> Table:
    rows = [(move.name, move.rule) for move in moves.BY_NAME.values()]
    return Table("Moves by weight and size", [_rows(None, rows)], [rulings.MOVES])


def _curves(title: str, row: Mapping[str, str]) -> Section:
    def curve(sex: str) -> Phrase:
        ends = (length(Fraction(row[f"{sex}_{key}"]) / 100, exact=True) for key in ("cm", "cm_sd"))
        return Phrase(
            "{}, BMI {} ± {}", joined(ends, " ± "), row[f"{sex}_bmi"], row[f"{sex}_bmi_sd"]
        )

    return _rows(title, [(sex.capitalize(), curve(sex)) for sex in ("male", "female")])


def _trainers() -> Table:
    formulas = [
        ("Height", "the point Prob of the normal curve of heights"),
        ("Weight", "the point Prob of the BMI curve × height², in kg and m"),
        ("Original Prob", "d2000 / 2001"),
        ("Revised Prob", "drawn evenly from 0 to 1, and BMI is at least 10"),
    ]
    return Table(
        "A trainer's height and weight",
        [
            _rows(None, formulas, "A player or GM usually chooses a human's figures instead."),
            *(_curves(f"Adults, {revision}", row) for revision, row in trainers.ADULTS.items()),
            *(_curves(f"Age {age}", row) for age, row in trainers.GROWTH.items()),
        ],
        [rulings.REVISION, rulings.YOUNG_TRAINERS, rulings.TRAINER_ROUNDING],
    )


def _pokemon() -> Table:
    formulas = [
        ("Height", "(0.6 + 0.8 × Prob) × species height"),
        ("Weight", "(0.8 + 0.4 × Prob) × (height / species height) × species weight"),
        *((f"{name.capitalize()} Prob", f"2d{sides} / {2 * sides}") for name, sides in DIE.items()),
    ]
    return Table(
        "A Pokémon's height and weight",
        [_rows(None, formulas, "Each has its own Prob. The height may be chosen instead.")],
        [rulings.REVISION, rulings.POKEMON_WEIGHT, rulings.RARITY, rulings.NEW_SPECIES],
    )


def _units() -> Table:
    rows: list[tuple[str, Text]] = [
        ("Height", "in cm under 3 m, else in m"),
        ("Weight", "in g under 1 kg, else in kg"),
        ("Imperial", Phrase("a GM chooses metric, imperial or both with `/config units`")),
    ]
    return Table("How heights and weights are shown", [_rows(None, rows)])


@cache
def all_tables() -> Sequence[Table]:
    return (
        _size_categories(),
        _on_the_map(),
        _weight_classes(),
        _accuracy(),
        _hp(),
        _moves(),
        _trainers(),
        _pokemon(),
        _units(),
    )
