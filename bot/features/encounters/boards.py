"""Reads and posts an encounter's board."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.interactions.cog import Cog
from bot.interactions.presses import Press
from bot.interactions.request import Request
from bot.replies.message import INSTEAD, Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from bot.store.lookups import PartyTooLarge
from bot.store.tables.encounters import no_encounter
from rules import limits
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.queries.board import board_rows, board_title, how_it_fell, wounding_game
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Fix, Refusal

SHOW_THE_BOARD = "Post the board again with `/encounter show`."
_FOES_ON_A_PAGE = 25
_ROWS_ON_A_SCREEN = 12

_HIT = Button("Hit", "board-hit", style=ButtonStyle.primary)
_HEAL = Button("Heal", "board-heal")
_END = Button("End", "board-end", style=ButtonStyle.danger)


@dataclass(frozen=True)
class Board:
    """Holds the foes that one message may show, and its page. One that is over has no foes."""

    encounter_id: str
    name: str
    foes: Sequence[Character] = ()
    page: int = 0

    @property
    def on_page(self) -> Sequence[Character]:
        return self.foes[self.page * _FOES_ON_A_PAGE :][:_FOES_ON_A_PAGE]

    def foe(self, foe_id: str) -> Character:
        for foe in self.foes:
            if str(foe.id) == foe_id:
                return foe
        raise Refusal("That foe has left the board, so nothing changed. See `/encounter show`.")


class BoardCog(Cog):
    async def board(
        self, request: Request, encounter_id: str | None = None, name: str = "", page: int = 0
    ) -> Board:
        """Reads that board, or else this channel's. Hidden foes show only in private."""
        encounter = await self.store.encounters.find(request.viewer, encounter_id)
        if encounter is None:
            if encounter_id is None:
                raise no_encounter()
            return Board(encounter_id, name)
        request.responder.private |= encounter.hidden
        foes = [foe for foe in encounter.foes if request.responder.private or not foe.hidden]
        last_page = (len(foes) - 1) // _FOES_ON_A_PAGE
        return Board(encounter.id, encounter.name, foes, min(page, last_page))

    async def pressed_board(self, press: Press, page: int | None = None) -> Board:
        """Reads the pressed board as it is now, and refuses one that is over."""
        page = press.state["page"] if page is None else page
        board = await self.board(press.request, press.state["encounter"], page=page)
        if not board.foes:
            refusal = Refusal("That encounter is over. See `/encounter show`.")
            raise refusal.offering(Fix("Show the board", command="encounter show"))
        return board

    async def board_to_change(self, press: Press) -> Board:
        press.request.viewer.require_gm("run an encounter")
        return await self.pressed_board(press)

    async def post_board(
        self,
        request: Request,
        board: Board,
        news: Text = "",
        *,
        undoable: bool = False,
        in_place: bool = False,
    ) -> None:
        """Answers with the board, below what has just happened."""
        # The reply is not marked as showing anyone, so its buttons outlast any foe or member.
        undo = [Button("Undo", "board-undo", request.viewer.caller.action)] * undoable
        if board.foes:
            party = None
            with suppress(PartyTooLarge):
                lookups = self.store.lookups
                party = await lookups.party(request.viewer, followers=False, with_hidden=False)
            report, buttons = await asyncio.to_thread(_rows, board, party, request.ruleset, news)
            buttons += [Button("See it", "board-see"), _END, *undo, *_other_pages(board)]
        else:
            report, buttons = lines_report(Phrase("{} is over", board.name), news), undo
        state = {"encounter": board.encounter_id, "name": board.name, "page": board.page}
        screen = Screen(report, buttons, state, footer="", durable=True)
        await request.answer(screen, in_place=in_place)


def _rows(
    board: Board, party: Sequence[Character] | None, ruleset: Ruleset, news: Text
) -> tuple[Report, list[Button]]:
    """Words the board's rows, with their Hit and Heal. `party` is None if it is over its limit."""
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
    sections = [Section(None, notes=[news])] if news else []
    rows, buttons = board_rows(foes, opponents, ruleset, hidden), []
    for row in rows:
        if row.takes_hits:
            first = board.on_page[row.places[0]]
            buttons.append(replace(_HIT, argument=str(first.id), beside=len(sections)))
        sections.append(Section(None, notes=[row.text]))
    if any(wounding_game(foe, ruleset) for foe in foes):
        buttons += [replace(_HIT, beside=INSTEAD if buttons else None), _HEAL]
    standing = [foe for foe in foes if not how_it_fell(foe, ruleset)]
    summaries = [
        section
        for game in ruleset.systems
        if (summary := game.encounters.summary)
        and (section := summary(standing, opponents, ruleset.rulings)).lines
    ]
    # A summary may run on behind More, but no foe is put there.
    long = not summaries or len(rows) > _ROWS_ON_A_SCREEN
    return Report(title, [*sections, *summaries], notes, long=long), buttons


def _other_pages(board: Board) -> Iterator[Button]:
    total = len(board.foes)
    for page, before in enumerate(range(0, total, _FOES_ON_A_PAGE)):
        first, last = before + 1, min(before + _FOES_ON_A_PAGE, total)
        if page != board.page:
            label = f"Foes {first}–{last}" if last > first else f"Foe {first}"
            yield Button(label, "board-page", str(page))
