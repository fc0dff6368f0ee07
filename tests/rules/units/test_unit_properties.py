"""What holds for any text and any value."""

import re
from fractions import Fraction as F

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import (
    length,
    looks_like_measurements,
    parse_length,
    parse_measurement,
    parse_measurements,
    parse_weight,
    readings,
)

repeatable = settings(derandomize=True, database=None, deadline=None)

PIECES = (
    "0|1|5|11|85|170|200|1.5|1,850|5.11|.5|1/2|½|²|1e9|'|\"|ft|in|m|cm|km|yd|kg|g|lb|oz|st|tons|"
    "short|long|tall|shoulder|weight|at|the|about|a|half|six|hundred|and|to|or|-|/|,|.|(|)|:|{|"
    " | | "
)
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join) | st.text(max_size=20)
metres = st.integers(2_000, 40_000_000).map(lambda count: F(count, 10**7))


@repeatable
@given(texts)
def test_any_text_is_read_or_refused_with_offers_that_can_be_typed(text):
    looks_like_measurements(text)
    for reading in readings(text, None):
        assert len(reading.typed) <= 100
        assert parse_measurement(reading.typed) == reading
    for parse in (parse_length, parse_weight, parse_measurement, parse_measurements):
        try:
            parse(text)
        except Refusal as refusal:
            message = refusal.phrase.show(escape=lambda value, _: value.replace("`", ""))
            for offer in re.findall("`(.*?)`", message):
                parse(offer)


@repeatable
@given(metres, st.sampled_from([Units.METRIC, Units.IMPERIAL]))
def test_a_shown_length_is_close_and_carried(value, units):
    text = length(value).show(units)
    assert not re.search(r"'12|^12\"|^300 cm|^10 mm|^0 ", text)
    assert abs(parse_length(text).value - value) <= value / 20


@repeatable
@given(metres, st.integers(-999, 999).filter(bool), st.sampled_from([Units.METRIC, Units.IMPERIAL]))
def test_rounding_stays_on_its_side_of_a_threshold(value, gap, units):
    value += F(1, 100)
    threshold = value + F(gap, 10**6)
    shown = parse_length(length(value, [threshold]).show(units)).value
    assert (shown - threshold) * (value - threshold) > 0
