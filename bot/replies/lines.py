"""Words a report as lines of markdown: all of it, or as much as can be read at a glance."""

import re
import textwrap
from dataclasses import replace
from typing import Any, NamedTuple

from bot.replies.text import escape, markdown
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Units

# The first screen has at most this many lines, counting its title, headings and footer.
MOST_LINES = 15
# A phone shows about this many characters on a line.
_LINE_WIDTH = 40
# Bold text is wider, so facts that need not share a line do so only within this.
_SHARED_WIDTH = 35
SMALL_PRINT = "-# "
_MARKUP = re.compile(rf"\\(.)|\*\*|~~|^{SMALL_PRINT}")
_LONGEST_IN_BOLD = 60
_ASIDE = re.compile(r" \(| · ")


class Block(NamedTuple):
    heading: str | None
    lines: list[str]


class RenderedReport(NamedTuple):
    """Holds a report in words, with no layout. Replies are stored in this form."""

    title: str
    blocks: list[Block]

    def to_data(self) -> dict[str, Any]:
        blocks = [block._asdict() for block in self.blocks if block.lines]
        return {"title": self.title, "blocks": blocks}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "RenderedReport":
        return cls(data["title"], [Block(**block) for block in data["blocks"]])


def whole_report(report: Report, units: Units) -> RenderedReport:
    blocks = [_block(section, units, brief=False, shared=0) for section in report.sections]
    return RenderedReport(markdown(report.title, units), [*blocks, _closing(report, units)])


def at_a_glance(
    report: Report, units: Units, footer: str = "", only_game: str | None = None
) -> tuple[RenderedReport, bool]:
    """Word the first screen of a report, and say whether it leaves anything out.

    Each section gives one block, even if it is empty. At a table with an `only_game`, its name goes
    without saying, and a line counts as many times as a phone wraps it.
    """
    brief = report.glance or report
    title, closing = markdown(brief.title, units), _closing(report, units)
    sections = list(brief.sections)
    if only_game:
        title = title.removesuffix(f" · {escape(only_game)}")
        # Under another heading, its lines would seem to belong to that one.
        first = next((at for at, section in enumerate(sections) if section.title), None)
        if first is not None and sections[first].title == only_game:
            sections[first] = replace(sections[first], title=None)
    if brief is not report:
        closing.lines[:0] = _closing(brief, units).lines
    has_more = brief is not report or any(finding.minor or finding.short for finding in report)

    def height(*lines: str | None) -> int:
        return sum(_phone_lines(line) if only_game else 1 for line in lines if line)

    for crowded in (0, _LINE_WIDTH):
        blocks = [
            _block(section, units, True, crowded or section.inline * _SHARED_WIDTH)
            for section in sections
        ]
        shown = [block for block in (*blocks, closing) if block.lines]
        every_line = (line for heading, lines in shown for line in (heading, *lines))
        excess = 0 if report.long else height(title, footer, *every_line) - MOST_LINES
        if excess <= 0:
            break
    # The last lines go first. The closing notes go only before the answer itself would.
    cuttable = [block for block in blocks if block.lines][::-1]
    for block in [*cuttable, closing]:
        keep, had = int(bool(cuttable) and block is cuttable[-1]), len(block.lines)
        while excess > 0 and len(block.lines) > keep:
            has_more = True
            excess -= height(block.lines.pop(), None if block.lines else block.heading)
        # A list that merely stopped would look complete.
        if len(block.lines) > 1 and had - len(block.lines) > 1:
            block.lines[-1] = f"{SMALL_PRINT}{had - len(block.lines) + 1} more lines under More"
    return RenderedReport(title, [*blocks, closing]), has_more


def _phone_lines(line: str) -> int:
    shown = _MARKUP.sub(r"\1", line)
    return 1 if len(shown) <= _LINE_WIDTH else len(textwrap.wrap(shown, _LINE_WIDTH))


def _closing(report: Report, units: Units) -> Block:
    notes = (line for note in report.notes for line in markdown(note, units).splitlines())
    return Block(None, [SMALL_PRINT + line for line in notes if line])


def _block(section: Section, units: Units, brief: bool, shared: int) -> Block:
    """Word a section. Facts share a line while it stays within `shared` characters."""
    lines: list[str] = []
    for finding in section.findings:
        if brief and finding.minor:
            continue
        fact = _fact(finding, units, brief)
        if shared and lines and len((lines[-1] + fact).replace("*", "")) + 3 <= shared:
            lines[-1] += f" · {fact}"
        else:
            lines.append(fact)
    heading = None if section.title is None else markdown(section.title, units)
    return Block(heading, lines + [markdown(note, units) for note in section.notes])


def _fact(finding: Finding[Any], units: Units, brief: bool) -> str:
    """Word a finding as `Label: value`, with the value in bold. An estimate gets "about"."""
    whole = str(finding.value) if finding.text is None else finding.text
    value = markdown(finding.at_a_glance if brief else whole, units)
    about, more = finding.about, ""
    if value.startswith("about ") and finding.estimate:
        about, value = "about ", value.removeprefix("about ")
        more = " or more" * finding.at_least
    main = _ASIDE.split(value, maxsplit=1)[0]
    if main.strip() and len(main) <= _LONGEST_IN_BOLD and "**" not in value and "`" not in value:
        value = f"**{main}**{more}{value[len(main) :]}"
    else:
        value += more
    return f"{markdown(finding.label, units)}: {about}{value}"
