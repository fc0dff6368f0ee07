import asyncio
import logging

import pytest

from bot.console.protocol import NoAnswer
from bot.interactions.lateness import Lateness
from bot.replies import responder as exchange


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
    assert reply.deferred and reply.refused_with("No creature is called") and reply.private


async def test_a_slow_press_is_deferred_and_private(player, slow_database):
    await player.types("/size who:Onix")
    why = await player.presses("Why?")
    assert why.deferred and why.private and "Huge" in why


async def test_an_unexpected_fault_is_logged_under_the_reference_shown(player, monkeypatch, caplog):
    monkeypatch.setattr("bot.features.size.cog.convert", lambda value, _: int(value.typed))
    reply = await player.types("/convert value:2345m")
    [logged] = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    caplog.clear()
    assert reply.private and "ValueError" not in reply
    assert logged.splitlines()[0].split()[-1] in reply
    assert "cog.py" in logged and "ValueError" in logged and "2345 m" not in logged


@pytest.fixture
def clock_error(request, discord, monkeypatch):
    """A bot that has just started, with its clock that many seconds fast."""
    monkeypatch.setattr(discord, "clock_error", request.param)
    monkeypatch.setattr(discord.bot.dispatcher, "_lateness", Lateness())
    monkeypatch.setattr("bot.console.standin.local_discord.DEADLINE_SECONDS", 1)


@pytest.mark.parametrize("clock_error", [0, 300, -300, -10], indirect=True)
async def test_what_arrives_too_late_changes_nothing(discord, player, clock_error):
    await player.types("/character new name:Rutger weight:80kg")
    edit = await player.types("/character edit name:Rutger field:weight value:90kg")
    for late in (player.types("/character delete name:Rutger"), player.presses("Undo", on=edit)):
        discord.delay_next(10)
        with pytest.raises(NoAnswer, match="did not answer"):
            await late
    assert "90 kg" in (await player.types("/size")).title


@pytest.mark.parametrize("clock_error", [2, 300, -300], indirect=True)
async def test_a_wrong_clock_costs_one_deferral(player, clock_error):
    assert (await player.types("/roll odnd")).deferred
    await player.presses("Save as character")
    saved = await player.fills("Ilsa")
    assert saved.title.startswith("Ilsa") and not saved.deferred


async def test_late_suggestions_are_one_quiet_line(discord, player, caplog, monkeypatch):
    monkeypatch.setattr("bot.console.standin.local_discord.DEADLINE_SECONDS", 1)
    caplog.set_level(logging.INFO, "bot.interactions.dispatch")
    discord.delay_next(10)
    with pytest.raises(NoAnswer, match="did not answer"):
        await player.completes("/size who:On")
    await discord.bot.idle()
    [line] = [
        one
        for one in caplog.records
        if one.name.startswith(("bot.interactions.dispatch", "discord.app"))
    ]
    assert line.levelname == "INFO" and not line.exc_info and "late" in line.getMessage()
