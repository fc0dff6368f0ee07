from fractions import Fraction

import pytest

from bot.importing.measures import MeasureReader, decimal_mark
from rules.text.phrase import show
from rules.units import Kind
from rules.units.table import CENTIMETRES, KILOGRAMS

HEIGHTS = MeasureReader(Kind.LENGTH, CENTIMETRES, ".")


def centimetres(reading):
    return reading.measurement and reading.measurement.value * 100


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("185", "185"),
        ("185,5", "185.5"),
        ("1.85E+02", "185"),
        ("1,250", "1250"),
        ("1 250", "1250"),
        ("1'250", "1250"),
        ("7'1", "215.9"),
        ("1.22m (4'0\")", "122"),
        ("6' 7\" (2.01 m)", "200.66"),
        ("0.7 m (2′04″)", "70"),
        ("0.1 m (0′05″)", "10"),
    ],
)
def test_a_clean_cell_leaves_no_doubt(cell, expected):
    reading = HEIGHTS.read(cell)
    assert (centimetres(reading), reading.doubt) == (Fraction(expected), None)


@pytest.mark.parametrize(
    ("cell", "expected", "estimate"),
    [
        ("7' 1\" (2.13 metres)", "215.9", False),
        ("4'5\" (on stage)", "134.62", False),
        ("Tall-6'6", "198.12", False),
        ("Lanky, almost 7'1", "215.9", True),
        ("About nine feet (legend)", "274.32", True),
        ("over 2 m", "200", True),
        ("180 cm (at age 20)", "180", False),
        ("180 cm[3]", "180", False),
        ("180?", "180", True),
        ("Unknown (book) 1.66m (5'5\") (play)", "166", False),
    ],
)
def test_words_around_one_measurement_give_it_with_a_doubt(cell, expected, estimate):
    reading = HEIGHTS.read(cell)
    assert (centimetres(reading), reading.estimate) == (Fraction(expected), estimate)
    assert reading.doubt


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("4'5 - 5' (guess)", "range"),
        ("170-180", "range"),
        ("Like a horse (book), 20 feet (play)", "more than one version"),
        ("2 ft taller than his father", "comparison"),
        ("8,4  Body weight = 190kg", ""),
        ("Huge", "no number"),
        ("16 cubits", "cubits"),
        ("Size 3", ""),
        ("80 kg", "weight"),
        ("-5 cm (sunk)", "more than zero"),
        ("0", "more than zero"),
        ("180 cm (4'0\")", "disagree"),
        ("2026-05-11 00:00:00", ""),
        ("9" * 500, "limit"),
    ],
)
def test_what_cannot_be_read_is_never_guessed(cell, cause):
    reading = HEIGHTS.read(cell)
    assert reading.measurement is None and reading.doubt and cause in show(reading.doubt)


@pytest.mark.parametrize(
    ("cell", "others", "kilograms"),
    [
        ("1,358", ["77,5"], "1.358"),
        ("1.358", ["77,5"], "1358"),
        ("1,358", ["77.5"], "1358"),
        ("1.358", ["0.125"], "1.358"),
        ("1,358", ["77"], None),
        ("1.358", ["77,5", "77.5"], None),
    ],
)
def test_three_digits_after_a_mark_follow_the_rest_of_the_file(cell, others, kilograms):
    reading = MeasureReader(Kind.WEIGHT, KILOGRAMS, decimal_mark([cell, *others])).read(cell)
    if kilograms:
        assert reading.measurement.value == Fraction(kilograms)
    else:
        assert (reading.measurement, reading.doubt) == (None, "could be 1.358 or 1358")


@pytest.mark.parametrize("cell", ["185", "1,85", "about 185", "1 250"])
def test_a_bare_number_needs_a_unit(cell):
    assert MeasureReader(Kind.LENGTH, None, ".").read(cell).bare
    assert not HEIGHTS.read(cell).bare
