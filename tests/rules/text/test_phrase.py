from fractions import Fraction

import pytest

from rules.text.phrase import Phrase, Units, joined, one_of, show
from rules.units import length


def marked(text, in_code):
    return f"[{text}]" if in_code else f"<{text}>"


def test_only_values_are_escaped_and_each_knows_whether_it_is_in_code():
    assert (
        Phrase("**{}** `{}` {:,}", "a`", "b", 1000).show(escape=marked) == "**<a`>** `[b]` <1,000>"
    )


def test_a_nested_phrase_is_escaped_once_and_plain_text_whole():
    assert Phrase("{}!", Phrase("*{}*", "a")).show(escape=marked) == "*<a>*!"
    assert show("*a*", escape=marked) == "<*a*>"


def test_braces_in_a_value_are_shown_as_typed():
    assert str(joined(["{}", "{0}", "{"])) == "{}, {0}, {"


def test_units_are_chosen_when_shown():
    phrase = Phrase("{} tall", Phrase("{}", length(Fraction("1.828"))))
    assert (phrase.show(), phrase.show(Units.IMPERIAL)) == ("183 cm tall", "6'0\" tall")


@pytest.mark.parametrize(
    ("choices", "text"), [("a", "`a`"), ("ab", "`a` or `b`"), ("abc", "`a`, `b` or `c`")]
)
def test_choices_read_as_a_list(choices, text):
    assert str(one_of(choices)) == text
