"""Several measurements in one text."""

import pytest

from rules.text.refusal import Refusal
from rules.units import looks_like_measurements, parse_measurements

PERSON = {"height": "5'11\"", "weight": "170 lb"}
METRIC_PERSON = {"height": "1.85 m", "weight": "80 kg"}
HORSE = {"shoulder": "1.5 m", "weight": "600 kg"}


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("185cm", {"height": "185 cm"}),
        ("80kg", {"weight": "80 kg"}),
        ("18cm long", {"length": "18 cm"}),
        ("5'11\" 170lb", PERSON),
        ("5'11 170lb", PERSON),
        ("5'11,170lb", PERSON),
        ("5'11/170lb", PERSON),
        ("5 ft 11 170 lb", PERSON),
        ("5-11 170lb", PERSON),
        ("170lb 5'11", PERSON),
        ("170lb 5-11", PERSON),
        ("5'11\" (180 cm) 170 lb (77 kg)", PERSON),
        ("five foot eleven one hundred seventy pounds", PERSON),
        ("1m85 80kg", METRIC_PERSON),
        ("1m85,80kg", METRIC_PERSON),
        ("1.85 m - 80 kg", METRIC_PERSON),
        ("height 1.85m weight 80 kg", METRIC_PERSON),
        ("1.5m shoulder 600kg", HORSE),
        ("1.5 m tall at the shoulder, 600 kg", HORSE),
        ("shoulder height: 1.5m, weight: 600kg", HORSE),
        ("15.3hh 500kg", {"shoulder": "15.3 hh", "weight": "500 kg"}),
        ("160cm (15.3hh)", {"shoulder": "160 cm"}),
        ("150 см в холке", {"shoulder": "150 cm"}),
        ("1.5m measured at the shoulder, 600kg saddled", HORSE),
        ("5'11 ft barefoot 170lb naked", PERSON),
        ("1.85m with broad shoulders, 80kg", METRIC_PERSON),
        ("11st 4 5'11", {"weight": "11 st 4 lb", "height": "5'11\""}),
        ("2 m 1 200 kg", {"height": "2 m", "weight": "1200 kg"}),
        ("6' 1,200 lb", {"height": "6'0\"", "weight": "1200 lb"}),
        ("2 m, 90 cm shoulder", {"height": "2 m", "shoulder": "90 cm"}),
        ("shoulder 1m length 2m", {"shoulder": "1 m", "length": "2 m"}),
        ("1m shoulder 2m long", {"shoulder": "1 m", "length": "2 m"}),
    ],
)
def test_each_measurement_finds_its_dimension(text, body):
    assert {key: value.typed for key, value in parse_measurements(text).items()} == body


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("185 80kg", "`185 cm 80kg`"),
        ("185 80", "`185 cm 80 kg`"),
        ("80 kg 185", "`80 kg 185 cm`"),
        ("2m long 3 tons", "`2m long 3 short tons`"),
        ("2m shoulder 1m", "`2 m tall, 1 m shoulder`"),
        ("180cm with a 10kg pack", "unknown word"),
        ("180cm (10kg pack)", "unknown word"),
        ("185cm 190cm", "disagree"),
        ("80kg tall", "a weight, where a length"),
        ("185cm -80kg", "more than zero"),
        ("185cm, weight", "where a weight"),
        ("1'200 kg", "ambiguous"),
    ],
)
def test_a_doubtful_body_is_refused(text, said):
    with pytest.raises(Refusal) as caught:
        parse_measurements(text)
    assert said in str(caught.value)


@pytest.mark.parametrize("text", ["185", "185 cn", "about 2 m", "height 185", "six feet", "½ m"])
def test_even_a_faulty_measurement_looks_like_one(text):
    assert looks_like_measurements(text)


@pytest.mark.parametrize(
    "text", ["", "R2-D2", "Wolf 2", "C-3PO", "One Eye", "Half-Orc", "Long John", "Ten's Gold"]
)
def test_a_name_does_not(text):
    assert not looks_like_measurements(text)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("185 100kg", "`185 cm 100 kg` or `185100 kg`"),
        ("71 170 lb", "`71 in 170 lb` or `71170 lb`"),
    ],
)
def test_a_bare_height_is_not_taken_for_thousands(text, offers):
    with pytest.raises(Refusal, match=offers):
        parse_measurements(text)


@pytest.mark.parametrize(
    ("text", "kilograms"),
    [("185 000 kg", 185_000), ("12 500 kg", 12_500), ("30 m long, 185 100 kg", 185_100)],
)
def test_thousands_that_are_no_height(text, kilograms):
    assert parse_measurements(text)["weight"].value == kilograms
