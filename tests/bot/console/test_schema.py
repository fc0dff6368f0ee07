"""The check of every request against Discord's own description can fail."""

import pytest

from bot.replies import colours
from tests.discord_schema import CALLBACK, COMMANDS, DESCRIPTION, EDIT, FOLLOW_UP, schema_breaches

pytestmark = pytest.mark.skipif(not DESCRIPTION.exists(), reason="needs Discord's openapi.json")


def card(text):
    return {"components": [{"type": 17, "components": [{"type": 10, "content": text}]}]}


@pytest.mark.parametrize(
    ("operation", "build"),
    [
        (CALLBACK, lambda text: {"type": 4, "data": card(text)}),
        (CALLBACK, lambda text: {"type": 7, "data": card(text)}),
        (FOLLOW_UP, card),
        (EDIT, card),
        (COMMANDS, lambda text: [{"name": text}]),
    ],
)
def test_the_schema_refuses_a_number_in_place_of_text(operation, build):
    assert not list(schema_breaches(operation, build("1")))
    assert list(schema_breaches(operation, build(1)))


async def test_the_bots_own_replies_are_checked(discord, player, deferred, monkeypatch):
    monkeypatch.setattr(colours, "ANSWER", 0xFFFFFF + 1)
    await player.types("/size who:185cm")
    assert "schema refuses" in discord.violations.pop()
