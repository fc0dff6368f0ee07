"""The display rules."""

from fractions import Fraction as F

import pytest

from rules.text.phrase import Units
from rules.units import length, parse_measurement, show_coins, show_number, weight

INCH = F("0.0254")
LB = F("0.45359237")
METRIC, IMPERIAL, BOTH = Units.METRIC, Units.IMPERIAL, Units.BOTH


@pytest.mark.parametrize(
    ("measurement", "units", "text"),
    [
        (length(F("1.85")), BOTH, "185 cm (6'1\")"),
        (length(F("0.053")), BOTH, '5.3 cm (2.1")'),
        (length(F("8.8")), BOTH, "8.8 m (28'10\")"),
        (length(F("0.0001")), BOTH, '0.1 mm (0.0039")'),
        (length(F("0.009996")), METRIC, "1 cm"),
        (length(F("2.996")), METRIC, "3 m"),
        (length(F("1.828")), IMPERIAL, "6'0\""),
        (length(F("11.96") * INCH), IMPERIAL, "1'0\""),
        (weight(F(0)), BOTH, "0 kg (0 lb)"),
        (weight(F("0.0005")), METRIC, "500 mg"),
        (weight(F("0.9996")), METRIC, "1 kg"),
        (weight(F("93.5")), METRIC, "93.5 kg"),
        (weight(F("1358.2")), METRIC, "1,358 kg"),
        (weight(F("9999.6")), METRIC, "10 t"),
        (weight(LB / 2), IMPERIAL, "8 oz"),
        (weight(LB * F("0.9999")), IMPERIAL, "1 lb"),
        (length(F("1.2192"), exact=True), BOTH, "121.92 cm (4'0\")"),
        (weight(F("107.25") * LB, exact=True), BOTH, "48.6 kg (107.25 lb)"),
        (length(F("1.7504"), [F("1.5"), F("1.75")]), METRIC, "175.04 cm"),
        (length(F("1.745")).near([F("1.75")]), BOTH, "174.5 cm (5'8.7\")"),
        (length(F("2.9996"), [F(3)]), METRIC, "299.96 cm"),
        (length(F("1.2192"), [F("1.2192")]), METRIC, "121.92 cm"),
        (length(F("1.853"), [F("1.75"), F(2)]), METRIC, "185 cm"),
        (weight(F("428.9") * LB, [429 * LB]), IMPERIAL, "428.9 lb"),
    ],
)
def test_a_value_is_rounded_before_its_unit_is_chosen(measurement, units, text):
    assert measurement.show(units) == text


@pytest.mark.parametrize(
    ("typed", "units", "text"),
    [
        ("185cm", METRIC, "185 cm"),
        ("1,85 m", METRIC, "185 cm (1.85 m)"),
        ("1,85 m", BOTH, "185 cm (6'1\", 1.85 m)"),
        ("5'11", METRIC, "180 cm (5'11\")"),
        ("5'11", BOTH, "180 cm (5'11\")"),
        ("5'12\"", IMPERIAL, "6'0\""),
        ("5'11.5\"", IMPERIAL, "5'11.5\""),
        ("5' 3/4\"", METRIC, "154.3 cm (5'0.75\")"),
        ("182.8cm", IMPERIAL, "6'0\" (182.8 cm)"),
        ("2.1 in", IMPERIAL, '2.1"'),
        ("107.25 lb", IMPERIAL, "107.25 lb"),
        ("12 stone", METRIC, "76.2 kg (12 st)"),
        ("11st 4", IMPERIAL, "158 lb (11 st 4 lb)"),
        ("1358kg", METRIC, "1,358 kg"),
    ],
)
def test_a_typed_value_is_repeated(typed, units, text):
    assert parse_measurement(typed).show(units) == text


def test_every_whole_inch_shows_as_itself():
    for inches in range(12, 145):
        assert length(inches * INCH).show(IMPERIAL) == f"{inches // 12}'{inches % 12}\""


def test_equal_by_kind_and_value():
    assert len({parse_measurement("1.75 m"), parse_measurement("1750 mm"), length(F("1.75"))}) == 1
    assert length(F(1)) != weight(F(1))


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [(F("1234.5"), 0, "1,235"), (F("2.50"), 2, "2.5"), (F("0.05"), 1, "0.1"), (F(-1, 99), 1, "0")],
)
def test_numbers(value, decimals, text):
    assert show_number(value, decimals) == text


@pytest.mark.parametrize(
    ("kilograms", "text"),
    [(F(210), "4,630 GP"), (F(1), "22 GP"), (F(1, 10**6), "0.000022 GP"), (F(0), "0 GP")],
)
def test_coins(kilograms, text):
    assert show_coins(kilograms) == text
