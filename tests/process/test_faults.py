"""Puts the real process through each fault that a year of hosting brings."""

import asyncio
import itertools
import os
import random
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.console.protocol import NoAnswer
from bot.store.engine.database import LOCK_SECONDS
from bot.store.engine.schema import opened
from bot.store.engine.sqlite import url_of
from tests.databases import administer, contents, only_posix, only_postgres, only_sqlite

KILLS = 50 if os.environ.get("CI") else 5
# Root may write any file unless it gives that right up.
IS_ROOT = sys.platform != "win32" and os.geteuid() == 0
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if IS_ROOT else ()


@pytest.fixture
def player(standin):
    return standin.player()


@pytest.fixture
def file(database_url):
    return Path(database_url.removeprefix("sqlite:///"))


async def names(url):
    return sorted(row[3] for row in (await contents(url))["characters"])


async def save(player, name):
    return await player.types(f"/character new name:{name} height:2m")


async def saved(player, name):
    assert "Saved" in await save(player, name)


async def not_saved(player, name):
    reply = await save(player, name)
    assert reply.private and "nothing was saved" in reply


@only_sqlite
async def test_every_confirmed_save_outlives_a_kill(standin, start, database_url, file):
    chance, numbers, confirmed, cut_short = random.Random(0), itertools.count(), set(), 0
    going = asyncio.Event()

    async def keep_saving(player):
        with suppress(NoAnswer):
            while True:
                name = f"N{next(numbers)}"
                if "Saved" in await save(player, name):
                    confirmed.add(name)
                    going.set()

    for _ in range(KILLS):
        served = await start()
        going.clear()
        savers = [
            asyncio.create_task(keep_saving(standin.player(user_id))) for user_id in range(1, 7)
        ]
        await asyncio.wait_for(going.wait(), 20)
        await asyncio.sleep(chance.uniform(0, 0.05))
        served.process.kill()
        await served.exited()
        cut_short += sum(saver.cancel() for saver in savers)

    stored = await contents(database_url)
    assert cut_short >= KILLS and len(confirmed) >= KILLS
    assert confirmed <= {row[3] for row in stored["characters"]}
    assert len(stored["changes"]) == len(stored["characters"])
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@only_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
async def test_a_full_disk(start, player, database_url, file):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    served = await start()
    await saved(player, "Before")
    prlimit(served.process.pid, RLIMIT_FSIZE, (Path(f"{file}-wal").stat().st_size, RLIM_INFINITY))
    await not_saved(player, "During")
    shown = await player.types("/character show name:Before")
    prlimit(served.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    await saved(player, "After")
    assert not (await player.presses("Why?", on=shown)).refused
    assert await names(database_url) == ["After", "Before"]


@only_sqlite
@pytest.mark.skipif(
    bool(AS_A_USER) and not shutil.which("setpriv"), reason="root can write anything"
)
async def test_a_read_only_file(start, player, database_url, file):
    first = await start()
    await saved(player, "Before")
    await first.stop()
    file.chmod(0o400)
    await start(through=AS_A_USER)
    await not_saved(player, "During")
    assert (await player.types("/character show")).title.startswith("Before")
    file.chmod(0o600)
    await saved(player, "After")
    assert await names(database_url) == ["After", "Before"]


async def test_a_locked_database(start, player, database_url):
    await start()
    await saved(player, "Before")
    async with opened(database_url) as other, other.write(player.server_id):
        during = asyncio.create_task(save(player, "During"))
        assert not (await player.types("/character show")).deferred
        reply = await during
    assert reply.deferred and reply.private and "nothing was saved" in reply
    await saved(player, "After")
    assert await names(database_url) == ["After", "Before"]


async def test_a_lock_of_four_seconds_only_defers(start, player, database_url):
    await start()
    async with opened(database_url) as other, other.write(player.server_id):
        during = asyncio.create_task(player.types("/character new name:Slow secret:true"))
        await asyncio.sleep(min(4, LOCK_SECONDS - 1))
    reply = await during
    assert reply.deferred and reply.private and "Saved" in reply


@only_sqlite
@only_posix
async def test_a_file_that_is_moved_away_and_back(start, player, database_url, file):
    await start()
    await saved(player, "Before")
    away = file.rename(file.with_name("away.db"))
    for _ in range(2):
        await not_saved(player, "During")
    assert not file.exists()
    away.rename(file)
    await saved(player, "After")
    assert await names(database_url) == ["After", "Before"]


@only_sqlite
@only_posix
async def test_a_deleted_file_is_rescued_and_can_be_restored(start, player, database_url, file):
    served = await start()
    await saved(player, "Before")
    for part in file.parent.iterdir():
        part.unlink()
    await not_saved(player, "During")
    [rescued] = file.parent.glob("*.rescued-*")
    assert f"stature restore {rescued}" in served.log
    assert await (await start(wait=False, command=("-m", "bot", "restore", rescued))).exited() == 0
    await saved(player, "After")
    assert await names(database_url) == ["After", "Before"]


@only_postgres
async def test_a_server_that_goes_and_comes_back(start, player, database_url):
    name = database_url.rpartition("/")[2]
    cut = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    await start()
    await saved(player, "Before")
    await administer(cut)
    await saved(player, "Unnoticed")
    await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false", cut)
    await not_saved(player, "During")
    await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await saved(player, "After")
    assert await names(database_url) == ["After", "Before", "Unnoticed"]


async def test_a_dropped_gateway_is_resumed(standin, start, player, database_url):
    await start()
    await saved(player, "Before")
    await standin.drop_gateway()
    await standin.connected()
    await saved(player, "After")
    assert (standin.gateway.identifies, standin.gateway.resumes) == (1, 1)
    assert await names(database_url) == ["After", "Before"]


@pytest.mark.parametrize("status", [429, 500])
async def test_an_answer_that_discord_turns_away_is_sent_again(
    standin, start, player, database_url, status
):
    await start()
    standin.fail_next("/callback", status)
    await saved(player, "Once")
    assert await names(database_url) == ["Once"] and standin.violations == []


async def test_an_unknown_interaction_is_logged_without_its_token(standin, start, player):
    served = await start()
    standin.fail_next("/callback", 404, code=10062)
    with pytest.raises(NoAnswer):
        await player.types("/size who:Onix")
    await served.logged("/size undelivered")
    await saved(player, "After")
    assert "interaction." not in served.log and "Traceback" not in served.log


async def test_nothing_is_stored_twice(standin, start, player, database_url):
    first = await start()
    wolves = await player.types("/character new from:wolf count:2")
    hit = await player.types("/ars hit target:Wolf 1 damage:5")
    rolled = await player.types("/roll odnd count:2")
    presses = await asyncio.gather(*(player.presses("Save all", on=rolled) for _ in range(2)))
    [second_press] = [press for press in presses if press.refused]
    assert second_press.refused_with("already")
    before = await contents(database_url)
    assert len(before["characters"]) == 4

    await standin.redeliver(wolves)
    await first.stop()
    second = await start()
    for reply in (wolves, hit):
        await standin.redeliver(reply)
    assert (await player.presses("Save all", on=rolled)).refused_with("already")
    await second.stop()
    after = await contents(database_url)
    assert (after["characters"], after["changes"]) == (before["characters"], before["changes"])


@only_posix
async def test_sigterm_finishes_the_commands_in_flight(standin, start, player, database_url):
    served = await start()
    async with opened(database_url) as other, other.write(player.server_id):
        saves = [asyncio.create_task(save(player, f"N{number}")) for number in range(5)]
        await player.types("/help")  # sent after them, so they have all arrived
        served.process.terminate()
        await asyncio.sleep(0.5)
        assert served.process.returncode is None
    assert all("Saved" in reply for reply in await asyncio.gather(*saves))
    assert await served.exited() == 0 and "Traceback" not in served.log
    stored = await contents(database_url)
    assert len(stored["characters"]) == 5 and len(stored["replies"]) >= 5


async def test_saves_during_an_import_and_a_backup_are_all_stored(
    standin, start, player, database_url, tmp_path
):
    await start()
    (roster := tmp_path / "roster.csv").write_text("name,height\n" + "Guard,2m\n" * 5_000)
    await player.types(f"/character import file:{roster}")
    copying = await start(wait=False, command=("-m", "bot", "backup", "copy.db"))
    importing = asyncio.create_task(player.presses("Import"))
    rounds = 0
    async with asyncio.timeout(120):
        # A press returns after a short grace, so only its reply shows that a slow import is done.
        while not (
            importing.done()
            and importing.result().messages
            and copying.process.returncode is not None
        ):
            rounds += 1
            await asyncio.gather(*(saved(standin.player(2), f"N{rounds}-{n}") for n in range(20)))
    assert await copying.exited() == 0 and standin.violations == []
    assert len(await names(database_url)) == 5_000 + 20 * rounds
    copy = await contents(url_of(tmp_path / "copy.db"))
    assert len(copy["changes"]) == len(copy["characters"])
    assert sum(row[3].startswith("Guard") for row in copy["characters"]) in (0, 5_000)
