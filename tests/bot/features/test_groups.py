"""Replies about groups lead with what differs, and say the rest once."""

import pytest

from rules.core.several import fact_rows, named_together


@pytest.mark.parametrize(
    ("names", "together"),
    [
        ("Orc 1,Orc 2,Orc 3,Orc 5,Ada", "Orc 1–3, Orc 5, Ada"),
        ("Wolf 1,Wolf 3,Éowyn", "Wolf 1, Wolf 3, Éowyn"),
        ("Orc 1,Orc 3,Orc 4,Orc 6,Orc 8,Rat 1,Rat 3", "Orc 1, 3–4, 6, 8, Rat 1, Rat 3"),
        ("Orc 9,Orc 10,Wolf 11", "Orc 9–10, Wolf 11"),
        ("Wolf,Ada,Wolf", "Wolf ×2, Ada"),
        ("Agent 007,Agent 008", "Agent 007, Agent 008"),
    ],
)
def test_a_run_of_numbers_is_named_once(names, together):
    assert str(named_together(names.split(","))) == together


@pytest.mark.parametrize(
    ("facts", "lines"),
    [
        (["xs", "ys", "xs"], ["A, C: x", "B: y", "Each: s"]),
        (["xs", "xs", "xs"], ["A, B, C: x, s"]),
        (["st", "stx", "st"], ["A, C: s", "B: s, x", "Each: t"]),
    ],
)
def test_shared_facts_come_last_and_once(facts, lines):
    rows = fact_rows([(name, list(own)) for name, own in zip("ABC", facts, strict=True)])
    assert [str(row) for row in rows] == lines


async def test_an_ogre_grapples_all_and_only_the_medium_grapple_back(player):
    reply = await player.types("/5e matchup attacker:ogre target:6 goblins, 3 wolves, orc")
    # A Small goblin is two sizes below a Large ogre.
    assert reply["Goblin ×6"] == "Grapples back no"
    assert reply["Wolf ×3, Orc"] == "Grapples back yes"
    assert reply["Each"] == "Grapple yes"


async def test_a_line_up_is_measured_against_the_one_named_alone_or_ones_own(player, other):
    await other.types("/character new name:Abe height:90cm")
    await player.types("/character new name:Zed height:180cm")
    beside = await player.types("/compare first:party second:ogre")
    assert beside.title.startswith("Beside Ogre")
    assert beside["Zed"].startswith("180 cm tall")
    assert (await player.types("/compare first:party")).title == "Abe beside Zed"


async def test_a_thing_neither_grapples_nor_is_grappled(player):
    reply = await player.types("/compare first:adult red dragon second:bus")
    assert "Grapple: no each way" in reply
    assert (await player.types("/5e matchup attacker:ogre target:bus"))["Shove"] == "no each way"


async def test_a_margin_is_no_finer_than_its_estimate(player):
    # Tiny, by an estimate, with Strength 6: 6 × 15 / 2 = 45 lb, which is 20.412 kg.
    await player.types("/character new name:Wisp height:45cm weight:3kg")
    reply = await player.types("/carry strength:6 load:20.41kg system:5e")
    assert reply["To spare"] == "just about nothing"
