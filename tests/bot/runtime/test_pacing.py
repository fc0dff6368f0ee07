import asyncio

import pytest

from bot.runtime import pacing
from rules.text.refusal import Refusal


async def test_two_jobs_run_at_once_and_one_user_cannot_take_both():
    queue, started, finish = pacing.Pacing(), [], asyncio.Event()

    async def job(user_id):
        await queue.wait_for_turn(user_id)
        started.append(user_id)
        await finish.wait()
        if user_id == 1:
            raise Refusal("A failed job gives up its turn too.")

    jobs = [asyncio.create_task(job(user_id)) for user_id in (1, 1, 2, 3)]
    await asyncio.sleep(0)
    assert started == [1, 2]
    finish.set()
    await asyncio.gather(*jobs, return_exceptions=True)
    assert sorted(started) == [1, 1, 2, 3]


async def test_a_full_queue_refuses_at_once(monkeypatch):
    monkeypatch.setattr(pacing, "MOST_WAITING", 0)
    with pytest.raises(Refusal, match="waiting already"):
        await pacing.Pacing().wait_for_turn(1)
