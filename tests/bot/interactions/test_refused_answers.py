"""When an answer cannot be given, the user hears why, and whether their change was saved."""

from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.store.engine.database import StoreUnavailable


def notice(reply):
    [message] = reply.messages
    assert not message.get("components") and not reply.files
    return message["content"]


async def test_automod_blocks_the_answer_to_a_save(discord, player, server_id, deferred):
    discord.block_word(server_id, "Grawlix")
    reply = await player.types("/character new name:Grawlix height:2m")
    assert reply.deferred == deferred
    assert "AutoMod" in notice(reply) and "`/character new` was saved" in notice(reply)
    assert b"Grawlix" in (await player.types("/character export")).files[0].data


async def test_automod_blocks_a_refusal(discord, player, server_id):
    discord.block_word(server_id, "Grawlix")
    reply = await player.types("/size who:Grawlix")
    assert reply.private and "AutoMod" in notice(reply) and "Nothing was saved" in reply


async def test_a_blocked_press_leaves_its_message_alone(discord, player, server_id, deferred):
    await player.types("/character new name:Ada weight:80kg")
    await player.types("/character edit name:Ada field:weight value:90kg")
    discord.block_word(server_id, "Ada")
    reply = await player.presses("Undo")
    assert reply.private and not reply.updated
    assert "AutoMod" in notice(reply) and "that button was saved" in reply


async def test_an_edit_that_changes_nothing_is_no_save(discord, player, server_id):
    await player.types("/character new name:Ada weight:80kg")
    discord.block_word(server_id, "Ada")
    reply = await player.types("/character edit name:Ada field:weight value:80kg")
    assert "Nothing was saved" in notice(reply)


async def test_storing_buttons_is_no_save(discord, gm, server_id):
    await gm.types("/encounter new foes:2 wolves")
    discord.block_word(server_id, "Wolf")
    assert "Nothing was saved" in notice(await gm.types("/encounter show"))


async def test_limited_uploads(discord, player, server_id):
    await player.types("/character new name:Ada weight:80kg")
    discord.limit_uploads(server_id)
    reply = await player.types("/character export")
    assert "limited file uploads" in notice(reply) and "Nothing was saved" in reply


async def test_a_missing_permission(discord, player, server_id):
    await player.types("/character new name:Ada weight:80kg")
    discord.deny_files(server_id)
    assert "Attach Files" in notice(await player.types("/character export"))


async def test_a_code_that_stature_does_not_know(discord, player):
    discord.fail_next("/callback", 403, 98765)
    reply = await player.types("/character new name:Ada weight:80kg")
    assert "error 98765" in notice(reply) and "`/character new` was saved" in reply


@pytest.fixture
def fail_after_a_commit(store, monkeypatch):
    """The methods named fail from the next commit on, until the test undoes its patches."""
    monkeypatch.setattr("bot.store.replies.stored_replies.RETRY_SECONDS", 0.05)

    def full(*_):
        raise StoreUnavailable("database or disk is full")

    async def arm(*methods):
        await store.replies.flush()
        write = store.database.write

        @asynccontextmanager
        async def last_write(*arguments):
            async with write(*arguments) as connection:
                yield connection
            for method in methods:
                monkeypatch.setattr(store.database, method, full)

        monkeypatch.setattr(store.database, "write", last_write)

    return arm


async def test_a_board_is_shown_though_its_buttons_cannot_be_stored(
    gm, fail_after_a_commit, monkeypatch
):
    await fail_after_a_commit("write")
    board = await gm.types("/encounter new foes:2 wolves")
    assert not board.refused and "Wolf" in board
    monkeypatch.undo()
    await fail_after_a_commit("write")
    assert "Removed" in await gm.types("/encounter end")
    monkeypatch.undo()
    assert not (await gm.presses("Undo")).refused


async def test_a_save_whose_result_cannot_be_read(gm, fail_after_a_commit, monkeypatch, caplog):
    await fail_after_a_commit("write", "read", "look_up")
    reply = await gm.types("/encounter new foes:2 wolves")
    monkeypatch.undo()
    caplog.clear()
    assert "`/encounter new` was saved" in reply and "Try again" not in reply
    assert "Wolf" in await gm.types("/encounter show")


def test_the_invitation_asks_for_embed_links_and_attach_files(discord):
    asked = parse_qs(urlsplit(discord.bot.invite_link).query)["permissions"]
    assert asked == [str(1 << 14 | 1 << 15)]
