import asyncio

from bot.app import Stature
from bot.settings import Settings


async def test_a_background_tasks_fault_is_logged_without_its_text(_shared_discord, caplog):
    users_text = "Rutger"

    async def fail():
        raise ValueError(users_text)

    bot = Stature(Settings(database_url=""), _shared_discord.bot.store)
    bot._in_background("Sweeping", fail())
    await asyncio.wait(bot._chores)

    [logged] = [one.getMessage() for one in caplog.records if one.levelname == "ERROR"]
    assert logged.startswith("Sweeping stopped: unexpected fault")
    assert logged.endswith("ValueError") and users_text not in logged
    assert not bot._chores
