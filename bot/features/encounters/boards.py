"""Reads and posts an encounter's board, and answers its Hit and Heal by each foe's game."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from discord import ButtonStyle

from bot.interactions.cog import Cog
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.replies.message import INSTEAD, Button, Form, Input, Menu
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from bot.store.lookups import PartyTooLarge
from bot.store.tables.encounters import no_encounter
from rules import limits
from rules.core.creature import Creature
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.core.rulings import Rulings
from rules.core.update import Update
from rules.queries.board import board_rows, board_title, how_it_fell, wounding_game
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Fix, Refusal

SHOW_THE_BOARD = "Post the board again with `/encounter show`."
_NO_GAME = "No game in play here keeps that foe's wounds. See `/config systems`."
_FOES_ON_A_PAGE = 25
_ROWS_ON_A_SCREEN = 12

_HIT = Button("Hit", "board-hit", style=ButtonStyle.primary)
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


class BoardAction(NamedTuple):
    """Describes one game's Hit or Heal. `apply` gets the amount, then the answers to `extras`."""

    amount: Input
    apply: Callable[[Creature, Sequence[str], Rulings], Update]
    # The label of the finding that the board announces.
    lead: str
    # Optional questions, given the foes that the form offers.
    extras: Callable[[Sequence[Creature]], Sequence[Input | Menu]] = lambda _: ()


class WoundingCog(Cog):
    """A game's cog that derives from this rules Hit and Heal for the foes that its game claims."""

    board_hit: ClassVar[BoardAction]
    board_heal: ClassVar[BoardAction]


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

    async def pressed_board(self, press: Press) -> Board:
        """Reads the pressed board as it is now, and refuses one that is over."""
        page = int(press.argument) if press.action == "board-page" else press.state["page"]
        board = await self.board(press.request, press.state["encounter"], page=page)
        if not board.foes:
            refusal = Refusal("That encounter is over. See `/encounter show`.")
            raise refusal.offering(Fix("Show the board", command="encounter show"))
        return board

    async def board_to_change(self, press: Press) -> Board:
        press.request.viewer.require_gm("run an encounter")
        return await self.pressed_board(press)

    async def board_screen(
        self, request: Request, board: Board, news: Text = "", undoable: bool = False
    ) -> Screen:
        """Shows the board, below what has just happened."""
        # The reply is not marked as showing anyone, so its buttons outlast any foe or member.
        undo = [Button("Undo", "board-undo", request.viewer.caller.action)] * undoable
        if board.foes:
            party, lookups = None, self.store.lookups
            with suppress(PartyTooLarge):
                party = await lookups.party(request.viewer, followers=False, with_hidden=False)
            report, buttons = await asyncio.to_thread(_rows, board, party, request.ruleset, news)
            buttons += [Button("See it", "board-see"), _END, *undo]
            for page, before in enumerate(range(0, len(board.foes), _FOES_ON_A_PAGE)):
                first, last = before + 1, min(before + _FOES_ON_A_PAGE, len(board.foes))
                if page != board.page:
                    label = f"Foes {first}–{last}" if last > first else f"Foe {first}"
                    buttons.append(Button(label, "board-page", str(page)))
        else:
            report, buttons = lines_report(Phrase("{} is over", board.name), news), undo
        state = {"encounter": board.encounter_id, "name": board.name, "page": board.page}
        return Screen(report, buttons, state, footer="", durable=True)

    @pressed("board-hit", Pressers.ANYONE, opens_form=True, if_lapsed=SHOW_THE_BOARD)
    @pressed("board-heal", Pressers.ANYONE, opens_form=True, if_lapsed=SHOW_THE_BOARD)
    async def ask(self, press: Press) -> None:
        """Opens one form for foes of any games. Its argument names the game of each extra."""
        board, healing = await self.board_to_change(press), press.action == "board-heal"
        foes = [foe for foe in board.on_page if self._game(foe)]
        # A row's own Hit has chosen a foe, and so its game.
        aimed = board.foe(press.argument) if press.argument else None
        if aimed and (game := self._game(aimed)):
            foes = [foe for foe in foes if self._game(foe) is game] if aimed in foes else [aimed]
        if healing:
            games = [(foe, wounding_game(foe.creature, foe.ruleset)) for foe in foes]
            foes = [foe for foe, game in games if game and game.wounds.hurt(foe.creature)]
            if not foes:
                raise Refusal("No foe on this page is wounded. Record a wound with Hit.")
        if not foes or (aimed and aimed not in foes):
            raise Refusal(_NO_GAME)

        amounts, extras, askers = [], list[Input | Menu](), []
        for game in dict.fromkeys(filter(None, map(self._game, foes))):
            action = game.board_heal if healing else game.board_hit
            asked = action.extras([foe.creature for foe in foes if self._game(foe) is game])
            amounts.append(action.amount)
            extras += asked
            askers += [game.qualified_name] * len(asked)
        amount = replace(amounts[0], label=" / ".join(amount.label for amount in amounts))
        chosen = [aimed] if aimed else foes if len(foes) == 1 else []
        options = {str(foe.id): foe.name for foe in foes}
        menu = Menu("Foe", "", options, selected=[str(foe.id) for foe in chosen])
        title, handler = ("Healing", "board-mend") if healing else ("A hit", "board-damage")
        form = Form(title, handler, [menu, amount, *extras], ",".join(askers))
        await press.request.responder.ask(form, press.reply.id)

    def _game(self, foe: Character) -> WoundingCog | None:
        system = wounding_game(foe.creature, foe.ruleset)
        games = (cog for cog in self.bot.cogs.values() if isinstance(cog, WoundingCog))
        return next((game for game in games if game.system is system), None)

    @pressed("board-damage", Pressers.ANYONE, if_lapsed=SHOW_THE_BOARD)
    @pressed("board-mend", Pressers.ANYONE, if_lapsed=SHOW_THE_BOARD)
    async def hit_or_heal(self, press: Press) -> None:
        request, (key, amount, *extras) = press.request, press.values
        foe = (await self.board_to_change(press)).foe(key)
        if not (game := self._game(foe)):
            raise Refusal(_NO_GAME)
        asked = zip(press.argument.split(","), extras, strict=False)
        answers = [amount, *(answer for asker, answer in asked if asker == game.qualified_name)]
        action = game.board_heal if press.action == "board-mend" else game.board_hit
        _, update, changed = await self.store.characters.update(
            request.viewer, foe.id, lambda now: action.apply(now, answers, request.rulings)
        )
        report = update.report
        outcome = Strong(report[action.lead].at_a_glance)
        news = Phrase("{}: {}", (report.glance or report).title, outcome)
        board = await self.pressed_board(press)
        await request.answer(await self.board_screen(request, board, news, changed), in_place=True)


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
        buttons += [
            replace(_HIT, beside=INSTEAD if buttons else None),
            Button("Heal", "board-heal"),
        ]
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
