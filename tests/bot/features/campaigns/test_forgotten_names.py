"""The name of a forgotten owner's character stays in nobody's stored replies."""

import json

import pytest
from sqlalchemy import select

from bot.store.models import replies
from bot.store.replies.stored_replies import unpack_contents
from tests.bot.features.campaigns.conftest import does

FOLLOW = "/character new name:Bess from:mule follows:Quill"
EDIT = "/character edit name:Bess field:follows value:{}".format
WAYS = {
    "a follower's sheet": [FOLLOW, "/character show name:Bess"],
    "a former follower's": [FOLLOW, "/character show name:Bess", EDIT("none")],
    "a correction": ["/character show name:Quil"],
    "a board's More": ["/encounter new foes:" + ", ".join(f"Class {n}" for n in range(2, 12))],
}


async def stored(store, user):
    await store.replies.flush()
    rows = await store.database.read(
        select(replies.c.contents).where(replies.c.user_id == user.user_id)
    )
    return json.dumps([unpack_contents(contents) for (contents,) in rows])


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize("lines", WAYS.values(), ids=WAYS)
async def test_the_name_goes_with_its_owner(gm, player, store, lines, renamed):
    await does(player, "/character new name:Quill height:7m")
    for number in range(6):
        await does(player, f"/character new name:{'Z' * 70}{number} height:{number + 1}m")
        await does(player, f"/character edit name:{'Z' * 70}{number} field:party value:yes")
    unrelated = await does(gm, "/size who:ogre")
    for line in lines:
        await gm.types(line)
    assert (await stored(store, gm)).count("Quill")
    if renamed:
        await does(player, "/character rename name:Quill to:Pen")
    await does(player, "/privacy forget")
    await player.presses("Erase everything")
    assert "Quill" not in await stored(store, gm)
    [file] = (await does(gm, "/privacy export")).files
    assert b"Quill" not in file.data
    assert not (await gm.presses("Why?", on=unrelated)).refused
