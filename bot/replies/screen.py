"""Describes what a reply shows, and lays out its first page for Discord."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.replies.lines import at_a_glance, whole_report
from bot.replies.message import (
    Attachment,
    Button,
    Control,
    Message,
    control_to_data,
    without_row_buttons,
)
from bot.replies.pages import pages
from bot.replies.text import escape
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Text, Units

MORE = Button("More", "more")
WHY = Button("Why?", "why")
UNDO = Button("Undo", "undo")


@dataclass(frozen=True)
class Picture:
    """Holds a picture that is yet to be drawn. `draw` makes the PNG, off the event loop."""

    name: str
    alt_text: Text
    draw: Callable[[], bytes]


@dataclass(frozen=True)
class Screen:
    """Holds a report with its controls and files. More, Why? and page buttons are added later."""

    report: Report
    controls: Sequence[Control] = ()
    # JSON data that the controls get back, as `press.state`.
    state: Mapping[str, Any] = field(default_factory=dict)
    picture: Picture | None = None
    # A small picture beside the text. It must be quick to draw, since it is no heavy command.
    thumbnail: Picture | None = None
    attachments: Sequence[Attachment] = ()
    private: bool = False
    # By default, the footer says what each typed name was taken to mean.
    footer: str | None = None
    undoable: bool = False
    # Stores the state before the reply goes out, rather than just after.
    durable: bool = False
    # The id of a user to notify.
    ping: int | None = None
    # The name of the table's game, if it plays just one.
    only_game: str | None = None


def lines_report(title: Text, *lines: Text | Finding[Any], long: bool = False) -> Report:
    """Make a report of one section, with the findings first and the other lines after them."""
    findings = [line for line in lines if isinstance(line, Finding)]
    notes = [line for line in lines if not isinstance(line, Finding)]
    return Report(title, [Section(None, findings, notes)], long=long)


def page_buttons(action: str, number: int, count: int, prefix: str = "") -> list[Button]:
    previous = [Button("Previous", action, f"{prefix}{number - 1}")] if number else []
    following = [Button("Next", action, f"{prefix}{number + 1}")] if number + 1 < count else []
    return previous + following


def lay_out(screen: Screen, units: Units, reply_id: str) -> tuple[Message, dict[str, Any]]:
    """Return the first page of a reply, and the state that its controls need."""
    report, footer = screen.report, escape(screen.footer or "")
    glance, has_more = at_a_glance(report, units, footer, screen.only_game)
    first, *others = pages(glance, footer)
    controls = list(screen.controls)
    if screen.undoable:
        controls.append(UNDO)
    if has_more:
        controls.append(MORE)
    if any(finding.steps or finding.rulings for finding in report):
        controls.append(WHY)
    state = {**screen.state, "units": units.value, "private": screen.private, "footer": footer}
    if others:
        controls = without_row_buttons(controls)
        state["pages"] = glance.to_data()
        state["controls"] = [control_to_data(control) for control in controls]
        # An edit would lose the files, so the next page then comes as a message of its own.
        controls.append(Button("Next", MORE.action if screen.attachments else "page", "pages/1"))
    return Message(first, reply_id, controls, screen.attachments, screen.ping), state


def render_details(report: Report, units: Units, controls: Sequence[Control]) -> dict[str, Any]:
    """Word what the reply's More and Why? buttons show, as data to store with its state."""
    details = {}
    if MORE in controls:
        details["more"] = whole_report(report, units).to_data()
    if WHY in controls:
        details["why"] = whole_report(report.why(), units).to_data()
    return details
