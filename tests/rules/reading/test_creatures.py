import pytest

from rules.games import EVERY_GAME
from rules.reading.creatures import look_up
from rules.reading.items import read_items
from rules.reading.suggestions import no_such_creature, suggestions

ALL = list(EVERY_GAME.catalogues.values())


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ONIX", "Onix"),
        (" bear ", "Bear"),
        ("size 2", "Size +2"),
        ("Size −2", "Size -2"),
        ("class14", "Class 14"),
        ("huge", "Huge"),
        ("weight class 9", "WC 9"),
    ],
)
def test_each_kind_of_creature_is_found(text, name):
    assert EVERY_GAME.find_creature(text)[0].name == name


def test_a_typed_body_has_no_name():
    creature, kind = EVERY_GAME.find_creature("185cm 80kg")
    assert (creature.name, creature.body.weight, kind) == (None, 80, None)


@pytest.mark.parametrize("text", ["", "Rutger", "🐉"])
def test_an_unknown_name_is_nobody(text):
    assert EVERY_GAME.find_creature(text) is None


def test_a_misspelling_gets_the_nearest_names():
    assert "`Snorlax`" in str(no_such_creature("Snorlacks", EVERY_GAME))
    assert "`Rutger`" in str(no_such_creature("Rutgr", EVERY_GAME, {"rutger": "Rutger"}))


@pytest.mark.parametrize("text", ["", " ", "a", "size", "wc", "class", "x" * 150])
def test_suggestions_are_at_most_25_and_each_leads_to_itself(text):
    offered = suggestions(text, ALL)
    assert len(set(offered)) == len(offered) <= 25
    for name, kind in offered:
        assert EVERY_GAME.catalogues[kind].find(name).name == name


@pytest.mark.parametrize("name", ["Mew", "Bear", "Large", "Nidoran♂", "WC 1", "Size +2", "Size -2"])
def test_a_name_typed_in_full_is_suggested_first(name):
    assert suggestions(name, ALL)[0][0] == name


@pytest.mark.parametrize("name", ["crate of hay", "chest of silver"])
def test_a_container_is_not_made_of_what_is_in_it(name):
    assert look_up(name, EVERY_GAME) is None


@pytest.mark.parametrize("name", ["chest of silver", "Sack of copper coins", "pouch of coins"])
def test_a_container_of_uncounted_coins_is_offered_counts_that_can_be_weighed(name):
    (offer,) = no_such_creature(name, EVERY_GAME).corrections
    assert read_items(name, EVERY_GAME)[0].near.meant == offer.meant
    held = [read_items(text, EVERY_GAME)[1].item for text in offer.meant]
    assert [(item.coin, item.quantity) for item in held] == [(True, n) for n in (100, 1000, 5000)]


@pytest.mark.parametrize("giant", ["giant", "hill giant", "ogre"])
@pytest.mark.parametrize("trade", ["hunter", "priest", "tracker", "cultist"])
def test_a_giant_with_a_trade_is_that_giant(giant, trade):
    assert look_up(f"{giant} {trade}", EVERY_GAME)[0].body == look_up(giant, EVERY_GAME)[0].body


@pytest.mark.parametrize("name", ["Ada", "Rutger", "Borin", "Zed"])
def test_a_persons_name_is_offered_no_unrelated_creature(name):
    assert not no_such_creature(name, EVERY_GAME).corrections
