import json
from fractions import Fraction as F

import pytest

from rules.basis import SYSTEM, size_class
from rules.basis.classes import choose_class
from rules.basis.table import CHOSEN
from rules.changes.edit import edit
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.text.refusal import Refusal


def test_each_boundary_keeps_its_own_choice():
    edda = choose_class(EVERY_GAME.find_creature("175cm")[0], 11).creature
    edda = edit(edda, "height", "2m", EVERY_GAME).creature
    assert size_class(edda).value == (11, 12)
    edda = edit(choose_class(edda, 12).creature, "height", "175cm", EVERY_GAME).creature
    data = json.loads(json.dumps(to_data(edda, EVERY_GAME)))
    assert data["basis-choice"] == {"175": 11, "200": 12}
    assert size_class(from_data("Edda", data, EVERY_GAME)).value == (11,)


@pytest.mark.parametrize(("who", "number"), [("175cm", 12), ("185cm", 11), ("800cm", 21)])
def test_only_a_class_at_the_boundary_can_be_chosen(who, number):
    with pytest.raises(Refusal, match="cannot be chosen"):
        choose_class(EVERY_GAME.find_creature(who)[0], number)


@pytest.mark.parametrize("who", ["185cm", "80kg", "9m", "class 10"])
def test_nothing_is_offered_off_a_boundary(who):
    assert SYSTEM.open_choices(EVERY_GAME.find_creature(who)[0]) == {}


def test_choices_can_be_typed_and_are_suggested():
    chosen = CHOSEN.parse("class 12 at 2m; 10 at 175cm")
    assert chosen == {F(2): 12, F(7, 4): 10}
    assert str(CHOSEN.show(chosen)) == "10 at 175 cm; 12 at 200 cm"
    assert CHOSEN.suggest("175") == ["10 at 175 cm", "11 at 175 cm"]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        *(
            ("basis-choice", bad, "a boundary that it touches")
            for bad in (10, {}, {"175": 12}, {"800": 20}, {"2": True}, {"175": [10]})
        ),
        ("basis-choice", {"tall": 10}, "not an exact number"),
        *(("basis-gear-multiplier", bad, "must be a number from") for bad in ("0", "9" * 30)),
        *(("basis-gear-multiplier", bad, "not an exact number") for bad in ("-1", "1/0", [2])),
        ("basis-damage", 1000, "from -99 to 999"),
    ],
)
def test_a_bad_sheet_is_refused(key, value, cause):
    with pytest.raises(Refusal, match=cause):
        from_data("Edda", {key: value}, EVERY_GAME)
