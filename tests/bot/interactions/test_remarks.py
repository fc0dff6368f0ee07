"""Every reply says how a typed measurement was read."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "/size height:180cm in boots",
        "/size who:180cm in boots scale:x2",
        "/convert value:180cm in boots",
        "/compare first:Onix second:180cm in boots",
        "/character new name:Bo height:180cm in boots",
        "/character edit name:Ada field:height value:180cm in boots",
        "/gear add item:Anvil weight:9kg in boots",
        "/ars hit target:80kg in boots damage:5",
    ],
)
async def test_a_note_that_was_set_aside_is_named_once(player, line):
    await player.types("/character new name:Ada")
    assert (await player.types(line)).text.count('Set aside the note "in boots"') == 1


async def test_hands_are_a_shoulder_height_wherever_they_are_typed(player):
    assert "at the shoulder" in (await player.types("/size height:15.3hh")).title
    await player.types("/character new name:Ada")
    edited = await player.types("/character edit name:Ada field:height value:15.3hh")
    assert edited["Shoulder height"] == "160 cm (15.3 hh)"
