from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import sheet
from rules.ars.skills.learning import (
    add_skill,
    award_experience,
    pick_specialty,
    remove_skill,
    spend_experience,
)
from rules.ars.skills.training import TRAINING, find_skill
from rules.changes.differences import Differences
from rules.core.creature import Creature
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.text.refusal import Refusal

MASTER, RING, SCALE = ("mastery",), ("specialty", "ring"), ("specialty", "scale")
HAUBERK = ("narrower", "hauberk")


def armourer(*purchases, score=5, magical=False, experience=1000):
    creature = add_skill(Creature("Smith"), "Armour", score, "ring", magical).creature
    creature = award_experience(creature, experience).creature
    for purchase in purchases:
        creature = spend_experience(creature, "armour", *purchase).creature
    return creature


@pytest.mark.parametrize(
    ("earlier", "purchase", "cost", "line"),
    [
        ([], MASTER, 5, "Armour [ring]: 5, mastered"),
        ([], RING, 6, "Armour › ring: 6 (7 in use)"),
        ([RING], SCALE, 6, "Armour › scale: 6\n"),
        ([RING], RING, 7, "Armour › ring: 7 (8 in use)"),
        ([RING] * 5, HAUBERK, 11, "Armour › ring › hauberk: 11 (12 in use)"),
        ([RING] * 5 + [HAUBERK], ("specialty", "Hauberk"), 12, "hauberk: 12"),
        ([RING] * 5 + [SCALE] * 5, (None, "coat", "Scale"), 11, "scale › coat: 11\n"),
    ],
)
def test_the_armourer(earlier, purchase, cost, line):
    before = armourer(*earlier)
    report = spend_experience(before, "Armour", *purchase).report
    assert report["Experience"].value == TRAINING.of(before).experience - cost
    assert line in str(report)


@pytest.mark.parametrize(
    ("creature", "purchase", "rule"),
    [
        (armourer(), (), "stops at 5"),
        (armourer(score=4), MASTER, "need the skill at 5"),
        (armourer(score=4), RING, "need the skill at 5"),
        (armourer(MASTER), MASTER, "mastered once"),
        (armourer(RING), ("mastery", "ring"), "cannot be mastered"),
        (armourer(), SCALE, "must be the skill's own"),
        (armourer(RING, SCALE), SCALE, "never be lower"),
        (armourer(*[RING] * 5), RING, "stops at 10"),
        (armourer(*[RING] * 4), HAUBERK, "within a specialty at 10"),
        (armourer(*[RING] * 5), ("narrower",), "Name the specialty"),
        (armourer(*[RING] * 5), ("narrower", "ring"), "a name of its own"),
        (armourer(*[RING] * 5, *[SCALE] * 5), HAUBERK, "Several"),
        (armourer(magical=True), MASTER, "magical skill has no cap"),
        (armourer(experience=5), RING, "costs 6 experience, and Smith has 5"),
    ],
)
def test_an_illegal_purchase_names_its_rule(creature, purchase, rule):
    with pytest.raises(Refusal, match=rule):
        spend_experience(creature, "Armour", *purchase)


def test_a_magical_skill_passes_five():
    creature = armourer((), score=7, magical=True, experience=8)
    assert (find_skill(creature, "Armour").score, TRAINING.of(creature).experience) == (8, 0)


def test_a_changed_specialty_hands_on_its_scores():
    update = pick_specialty(armourer(*[RING] * 5, HAUBERK), "Armour", "plate")
    assert update.needs_gm and "Armour › plate › hauberk: 11" in str(update.report)
    with pytest.raises(Refusal, match="never be lower"):
        pick_specialty(armourer(RING, RING, SCALE), "Armour", "scale")


def test_the_limit_on_skills():
    creature = Creature("Sage")
    for number in range(200):
        creature = add_skill(creature, f"Lore {number}").creature
    with pytest.raises(Refusal, match="limit is 200 skills"):
        add_skill(creature, "Brawl")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": 6}, "stops at 5"),
        ({"score": -1}, "from 0 to 5"),
        ({"name": ""}, "name is empty"),
        ({"specialty": 3}, "must be laid out"),
        ({"developed": [{"name": "scale", "score": 6, "within": None}]}, "the skill's own"),
        ({"developed": [{"name": "ring", "score": 2, "within": None}]}, "from 6 to 999"),
    ],
)
def test_an_illegal_stored_skill_is_refused(change, cause):
    data = to_data(armourer(), EVERY_GAME)[TRAINING.key]
    with pytest.raises(Refusal, match=cause):
        TRAINING.load(data | {"skills": [data["skills"][0] | change]})


NAMES = st.sampled_from([None, "ring", "scale", "hauberk"])
PURCHASES = st.tuples(st.sampled_from(["score", "mastery", "specialty", "narrower"]), NAMES)


@given(st.integers(3, 5), st.integers(1, 200), st.lists(st.tuples(PURCHASES, st.integers(1, 6))))
def test_no_order_of_purchases_breaks_a_rule(start, experience, runs):
    creature = armourer(score=start, experience=experience)
    for purchase, times in runs:
        with suppress(Refusal):
            for _ in range(times):
                creature = spend_experience(creature, "Armour", *purchase).creature
        skill = find_skill(creature, "Armour")
        broad = {one.name: one.score for one in skill.developed if not one.within}
        assert skill.score == 5 or (skill.score < 5 and not skill.mastered and not skill.developed)
        assert all(score <= broad["ring"] <= 10 for score in broad.values())
        assert all(broad[one.within] == 10 for one in skill.developed if one.within)
        spent = sum(range(start + 1, skill.score + 1)) + 5 * skill.mastered
        spent += sum(sum(range(11 if one.within else 6, one.score + 1)) for one in skill.developed)
        assert TRAINING.of(creature).experience == experience - spent >= 0
    assert from_data("Smith", to_data(creature, EVERY_GAME), EVERY_GAME) == creature


def spent(creature, **options):
    return spend_experience(creature, "armour", **options)


def test_what_is_bought_follows_from_what_is_named():
    assert spent(armourer(), specialty="ring").report["Bought"].value == "ring 6"
    narrower = spent(armourer(*[RING] * 5), specialty="hauberk", within="ring")
    assert narrower.report["Cost"].steps == ["From 10 to 11 costs 11"]
    stored = from_data("Smith", to_data(narrower.creature, EVERY_GAME), EVERY_GAME)
    again = spent(stored, specialty="hauberk", within="Ring")
    assert "Armour › ring › hauberk: 12 (13 in use)" in str(again.report)


def test_a_narrower_specialty_asks_which_of_two_it_lies_in():
    with pytest.raises(Refusal, match="`within:ring` or `within:scale`"):
        armourer(*[RING] * 5, *[SCALE] * 5, HAUBERK)


def test_a_first_specialty_becomes_the_skills_own():
    plain = award_experience(add_skill(Creature(), "Armour", 5).creature, 6).creature
    assert "Armour [ring]: 5" in str(spent(plain, specialty="ring").report)


def test_a_refusal_says_how_much_experience_is_lacking():
    with pytest.raises(Refusal, match=r"costs 6 experience, and Smith has 2.*experience:4`"):
        armourer(RING, experience=2)


def test_a_new_skill_is_at_0_and_not_magical():
    assert "Swim: 0\n" in str(add_skill(Creature(), "Swim").report)
    assert "Parma: 8, magical" in str(add_skill(Creature(), "Parma", 8, magical=True).report)
    with pytest.raises(Refusal, match="Smith has Armour already"):
        add_skill(armourer(), "ARMOUR", 3, "scale")


def test_a_removed_skills_specialty_outlasts_other_changes():
    removed = add_skill(remove_skill(armourer(), "Armour").creature, "Swim").creature
    assert "Armour [ring]" in str(add_skill(removed, "Armour").report)


def test_a_sheet_lists_five_skills_and_counts_the_rest():
    creature = Creature()
    for name in "ABCDEFG":
        creature = add_skill(creature, name, 1).creature
    assert "Skills: A 1, B 1, C 1, D 1, E 1, and 2 more" in str(sheet(creature))


def test_undoing_the_only_award_leaves_nothing():
    awarded = to_data(award_experience(Creature(), 5).creature, EVERY_GAME)
    assert Differences.between({}, awarded, EVERY_GAME).taken_back(awarded) == {}


@pytest.mark.parametrize("again", ["Brawl.", "brawl!", "Bráwl", "B rawl"])
def test_punctuation_makes_no_second_skill_or_fresh_specialty(again):
    brawler = add_skill(Creature("Ada"), "Brawl", 3, "head").creature
    with pytest.raises(Refusal, match="has Brawl already"):
        add_skill(brawler, again)
    assert not pick_specialty(brawler, again, "Head.").needs_gm
    without = remove_skill(brawler, again).creature
    assert find_skill(add_skill(without, again).creature, "Brawl").specialty == "head"
    assert add_skill(without, again, specialty="throat").needs_gm


def test_a_stored_sheet_with_both_spellings_opens_whole():
    blank = {"specialty": None, "magical": False, "mastered": False, "developed": []}
    skills = [{"name": "Brawl", "score": 3, **blank}, {"name": "Brawl.", "score": 1, **blank}]
    data = {"ars-skills": {"experience": 0, "skills": skills, "former": {}}}
    both = from_data("Ada", data, EVERY_GAME)
    assert to_data(both, EVERY_GAME) == data
    assert [find_skill(both, name).score for name in ("brawl", "brawl.")] == [3, 1]
