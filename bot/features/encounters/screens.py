"""Shows an encounter's board, and what stands in its place when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.features.name_lists import some_names
from bot.replies.message import INSTEAD, Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules import limits
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.queries.board import board_rows, board_title, how_it_fell, wounding_game
from rules.text.phrase import Phrase, Text

FOES_ON_A_PAGE = 25
_NAMES_SHOWN = 6
_ROWS_ON_A_SCREEN = 12

HIT = Button("Hit", "board-hit", style=ButtonStyle.primary)
HEAL = Button("Heal", "board-heal")
SEE_IT = Button("See it", "board-see")
END = Button("End", "board-end", style=ButtonStyle.danger)


@dataclass(frozen=True)
class Board:
    """Holds the foes that one message may show, and the page that it is on."""

    encounter_id: str
    name: str
    foes: Sequence[Character]
    page: int

    @property
    def on_page(self) -> Sequence[Character]:
        return self.foes[self.page * FOES_ON_A_PAGE :][:FOES_ON_A_PAGE]


@dataclass(frozen=True)
class News:
    """Says what has just happened. `action` is what Undo takes back."""

    text: Text
    action: str | None = None


def board_screen(
    board: Board,
    party: Sequence[Character] | None,
    ruleset: Ruleset,
    news: News | None,
) -> Screen:
    """Lays out the board. `party` is None if it is over its limit."""
    foe_ids = {foe.id for foe in board.foes}
    opponents = [member.creature for member in party or () if member.id not in foe_ids]
    title = board_title(board.name, [foe.creature for foe in board.foes], ruleset)
    foes = [foe.creature for foe in board.on_page]
    hidden = [place for place, foe in enumerate(board.on_page) if foe.hidden]
    notes: list[Text] = []
    if all(foe.hidden for foe in board.foes):
        notes, hidden = [Phrase("Hidden from players until `/encounter reveal`.")], []
    elif any(foe.hidden for foe in board.foes):
        notes = [Phrase("Players see no hidden foe until `/encounter reveal`.")]
    if party is None:
        notes.append(Phrase("The party is too large to compare with: over {}.", limits.PARTY))
    sections = [Section(None, notes=[news.text])] if news and news.text else []
    rows, buttons = board_rows(foes, opponents, ruleset, hidden), []
    for row in rows:
        if row.takes_hits:
            first = board.on_page[row.places[0]]
            buttons.append(replace(HIT, argument=str(first.id), beside=len(sections)))
        sections.append(Section(None, notes=[row.text]))
    if any(wounding_game(foe, ruleset) for foe in foes):
        buttons += [replace(HIT, beside=INSTEAD if buttons else None), HEAL]
    standing = [foe for foe in foes if not how_it_fell(foe, ruleset)]
    summaries = [
        section
        for game in ruleset.systems
        if (summary := game.encounters.summary)
        and (section := summary(standing, opponents, ruleset.rulings)).lines
    ]
    # A summary may run on behind More, but no foe is put there.
    long = not summaries or len(rows) > _ROWS_ON_A_SCREEN
    return Screen(
        Report(title, [*sections, *summaries], notes, long=long),
        [*buttons, SEE_IT, END, *_undo(news), *_other_pages(board)],
        {"encounter": board.encounter_id, "name": board.name, "page": board.page},
        footer="",
        durable=True,
    )


def over_screen(encounter_id: str, name: str, news: News) -> Screen:
    report = lines_report(Phrase("{} is over", name), news.text)
    state = {"encounter": encounter_id, "name": name, "page": 0}
    return Screen(report, _undo(news), state, footer="", durable=True)


def names_of(foes: Sequence[Character]) -> str:
    return some_names(foes, _NAMES_SHOWN)


def _undo(news: News | None) -> list[Button]:
    return [Button("Undo", "board-undo", news.action)] if news and news.action else []


def _other_pages(board: Board) -> list[Button]:
    total = len(board.foes)
    buttons = []
    for page, before in enumerate(range(0, total, FOES_ON_A_PAGE)):
        first, last = before + 1, min(before + FOES_ON_A_PAGE, total)
        if page != board.page:
            label = f"Foes {first}–{last}" if last > first else f"Foe {first}"
            buttons.append(Button(label, "board-page", str(page)))
    return buttons
