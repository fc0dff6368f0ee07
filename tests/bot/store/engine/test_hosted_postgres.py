"""The URLs that hosting services hand out, PgBouncer, and a connection that drops."""

import asyncio
from contextlib import suppress

import pytest
from sqlalchemy import make_url, text

from bot.console.session import local_discord
from bot.faults.host_error import HostError
from bot.settings import Settings
from bot.store import open_store
from bot.store.engine import postgres
from bot.store.engine.backups import backup, restore
from bot.store.engine.database import StoreUnavailable
from bot.store.engine.schema import opened
from tests.databases import CERTIFICATE, PGBOUNCER, contents, only_hosted
from tests.harness import Harness

_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


async def answer(url, sql):
    async with open_store(url) as store:
        return (await store.database.read(text(sql)))[0][0]


def pooled(url):
    return f"{PGBOUNCER.rpartition('/')[0]}/{url.rpartition('/')[2]}"


@only_hosted
@pytest.mark.parametrize(
    ("query", "sql", "expected"),
    [
        ("sslmode=require&channel_binding=require&connect_timeout=10", _ENCRYPTED, True),
        ("sslmode=require&supa=base-pooler.x&pgbouncer=true&connection_limit=1", _ENCRYPTED, True),
        ("ssl=true&schema=public&keepalives=1&gssencmode=disable", _ENCRYPTED, True),
        ("ssl=false", _ENCRYPTED, False),
        ("sslmode=verify-full&sslrootcert={}", _ENCRYPTED, True),
        ("application_name=my%20bot", "SHOW application_name", "my bot"),
        ("options=-c%20work_mem%3D7MB", "SHOW work_mem", "7MB"),
    ],
)
async def test_options_take_effect(new_database, query, sql, expected):
    assert await answer(f"{new_database()}?{query.format(CERTIFICATE)}", sql) == expected


@only_hosted
@pytest.mark.parametrize("query", ["sslrootcert=system", "ssl=verify-full", "sslaccept=strict"])
async def test_a_certificate_is_checked_against_the_systems(new_database, monkeypatch, query):
    url = f"{new_database()}?{query}"
    with pytest.raises(HostError, match="sslrootcert=ca"):
        await answer(url, _ENCRYPTED)
    monkeypatch.setenv("SSL_CERT_FILE", CERTIFICATE)
    assert await answer(url, _ENCRYPTED)


@only_hosted
@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("ssl=true", "SSL"),
        ("channel_binding=require", "SSL"),
        ("options=-c%20geqo%3Doff", "ALTER ROLE"),
        ("schema=games", "SET search_path"),
    ],
)
async def test_what_a_pooler_lacks_is_not_done_without(new_database, query, words):
    with pytest.raises(HostError, match=words):
        await answer(f"{pooled(new_database())}?{query}", "SELECT 1")


@only_hosted
async def test_a_misspelt_option_is_named(new_database):
    with pytest.raises(HostError, match="ssl_mode"):
        await answer(f"{new_database()}?ssl_mode=require", "SELECT 1")


@pytest.mark.parametrize(
    "option",
    ["gssencmode=require", "require_auth=scram-sha-256", "ssl=perhaps", "connect_timeout=soon"],
)
def test_an_option_that_cannot_be_honoured_is_refused(option):
    with pytest.raises(HostError, match=option.partition("=")[0]):
        postgres.connect_arguments(f"postgres://me@127.0.0.1/games?{option}")


def test_channel_binding_is_not_dropped_in_silence(caplog):
    postgres._warn_of_no_channel_binding.cache_clear()
    postgres.connect_arguments("postgres://me@127.0.0.1/games?channel_binding=require")
    assert "channel_binding" in caplog.text and "sslmode=verify-full" in caplog.text


@only_hosted
async def test_play_backup_and_restore_through_pgbouncer(new_database, tmp_path):
    url, second = pooled(new_database()), pooled(new_database())

    async def play(player):
        for line in (
            f"/character new name:Guard{player.user_id} height:2m",
            "/gear add item:Rope weight:1kg",
            "/character undo",
            "/character show",
            "/privacy export",
        ):
            assert not (await player.types(line)).refused

    async with local_discord(Settings(database_url=url), stand_in=Harness) as discord:
        await asyncio.gather(*(play(discord.player(n, 1 + n % 3)) for n in range(1, 9)))
    await backup(url, tmp_path / "copy.db")
    assert "8 characters" in await restore(second, tmp_path / "copy.db")
    assert await contents(second) == await contents(url)


@only_hosted
async def test_a_wait_for_a_lock_ends_through_pgbouncer(new_database, monkeypatch):
    monkeypatch.setattr("bot.store.engine.postgres.LOCK_SECONDS", 0.2)
    async with opened(pooled(new_database())) as database, database.write(1):
        with pytest.raises(StoreUnavailable, match="lock timeout"):
            async with database.write(1):
                pass


@only_hosted
@pytest.mark.parametrize("arrives", [True, False])
async def test_a_drop_during_commit_may_have_saved(new_database, arrives):
    direct = make_url(url := new_database())

    async def relay(from_bot, to_bot):
        """Hangs up at the COMMIT of a new character, before or after passing it on."""
        from_server, to_server = await asyncio.open_connection(direct.host, direct.port)

        async def answer_bot():
            while data := await from_server.read(65536):
                to_bot.write(data)
            to_bot.close()  # a driver that says goodbye waits for the server to hang up

        answering, saving = asyncio.create_task(answer_bot()), False
        with suppress(ConnectionError):
            while data := await from_bot.read(65536):
                saving |= b"INSERT INTO characters" in data
                if saving and b"COMMIT" in data:
                    answering.cancel()
                    await asyncio.wait([answering])
                    if arrives:
                        to_server.write(data)
                        await from_server.read(1)
                    break
                to_server.write(data)
        answering.cancel()
        to_bot.close()
        to_server.close()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        relayed = direct.set(port=server.sockets[0].getsockname()[1], query={"ssl": "false"})
        async with local_discord(
            Settings(database_url=relayed.render_as_string(False)), stand_in=Harness
        ) as discord:
            reply = await discord.player().types("/character new name:Perhaps")
            assert reply.private and "may have been saved" in reply and "/character list" in reply
            assert "nothing was saved" not in reply
            assert ("Perhaps" in await discord.player().types("/character list")) == arrives
    assert len((await contents(url))["characters"]) == arrives
