from fractions import Fraction

import pytest

from rules.core.finding import Finding
from rules.units import length, span


async def test_party_is_no_new_name(gm):
    assert (await gm.types("/character new name:Party height:1m")).refused_with("players' side")
    await gm.types("/character new name:Ada height:1m")
    assert (await gm.types("/character rename name:Ada to:party")).refused_with("players' side")


async def test_a_stored_party_opens_and_does_not_replace_the_party(gm, monkeypatch):
    monkeypatch.setattr("bot.store.characters.characters.refuse_the_party", lambda name: None)
    await gm.types("/character new name:Ada height:2m")
    await gm.types("/character new name:party height:1m")
    assert (await gm.types("/character show name:party")).title.startswith("party")
    edit = "/character edit name:party field:age value:30"
    assert (await gm.types(edit)).refused_with("more than one way")
    assert "Ada" in await gm.presses("party · group")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/character new name:Pip from:halfling", "Race: halfling"),
        ("/size who:idol", "Idol · about 25 cm"),
        ("/size who:2m shoulder 1m", "2 m tall, 1 m shoulder"),
        ("/character new from:mule capacity 80kg", "Capacity: 80 kg"),
    ],
)
async def test_the_typed_words_are_kept(gm, line, answer):
    assert answer in await gm.types(line)


def test_past_the_table_needs_no_about():
    assert Finding("Size", None, short="past the table", estimate=True).about == ""


@pytest.mark.parametrize(("high", "text"), [("3.2", "2.7 m to 3.2 m"), ("2.9", "270 cm to 290 cm")])
def test_a_range_of_lengths_has_one_unit(high, text):
    assert span(length(Fraction("2.7")), length(Fraction(high))).show() == text
