from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.rolls.one import perform
from rules.text.refusal import Refusal

INCH, POUND = F("0.0254"), F("0.45359237")
# Inches at Size 3, which rise by one a Size; then pounds by Size, for each Build that has a column.
PHYSIQUES = {
    ("human", "male"): (
        61,
        "120 120 125 130 130 135 140 140 145 150 155 160 160 165 170 175",
        "135 135 140 145 145 150 155 160 160 165 170 175 180 185 190 195",
        "145 150 155 155 160 165 170 175 180 185 190 195 200 205 210 215",
    ),
    ("human", "female"): (
        58,
        "100 105 105 110 110 115 115 120 120 125 130 130 135 140 145 150",
        "110 115 115 120 125 125 130 130 135 140 145 145 150 155 160 165",
        "120 125 130 130 135 140 140 145 150 155 155 160 165 170 175 185",
    ),
    ("elf", "male"): (60, "105 110 110 115 120 120 125 130 130 135 140 145 150 150 155 160"),
    ("elf", "female"): (59, "95 95 100 100 105 105 110 110 115 120 120 125 130 135 140 145"),
    ("hobbit", "male"): (30, "35 35 35 40 40 45 45 50 50 55 55 60 60 65 65 70"),
    ("hobbit", "female"): (28, "30 30 30 35 35 35 40 40 45 45 50 50 55 55 60 60"),
    ("dwarf", "male"): (48, "85 90 95 100 105 110 115 120 125 130 135 140 145 150 155 160"),
    ("dwarf", "female"): (48, "80 85 90 95 100 105 110 115 120 125 130 135 140 145 150 155"),
}
MULTIPLES = {
    "human": "1.0 1.2 1.3 1.4 1.6 1.7 1.8 2.0 2.0 2.2 2.3 2.4 2.6 2.7 2.8 3.0",
    "elf": "1.0 1.2 1.3 1.4 1.6 1.7 1.8 2.0 2.0 2.2 2.3 2.4 2.6 2.7 2.8 3.0",
    "dwarf": "1.5 1.7 1.8 1.9 2.1 2.2 2.3 2.5 2.5 2.7 2.8 2.9 3.1 3.2 3.3 3.5",
    "hobbit": "2.0 2.2 2.3 2.4 2.6 2.7 2.8 3.0 3.0 3.2 3.3 3.4 3.6 3.7 3.8 4.0",
}
# Each table's label, die, and results with the last face that gives them.
LOOKS = [
    ("male", "Eyes", 20, {"Brown": 7, "Blue": 13, "Green": 17, "Steel-Gray": 19, "Golden": 20}),
    (
        "male",
        "Hair",
        20,
        {"Brown": 8, "Black": 10, "Blonde": 16, "White": 17, "Gray": 19, "Red": 20},
    ),
    ("male", "Hair length", 10, {"Short": 5, "Medium": 9, "Long": 10}),
    ("female", "Hair length", 10, {"Short": 2, "Medium": 7, "Long": 10}),
    ("male", "Beard", 10, {"Yes": 3, "No": 10}),
    (
        "male",
        "Skin",
        20,
        {
            "Pale": 2,
            "Fair": 6,
            "Normal": 11,
            "Tanned": 14,
            "Dark": 16,
            "Black": 18,
            "East Asian": 20,
        },
    ),
    ("male", "Voice", 4, {"High": 1, "Medium": 3, "Low": 4}),
    (
        "male",
        "Expression",
        20,
        {
            "Carefree": 2,
            "Cynical": 3,
            "Neutral": 6,
            "Serious": 8,
            "Cold": 9,
            "Gentle": 10,
            "Angry": 11,
            "Preoccupied": 12,
            "Aloof": 13,
            "Puzzled": 14,
            "Frowning": 16,
            "Smiling": 18,
            "Aristocratic": 19,
            "Amused": 20,
        },
    ),
]
FEATURES = [
    "large/small eyes",
    "sharp/soft features",
    "round/narrow face",
    "high forehead",
    "high cheekbones",
    "large/small nose",
    "large/small jaw",
    "large/small teeth",
    "full/thin lips",
    "epicanthic fold",
    "large/small ears",
    "facial scar",
    "freckles",
    "curly hair",
    "upturned eyebrows",
    "pointed ears",
    "wide/thin nose",
    "overbite",
    "round/narrow eyes",
    "apart/together",
]


def rolled(seed="a", rulings=None, **options):
    options = {key: str(value) for key, value in options.items()}
    return perform(Roll("odnd", seed, options, rulings or {}), EVERY_GAME).report


def labels(report):
    return {str(finding.label) for finding in report}


def by_face(sides, ends):
    return [next(one for one, end in ends.items() if face <= end) for face in range(1, sides + 1)]


def hand(total):
    return "Ambidextrous" if total == 2 else "Left" if total <= 4 else "Right"


@pytest.mark.parametrize(("race", "sex"), PHYSIQUES)
def test_every_size_and_build_gives_the_printed_height_and_weight(race, sex):
    inches, *columns = PHYSIQUES[race, sex]
    columns = columns if race == "human" else columns * 3
    for build, column in zip(("light", "normal", "heavy"), columns, strict=True):
        for size, pounds in zip(range(3, 19), column.split(), strict=True):
            report = rolled(race=race, sex=sex, size=size, build=build)
            assert report["Height"].value == (inches + size - 3) * INCH
            assert report["Weight"].value == int(pounds) * POUND


@pytest.mark.parametrize("race", MULTIPLES)
def test_every_strength_gives_the_printed_multiple_at_each_speed(race):
    for strength, multiple in zip(range(3, 19), MULTIPLES[race].split(), strict=True):
        report = rolled(race=race, strength=strength)
        most = report["Weight"].value * F(multiple)
        assert [report[f"Speed {3 * n}"].value * n for n in (1, 2, 3, 4)] == [most] * 4


def test_the_worked_case():
    report = rolled(sex="male", size=12, build="normal", strength=15)
    assert (report["Height"].value, report["Weight"].value) == (70 * INCH, 165 * POUND)
    assert [report[f"Speed {n}"].value / POUND for n in (3, 6, 9, 12)] == [429, 214.5, 143, 107.25]


def test_extreme_sizes_change_hits_per_die():
    hits = [rolled(size=size)["Hits per die"].value for size in range(3, 19)]
    assert hits == [-1] * 3 + [0] * 10 + [1] * 3


def test_females_have_modifiers_unless_the_toggle_is_off():
    report = rolled(sex="female")
    assert (report["Constitution"].value, report["Dexterity"].value) == (2, 1)
    for other in (rolled(sex="male"), rolled(sex="female", rulings={"odnd-sex-modifiers": "off"})):
        assert not labels(other) & {"Constitution", "Dexterity"}


@pytest.mark.parametrize("label", ["Size", "Strength"])
def test_a_score_is_three_d6(scripted, label):
    for faces in product(range(1, 7), repeat=3):
        assert scripted("odnd", {"race": "elf"}, {label.lower(): (6, faces)})[label].value == sum(
            faces
        )


@pytest.mark.parametrize("race", MULTIPLES)
def test_everyone_rolls_build_on_a_d6(scripted, race):
    reports = [scripted("odnd", {"race": race}, {"build": (6, [face])}) for face in range(1, 7)]
    assert [report["Build"].value for report in reports] == ["light", *["normal"] * 4, "heavy"]


@pytest.mark.parametrize(("sex", "label", "sides", "ends"), LOOKS)
def test_every_face_of_an_appearance_table(scripted, sex, label, sides, ends):
    trait = label.lower().replace(" ", "-")
    for face, result in enumerate(by_face(sides, ends), 1):
        assert scripted("odnd", {"sex": sex}, {trait: (sides, [face])})[label].value == result


def test_the_skin_toggle_moves_only_a_three(scripted):
    reports = [scripted("odnd", {}, {"skin": (20, [n])}, {"odnd-skin-3": "pale"}) for n in (3, 4)]
    assert [report["Skin"].value for report in reports] == ["Pale", "Fair"]


def test_handedness_is_two_d6(scripted):
    for faces in product(range(1, 7), repeat=2):
        assert scripted("odnd", {}, {"handedness": (6, faces)})["Handedness"].value == hand(
            sum(faces)
        )


@pytest.mark.parametrize(("face", "cell"), list(enumerate(FEATURES, 1)))
def test_every_facial_feature_with_a_coin_for_two_forms(scripted, face, cell):
    first, _, noun = cell.partition(" ")
    for side, form in enumerate(first.split("/"), 1):
        faces = [(3, 6), face, *([(side, 2)] if "/" in cell else [])]
        feature = scripted("odnd", {}, {"features": (20, faces)})["Features"].value
        assert feature.lower().endswith(f"{form} {noun}".strip())


@pytest.mark.parametrize("face", range(1, 7))
def test_there_are_d6_less_two_features(scripted, face):
    numbers = [12, 13, 14, 18][: max(face - 2, 0)]
    value = scripted("odnd", {}, {"features": (20, [(face, 6), *numbers])})["Features"].value
    assert value.lower() == (", ".join(FEATURES[n - 1] for n in numbers) or "nothing unusual")


def test_a_repeated_feature_is_rolled_again(scripted):
    report = scripted("odnd", {}, {"features": (20, [(4, 6), 6, (1, 2), 6, 6, 13])})
    assert report["Features"].value == "Large nose, freckles"


def test_only_humans_get_looks_and_only_males_a_beard():
    assert all("Eyes" not in labels(rolled(race=race)) for race in ("elf", "dwarf", "hobbit"))
    assert "Beard" not in labels(rolled(sex="female"))


def test_real_dice_match_the_exact_probabilities():
    reports = [rolled(f"s{n}", sex="male") for n in range(1500)]
    scores = [sum(faces) for faces in product(range(1, 7), repeat=3)]
    tables = {label: by_face(sides, ends) for sex, label, sides, ends in LOOKS if sex == "male"}
    tables |= {
        "Size": scores,
        "Strength": scores,
        "Build": ["light", *["normal"] * 4, "heavy"],
        "Handedness": [hand(sum(faces)) for faces in product(range(1, 7), repeat=2)],
    }
    for label, outcomes in tables.items():
        seen = Counter(report[label].value for report in reports)
        due = {one: ways * len(reports) / len(outcomes) for one, ways in Counter(outcomes).items()}
        chi_square = sum((seen[one] - count) ** 2 / count for one, count in due.items())
        # Wilson and Hilferty's approximation to the 0.1% critical value.
        freedom = len(due) - 1
        spread = 2 / (9 * freedom)
        assert chi_square < freedom * (1 - spread + 3.09 * spread**0.5) ** 3, label


@pytest.mark.parametrize(
    "options",
    [
        {"race": "orc"},
        {"sex": "neither"},
        {"size": 2},
        {"size": 19},
        {"build": "vast"},
        {"strength": "9" * 30},
    ],
)
def test_an_option_off_the_tables_is_refused(options):
    with pytest.raises(Refusal, match=f"(?i){next(iter(options))}"):
        rolled(**options)
