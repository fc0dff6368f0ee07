import pytest

from rules import ptr
from rules.core.finding import Report
from rules.text.phrase import Units


def shown(title, units=Units.METRIC):
    table = next(table for table in ptr.SYSTEM.tables() if table.title.startswith(title))
    return Report(table.title, table.sections).show(units)


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Size Categories", "Diminutive: under 30.48 cm"),
        ("Size Categories", "Gigantic: at least 16.2321 m and under 27.3916 m"),
        ("Size Categories", "Titanic: at least 8.1638 m"),
        (
            "CatMod",
            "Max\n  CatMod: 8\n  Token: 6 m a side\n  Reach: 6 m\n  Range multiplier: ×1.50",
        ),
        ("Weight Classes", "WC 11: at least 145 kg and under 190 kg"),
        ("Accuracy", "Target 4 or more larger: +2 stages"),
        ("Accuracy", "Target 2 or 3 larger: +10"),
        ("HP", "Medium: ×1.176"),
        ("Moves", "Box In: 20 × the target's CatMod, within 20 to 140"),
        ("A trainer's", "Male: 177 cm ± 6.421 cm, BMI 26.6 ± 3.31"),
        ("A Pokémon's", "Original Prob: 2d1000 / 2000"),
        ("How heights", "Weight: in g under 1 kg"),
    ],
)
def test_a_table_reads_as_printed(title, line):
    assert line in shown(title)


def test_a_table_follows_the_readers_units():
    assert "Medium: at least 4'0\" and under 8'0\"" in shown("Size Categories", Units.IMPERIAL)
