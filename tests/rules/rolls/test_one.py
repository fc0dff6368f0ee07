import json
from fractions import Fraction as F
from hashlib import blake2b
from statistics import NormalDist

import pytest

from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.rolls.one import perform
from rules.text.refusal import Refusal

ROLLS = [
    Roll("odnd", "golden", {"sex": "male"}),
    Roll("trainer", "golden", {"age": "12"}),
    Roll("pokemon", "golden", {"species": "Onix"}, {"ptr-revision": "revised"}),
]


def faces(trait, count, sides):
    hashes = [blake2b(f"golden\0{trait}\0{0}\0{n}".encode(), digest_size=16) for n in range(count)]
    return [int(one.hexdigest(), 16) % sides + 1 for one in hashes]


def golden(kind, options, revision):
    return perform(Roll(kind, "golden", options, {"ptr-revision": revision}), EVERY_GAME).report


@pytest.mark.parametrize("revision", ["original", "revised"])
def test_a_pinned_odnd_character(revision):
    report = golden("odnd", {}, revision)
    for label, sides, thrown, value in [
        ("Sex", 2, [2], "female"),
        ("Size", 6, [6, 5, 3], 14),
        ("Build", 6, [3], "normal"),
        ("Strength", 6, [3, 2, 1], 6),
        ("Eyes", 20, [4], "Brown"),
        ("Hair", 20, [1], "Brown"),
    ]:
        assert faces(label.lower(), len(thrown), sides) == thrown
        assert report[label].value == value
    assert report["Height"].value == 69 * F("0.0254")
    assert report["Weight"].value == 145 * F("0.45359237")


@pytest.mark.parametrize(
    ("revision", "sides", "curves", "thrown", "metres", "bmi"),
    [
        ("original", 2000, (1.77, 0.06421, 26.6, 3.31), [918, 874], "1.763", "26.07"),
        (
            "revised",
            2**52,
            (1.784, 0.0769, 25.6, 3.32),
            [4479416212356870, 1900524830844874],
            "1.980",
            "24.95",
        ),
    ],
)
def test_a_pinned_trainer(revision, sides, curves, thrown, metres, bmi):
    assert faces("height", 1, sides) + faces("weight", 1, sides) == thrown
    probs = [face / (sides + 1) for face in thrown]
    assert round(NormalDist(*curves[:2]).inv_cdf(probs[0]), 3) == float(metres)
    assert round(NormalDist(*curves[2:]).inv_cdf(probs[1]), 2) == float(bmi)
    report = golden("trainer", {"sex": "male"}, revision)
    assert (report["Height"].value, report["Weight"].value) == (F(metres), F(bmi) * F(metres) ** 2)


@pytest.mark.parametrize(
    ("revision", "sides", "thrown", "metres", "kilograms"),
    [
        ("original", 1000, [918, 433, 874, 554], "10.03552", "259.98383040"),
        ("revised", 20000, [14918, 17433, 8874, 4554], "10.973776", "244.6638275760"),
    ],
)
def test_a_pinned_pokemon(revision, sides, thrown, metres, kilograms):
    assert faces("height", 2, sides) + faces("weight", 2, sides) == thrown
    report = golden("pokemon", {"species": "Onix"}, revision)
    assert (report["Length"].value, report["Weight"].value) == (F(metres), F(kilograms))


@pytest.mark.parametrize(
    "trait",
    [
        "size",
        "build",
        "strength",
        "eyes",
        "hair",
        "hair-length",
        "beard",
        "skin",
        "voice",
        "handedness",
        "expression",
        "features",
    ],
)
def test_rerolling_one_odnd_trait_moves_it_and_no_other(trait):
    roll = ROLLS[0]
    first = perform(roll, EVERY_GAME)
    assert trait in first.rerollable
    moved = set()
    for _ in range(20):
        roll = roll.rerolling(trait)
        traits = perform(roll, EVERY_GAME).creature.traits
        moved |= {key for key, value in first.creature.traits.items() if traits[key] != value}
    assert moved == {trait, "rolled"}


@pytest.mark.parametrize(
    ("roll", "dimension", "power"), [(ROLLS[1], "height", 2), (ROLLS[2], "length", 1)]
)
def test_rerolling_height_or_weight_keeps_the_other_die(roll, dimension, power):
    first, taller, heavier = (
        perform(one, EVERY_GAME).creature.body
        for one in (roll, roll.rerolling("height"), roll.rerolling("weight"))
    )
    assert taller[dimension] != first[dimension] == heavier[dimension]
    assert taller.weight / taller[dimension] ** power == first.weight / first[dimension] ** power
    assert heavier.weight != first.weight


def test_a_chosen_trait_cannot_be_rerolled_and_moves_no_other():
    free, chosen = (
        perform(Roll("odnd", "golden", options), EVERY_GAME) for options in ({}, {"size": "18"})
    )
    assert set(free.rerollable) - set(chosen.rerollable) == {"size"}
    assert chosen.creature.traits == {**free.creature.traits, "size": 18}


@pytest.mark.parametrize("roll", ROLLS)
def test_a_roll_replays_from_json(roll):
    first = perform(roll.rerolling(next(iter(perform(roll, EVERY_GAME).rerollable))), EVERY_GAME)
    again = perform(Roll(**json.loads(json.dumps(first.roll.to_data()))), EVERY_GAME)
    assert again.creature == first.creature
    assert again.report.why().show() == first.report.why().show()


def test_a_roll_records_its_defaults_seed_and_rerolls():
    rolled = perform(ROLLS[0].rerolling("eyes").rerolling("eyes"), EVERY_GAME)
    assert rolled.roll.rulings["ptr-revision"] == "original"
    assert all(part in rolled.creature.traits["rolled"] for part in ("golden", "chosen", "Eyes ×2"))


@pytest.mark.parametrize(
    "roll",
    [
        Roll("nope", "a"),
        Roll("odnd", "a", {"nope": "1"}),
        Roll("trainer", "a", {}, {"ptr-revision": "nope"}),
    ],
)
def test_an_unknown_kind_option_or_ruling_is_refused(roll):
    with pytest.raises(Refusal, match="nope"):
        perform(roll, EVERY_GAME)
