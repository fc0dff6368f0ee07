from contextvars import copy_context

import pytest

from bot.replies.lines import Block, RenderedReport
from bot.replies.pages import pages
from bot.replies.text import command_ids, markdown, with_mentions
from rules.text.phrase import Phrase


def with_ids(make, *arguments):
    context = copy_context()
    context.run(command_ids.set, {"size": 1, "character list": 2})
    return context.run(make, *arguments)


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        (Phrase("`/size` or `/character list`"), "</size:1> or </character list:2>"),
        (Phrase("`/size who:2m`, `/character`"), "`/size who:2m`, `/character`"),
        (Phrase("`a`/size`b`"), "`a`/size`b`"),
        (Phrase("Not `{}`", "/size"), "Not `/size`"),
        (Phrase("{} or `/size`", "`/size`"), r"\`/size\` or </size:1>"),
        (Phrase("{}", "</size:1>"), r"\</size:1>"),
    ],
)
def test_only_our_own_bare_commands_become_mentions(text, sent):
    assert with_ids(with_mentions, markdown(text)) == sent


def test_without_an_id_the_backticks_stay():
    assert with_mentions("See `/size`") == "See `/size`"


def test_a_long_line_breaks_between_mentions_and_within_the_limit():
    line = "Try " + "`/character list` " * 300
    split = with_ids(pages, RenderedReport("Title", [Block("Heading", [line])]))
    lines = [line for page in split for block in page.blocks for line in block.lines]
    assert max(map(len, lines)) <= 3000
    assert sum(line.count("</character list:2>") for line in lines) == 300


async def test_a_refusal_carries_the_id_that_discord_gave(discord, player):
    [config] = [one for one in discord.commands if one["name"] == "config"]
    reply = await player.types("/config units display:both")
    assert f"</config gm-role:{config['id']}>" in str(reply.messages)
    assert "`/config gm-role`" in reply
