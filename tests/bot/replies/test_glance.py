"""Every command's own example fits a phone's screen."""

import pytest

from bot.features.help.examples import example_of
from bot.features.help.screens import commands_of
from bot.replies.lines import at_a_glance, whole_report
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Units

# Sheets, boards and lists may run longer.
LONG = {"character new", "character show", "character import", "rules", "config show"}
# The tests of /homebrew hold these to 15 lines, with ten full tables.
NEED_A_TABLE = {"homebrew add", "homebrew show", "homebrew remove"}


def lines_of(reply):
    """With the title and the headings, and without the footer."""
    embed = reply.messages[-1]["embeds"][-1]
    parts = [embed.get("title"), embed.get("description")]
    parts += [text for field in embed.get("fields", ()) for text in (field["name"], field["value"])]
    return "\n".join(filter(None, parts)).split("\n")


async def test_each_example_is_within_fifteen_lines(discord, join, server_id):
    lengths = {}
    for number, (name, command) in enumerate(commands_of(discord.bot.tree).items(), 1):
        if name in LONG or name in NEED_A_TABLE:
            continue
        gm = join("Keeper", gm=True, server_id=server_id * 1000 + number)
        await gm.types("/character new name:Rutger height:185cm weight:80kg race:human strength:12")
        for line in command.extras["before"]:
            await gm.types(line)
        reply = await gm.types(example_of(command).replace("@Alice", "@9"))
        assert not reply.refused, reply
        lengths[name] = len(lines_of(reply))
    assert len(lengths) > 40
    assert {name: lines for name, lines in lengths.items() if lines > 15} == {}


async def test_a_picture_sits_above_its_text(player):
    reply = await player.types("/compare first:2m second:1m")
    picture, text = reply.messages[-1]["embeds"]
    assert picture["image"]["url"].endswith("compare.png") and "image" not in text


async def test_more_is_private_and_anyone_may_press_it(player, other):
    reply = await player.types("/compare first:2m 100kg second:1m 1kg")
    assert "half the height, a hundredth of the weight" in reply
    more = await other.presses("More", on=reply)
    assert more.private and "0.5× as tall, 0.01× as heavy" in more


def test_what_does_not_fit_goes_behind_more():
    facts = [Finding(f"A rather long label, number {at}", "and its value") for at in range(30)]
    report = Report("Title", [Section("Heading", facts)], ["The closing note"])
    glance, partial = at_a_glance(report, Units.METRIC)
    assert partial and [len(block.lines) for block in glance.blocks] == [11, 1]
    assert len(whole_report(report, Units.METRIC).blocks[0].lines) == 30


@pytest.mark.parametrize(
    ("finding", "line"),
    [
        (Finding("Size", 2), "Size: **2**"),
        (Finding("Size", 2, estimate=True), "Size: about **2**"),
        (Finding("Load", 2, "2 kg (4 lb)"), "Load: **2 kg** (4 lb)"),
        (Finding("Notes", "**x** @everyone"), r"Notes: **\*\*x\*\* \@everyone**"),
    ],
)
def test_the_value_is_bold_and_the_label_is_not(finding, line):
    glance, partial = at_a_glance(Report("", [Section(None, [finding])]), Units.METRIC)
    assert glance.blocks[0].lines == [line] and not partial
