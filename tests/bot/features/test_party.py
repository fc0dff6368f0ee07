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


async def test_five_fit_a_screen_and_each_game_is_named_once_a_member(gm):
    races = {"Ada": "human", "Bo": "dwarf", "Cy": "halfling", "Di": "goliath", "Ed": "elf"}
    for strength, (name, race) in enumerate(races.items(), 10):
        await gm.types(f"/character new name:{name} race:{race} strength:{strength} group:Us")
    party = await gm.types("/party group:Us units:imperial")
    assert party["Fifth edition"] == "Size Medium, Walks 30 ft, To spare 150 lb"  # 10 × 15
    assert party["OD&D"].startswith("Speed")
    await gm.types("/config systems play:5e")
    assert len((await gm.types("/party group:Us")).text.splitlines()) <= 15
