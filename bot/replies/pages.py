"""Divides a worded report into pages that each fit in one message."""

import re
from collections.abc import Iterator

from bot.replies.lines import SMALL_PRINT, Block, RenderedReport
from bot.replies.text import clipped, width, with_mentions

# With a full title, heading and footer, a page stays within Discord's 4,000 characters.
TITLE = 256
FOOTER = 400
PAGE = 3000
# This leaves half of a message's 40 components for its pictures and buttons.
_MOST_HEADINGS = 18

# An escape, code, bold or struck text, or a mention: each must stay within one page.
_UNBREAKABLE = re.compile(r"\\.|`[^`]+`|(\*\*|~~)(?:\\.|[^\\])+?\1|<[/@#][^<>]+>")


def pages(report: RenderedReport, footer: str = "") -> list[RenderedReport]:
    """Return the pages, each closed by the footer. On a single page, each block keeps its index."""
    title, blocks = report
    if width(title) > TITLE:
        blocks = [Block(None, [title]), *blocks]
        title = _piece(title.partition(" · ")[0], TITLE - 1) + "…"
    filled: list[list[Block]] = [[]]
    used = headings = 0
    for heading, lines in blocks:
        heading = heading and _piece(heading, TITLE)
        lines = [piece for line in lines for piece in _pieces(with_mentions(line))]
        sizes = [width(line) + 1 for line in lines]
        headings += bool(heading and lines)
        used += width(heading) + 5 if heading and lines else 0
        # A block is kept whole if it can be.
        crowded = sum(sizes) <= PAGE < used + sum(sizes) or headings > _MOST_HEADINGS
        if crowded and any(block.lines for block in filled[-1]):
            filled.append([])
            used, headings = 0, 1
        filled[-1].append(Block(heading, []))
        for line, size in zip(lines, sizes, strict=True):
            if used + size > PAGE + 1 and any(block.lines for block in filled[-1]):
                filled.append([Block(heading, [])])
                used, headings = 0, 1
            filled[-1][-1].lines.append(line)
            used += size
    for number, page in enumerate(filled, 1):
        marks = [_piece(footer, FOOTER), f"Page {number} of {len(filled)}" * (len(filled) > 1)]
        if text := " · ".join(filter(None, marks)):
            page.append(Block(None, [SMALL_PRINT + text]))
    return [RenderedReport(title, page) for page in filled]


def _pieces(line: str) -> Iterator[str]:
    while width(line) > PAGE:
        yield (piece := _piece(line, PAGE))
        line = line[len(piece) :]
    yield line


def _piece(line: str, most: int) -> str:
    """Return as much of a line as fits, cut between words and outside any markup."""
    if width(line) <= most:
        return line
    head = clipped(line, most)[:-1]
    cut = head.rfind(" ") + 1 or len(head)
    for markup in _UNBREAKABLE.finditer(line):
        if markup.end() > cut:
            return line[: min(cut, markup.start()) or cut]
    return line[:cut]
