import pytest


@pytest.mark.parametrize(
    ("group", "title", "names"),
    [("watch", "Watch: 2", "Guard 1–2"), ("Guard 2, Ada", "Guard 2, Ada: 2", "Guard 2")],
)
async def test_a_party_is_a_saved_group_or_a_list_of_names(player, group, title, names):
    await player.types("/character new name:Guard count:2 group:Watch height:175cm")
    await player.types("/character new name:Ada height:160cm")
    reply = await player.types(f"/party group:{group}")
    assert reply.title == title and names in reply


async def test_an_unknown_group_is_refused_by_name(player):
    assert (await player.types("/party group:nobody")).refused_with("nobody")
