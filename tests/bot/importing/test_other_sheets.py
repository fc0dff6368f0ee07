"""Checks the readers for Foundry's ptr2e, arm5e and pf2e, and for Pathbuilder."""

from fractions import Fraction

import pytest

from bot.games.ars.foundry import FOUNDRY_ARM5E
from bot.games.ptr.foundry import FOUNDRY_PTR2E
from bot.importing.pathfinder import FOUNDRY_PF2E, PATHBUILDER
from fuzz.sheets import seed
from rules.core.sheet_data import to_data
from rules.games import EVERY_GAME
from rules.text.phrase import show
from rules.text.refusal import Refusal


def read(document):
    formats = (FOUNDRY_ARM5E, FOUNDRY_PTR2E, FOUNDRY_PF2E, PATHBUILDER)
    [reader] = (each for each in formats if each.recognises(document))
    sheet = reader.read(document, EVERY_GAME)
    return to_data(sheet.creature, EVERY_GAME), "\n".join(map(show, sheet.left_out + sheet.notes))


def test_a_pokemon_has_its_form_level_and_own_weight():
    data, _ = read(seed("ptr2e"))
    assert [(item["name"], item["quantity"]) for item in data.pop("gear")] == [("Oran Berry", 3)]
    body = {"height": "7/10", "weight": "449/2", "sex": "male", "ptr-weight-shift": 3}
    assert data == {"species": "Sandshrew-Alola", "ptr-level": 14, **body}


@pytest.mark.parametrize(("experience", "level"), [(0, 1), (2743, 13), (10**9, 100)])
def test_a_trainer_is_a_human_with_a_level(experience, level):
    trainer = seed("ptr2e") | {"type": "humanoid", "items": []}
    trainer["system"]["advancement"]["experience"]["current"] = experience
    data, _ = read(trainer)
    assert (data["race"], data["ptr-level"], "species" in data) == ("human", level, False)


def test_a_magus_has_the_size_soak_and_skills_that_foundry_works_out():
    data, said = read(seed("arm5e"))
    # Stamina 2, Tough 3, the coat that is in use 2, and a bronze cord 1.
    assert (data["ars-size"], data["ars-soak"], data["ars-armor"]) == (1, 8, 2)
    skills = [(s["name"], s["score"], s["specialty"]) for s in data["ars-skills"]["skills"]]
    # An Affinity makes 33 into 49.5, which rounds to the 50 that a score of 4 takes.
    assert skills == [("Brawl", 5, "dagger"), ("Parma Magica", 6, None), ("Smith", 4, None)]
    assert [item["name"] for item in data["gear"]] == ["Quilted coat", "Hauberk", "Dagger"]
    assert (Fraction(data["height"]), data["estimated"]) == (78 * Fraction("0.0254"), ["weight"])
    assert "Brawl 7" in said and "has no unit" in said and "Strength +3" in said
    assert not {"strength", "size", "5e-size"} & data.keys()


@pytest.mark.parametrize(("level", "strength"), [(1, 18), (5, 18), (10, 20)])
def test_a_boost_past_four_counts_half(level, strength):
    actor = seed("pf2e")
    actor["system"]["details"]["level"]["value"] = level
    data, said = read(actor)
    body = {"height": "33/25", "age": 60, "sex": "female", "5e-size": "Medium"}
    assert data == {"race": "dwarf", "strength": strength, **body} and "Bulk" in said


def test_pathbuilder_numbers_its_sizes():
    data, said = read(seed("pathbuilder"))
    assert (data["5e-size"], data["strength"], data["race"]) == ("Large", 19, "Minotaur")
    assert not {"size", "sex", "gear"} & data.keys() and "Bulk" in said


@pytest.mark.parametrize("system", ["ptr2e", "arm5e", "pf2e"])
def test_an_item_or_a_later_version_is_refused(system):
    with pytest.raises(Refusal, match=r"spell.*no character"):
        read(seed(system) | {"type": "spell"})
    with pytest.raises(Refusal, match="version 40"):
        read(seed(system) | {"_stats": {"systemId": system, "systemVersion": "40.1"}})


def test_a_pokemon_brings_what_its_hp_needs():
    actor = seed("ptr2e")
    actor["system"] |= {"nature": "proud", "attributes": {"hp": {"ivs": 9, "evs": 88}}}
    data, _ = read(actor)
    assert (data["ptr-iv"], data["ptr-ev"], data["ptr-nature"]) == (9, 88, "1.1")
