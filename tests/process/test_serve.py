import asyncio
import re

import pytest

from bot.store import open_store
from tests.databases import contents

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
    roll = await player.types("/roll odnd seed:a")
    await first.logged("Uploaded the slash commands")
    assert await first.stop() == 0
    assert f"client_id={standin.application_id}" in first.log
    assert set(re.findall(r"contacted (\S+)", first.log)) == {"127.0.0.1"}

    await start()
    assert (await player.types("/character show name:rutger")).title == "Rutger · 185 cm tall"
    whole = await player.presses("More", on=roll)
    assert whole["Eyes"] == (await player.presses("Why?", on=roll))["Eyes"]
    await player.presses("Save as character", on=roll)
    assert whole["Height"] in (await player.fills("Rolled")).title
    assert whole["Height"] in (await player.chooses("Voice", on=roll)).title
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


def places(standin):
    return {command.get("guild_id") for command in standin.commands}


async def test_the_commands_are_in_one_place_as_dev_guild_id_changes(standin, start):
    await (served := await start()).logged("Uploaded")
    for server_id, former in (("7", "every server"), ("8", "server 7"), ("", "server 8")):
        await served.stop()
        served = await start(DEV_GUILD_ID=server_id)
        await served.logged(f"Removed any slash commands uploaded for {former}")
        assert places(standin) == {server_id or None}


async def test_a_dev_server_gets_the_commands_each_time_it_adds_the_bot(standin, start):
    await standin.remove_server(7)
    served = await start(DEV_GUILD_ID="7")
    await served.logged("Check DEV_GUILD_ID")
    for _ in range(2):
        await standin.add_server(7)
        async with asyncio.timeout(20):
            while places(standin) != {"7"}:
                await asyncio.sleep(0.02)
        await standin.remove_server(7)


async def test_sync_uploads_what_has_not_changed(standin, start):
    for uploads in (1, 2):
        synced = await start(wait=False, command=("-m", "bot", "sync"))
        assert await synced.exited() == 0 and standin.uploads == uploads
        assert synced.log == "Uploaded the slash commands for every server.\n"
    await standin.remove_server(7)
    refused = await start(wait=False, command=("-m", "bot", "sync"), DEV_GUILD_ID="7")
    assert await refused.exited() == 1 and "Check DEV_GUILD_ID" in refused.log
    assert places(standin) == {None}


async def test_only_a_server_that_was_listed_gets_a_clock(standin, start, database_url):
    left, without_bot_user = 2**60, 2**60 + 1
    await standin.add_server(left)
    await standin.add_server(without_bot_user, bot_user=False)
    first = await start()
    for server_id in (left, without_bot_user):
        await standin.player(server_id=server_id).types("/character new name:Rutger")
    await first.stop()
    await standin.remove_server(left)
    await start()
    async with open_store(database_url) as store, asyncio.timeout(20):
        while not (clocks := await store.retention.countdowns()):
            await asyncio.sleep(0.1)
    assert set(clocks) == {left}


# Every id is then made in the same millisecond.
WITH_TIME_STOPPED = """
import sys, time
from bot.cli import main

time.time_ns = lambda: 1_800_000_000 * 10**9
sys.exit(main(["do", *sys.argv[1:]]))
"""


async def test_two_consoles_at_once_store_everything(start, new_database):
    empty = new_database()
    both = [
        await start(
            wait=False,
            command=("-c", WITH_TIME_STOPPED, *(f"/character new name:{name}{n}" for n in "123")),
            DATABASE_URL=empty,
        )
        for name in ("Ada", "Bo")
    ]
    assert [await served.exited() for served in both] == [0, 0], [served.log for served in both]
    assert len((await contents(empty))["characters"]) == 6
