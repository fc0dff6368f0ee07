from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import ars
from rules.ars.sizes import example
from rules.ars.wounds import WOUNDS, Health, parts_of
from rules.changes.differences import Differences
from rules.changes.edit import edit
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.ptr.species import find_species
from rules.text.refusal import Refusal

RUTGER = Creature("Rutger", Body(weight=Fraction(80)))
PRINTED = [
    ("brain", -12, 1, "Death"),
    ("left eye", -10, 1, "Blindness"),
    ("right eye", -10, 1, "Blindness"),
    ("heart", -8, 1, "Death"),
    ("throat", -7, 1, "Incapacitated"),
    ("head", -6, 2, "Incapacitated"),
    ("left arm", -5, 2, "Cannot use limb"),
    ("right arm", -5, 2, "Cannot use limb"),
    ("left leg", -3, 3, "Cannot use limb"),
    ("right leg", -3, 3, "Cannot use limb"),
    ("torso", -1, 4, "Incapacitated"),
    ("whole body", 0, 5, "Incapacitated"),
]
NAMES = [row[0] for row in PRINTED]


def part_states(creature):
    health = Health(creature)
    return {name: health.of(part) for name, part in parts_of(creature).items()}


def struck(*blows, creature=RUTGER):
    for damage, part in blows:
        creature = ars.hit(creature, damage, part=part).creature
    return creature


def lost(creature):
    return {name: one.lost for name, one in part_states(creature).items() if one.lost}


@pytest.mark.parametrize(("part", "size", "levels", "effect"), PRINTED)
def test_each_row_of_the_parts_table(part, size, levels, effect):
    shot = ars.called_shot(RUTGER, part)
    penalty = 0 if part == "whole body" else -3
    assert shot["Attack modifier"].value == size + penalty
    assert shot["Defence modifier"].value == penalty
    assert (shot["Body levels"].value, shot["Effect"].value) == (levels, effect)
    assert shot["Damage needed"].value == 5 * levels
    assert ars.called_shot(RUTGER, part, specialty=True)["Attack modifier"].value == size
    if part != "brain":
        assert ars.called_shot(RUTGER, part, "missile")["Attack modifier"].value == size
    assert ars.hit_outcome(RUTGER, 5 * levels, part=part)["Outcome"].value == effect
    assert ars.hit_outcome(RUTGER, 5 * levels - 1, part=part)["Outcome"].value != effect


@pytest.mark.parametrize(
    ("specialty", "part", "defence"),
    [
        ("arm", "left arm", 0),
        ("right arm", "left arm", -3),
        ("head shots", "head", 0),
        ("eye", "brain", -3),
        ("no", "head", -3),
    ],
)
def test_which_specialties_cover_a_part(specialty, part, defence):
    assert ars.called_shot(RUTGER, part, specialty=specialty)["Defence modifier"].value == defence


@pytest.mark.parametrize("typed", ["left arm", "Left Arm", "l arm", "L. arm", "arm (left)"])
def test_parts_are_typed_freely(typed):
    assert lost(struck((5, typed))) == {"left arm": 1, "whole body": 1}


@pytest.mark.parametrize(
    ("creature", "levels"),
    [
        (example("bear"), [1, 1, 1, 1, 2, 3, 3, 3, 3, 5, 5, 6, 7]),
        (example("great wurm"), [1, 1, 1, 1, 3, 6, 6, 6, 6, 6, 6, 9, 9, 12, 15]),
        (example("wolf"), [1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4]),
        (example("rabbit"), [1] * 13),
        (example("child"), [1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3]),
    ],
)
def test_other_creatures_have_their_share(creature, levels):
    assert [one.levels for one in part_states(creature).values()] == levels


@pytest.mark.parametrize(
    ("kilograms", "traits", "levels"),
    [
        (19, {}, 3),
        (38, {}, 5),
        (150, {}, 5),
        (300, {}, 7),
        (150, {"race": "elf"}, 6),
        (150, {"species": find_species("Machoke")}, 6),
        (150, {"ars-body-levels": 9}, 9),
    ],
)
def test_who_counts_as_human(kilograms, traits, levels):
    assert ars.body_levels(Creature("X", Body(weight=Fraction(kilograms)), traits)).value == levels


def test_a_body_without_a_size_is_asked_for_one():
    with pytest.raises(MissingMeasurement, match="needs a weight"):
        ars.hit(Creature("Ghost"), 5)


@pytest.mark.parametrize(
    ("damage", "attack", "outcome"),
    [
        (0, "missile", "No wound"),
        (1, "missile", "Slight"),
        (4, "missile", "Slight"),
        (5, "missile", "Blindness"),
        (6, "missile", "Blindness"),
        (7, "missile", "Death"),
        (30, "melee", "Blindness"),
    ],
)
def test_a_hit_in_the_eye(damage, attack, outcome):
    assert ars.hit_outcome(RUTGER, damage + 2, 2, "eye", attack)["Outcome"].value.startswith(
        outcome
    )


def test_healing_a_part_and_the_whole():
    hurt = struck((10, "left arm"), (5, "torso"), (5, "whole body"))
    assert lost(ars.heal(hurt, "arm", 1).creature) == {"left arm": 1, "torso": 1, "whole body": 3}
    assert lost(ars.heal(hurt, levels=2).creature) == {"left arm": 2, "whole body": 2}
    assert ars.heal(hurt).creature == RUTGER and ars.heal(hurt).needs_gm is None
    assert ars.heal(struck((25, "torso"), (5, "head"), (9, "body"))).creature == RUTGER


@pytest.mark.parametrize(
    ("part", "levels", "words"),
    [("head", None, "no wound to the head"), ("arm", None, "Which arm"), (None, 0, "from 1")],
)
def test_bad_healing_is_refused(part, levels, words):
    with pytest.raises(Refusal, match=words):
        ars.heal(struck((5, "left arm"), (5, "right arm")), part, levels)


def test_shrinking_is_no_cure():
    bear = struck((25, "left hind leg"), creature=example("bear"))
    cub = edit(bear, "weight", "19kg", EVERY_GAME).creature
    assert lost(cub) == {"left hind leg": 2, "whole body": 2}
    assert lost(edit(cub, "weight", "300kg", EVERY_GAME).creature) == {
        "left hind leg": 5,
        "whole body": 5,
    }


def test_the_party_line():
    def line(creature):
        return [str(one) for one in ars.SYSTEM.party[0](creature, {})]

    assert line(RUTGER) == []
    assert line(struck((10, "left arm"))) == ["Wounds: 3/5 levels left, left arm useless"]
    assert line(struck((10, "left arm"), (5, "heart"))) == ["Wounds: dead"]


def test_one_creature_against_another():
    assert [str(one) for one in ars.SYSTEM.against(RUTGER, example("bear"), {})] == [
        "Size difference: -2 (0 against +2)",
        "Body levels: 5 against 7",
    ]


def test_the_tables_show_every_row():
    sizes, parts, *_ = ([str(line) for line in t.sections[0].lines] for t in ars.SYSTEM.tables())
    assert sizes[9] == "Size -6: 1.2 kg (890 g to 1.8 kg), 43 cm · head, rabbit"
    assert sizes[30].startswith("Size +15")
    assert parts[5] == "Arm: Size -5, levels 2 (40%), cannot use limb"


@pytest.mark.parametrize(
    "data",
    [[], {}, {"knee": {"lost": 1, "dealt": 1}}, {"head": 1}, {"head": {"lost": -1, "dealt": 1}}],
)
def test_malformed_wounds_are_refused(data):
    with pytest.raises(Refusal, match="levels by part"):
        WOUNDS.load(data)


BLOWS = st.tuples(st.integers(0, 40), st.sampled_from(NAMES))


@given(st.integers(1, 20), st.lists(st.tuples(st.booleans(), BLOWS), max_size=12))
def test_a_part_never_loses_more_levels_than_it_has(total, events):
    creature = Creature("X", traits={"ars-body-levels": total})
    for healing, (amount, part) in events:
        if healing:
            with suppress(Refusal):
                creature = ars.heal(creature, part, amount // 10).creature
        else:
            left = part_states(creature)[part].left
            update = ars.hit(creature, amount, part=part)
            assert update.report["Levels lost"].value == min(amount // 5, left)
            creature = update.creature
        assert all(0 <= one.lost <= one.levels for one in part_states(creature).values())
    assert from_data("X", to_data(creature, EVERY_GAME), EVERY_GAME) == creature


@given(st.lists(BLOWS, max_size=3), BLOWS, st.lists(BLOWS, max_size=3))
def test_undoing_a_hit_is_as_if_it_never_landed(earlier, mistake, later):
    stages = earlier, [*earlier, mistake], [*earlier, mistake, *later]
    assert lost(undone(*(struck(*blows) for blows in stages))) == lost(struck(*earlier, *later))


def undone(before, after, now):
    change = Differences.between(
        to_data(before, EVERY_GAME), to_data(after, EVERY_GAME), EVERY_GAME
    )
    return from_data(now.name, change.taken_back(to_data(now, EVERY_GAME)), EVERY_GAME)


def test_undoing_a_healing_brings_the_wound_back_beside_a_later_one():
    hurt = struck((10, "torso"))
    healed = ars.heal(hurt, levels=1).creature
    assert lost(undone(hurt, healed, struck((5, "torso"), creature=healed)))["torso"] == 3


@pytest.mark.parametrize(("later", "expected"), [(15, 3), (25, 5)])
def test_a_blow_that_found_too_few_levels_takes_those_that_an_undo_frees(later, expected):
    first = struck((15, "left leg"))
    now = struck((later, "whole body"), creature=first)
    assert lost(undone(RUTGER, first, now)) == {"whole body": expected}


def test_an_undo_frees_only_the_levels_of_its_own_hit():
    arm = struck((10, "left arm"))
    leg = struck((5, "left leg"), creature=arm)
    now = undone(arm, leg, struck((25, "whole body"), creature=leg))
    assert WOUNDS.of(now)["whole body"].lost == 3 and lost(now)["left arm"] == 2


def test_two_legs_that_take_the_whole_body_incapacitate():
    limping = struck((15, "left leg"))
    assert ars.called_shot(limping, "right leg")["To incapacitate"].value == 10
    report = ars.hit(limping, 10, part="right leg").report
    assert (report["Outcome"].value, report["Body levels"].value) == ("Incapacitated", 0)
    assert "Incapacitated" in report["Outcome"].steps[-1]
    assert "Cannot use limb" not in str(report.why())


def test_a_death_outranks_a_spent_body():
    spent = struck((20, "torso"))
    killed = ars.hit(spent, 5, part="heart")
    assert killed.report["Outcome"].value == "Death"
    assert ars.hit(killed.creature, 5, part="head").report["Outcome"].value == "Already dead"


@pytest.mark.parametrize(("toggle", "modifier"), [("add", 10), ("ignore", 0)])
def test_the_targets_size_counts_for_the_whole_body_too(toggle, modifier):
    shot = ars.called_shot(example("great wurm"), "body", rulings={"ars-target-size": toggle})
    assert (shot["Attack modifier"].value, shot["Defence modifier"].value) == (modifier, 0)


@pytest.mark.parametrize(
    ("measured", "race", "levels"),
    [
        ("height", "Welsh", 5),
        ("height", "Bear Clan", 5),
        ("height", "wood elf", 6),
        ("height", "Bears", 6),
        ("height", "giant", 6),
        ("shoulder", None, 6),
        ("length", None, 6),
    ],
)
def test_only_an_upright_body_of_no_other_race_is_human(measured, race, levels):
    body = Body(weight=Fraction(120), **{measured: Fraction(2)})
    assert ars.body_levels(Creature("X", body, {"race": race} if race else {})).value == levels
