"""A reply's pages, More and Why?: as they were stored, or made again from its question."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.features.characters import question as sheet
from bot.features.party import question as party
from bot.features.size import question as size
from bot.replies import embeds
from bot.replies.lines import at_a_glance
from bot.replies.question import ruleset_when_asked
from bot.replies.screen import checksum, more_pages, why_pages
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.text.phrase import Units

_REPORTS: dict[str, Callable[[Mapping[str, Any], Ruleset], Report]] = {
    size.KIND: size.report_again,
    sheet.KIND: sheet.report_again,
    party.KIND: party.report_again,
}
_UPDATED = "Stature has been updated since that answer, so this may differ from it"


def pages_of(state: Mapping[str, Any], part: str, installed: Ruleset) -> list[embeds.Embed]:
    """`part` is "pages", "more" or "why"."""
    if "asked" not in state:
        return list(state[part])
    asked, units = state["asked"], Units(state["units"])
    report = _REPORTS[asked["kind"]](asked, ruleset_when_asked(asked, installed))
    glance, _ = at_a_glance(report, units)
    warning = "" if checksum(glance) == state["checksum"] else _UPDATED
    if part == "why":
        return why_pages(report, units, warning)
    footer = " · ".join(filter(None, [warning, state["footer"]]))
    return more_pages(report, units, footer) if part == "more" else embeds.pages(glance, footer)
