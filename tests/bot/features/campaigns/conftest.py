from dataclasses import replace

import pytest


async def does(player, *lines):
    """Types each line, none of which may be refused, and returns the last reply."""
    for line in lines:
        reply = await player.types(line)
        assert not reply.refused, reply
    return reply


def at(player, channel_id, thread_id=None):
    return replace(player, channel_id=channel_id, thread_id=thread_id)


MARSH, PEAKS, LOBBY = 21, 22, 23


@pytest.fixture
async def marsh(gm, other):
    """A campaign in one channel, run by `other`, who is no GM of the server."""
    return await does(at(gm, MARSH), f"/campaign new name:Marsh gm:@{other.user_id}")
