"""One measurement, in every kind of spelling."""

import re
from fractions import Fraction as F

import pytest

from rules.text.refusal import Refusal
from rules.units import Kind, parse_length, parse_measurement, parse_scale, parse_weight, readings

INCH = F("0.0254")
LB = F("0.45359237")

LENGTHS = [
    (F("1.85"), "185cm|185 CM|185\u00a0cm|185\u2009cm|\u200b185 cm|１８５ｃｍ|185㎝|١٨٥ cm"),
    (F("1.85"), "185 centimetres|1.85 meters|1,85 m|18.5 dm|1850mm|1,850 mm|1 850 mm|1.85e2 cm"),
    (F("1.85"), "1m85|1m85cm|1 m 85|1 m 85 cm|1m850|1m85 in height|0.00185 km|185-cm"),
    (F("1.85"), "~185 cm|≈185cm|ca. 185 cm|about 1.85 m|185cm-ish|185 cm or so|1.85m.|`185 cm`"),
    (F("1.85"), "185 cm tall|height: 185 cm|185 cm / 6'1\"|185 cm (6'1)|185 cm - 6'1\""),
    (F("1.85"), "one hundred and eighty-five cm|one point eight five metres|one metre eighty-five"),
    (F("0.5"), ".5 m|,5 m|0,5 m|0,500 m|1/2 m|½ m|half a metre"),
    (71 * INCH, "5'11|5' 11\"|5’11”|5′11″|5'11''|5´11´´|5`11|5-11|5–11|5'-11\"|5ft11|71 inches"),
    (71 * INCH, "5 ft. 11 in.|5 ft.11 in|5 feet, 11 inches|5 feet and 11 inches|5'11/180cm"),
    (71 * INCH, "five foot eleven|five-foot-eleven|5-foot-11"),
    (71 * INCH, "5'11 ft|5' 11 feet|5'11\" ft.|5’11 foot tall"),
    (F("71.5") * INCH, "5'11.5 ft|5'11 1/2 ft"),
    (63 * INCH, "15.3hh|15.3 hands high|15,3 HH|15.3h|15 hands 3 inches|15 3/4 hands"),
    (F("62.5") * INCH, "15 hh 2.5 in"),
    (F("1.75"), "175 см|175СМ|175 cм|1м 75см|1,75 метра|рост 175 сантиметров|175厘米"),
    (72 * INCH, "6'|6 ft|six feet|5'12\"|5 ft 12|2 yards|6 ft 72 in|6'0"),
    (F("71.5") * INCH, "5'11.5\"|5'11,5\"|5'11½\"|5'11 1/2|5'11-1/2\"|5'11\"1/2|5'11¹⁄₂\""),
    (F("71.5") * INCH, "five foot eleven and a half"),
    (F("60.75") * INCH, "5' 3/4\"|5'¾\"|5'3/4\"|5 feet and three quarters of an inch"),
    (66 * INCH, "5.5 ft|5½ ft|5 1/2 ft|five and a half feet|five feet and a half"),
    (F("1.055"), "1m055|1 m 5.5 cm"),
    (F("2"), "2m0|2m00|2 m 0"),
    (F("100"), "a hundred metres"),
    (63_360 * INCH, "1 mi|a mile|1,760 yd|5,280 ft"),
]
WEIGHTS = [
    (F(70), "70 кг|70кг.|вес 70 килограммов|70 000 г|70公斤"),
    (F("93.5"), "93.5kg|93,5 kg|93.5 kilos|935 hg|93,500 g|93 kg 500 g|93kg500"),
    (F("1200.5"), "1,200.5 kg|1.200,5 kg|1 200,5 kg|1\u202f200.5 kg|1'200.5 kg|1.2005 t"),
    (F(2_000_000), "2.000.000 kg|2 000 000 kg|2,000 metric tons|2 million kg|two thousand tonnes"),
    (F(1000), "a thousand kg|a tonne|a metric ton|1 metric-ton"),
    (F("0.000005"), "5 mg|0,005 g"),
    (158 * LB, "158lb|158 lbs.|158#|11st 4|11 stone 4 pounds|11st4lb|1,580 GP|1580 coins"),
    (F("7.5") * LB, "7 lb 8 oz|7lb8|120 ounces|75 gold pieces"),
    (4000 * LB, "2 short tons|2 US tons"),
    (2240 * LB, "1 long ton|one imperial ton"),
]


def each(cases):
    return [(text, value) for value, texts in cases for text in texts.split("|")]


def refusal(parse, text):
    with pytest.raises(Refusal) as caught:
        parse(text)
    return str(caught.value)


@pytest.mark.parametrize(("text", "metres"), each(LENGTHS))
def test_a_length_is_read_exactly(text, metres):
    assert parse_length(text).value == metres
    assert parse_measurement(text).kind is Kind.LENGTH
    assert parse_length(parse_length(text).typed).value == metres


@pytest.mark.parametrize(("text", "kilograms"), each(WEIGHTS))
def test_a_weight_is_read_exactly(text, kilograms):
    assert parse_weight(text).value == kilograms
    assert parse_weight(parse_weight(text).typed).value == kilograms


@pytest.mark.parametrize(
    ("parse", "text", "problem", "offers"),
    [
        (parse_length, "185", "no unit", ["185 cm", "185 in"]),
        (parse_weight, "70", "no unit", ["70 kg", "70 lb"]),
        (parse_measurement, "70", "no unit", ["70 cm", "70 kg"]),
        (parse_length, "5.11", "no unit", ["5'11\"", "5.11 m"]),
        (parse_length, "5 11", "no unit", ["5'11\""]),
        (parse_length, '5"11', "no unit", ["5'11\""]),
        (parse_length, "1, 85 m", "no unit", ["1.85 m"]),
        (parse_length, "5 ft 20", "no unit", []),
        (parse_weight, "12 st 1/2", "no unit", []),
        (parse_weight, "2 tons", "which ton", ["2 t", "2 short tons"]),
        (parse_length, "75 kg", "a weight, where a length", []),
        (parse_weight, "5'11", "a length, where a weight", []),
        (parse_measurement, "185 cm 80 kg", "a length and a weight", ["185 cm", "80 kg"]),
        (parse_length, "−5 cm", "more than zero", []),
        (parse_weight, "0 kg", "more than zero", []),
        (parse_length, "", "empty", []),
        (parse_length, "tall", "no number", []),
        (parse_length, "185 cn", "unknown unit", ["185 cm"]),
        (parse_weight, "80 klios", "unknown unit", ["80 kg"]),
        (parse_length, "6 ft with 2 inch heels", "unknown word", []),
        (parse_length, "1.5m sholder", "unknown word", ["1.5 m"]),
        (parse_length, "180 in boots", "no unit", ["180 cm"]),
        (parse_length, "180cm or taller", "comparison", []),
        (parse_length, "over 6 ft", "comparison", []),
        (parse_length, "5cm taller than Bob", "comparison", []),
        (parse_length, "15.5 hands", "0 to 3 inches", ["15.2 hh"]),
        (parse_length, "15-3 hh", "ambiguous", ["15.3 hh"]),
        (parse_length, "5² m", "stray", []),
        (parse_length, "170–180 cm", "range", ["170 cm", "180 cm"]),
        (parse_length, "170cm to 172cm", "range", ["170 cm", "172 cm"]),
        (parse_length, "between 170 and 180 cm", "range", ["170 cm"]),
        (parse_length, "5-6 ft", "range", []),
        (parse_length, "5'10-6'0", "range", ["5'10\""]),
        (parse_weight, "5-11", "range", []),
        (parse_length, "6'1\" (150 cm)", "disagree", ["6'1\"", "150 cm"]),
        (parse_length, "185 cm / 186 cm", "disagree", []),
        (parse_weight, "70/80 kg", "two numbers", []),
        (parse_length, "1/0 ft", "not a number", []),
        (parse_length, "1.8.5 m", "not a number", []),
        (parse_weight, "nan kg", "not a number", []),
        (parse_length, "1e999999999 m", "0.1 mm to 100 km", []),
        (parse_length, "0.09 mm", "0.1 mm to 100 km", []),
        (parse_weight, "1000001 t", "1 mg to 1,000,000 t", []),
        (parse_length, "1" * 99 + " m", "limit is 100", []),
        (parse_length, "1,850 m", "ambiguous", ["1.85 m", "1850 m"]),
        (parse_length, "5.10 ft", "ambiguous", ["5'10\"", "5'1.2\""]),
        (parse_length, "1m5", "ambiguous", ["1.5 m", "1.05 m"]),
        (parse_weight, "1kg5", "ambiguous", ["1.5 kg", "1.005 kg"]),
        (parse_weight, "1kg50", "ambiguous", ["1.5 kg", "1.05 kg"]),
        (parse_weight, "1234,500 kg", "ambiguous", ["1234.5 kg"]),
        (parse_weight, "11.10 st", "ambiguous", ["11 st 10 lb"]),
    ],
)
def test_a_refusal_names_the_problem_and_what_to_type(parse, text, problem, offers):
    message = refusal(parse, text)
    offered = re.findall("`(.*?)`", message)
    assert problem in message
    assert offered
    assert set(offers) <= set(offered)
    for offer in offered:
        parse(offer)


@pytest.mark.parametrize("text", ["0.1 mm", "100 km", "1 mg", "1,000,000 t"])
def test_the_limits_themselves_are_allowed(text):
    parse_measurement(text)


def test_a_refusal_escapes_what_was_typed():
    with pytest.raises(Refusal) as caught:
        parse_length("{0} **5**")
    assert "{0} ++5++" in caught.value.phrase.show(escape=lambda text, _: text.replace("*", "+"))


@pytest.mark.parametrize(
    ("text", "kind", "typed"),
    [
        ("185", Kind.LENGTH, ["185 cm", "185 in"]),
        ("185 c", Kind.LENGTH, ["185 cm"]),
        ("12", Kind.LENGTH, ["12 cm", "12 in"]),
        ("6", Kind.LENGTH, ["6'0\"", "6 m", "6 cm", "6 in"]),
        ("1.85", Kind.LENGTH, ["1.85 m", "1.85 ft"]),
        ("3.5", Kind.LENGTH, ["3'5\"", "3.5 m", "3.5 ft"]),
        ("8.5", Kind.LENGTH, ["8'5\"", "8.5 m", "8.5 ft"]),
        ("9.5", Kind.LENGTH, ["9.5 m", "9.5 ft"]),
        ("5.12", Kind.LENGTH, ["5.12 m", "5.12 ft"]),
        ("5'1", None, ["5'1\""]),
        ("5 ft 11 i", None, ["5'11\""]),
        ("2 short t", None, ["2 short tons"]),
        ("1m8", None, ["1.8 m", "1.08 m"]),
        ("75 kg", Kind.LENGTH, []),
        ("zzz", None, []),
        ("9" * 150, None, []),
    ],
)
def test_readings_of_an_unfinished_text(text, kind, typed):
    assert [reading.typed for reading in readings(text, kind)] == typed


def test_nothing_typed_has_examples_of_the_right_kind():
    assert {reading.kind for reading in readings(" ", Kind.WEIGHT)} == {Kind.WEIGHT}


@pytest.mark.parametrize(
    ("text", "scale"),
    each(
        [
            (2, "x2|2x|2|200%|double|2 times|double size|x2."),
            (F(1, 2), "×0.5|50 %|1/2|½|half|0,5|half size"),
        ]
    ),
)
def test_a_scale(text, scale):
    assert parse_scale(text) == scale


@pytest.mark.parametrize("text", ["", "0", "0%", "-2", "x-2", "big", "x2x", "2 m", "1/0", "1e999"])
def test_what_is_no_scale_is_refused(text):
    assert "`x2`" in refusal(parse_scale, text)


@pytest.mark.parametrize(
    ("text", "problem"),
    [("-2", "more than zero"), ("double 2", "not a scale"), ("2 x x", "not a scale")],
)
def test_a_refused_scale_names_the_problem(text, problem):
    assert problem in refusal(parse_scale, text)


def test_a_scale_may_span_the_limits_on_a_length():
    assert parse_scale("1e9") * parse_scale("1e-9") == 1
