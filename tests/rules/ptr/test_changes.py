from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import ptr
from rules.changes.edit import edit
from rules.core.creature import Body, Creature
from rules.games import EVERY_GAME
from rules.inventory.gear import GEAR, Item
from rules.text.refusal import Refusal


def edited(who, **fields):
    creature = EVERY_GAME.find_creature(who)[0] if isinstance(who, str) else who
    for field, text in fields.items():
        creature = edit(creature, field, text, EVERY_GAME).creature
    return creature


@pytest.mark.parametrize(
    ("shift", "name"),
    [("0", "Huge"), ("-1", "Large"), ("3", "Max"), ("8", "Max"), ("-8", "Diminutive")],
)
def test_a_size_shift_stays_on_the_table(shift, name):
    assert ptr.size_category(edited("Onix", ptr_size_shift=shift)).value.name == name


@pytest.mark.parametrize(("shift", "number"), [("+3", 15), ("-3", 9), ("5", 16), ("-15", 1)])
def test_a_weight_shift_stays_on_the_table(shift, number):
    assert ptr.weight_class(edited("Onix", ptr_weight_shift=shift)).value == number


def test_max_cannot_be_given_outright():
    with pytest.raises(Refusal, match="takes a size shift"):
        edited("Onix", ptr_category="max")


@pytest.mark.parametrize(
    ("who", "equipped", "number"), [("80kg", True, 8), ("80kg", False, 7), ("WC 7", True, 7)]
)
def test_only_equipped_gear_adds_to_a_measured_weight(who, equipped, number):
    gear_effects = GEAR.put(edited(who), (Item("Plate", F(5, 2), 2, equipped),))
    assert ptr.weight_class(gear_effects).value == number


@given(
    st.sampled_from(["height", "length", "shoulder"]),
    st.lists(st.integers(1, 40_000), min_size=2, max_size=2).map(sorted),
    st.integers(-8, 8),
    st.integers(1, 100),
)
def test_a_larger_body_never_gets_a_smaller_category_or_class(dimension, sizes, shift, gear):
    traits = {"ptr-size-shift": shift, "ptr-weight-shift": shift, "gear": (Item("Pack", F(gear)),)}
    small, large = (
        Creature(None, Body(**{dimension: F(size, 1000)}, weight=F(size, 80)), traits)
        for size in sizes
    )
    assert ptr.size_category(small).value.catmod <= ptr.size_category(large).value.catmod
    assert ptr.weight_class(small).value <= ptr.weight_class(large).value


def test_a_new_species_keeps_the_ratios_however_it_is_measured():
    # Exeggutor is 2 m tall and 120 kg; its Alolan form 10.9 m long and 415.6 kg.
    before = edited("Exeggutor", height="2.5 m", weight="90 kg")
    after = edited(before, species="Alolan Exeggutor")
    assert after.body == Body(length=F("10.9") * F(5, 4), weight=F("415.6") * F(3, 4))
    assert edited(after, species="Exeggutor") == before


def test_a_new_species_clears_what_described_the_old_body_but_not_a_shift():
    fields = {"ptr_category": "Tiny", "ptr_weight_class": "2", "ptr_base_hp": "9"}
    after = edited("Onix", shoulder="3 m", ptr_size_shift="1", **fields, species="Snorlax")
    assert after.body == Body(height=F("2.1"), weight=F(460))
    assert set(after.traits) == {"species", "ptr-size-shift"}


def test_a_missing_measurement_becomes_the_new_species_average():
    after = edited("Onix", length="none", weight="none", species="Snorlax")
    assert after.body == Body(height=F("2.1"), weight=F(460))


@pytest.mark.parametrize(
    ("who", "body"),
    [
        (Creature("Rocky"), Body(length=F("8.8"), weight=F(210))),
        ("Size +2", Body(length=F("8.8"), weight=F(210))),
        ("9m", Body(length=F(9), weight=210 * 9 / F("8.8"))),
        ("300kg", Body(length=F("8.8"), weight=F(300))),
        ("2m tall 9m long 1m shoulder 300kg", Body(height=F(2), length=F(9), weight=F(300))),
    ],
)
def test_a_first_species_keeps_the_characters_own_figures(who, body):
    assert edited(who, species="Onix").body == body


@pytest.mark.parametrize("species", ["none", "Onix"])
def test_clearing_or_repeating_a_species_leaves_the_body(species):
    before = edited("Onix", height="3 m")
    assert edited(before, species=species).body == before.body


def test_a_new_species_may_not_take_a_body_past_the_limits():
    with pytest.raises(Refusal, match="past the limit"):
        edited("Pikachu", weight="900,000 t", species="Snorlax")
