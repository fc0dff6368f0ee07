import pytest


@pytest.mark.parametrize(
    ("edited", "start"), [(False, "character:"), (True, "Rutger · your character")]
)
async def test_a_suggestion_is_sent_as_its_value_or_its_label(player, edited, start):
    await player.types("/character new name:Rutger height:185cm")
    reply = await player.picks("/size who:Rut", "your character", edited=edited)
    assert reply.exchange.interaction["data"]["options"][0]["value"].startswith(start)
    assert reply.title.startswith("Rutger")
