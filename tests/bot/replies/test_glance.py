"""The first screen of a reply holds what can be read at a glance."""

import pytest

from bot.replies.lines import at_a_glance, whole_report
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Units


async def test_more_is_private_and_anyone_may_press_it(player, other):
    reply = await player.types("/compare first:2m 100kg second:1m 1kg")
    assert "half the height, a hundredth of the weight" in reply
    more = await other.presses("More", on=reply)
    assert more.private and "0.5× as tall, 0.01× as heavy" in more


def test_what_does_not_fit_goes_behind_more():
    facts = [Finding(f"A rather long label, number {at}", "and its value") for at in range(30)]
    report = Report("Title", [Section("Heading", facts)], ["The closing note"])
    glance, partial = at_a_glance(report, Units.METRIC)
    assert partial and [len(block.lines) for block in glance.blocks] == [12, 1]
    assert glance.blocks[0].lines[-1] == "-# 19 more lines under More"
    assert len(whole_report(report, Units.METRIC).blocks[0].lines) == 30


def test_at_a_table_with_one_game_a_line_counts_as_a_phone_wraps_it():
    # Each fact is 45 characters, so two lines. The title and the footer leave 13.
    facts = [Finding(f"A rather long label, number {at}", "and its value") for at in range(10, 20)]
    glance, partial = at_a_glance(
        Report("Title", [Section(None, facts)]), Units.METRIC, "Footer", "Burrows"
    )
    assert partial and len(glance.blocks[0].lines) == 6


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


def test_a_table_with_one_game_is_not_told_which_it_plays():
    report = Report("Digging · Burrows", [Section("Burrows", [Finding("Tunnel", 3)])])
    glance, _ = at_a_glance(report, Units.METRIC, only_game="Burrows")
    assert glance.title == "Digging" and glance.blocks[0] == (None, ["Tunnel: **3**"])
    glance, _ = at_a_glance(report, Units.METRIC)
    assert glance.title == "Digging · Burrows" and glance.blocks[0].heading == "Burrows"
