"""Options that take several, and replies that name several."""

import pytest

MATCHUPS = ["/5e matchup", "/ptr matchup", "/basis attack"]


@pytest.fixture
async def party(player, other):
    await player.types("/character new name:Ada height:170cm weight:60kg")
    await other.types("/character new name:Pip height:90cm weight:16kg")


@pytest.mark.parametrize("command", MATCHUPS)
async def test_the_party_may_attack_one_target(player, party, command):
    reply = await player.types(f"{command} attacker:party target:ogre")
    assert reply.title.endswith("each against Ogre") and "Ada" in reply and "Pip" in reply


async def test_each_attacker_is_answered_for_its_own_size(player, party):
    # A Large ogre is one size above Ada, and two above Pip.
    reply = await player.types("/5e matchup attacker:party target:ogre")
    assert "Ada: Grapple yes" in reply and "Pip: Grapple no" in reply


@pytest.mark.parametrize("command", MATCHUPS)
async def test_only_one_side_may_be_several(player, party, command):
    reply = await player.types(f"{command} attacker:party target:ogre, wolf")
    assert reply.refused_with("Only one side may be several")


async def test_numbered_foes_are_named_in_runs(gm):
    await gm.types("/encounter new foes:12 goblins, ogre")
    await gm.types("/encounter remove foes:Goblin 4")
    assert "Removed Goblin 1–3, Goblin 5–12, Ogre." in await gm.types("/encounter end")


async def test_kinds_past_the_tenth_are_counted(gm):
    foes = ", ".join(f"2 Band{letter} = goblin" for letter in "abcdefghijkl")
    await gm.types(f"/encounter new foes:{foes}")
    assert "Bandj 1–2 and 4 more." in await gm.types("/encounter end")


@pytest.mark.parametrize(
    ("name", "unrelated"),
    [("Ben", "Workbench"), ("Bob", "Ooze"), ("Tom", "Sarcophagus"), ("Rutger", "Tiger")],
)
async def test_an_unknown_name_gets_no_unrelated_suggestion(player, name, unrelated):
    reply = await player.types(f"/compare first:ogre second:{name}")
    assert reply.refused_with(f'No creature is called "{name}"') and unrelated not in reply
