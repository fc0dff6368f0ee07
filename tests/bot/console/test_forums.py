"""The stand-in's forums, as discord.py sees them."""

import asyncio

import pytest
from discord import ChannelType

from bot.console.client.typed_line import TypingError


async def test_a_post_is_a_public_thread_whose_parent_is_the_forum(discord, join, server_id):
    await discord.add_forum(server_id, 50)
    arriving = asyncio.ensure_future(discord.bot.wait_for("interaction"))
    await join("Poster", channel_id=50, thread_id=51).types("/size who:wolf")
    post = (await arriving).channel
    assert (post.id, post.type, post.parent_id) == (51, ChannelType.public_thread, 50)
    assert post.parent.type is ChannelType.forum


async def test_a_forum_takes_no_command_outside_its_posts(discord, join, server_id):
    await discord.add_forum(server_id, 50)
    with pytest.raises(TypingError, match="only in its posts"):
        await join("Poster", channel_id=50).types("/size who:wolf")
