from fractions import Fraction

import pytest

from rules.text.ratios import spoken_ratio


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        ("0.00938", "a hundredth of the weight"),
        ("0.203", "a fifth of the weight"),
        ("0.49", "half the weight"),
        ("0.8", "80% of the weight"),
        ("0.0033", "1/300 of the weight"),
        ("1", "just as heavy"),
        ("1.02", "about as heavy"),
        ("1.04", "1.04× as heavy"),
        ("1.27", "1.3× as heavy"),
        ("2.03", "twice as heavy"),
        ("1234", "1,200× as heavy"),
    ],
)
def test_a_ratio_is_said_as_people_say_it(ratio, words):
    assert spoken_ratio(Fraction(ratio), "heavy") == words
