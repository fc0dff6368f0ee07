import json
from fractions import Fraction as F
from hashlib import sha256
from pathlib import Path
from statistics import correlation, mean

import pytest

import rules
from rules.bestiary.entries import entries
from rules.bestiary.identify import entry_named
from rules.core.creature import Body
from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.rolls import body
from rules.rolls.many import perform_each, spread_of
from rules.rolls.one import perform
from rules.text.refusal import Refusal
from rules.units import INCH, POUND


def many(kind, count=200, **options):
    roll = Roll("body", "many", {"kind": kind, **options}, count=count)
    return [rolled.creature for rolled in perform_each(roll, EVERY_GAME)]


@pytest.mark.parametrize(
    ("kind", "title", "looks"),
    [
        ("dragonborn", "Dragonborn · 204 cm tall · 106 kg", ("Red", None, "Red", "Scales")),
        ("human", "Human · 173 cm tall · 59.1 kg", ("Brown", "Brown", "Normal", "Nothing unusual")),
        ("drow", "Drow · 165 cm tall · 47.3 kg", ("Violet", "White", "Charcoal", "Pointed ears")),
        ("wolf", "Wolf · 125 cm long · 78.2 cm at the shoulder · 38.4 kg", (None,) * 4),
    ],
)
def test_pinned_seeds(kind, title, looks):
    rolled = rules.roll("body", "a", kind=kind)
    assert str(rolled.report.title) == title
    assert tuple(map(rolled.creature.traits.get, ("eyes", "hair", "skin", "features"))) == looks


def fingerprint(kind):
    basis = EVERY_GAME.rollers["body"].basis({"kind": kind})
    read = {key: value for key, value in basis.items() if key != "peoples"}
    return sha256(json.dumps([read, "peoples" in basis], sort_keys=True).encode()).hexdigest()[:8]


def test_no_released_row_has_changed_what_its_seeds_roll():
    """A typed seed reads today's row. To correct one, keep the old figures for rolls first."""
    rows = Path(__file__).with_name("released_bodies.txt").read_text("utf-8").splitlines()
    released = dict(row.split("\t") for row in rows)
    assert [kind for kind, was in released.items() if fingerprint(kind) != was] == []


def test_a_stored_roll_outlasts_corrections(monkeypatch):
    first = rules.roll("body", "a", kind="dragonborn")
    stored = json.dumps(first.roll.to_data())
    monkeypatch.setattr(entry_named("dragonborn"), "body", Body(F(3), weight=F(400)))
    monkeypatch.setitem(body._rows()["dragonborn"], "skin", "Pink")
    assert perform(Roll(**json.loads(stored)), EVERY_GAME).creature == first.creature
    fresh = rules.roll("body", "a", kind="dragonborn").creature
    assert fresh.body.height > 2.7 and fresh.traits["skin"] == "Pink"


def test_dragonborn_are_tall_heavy_and_hairless():
    rolled = many("dragonborn")
    heights, weights = ([float(each.body[key]) for each in rolled] for key in ("height", "weight"))
    assert min(heights) > 72 * INCH
    assert mean(weights) / POUND == pytest.approx(250, rel=0.04)
    assert correlation(heights, weights) > 0.5
    assert not any("hair" in str(each.traits).lower() for each in rolled)
    assert not any(each.traits.get("beard") == "Yes" for each in rolled)


def test_looks_and_height_fit_sex_and_age():
    assert {each.traits["beard"] for each in many("dwarf", 30, sex="male")} == {"Yes"}
    assert {each.traits["beard"] for each in many("boy", 30)} == {"No"}
    assert {each.traits["hair"] for each in many("old woman", 30)} == {"Gray", "White"}
    for sex, metres in {"male": 1.74, "female": 1.66}.items():
        heights = [float(each.body.height) for each in many("human", sex=sex)]
        assert mean(heights) == pytest.approx(metres, abs=0.02)


def test_a_reroll_moves_only_its_trait():
    first = rules.roll("body", "a", kind="dragonborn")
    assert not {"hair", "hair-length", "beard"} & first.rerollable.keys()
    again = rules.roll("body", "a", kind="dragonborn", rerolls={"build": 1}).creature
    assert again.body.height == first.creature.body.height
    assert again.body.weight != first.creature.body.weight
    assert again.traits["skin"] == first.creature.traits["skin"]


def test_every_creature_rolls_and_every_people_has_looks():
    for entry in (entry for entry in entries() if entry.kind != "thing"):
        creature = rules.roll("body", entry.name, kind=entry.name).creature
        assert creature.body.checked().dimensions == entry.body.dimensions, entry
        assert "eyes" in creature.traits or not entry.people, entry


def test_the_spread_is_that_of_the_dice():
    spread = spread_of(Roll("body", "a", {"kind": "goliath"}), EVERY_GAME)
    assert (spread.low, spread.high) == (F("2.13"), F("2.45"))  # 2.29 m, less and plus 7%
    assert spread.share_below(F("2.29")) == F(190, 400)  # 2d20 under 21


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "needs a `kind`"),
        ({"kind": "dragonbron"}, "Did you mean .*Dragonborn"),
        ({"kind": "door"}, "is a thing"),
        ({"kind": "queen", "sex": "male"}, "always female"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(Refusal, match=cause):
        rules.roll("body", "a", **options)
