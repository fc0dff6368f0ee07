import json
from dataclasses import replace
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.creature import Body, Creature
from rules.core.dice import Roll
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.rolls.one import perform
from rules.text.phrase import Units
from rules.text.refusal import Refusal

SIZES = st.none() | st.fractions(F(1, 10_000), 100_000, max_denominator=10**12)


def saved(creature):
    return from_data(
        creature.name, json.loads(json.dumps(to_data(creature, EVERY_GAME))), EVERY_GAME
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.builds(Body, SIZES, SIZES, SIZES, SIZES))
def test_any_body_survives_saving_exactly(body):
    assert saved(Creature("A", body)).body == body


def test_every_whole_inch_survives_saving():
    for inches in range(12, 145):
        text = f"{inches // 12}'{inches % 12}\""
        assert (
            saved(EVERY_GAME.find_creature(text)[0]).body.measurement("height").show(Units.IMPERIAL)
            == text
        )


@pytest.mark.parametrize(
    "text",
    [
        "Nidoran♀",
        "Alolan Exeggutor",
        "bear",
        "Lesser giant",
        "Size 0",
        "Size -26",
        "Size +23",
        "class 14",
        "Max",
        "WC 9",
    ],
)
def test_a_built_in_creature_survives_saving(text):
    creature, _ = EVERY_GAME.find_creature(text)
    assert saved(creature) == creature


@pytest.mark.parametrize(
    ("kind", "options"),
    [("odnd", {}), ("trainer", {"age": "12"}), ("pokemon", {"species": "Flabebe"})],
)
def test_a_rolled_creature_survives_saving(kind, options):
    for seed in range(30):
        creature = replace(perform(Roll(kind, str(seed), options), EVERY_GAME).creature, name="A")
        assert saved(creature) == creature


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"wings": 2}, 'no field "wings"'),
        ({"height": "0"}, "past the limit"),
        ({"height": "1/0"}, "not an exact number"),
        ({"height": "-1"}, "not an exact number"),
        ({"height": "tall"}, "not an exact number"),
        ({"strength": 31}, "from 1 to 30"),
        ({"species": "Nobody"}, '"Nobody"'),
        ({"estimated": "weight"}, "must be a list"),
    ],
)
def test_a_bad_sheet_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        from_data("A", data, EVERY_GAME)
