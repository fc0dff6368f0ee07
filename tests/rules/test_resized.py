from fractions import Fraction

import pytest

from rules import describe
from rules.changes.resize import resize, resized
from rules.core.common_traits import RESIZED
from rules.games import EVERY_GAME
from rules.units import parse_scale

ADA = describe("170 cm 64 kg")


@pytest.mark.parametrize(("word", "kilograms"), [("Enlarge", 512), ("reduce", 8)])
def test_enlarge_doubles_each_length_and_reduce_halves_it(word, kilograms):
    assert resized(ADA, parse_scale(word), EVERY_GAME).body.weight == kilograms


def test_a_scale_comes_on_top_of_a_saved_resize():
    grown = resize(ADA, Fraction(2), EVERY_GAME).creature
    assert RESIZED.of(resized(grown, Fraction(3), EVERY_GAME)).factor == 6
    assert resized(grown, Fraction(1, 2), EVERY_GAME) == ADA
