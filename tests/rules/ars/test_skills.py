from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import ars
from rules.ars.skills import TRAINING
from rules.creature import Creature
from rules.refusal import Refusal
from rules.sheets import from_data, to_data

MASTER, RING, SCALE = ("mastery",), ("specialty", "ring"), ("specialty", "scale")
HAUBERK = ("narrower", "hauberk")


def armourer(*purchases, score=5, magical=False, experience=1000):
    creature = ars.add_skill(Creature("Smith"), "Armour", score, "ring", magical).creature
    creature = ars.award_experience(creature, experience).creature
    for purchase in purchases:
        creature = ars.spend_experience(creature, "armour", *purchase).creature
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
    report = ars.spend_experience(before, "Armour", *purchase).report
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
        ars.spend_experience(creature, "Armour", *purchase)


def test_a_magical_skill_passes_five():
    creature = armourer((), score=7, magical=True, experience=8)
    assert (ars.find_skill(creature, "Armour").score, TRAINING.of(creature).experience) == (8, 0)


def test_a_changed_specialty_hands_on_its_scores():
    update = ars.pick_specialty(armourer(*[RING] * 5, HAUBERK), "Armour", "plate")
    assert update.needs_gm and "Armour › plate › hauberk: 11" in str(update.report)
    with pytest.raises(Refusal, match="never be lower"):
        ars.pick_specialty(armourer(RING, RING, SCALE), "Armour", "scale")


def test_the_limit_on_skills():
    creature = Creature("Sage")
    for number in range(200):
        creature = ars.add_skill(creature, f"Lore {number}").creature
    with pytest.raises(Refusal, match="limit is 200 skills"):
        ars.add_skill(creature, "Brawl")


@pytest.mark.parametrize(
    "change",
    [
        {"score": 6},
        {"score": -1},
        {"name": ""},
        {"specialty": 3},
        {"developed": [{"name": "scale", "score": 6, "within": None}]},
        {"developed": [{"name": "ring", "score": 2, "within": None}]},
    ],
)
def test_an_illegal_stored_skill_is_refused(change):
    data = to_data(armourer())[TRAINING.key]
    with pytest.raises(Refusal):
        TRAINING.load(data | {"skills": [data["skills"][0] | change]})


NAMES = st.sampled_from([None, "ring", "scale", "hauberk"])
PURCHASES = st.tuples(st.sampled_from(["score", "mastery", "specialty", "narrower"]), NAMES)


@given(st.integers(3, 5), st.integers(1, 200), st.lists(st.tuples(PURCHASES, st.integers(1, 6))))
def test_no_order_of_purchases_breaks_a_rule(start, experience, runs):
    creature = armourer(score=start, experience=experience)
    for purchase, times in runs:
        with suppress(Refusal):
            for _ in range(times):
                creature = ars.spend_experience(creature, "Armour", *purchase).creature
        skill = ars.find_skill(creature, "Armour")
        broad = {one.name: one.score for one in skill.developed if not one.within}
        assert skill.score == 5 or (skill.score < 5 and not skill.mastered and not skill.developed)
        assert all(score <= broad["ring"] <= 10 for score in broad.values())
        assert all(broad[one.within] == 10 for one in skill.developed if one.within)
        spent = sum(range(start + 1, skill.score + 1)) + 5 * skill.mastered
        spent += sum(sum(range(11 if one.within else 6, one.score + 1)) for one in skill.developed)
        assert TRAINING.of(creature).experience == experience - spent >= 0
    assert from_data("Smith", to_data(creature)) == creature
