"""What a reply shows, before it is laid out for Discord."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.replies import embeds
from bot.replies.message import Attachment, Button, Control, Message, control_to_data
from rules.core.finding import Report, Section
from rules.text.phrase import Text, Units

WHY = Button("Why?", "why")
UNDO = Button("Undo", "undo")


@dataclass(frozen=True)
class Picture:
    """`draw` makes the PNG. It runs off the event loop, and is what first imports Pillow."""

    name: str
    alt_text: Text
    draw: Callable[[], bytes]


@dataclass(frozen=True)
class Screen:
    """A report with its controls and files. Why? and page buttons are added as it needs them."""

    report: Report
    controls: Sequence[Control] = ()
    # JSON data that the controls get back, as `press.state`.
    state: Mapping[str, Any] = field(default_factory=dict)
    picture: Picture | None = None
    attachments: Sequence[Attachment] = ()
    private: bool = False
    # None says what each creature that was named was taken to be.
    footer: str | None = None
    undoable: bool = False
    # Stores the state before the reply goes out, rather than just after.
    durable: bool = False
    # The id of a user to notify.
    ping: int | None = None


def lines_report(title: Text, *lines: Text) -> Report:
    return Report(title, [Section(None, notes=lines)])


def page_buttons(action: str, number: int, count: int, prefix: str = "") -> list[Button]:
    previous = [Button("Previous", action, f"{prefix}{number - 1}")] if number else []
    following = [Button("Next", action, f"{prefix}{number + 1}")] if number + 1 < count else []
    return previous + following


def lay_out(screen: Screen, units: Units, reply_id: str) -> tuple[Message, dict[str, Any]]:
    """The first page, and what must be stored for its controls."""
    pages = embeds.pages(screen.report, units, screen.footer or "")
    state = {**screen.state, "units": units.value, "private": screen.private}
    controls = [*screen.controls, *[UNDO] * screen.undoable]
    if (why := screen.report.why()).sections:
        state["why"] = embeds.pages(why, units)
        controls.append(WHY)
    if len(pages) > 1:
        state |= {"pages": pages, "controls": [control_to_data(one) for one in controls]}
        controls += page_buttons("page", 0, len(pages), "pages/")
    for attachment in screen.attachments:
        if attachment.name.endswith(".png"):
            pages[0] = pages[0] | {"image": {"url": f"attachment://{attachment.name}"}}
    return Message(pages[0], reply_id, controls, screen.attachments, screen.ping), state
