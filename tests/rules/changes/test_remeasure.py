import csv
from bisect import bisect_right
from fractions import Fraction as F
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules import Body, Refusal, basis, describe, ptr
from rules.changes.edit import edit
from rules.core.creature import DIMENSIONS
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.queries.figures import figure_of


def saved(creature):
    return from_data("Saved", to_data(creature, EVERY_GAME), EVERY_GAME)


def edited(creature, **fields):
    for field, text in fields.items():
        creature = saved(edit(saved(creature), field, text, EVERY_GAME).creature)
    return creature


def figures(creature):
    return {name: float(creature.body[name]) for name in creature.body.dimensions}


def category(creature):
    return ptr.size_category(creature).value.name


@pytest.mark.parametrize(
    ("who", "fields", "body"),
    [
        ("Arcanine", {"height": "1m"}, {"shoulder": 1, "weight": 81.6}),
        ("Arcanine", {"shoulder": "1m"}, {"shoulder": 1, "weight": 81.6}),
        ("Arcanine", {"length": "3m"}, {"shoulder": 1.9, "length": 3, "weight": 155}),
        ("Arcanine", {"length": "60cm"}, {"shoulder": 0.4, "length": 0.6, "weight": 32.6}),
        ("Onix", {"height": "4.4m"}, {"length": 4.4, "weight": 105}),
        ("Snorlax", {"weight": "900kg"}, {"height": 2.1, "weight": 900}),
        ("wolf", {"weight": "304kg"}, {"shoulder": 1.5, "length": 2.4, "weight": 304}),
        ("wolf", {"height": "1.5m"}, {"shoulder": 1.5, "length": 2.4, "weight": 304}),
        ("wolf", {"length": "3.6m"}, {"shoulder": 2.25, "length": 3.6, "weight": 1026}),
        ("apple", {"weight": "1.2kg"}, {"height": 0.14, "weight": 1.2}),
        ("halfling", {"height": "6ft"}, {"height": 1.8288, "weight": 145.1}),
        ("halfling", {"weight": "30kg"}, {"height": 0.9144, "weight": 30}),
        ("Size 0", {"weight": "600kg"}, {"height": 3.4, "weight": 600}),
        ("Size 0", {"height": "3.4m"}, {"height": 3.4, "weight": 600}),
        ("Size +2", {"height": "2.4m"}, {"height": 2.4, "weight": 300}),
        ("Size +2", {"shoulder": "1.3m"}, {"shoulder": 1.3, "weight": 300}),
        ("class 14", {"length": "1m"}, {"length": 1}),
        ("185cm 80kg", {"weight": "160kg"}, {"height": 1.85, "weight": 160}),
        ("185cm 80kg", {"height": "2m"}, {"height": 2, "weight": 80}),
        ("human", {"weight": "90kg"}, {"height": 1.7, "weight": 90}),
        ("2m tall 1.6m shoulder", {"height": "1m"}, {"height": 1, "shoulder": 0.8}),
    ],
)
def test_a_typed_measurement_leaves_one_body_saved_or_not(who, fields, body):
    assert figures(describe(who, **fields)) == pytest.approx(body, rel=0.003)
    assert figures(edited(describe(who), **fields)) == pytest.approx(body, rel=0.003)


def test_an_examples_weight_follows_but_not_that_of_a_person_with_the_same_figures():
    assert describe("Lesser giant", height="6.8m").body.weight == 4800
    assert edited(describe("Lesser giant"), height="6.8m").body.weight == 4800
    assert edited(describe("170cm 75kg", race="human"), height="2m").body.weight == 75


def test_a_pokemons_rolled_weight_follows_and_a_typed_one_stays():
    rolled = rules.roll("pokemon", "a", species="Onix", height="8m").creature
    assert edited(rolled, length="4m").body.weight == rolled.body.weight / 2
    assert edited(describe("Onix", weight="300kg"), length="4m").body.weight == 300
    assert edited(describe("Onix"), length="4m", height="8.8m").body == describe("Onix").body


@pytest.mark.parametrize("who", ["wolf", "Onix", "Size 0", "class 14"])
def test_the_order_of_overrides_makes_no_difference(who):
    fields = {"height": "3m", "weight": "90kg", "species": "Nidoking", "ptr_category": "Tiny"}
    for order in permutations(fields.items()):
        creature = describe(who, **dict(order))
        assert (creature.body, category(creature)) == (Body(F(3), weight=F(90)), "Tiny")


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.sampled_from(["wolf", "Arcanine", "Snorlax", "Wailord", "Size +2", "Huge", "185cm 80kg"]),
    st.lists(st.tuples(st.sampled_from(DIMENSIONS), st.integers(50, 900)), max_size=5),
)
def test_no_run_of_edits_puts_a_shoulder_above_the_head(who, edits):
    creature = describe(who)
    for name, number in edits:
        creature = edited(creature, **{name: f"{number} {'kg' if name == 'weight' else 'cm'}"})
        body = creature.body
        assert not (body.shoulder and body.height) or body.shoulder <= body.height


@pytest.mark.parametrize(
    "ask", [lambda: describe(height="1m", shoulder="2m"), lambda: describe("1m tall 2m shoulder")]
)
def test_a_shoulder_typed_above_the_height_is_refused(ask):
    with pytest.raises(Refusal, match="below the height"):
        ask()


def test_a_size_and_its_estimates_keep_in_step():
    assert figures(edited(describe("Size 0"), ars_size="+3")) == {"height": 3.4, "weight": 600}
    old = from_data("Old", {"weight": "167/2", "estimated": ["weight"], "ars-size": 0}, EVERY_GAME)
    assert rules.ars.size(edited(old, weight="600kg")).value == 3


@pytest.mark.parametrize(
    ("name", "dimension", "classes"),
    [("Nidoking", "height", (9,)), ("Dragonite", "height", (12,)), ("Wailord", "length", ())],
)
def test_a_quad_species_figure_measures_what_its_shape_has(name, dimension, classes):
    assert describe(name).body.dimensions == [dimension, "weight"]
    assert basis.size_class(describe(name)).value == classes


def test_every_species_is_read_against_its_own_column():
    def rows(name):
        return list(
            csv.DictReader((Path(ptr.__file__).parent / name).read_text("utf-8").splitlines())
        )

    table = rows("categories.csv")
    for row in rows("species.csv"):
        ends = [F(one[row["measure"]]) for one in table[:7]]
        expected = table[bisect_right(ends, F(row["height_m"]))]["category"]
        assert category(saved(describe(row["name"]))) == expected, row["name"]


def test_a_species_with_another_length_is_still_sized_by_its_own():
    snorlax = edited(describe("Snorlax"), shoulder="1.8m", length="5m")
    assert (category(snorlax), basis.size_class(snorlax).value) == ("Medium", (12,))
    assert figure_of(snorlax).shape.measure == "height"


def test_an_older_sheet_keeps_its_measurements_and_its_category():
    king = from_data("King", {"shoulder": "7/5", "weight": "62", "species": "Nidoking"}, EVERY_GAME)
    assert (king.body.shoulder, category(king)) == (F("1.4"), "Large")
    assert edited(king, height="2.8m").body == Body(F("2.8"), weight=F(124))
    onix = from_data("Rocky", {"length": "44/5", "shoulder": "1", "species": "Onix"}, EVERY_GAME)
    assert category(onix) == category(edited(onix, notes="Shy")) == "Medium"


def older_wolf():
    data = {"shoulder": "0.672", "weight": "38", "estimated": ["shoulder"], "race": "wolf"}
    return from_data("Fang", data, EVERY_GAME)


def test_an_older_wolf_keeps_its_figures_and_its_weight_still_follows():
    assert figures(older_wolf()) == {"shoulder": 0.672, "weight": 38}
    assert figures(edited(older_wolf(), height="1.344m")) == {"shoulder": 1.344, "weight": 304}


@pytest.mark.parametrize("system", ["basis", "ptr"])
def test_why_shows_an_older_shoulder_estimate(system):
    wolf = older_wolf()
    assert "20 cm × the cube root of 38" in rules.size(wolf, system=system).why().show()
