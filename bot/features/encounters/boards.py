"""Finds and posts boards."""

import asyncio
from collections.abc import Sequence

from bot.features.encounters.screens import FOES_ON_A_PAGE, Board, News, board_screen
from bot.interactions.cog import Cog
from bot.interactions.presses import Press
from bot.interactions.request import Request
from bot.store.access import Character
from bot.store.lookups import PartyTooLarge
from bot.store.tables.encounters import Encounter
from rules.text.refusal import Fix, Refusal

SHOW_THE_BOARD = "Post the board again with `/encounter show`."


class BoardCog(Cog):
    async def pressed_board(self, press: Press, page: int | None = None) -> Board:
        """Reads the pressed board as it is now."""
        request = press.request
        encounter = await self.store.encounters.find(request.viewer, press.state["encounter"])
        if encounter is None:
            raise Refusal("That encounter is over. See `/encounter show`.").offering(
                Fix("Show the board", command="encounter show")
            )
        return board_of(request, encounter, press.state["page"] if page is None else page)

    async def board_to_change(self, press: Press) -> Board:
        press.request.viewer.require_gm("run an encounter")
        return await self.pressed_board(press)

    async def post_board(
        self, request: Request, board: Board, news: News | None = None, *, in_place: bool = False
    ) -> None:
        # The reply is not marked as showing anyone, so its buttons outlast any foe or member.
        party: Sequence[Character] | None
        try:
            party = await self.store.lookups.party(
                request.viewer, followers=False, with_hidden=False
            )
        except PartyTooLarge:
            party = None
        screen = await asyncio.to_thread(board_screen, board, party, request.ruleset, news)
        await request.answer(screen, in_place=in_place)


def board_of(request: Request, encounter: Encounter, page: int = 0) -> Board:
    """Makes the board. Hidden foes show only in private, as a wholly hidden encounter does."""
    request.responder.private |= encounter.hidden
    foes = [foe for foe in encounter.foes if request.responder.private or not foe.hidden]
    return Board(encounter.id, encounter.name, foes, min(page, (len(foes) - 1) // FOES_ON_A_PAGE))


def chosen_foe(board: Board, value: str) -> Character:
    for foe in board.foes:
        if str(foe.id) == value:
            return foe
    raise Refusal("That foe has left the board, so nothing changed. See `/encounter show`.")
