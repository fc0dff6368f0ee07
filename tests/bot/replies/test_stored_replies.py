"""A stored reply shows the words of the answer as it was given, or says that it has lapsed."""

import json

import pytest
from sqlalchemy import delete, func, select

from bot.store.models import replies
from bot.store.replies.stored_replies import (
    StoredReply,
    new_reply_id,
    pack_contents,
    unpack_contents,
)

SIZES = [
    "/size",
    "/size who:Maud scale:x3",
    "/size who:Maud system:5e",
    "/size who:185cm 80kg",
    "/size who:Grum = 3m hill giant 400kg",
    "/size who:a dire wolf weight:600kg",
    "/size who:Onix",
]
LINES = [*SIZES, "/character show", "/party", "/party group:watch"]


@pytest.fixture
async def table(gm):
    for line in (
        "/character new name:Guard count:25 group:watch height:175cm weight:80kg",
        "/character new name:Maud height:140cm weight:70kg race:dwarf strength:15",
    ):
        assert not (reply := await gm.types(line)).refused, reply.text
    return gm


async def every_page(player, reply):
    pages = []
    for label in ("More", "Why?", "Next"):
        page = reply
        while label in page.buttons:
            page, label = await player.presses(label, on=page), "Next"
            pages.append(page.text)
    return pages


async def test_later_changes_leave_a_stored_reply_as_it_was(table, store):
    answers = [await table.types(line) for line in LINES]
    at_first = [await every_page(table, await table.types(line)) for line in LINES]
    for line in (
        "/character edit name:Maud field:height value:3m",
        "/character edit name:Guard 2 field:weight value:200kg",
        "/config ruling name:5e-edition value:5.1",
        "/config systems play:ars",
        "/units display:imperial",
    ):
        assert not (reply := await table.types(line)).refused, reply.text
    await store.replies.flush()
    for line, answer, pages in zip(LINES, answers, at_first, strict=True):
        assert pages, (line, answer.text)
        assert await every_page(table, answer) == pages, line


async def test_a_size_is_stored_in_under_2_kb(table, store):
    for line in SIZES:
        await table.types(line)
    await store.replies.flush()
    sizes = select(func.length(replies.c.contents)).where(replies.c.user_id == table.user_id)
    rows = await store.database.read(sizes.order_by(replies.c.id.desc()).limit(len(SIZES)))
    assert max(size for (size,) in rows) < 2000


async def test_an_export_holds_a_replys_words_with_no_layout(player):
    await player.types("/size who:Onix")
    (file,) = (await player.types("/privacy export")).files
    why = json.loads(file.data)["replies"][0]["contents"]["why"]
    assert why.keys() == {"title", "blocks"} and why["title"].startswith("Why? Onix")
    assert all(block.keys() == {"heading", "lines"} for block in why["blocks"])
    assert "PTR 2e" in [block["heading"] for block in why["blocks"]]


@pytest.mark.parametrize(
    ("line", "button", "advice"),
    [
        ("/size who:Onix", "Why?", "Run the command again"),
        ("/character edit field:weight value:71kg", "Undo", "use `/character undo`"),
        ("/character give name:Maud to:@2", "Decline", "again with `/character give`"),
    ],
)
async def test_a_lapsed_button_says_what_to_type(player, store, line, button, advice):
    await player.types("/character new name:Maud height:140cm weight:70kg")
    await player.types(line)
    await store.replies.flush()
    async with store.database.write() as connection:
        await connection.execute(delete(replies).where(replies.c.user_id == player.user_id))
    reply = await player.presses(button)
    assert reply.refused and "no longer kept" in reply and advice in reply


async def test_a_reply_that_cannot_be_worded_holds_up_no_other(store, server_id, caplog):
    faulty, sound = (StoredReply(new_reply_id(), server_id, 1, [], {}) for _ in range(2))
    store.replies.keep(faulty, lambda: 1 / 0)
    store.replies.keep(sound)
    await store.replies.flush()
    rows = await store.database.read(select(replies.c.id).where(replies.c.space_id == server_id))
    assert [reply_id for (reply_id,) in rows] == [sound.id]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("contents", [{"why": ["↳ 🐉" * 500]}, {"short": "🐉"}])
def test_packed_contents_read_back(contents):
    assert unpack_contents(pack_contents(contents)) == contents
