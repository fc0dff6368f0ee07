from dataclasses import replace

import pytest

from rules import Creature, describe
from rules.core.look_traits import BEARD, EXPRESSION, EYES, FEATURES, HAIR, SKIN
from rules.odnd.characters import RESULTS
from rules.queries.looks import looks_of


def looks(race="human", character_id=1, **traits):
    return looks_of(Creature(traits={"race": race, **traits}), character_id)


def results(table):
    return sorted({word for cell in RESULTS[table].values() for word in cell.split("/")})


@pytest.mark.parametrize("trait", [EYES, HAIR, SKIN, BEARD, EXPRESSION, FEATURES])
def test_each_result_of_a_table_is_suggested_and_has_looks_of_its_own(trait):
    words = results(trait.key)
    assert sorted(trait.usual) == words
    assert len({looks(**{trait.key: word}) for word in words}) == len(words)


def test_rolled_features_and_expressions_keep_their_words():
    for word in results("features"):
        assert looks(features=word).features == {word.lower()}
    for word in results("expression"):
        assert looks(expression=word).expression == word.lower()
    rolled = "Large eyes, small nose, round face, thin lips"
    assert looks(features=rolled).features == set(rolled.lower().split(", "))


def test_typed_colours_are_read_as_people_mean_them():
    red, green, blue = looks(hair="Long, auburn").hair
    assert red > 1.5 * green > blue
    grizzled = looks(hair="Salt & pepper").hair
    assert max(grizzled) - min(grizzled) < 10 and 80 < grizzled[0] < 160
    assert looks(hair="black with grey streaks").hair == looks(hair="Black").hair
    dark, plain = looks(skin="dark green").skin, looks(skin="green").skin
    assert max(dark) == dark[1] < plain[1]
    assert max(looks(skin="olive").skin) == looks(skin="olive").skin[0]
    assert max(looks("orc", skin="olive").skin) == looks("orc", skin="olive").skin[1]
    assert min(looks("white dragonborn").skin) > 220
    assert len({looks(character_id=number, eyes="hazel").eyes for number in range(9)}) == 1


def test_a_description_in_free_text_is_read():
    found = looks(features="Big blue eyes, long red hair, a scar on one cheek and no freckles")
    assert found.features == {"large eyes", "facial scar"} and found.hair_length == "long"
    assert (found.eyes, found.hair) == (looks(eyes="Blue").eyes, looks(hair="Red").hair)
    assert looks(hair="Bald").hair_length == looks(features="bald").hair_length == "bald"
    assert looks(features="a braided beard").beard


def test_a_peoples_usual_looks_fill_what_is_not_given():
    assert looks("Hill Dwarf").beard and looks("dwarf", sex="female", beard="Yes").beard
    assert not looks("dwarf", beard="No").beard and not looks("dwarf", sex="female").beard
    assert not looks("dwarf", features="clean-shaven").beard
    for number in range(20):
        red, green, _ = looks("orc", number).skin
        assert green > red
        red, green, _ = looks("tiefling", number).skin
        assert red > 2 * green
    assert looks("goliath").hair_length == "bald"
    assert [looks(race, age=120).age for race in ("human", "elf")] == ["old", "adult"]


@pytest.mark.parametrize("name", ["wolf", "Pikachu", "wagon", "skeleton", "tabaxi", "treant"])
def test_a_creature_of_no_people_has_no_face(name):
    assert looks_of(HAIR.put(describe(name), "Brown")) is None


@pytest.mark.parametrize(
    ("name", "head"),
    [("bandit", "human"), ("185 cm", "human"), ("drow", "elf"), ("halfling", "hobbit")],
)
def test_a_person_has_the_head_of_its_people_under_any_name(name, head):
    person = describe(name)
    assert looks_of(person).people == head
    assert looks_of(replace(person, name="Child")) == looks_of(person)


def test_what_is_left_open_comes_from_the_seed_or_else_the_id():
    assert looks(character_id=1).seed != looks(character_id=2).seed
    rerolled = looks(character_id=2, rolled="Seed a (chosen by the user); Rerolled Voice")
    assert looks(rolled="Seed a") == rerolled != looks(rolled="Seed b")
