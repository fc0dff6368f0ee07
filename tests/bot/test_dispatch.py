import asyncio

import pytest

from bot.replies import exchange


@pytest.fixture
def slow_database(store, monkeypatch):
    """Holds every look-up until the watchdog has had its turn."""
    monkeypatch.setattr(exchange, "WATCHDOG_SECONDS", 0.01)
    look_up = store.database.look_up

    async def slowly(*arguments):
        await asyncio.sleep(0.2)
        return await look_up(*arguments)

    monkeypatch.setattr(store.database, "look_up", slowly)


@pytest.mark.parametrize("secret", [True, False])
async def test_a_slow_answer_is_deferred_with_its_privacy(player, slow_database, secret):
    reply = await player.types(f"/size who:Onix secret:{secret}")
    assert reply.deferred and reply.private == secret and reply["Weight Class"] == "12"


async def test_a_refusal_after_a_public_deferral_is_still_private(player, slow_database):
    reply = await player.types("/size who:Nobody")
    assert reply.deferred and reply.refused and reply.private


async def test_a_slow_press_is_deferred_and_private(player, slow_database):
    await player.types("/size who:Onix")
    why = await player.presses("Why?")
    assert why.deferred and why.private and "Huge" in why


async def test_an_unexpected_fault_is_logged_under_the_reference_shown(player, monkeypatch, caplog):
    monkeypatch.setattr("bot.cogs.size.convert", lambda value: int(value.typed))
    reply = await player.types("/convert value:2345m")
    [logged] = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    caplog.clear()
    assert reply.private and "ValueError" not in reply
    assert logged.splitlines()[0].split()[-1] in reply
    assert "size.py" in logged and "ValueError" in logged and "2345 m" not in logged
