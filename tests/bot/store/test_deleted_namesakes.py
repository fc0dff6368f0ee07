import time

from bot.store import open_store
from bot.store.access import Caller
from bot.store.characters.characters import Draft
from bot.store.lookups import By
from rules import describe


async def test_of_namesakes_deleted_in_one_second_the_last_is_meant(new_database, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    async with open_store(new_database()) as store:
        for number in range(8):  # ids are random, so one round could pass by luck
            maker = await store.lookups.viewer(Caller(1, 1, "Ann", f"make {number}"))
            wolf, _ = await store.characters.create(maker, Draft("Wolf", describe("80cm")))
            deleter = await store.lookups.viewer(Caller(1, 1, "Ann", f"delete {number}"))
            await store.characters.relabel(deleter, wolf.id, "Deleted", deleted=True)
            _, [found] = await store.lookups.find(maker.caller, [(By.NAME_EVEN_IF_DELETED, "wolf")])
            assert [character.id for character in found] == [wolf.id]
