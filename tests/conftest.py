"""One real bot on a real database serves every command test, each in a server of its own."""

import itertools
import logging

import pytest
from hypothesis import settings

from bot.console.session import local_discord
from bot.interactions import dispatch
from bot.settings import Settings
from tests.databases import POSTGRES, new_postgres_database
from tests.harness import Harness

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

_ids = itertools.count(1000)


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes the URL of an empty database."""
    if POSTGRES:
        return new_postgres_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('store') / 'stature.db'}"


@pytest.fixture(scope="session")
async def _shared_discord(new_database):
    async with local_discord(Settings(database_url=new_database()), stand_in=Harness) as discord:
        yield discord


@pytest.fixture
async def discord(_shared_discord, caplog):
    """Fails the test if the bot broke a limit of Discord's, or logged an error."""
    _shared_discord.violations.clear()
    yield _shared_discord
    await _shared_discord.bot.idle()
    assert _shared_discord.violations == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == []


@pytest.fixture(params=[False, True], ids=["at once", "deferred"])
def deferred(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(dispatch, "_DOUBTFUL_SECONDS", -1)
    return request.param


@pytest.fixture
def store(discord):
    return discord.bot.store


@pytest.fixture
def server_id():
    return next(_ids)


@pytest.fixture
def join(discord, server_id):
    """Makes a new user, by default a player in this test's server."""

    def join(name, **options):
        return discord.player(
            next(_ids), name=name, **{"server_id": server_id, "gm": False} | options
        )

    return join


@pytest.fixture
def player(join):
    return join("Player")


@pytest.fixture
def other(join):
    return join("Other")


@pytest.fixture
def gm(join):
    return join("Keeper", gm=True)


@pytest.fixture
def stranger(join):
    """The GM of another server."""
    return join("Stranger", gm=True, server_id=next(_ids))
