from fractions import Fraction as F
from math import sqrt
from statistics import NormalDist, correlation

import pytest

from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.rolls.one import perform
from rules.text.refusal import Refusal

# Male height in cm and its deviation, BMI and its deviation; then the same for females.
ADULTS = {
    "original": (177, 6.421, 26.6, 3.31, 163, 5.716, 24.0, 4.18),
    "revised": (178.4, 7.69, 25.6, 3.32, 163.8, 7.17, 23.4, 4.18),
}
YOUNG = {
    10: (140.4, 6.6, 16.7, 1.8, 141.8, 6.5, 16.9, 2.1),
    11: (146.0, 6.9, 17.2, 1.9, 148.2, 6.8, 17.6, 2.3),
    12: (152.4, 7.3, 17.9, 2.1, 154.0, 6.9, 18.4, 2.4),
    13: (159.7, 7.6, 18.6, 2.2, 158.3, 7.0, 19.2, 2.6),
    14: (166.3, 7.8, 19.4, 2.4, 160.9, 6.9, 19.9, 2.7),
    15: (171.1, 7.8, 20.1, 2.5, 162.2, 6.8, 20.5, 2.9),
    16: (174.2, 7.7, 20.8, 2.6, 162.7, 6.7, 20.9, 3.0),
    17: (175.8, 7.6, 21.4, 2.7, 163.0, 6.6, 21.2, 3.0),
}
SEXES = ["male", "female", "neither"]
DICE = [("original", 1000), ("revised", 20_000)]


def curves(row, sex):
    midway = [(one + other) / 2 for one, other in zip(row[:4], row[4:], strict=True)]
    figures = {"male": row[:4], "female": row[4:], "neither": midway}[sex]
    return NormalDist(*figures[:2]), NormalDist(*figures[2:])


def centimetres_and_bmi(report):
    height = report["Height"].value
    return float(height * 100), float(report["Weight"].value / height**2)


def assert_on_the_curves(scripted, options, revision, row, faces):
    heights, bmis = curves(row, options["sex"])
    for face in faces:
        sides, prob = (2000, face / 2001) if revision == "original" else (2**52, face / 2048)
        face = face if revision == "original" else face * 2**41
        script = {"height": (sides, [face]), "weight": (sides, [sides + 1 - face])}
        cm, bmi = centimetres_and_bmi(
            scripted("trainer", options, script, {"ptr-revision": revision})
        )
        floor = 10 if revision == "revised" else 0
        assert abs(cm - heights.inv_cdf(prob)) < 0.0501
        assert abs(bmi - max(bmis.inv_cdf(1 - prob), floor)) < 0.00501


def assert_follows(sample, cdf):
    """Kolmogorov-Smirnov, at the 0.1% level."""
    count = len(sample)
    gap = max(abs(cdf(value) - (rank + 0.5) / count) for rank, value in enumerate(sorted(sample)))
    assert gap + 0.5 / count < 1.95 / sqrt(count)


def thousand(kind, options, revision):
    rolls = (Roll(kind, f"s{n}", options, {"ptr-revision": revision}) for n in range(1000))
    return [perform(roll, EVERY_GAME).report for roll in rolls]


def test_every_face_of_the_d2000_is_its_point_on_the_curve(scripted):
    assert_on_the_curves(scripted, {"sex": "male"}, "original", ADULTS["original"], range(1, 2001))


@pytest.mark.parametrize("sex", SEXES)
@pytest.mark.parametrize("revision", ADULTS)
@pytest.mark.parametrize("age", [None, *YOUNG, 18])
def test_a_trainer_follows_the_curves_for_age_sex_and_revision(scripted, age, revision, sex):
    options = {"sex": sex} | ({"age": str(age)} if age else {})
    row = YOUNG.get(age, ADULTS[revision])
    assert_on_the_curves(scripted, options, revision, row, [1, 317, 1000, 2000])


def test_a_revised_bmi_is_at_least_ten(scripted):
    report = scripted(
        "trainer", {"height": "2m"}, {"weight": (2**52, [1])}, {"ptr-revision": "revised"}
    )
    assert report["Weight"].value == 40


@pytest.mark.parametrize(("face", "sex"), [(1, "male"), (2, "female")])
def test_an_unchosen_sex_is_a_coin_toss(scripted, face, sex):
    assert scripted("trainer", {}, {"sex": (2, [face])})["Sex"].value == sex


@pytest.mark.parametrize("revision", ADULTS)
def test_real_dice_give_normal_and_independent_heights_and_bmis(revision):
    sample = map(centimetres_and_bmi, thousand("trainer", {"sex": "female"}, revision))
    columns = list(zip(*sample, strict=True))
    for column, curve in zip(columns, curves(ADULTS[revision], "female"), strict=True):
        assert_follows(column, curve.cdf)
    assert abs(correlation(*columns)) < 3.3 / sqrt(1000)


@pytest.mark.parametrize(
    ("revision", "sides", "step"), [("original", 1000, 1), ("revised", 20_000, 202)]
)
def test_a_pokemon_follows_the_mended_formulas_from_lowest_total_to_highest(
    scripted, revision, sides, step
):
    for total in [*range(2, 2 * sides, step), 2 * sides]:
        faces = [total // 2, total - total // 2]
        script = {"height": (sides, faces), "weight": (sides, [sides + 1 - one for one in faces])}
        report = scripted("pokemon", {"species": "Onix"}, script, {"ptr-revision": revision})
        ratio = F("0.6") + F("0.8") * F(total, 2 * sides)
        factor = F("0.8") + F("0.4") * F(2 * sides + 2 - total, 2 * sides)
        assert report["Length"].value == ratio * F("8.8")
        assert report["Weight"].value == factor * ratio * 210


@pytest.mark.parametrize(("revision", "sides"), DICE)
def test_real_dice_give_triangular_and_independent_pokemon(revision, sides):
    def two_dice(total):
        if total <= sides:
            return total * (total - 1) / 2 / sides**2
        return 1 - (2 * sides - total) * (2 * sides - total + 1) / 2 / sides**2

    heights, weights = [], []
    for report in thousand("pokemon", {"species": "Snorlax"}, revision):
        ratio = report["Height"].value / F("2.1")
        heights.append(int((ratio - F("0.6")) / F("0.8") * 2 * sides))
        weights.append(int((report["Weight"].value / ratio / 460 - F("0.8")) * 5 * sides))
    assert_follows(heights, two_dice)
    assert_follows(weights, two_dice)
    assert abs(correlation(heights, weights)) < 3.3 / sqrt(1000)


def test_a_chosen_height_sets_the_weight_and_the_individuals_own_category(scripted):
    options = {"species": "Snorlax", "height": "2.5 m"}
    report = scripted("pokemon", options, {"weight": (1000, [500, 500])})
    assert report["Weight"].value == F(25, 21) * 460
    assert report["Size Category"].value.name == "Large"


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("trainer", {"age": "9"}, "from 10"),
        ("pokemon", {}, "needs a species"),
        ("pokemon", {"species": "Onixx"}, "Did you mean `Onix`"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(kind, options, cause):
    with pytest.raises(Refusal, match=cause):
        perform(Roll(kind, "a", options), EVERY_GAME)
