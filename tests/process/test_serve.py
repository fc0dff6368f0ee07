import re

import pytest

# Python's audit hooks see every look-up and connection, and this one stops any that would leave.
WATCHING_SOCKETS = """
import sys
from bot.cli import main

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        print("contacted", host, flush=True)
        if host != "127.0.0.1":
            raise OSError("not loopback")

sys.addaudithook(watch)
sys.exit(main(["serve"]))
"""


async def test_a_character_and_a_rolls_buttons_outlive_a_restart(standin, start):
    player = standin.player()
    first = await start(command=("-c", WATCHING_SOCKETS))
    await player.types("/character new name:Rutger height:185cm")
    roll = await player.types("/roll odnd")
    assert await first.stop() == 0
    assert f"client_id={standin.application_id}" in first.log
    assert set(re.findall(r"contacted (\S+)", first.log)) == {"127.0.0.1"}

    await start()
    assert (await player.types("/character show name:rutger")).title == "Rutger · 185 cm tall"
    assert roll["Eyes"] == (await player.presses("Why?", on=roll))["Eyes"]
    await player.presses("Save as character", on=roll)
    assert roll["Height"] in (await player.fills("Rolled")).title
    await player.presses("Reroll one trait", on=roll)
    assert (await player.chooses("Voice"))["Height"] == roll["Height"]
    assert standin.uploads == 1 and standin.violations == []


async def test_a_refused_upload_is_logged_and_tried_at_the_next_start(standin, start):
    standin.fail_next("/commands", 403, code=50001)
    first = await start()
    await first.logged("were not uploaded")
    assert first.process.returncode is None and await first.stop() == 0
    await (await start()).logged("Uploaded")
    assert standin.uploads == 1


async def test_trying_the_console_first_does_not_stop_the_upload(standin, start):
    console = await start(wait=False, command=("-m", "bot", "do", "/help"))
    assert await console.exited() == 0 and standin.uploads == 0
    await (await start()).logged("Uploaded")
    assert standin.uploads == 1


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "refused DISCORD_TOKEN"),
        ({"DATABASE_URL": "sqlite:///."}, "Cannot open the database"),
        ({"DATABASE_URL": "stature.db"}, "sqlite:///stature.db"),
        ({"DEV_GUILD_ID": "mine"}, "whole number"),
    ],
)
async def test_a_bad_setting_gets_one_line(start, environment, words):
    served = await start(wait=False, **environment)
    assert await served.exited() == 1
    [line] = served.log.splitlines()
    assert words in line
