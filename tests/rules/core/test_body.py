from fractions import Fraction as F

import pytest

from rules.core.creature import Body, within_limits
from rules.text.refusal import Refusal
from rules.units import parse_length


def test_scaling_is_exact_and_keeps_gaps_and_estimates():
    body = Body(F(2), None, F(1), F(81), frozenset({"shoulder"}))
    assert body.scaled(F(1, 3)) == Body(F(2, 3), None, F(1, 3), F(3), frozenset({"shoulder"}))
    assert body.scaled(F(1, 3)).scaled(F(3)) == body


def test_bodies_typed_in_different_units_are_equal():
    first, second = (
        Body.measuring({"height": parse_length(text)}) for text in ("6 ft", "182.88 cm")
    )
    assert first == second


def test_a_measurement_replaces_an_estimate_and_none_clears_it():
    body = Body(height=F(1), weight=F(20), estimated=frozenset({"height"}))
    assert str(body.worded("height")) == "about 100 cm tall"
    assert (
        str(body.with_measurement("height", parse_length("185 cm")).worded("height"))
        == "185 cm tall"
    )
    assert body.with_measurement("height", None) == Body(weight=F(20))


@pytest.mark.parametrize(
    ("dimension", "lowest", "highest"),
    [("height", F(1, 10**4), F(10**5)), ("weight", F(1, 10**6), F(10**9))],
)
def test_the_limits_include_their_ends(dimension, lowest, highest):
    for end, past in ((lowest, F("0.999")), (highest, F("1.001"))):
        assert within_limits(dimension, end) == end
        with pytest.raises(Refusal, match=dimension):
            within_limits(dimension, end * past)
