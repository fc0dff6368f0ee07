"""Answers a board's Hit and Heal, by what the foe's game declares."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from bot.features.encounters.boards import SHOW_THE_BOARD, BoardCog
from bot.interactions.cog import Cog
from bot.interactions.presses import Press, Pressers, pressed
from bot.replies.message import Form, Input, Menu
from bot.store.access import Character
from rules.core.creature import Creature
from rules.core.rulings import Rulings
from rules.core.update import Update
from rules.queries.board import wounding_game
from rules.text.phrase import Phrase, Strong
from rules.text.refusal import Refusal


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


class HitAndHeal(BoardCog):
    @pressed("board-hit", Pressers.ANYONE, opens_form=True, if_lapsed=SHOW_THE_BOARD)
    async def ask_for_a_hit(self, press: Press) -> None:
        """Asks about the foes of the page. A row's own Hit has chosen one, and so its game."""
        board = await self.board_to_change(press)
        foes = [foe for foe in board.on_page if self._game(foe)]
        aimed = board.foe(press.argument) if press.argument else None
        if aimed and (game := self._game(aimed)):
            foes = [foe for foe in foes if self._game(foe) is game] if aimed in foes else [aimed]
        if not foes or (aimed and aimed not in foes):
            raise _no_game()
        await self._ask(press, foes, aimed, healing=False)

    @pressed("board-heal", Pressers.ANYONE, opens_form=True, if_lapsed=SHOW_THE_BOARD)
    async def ask_for_a_healing(self, press: Press) -> None:
        board, ruleset = await self.board_to_change(press), press.request.ruleset
        foes = [
            foe
            for foe in board.on_page
            if (game := wounding_game(foe.creature, ruleset)) and game.wounds.hurt(foe.creature)
        ]
        if not foes:
            raise Refusal("No foe on this page is wounded. Record a wound with Hit.")
        await self._ask(press, foes, None, healing=True)

    @pressed("board-damage", Pressers.ANYONE, if_lapsed=SHOW_THE_BOARD)
    async def hit_a_foe(self, press: Press) -> None:
        await self._apply(press, healing=False)

    @pressed("board-mend", Pressers.ANYONE, if_lapsed=SHOW_THE_BOARD)
    async def heal_a_foe(self, press: Press) -> None:
        await self._apply(press, healing=True)

    def _game(self, foe: Character) -> WoundingCog | None:
        system = wounding_game(foe.creature, foe.ruleset)
        games = (cog for cog in self.bot.cogs.values() if isinstance(cog, WoundingCog))
        return next((game for game in games if game.system is system), None)

    async def _ask(
        self, press: Press, foes: Sequence[Character], aimed: Character | None, *, healing: bool
    ) -> None:
        """Opens one form for foes of any games. Its argument names the game of each extra."""
        games = [self._game(foe) for foe in foes]
        amounts, extras, askers = [], [], []
        for game in dict.fromkeys(filter(None, games)):
            action = game.board_heal if healing else game.board_hit
            amounts.append(action.amount)
            its = [foe.creature for foe, own in zip(foes, games, strict=True) if own is game]
            for extra in action.extras(its):
                extras.append(extra)
                askers.append(game.qualified_name)
        amount = replace(amounts[0], label=" / ".join(amount.label for amount in amounts))
        chosen = [aimed] if aimed else foes if len(foes) == 1 else []
        options = {str(foe.id): foe.name for foe in foes}
        menu = Menu("Foe", "", options, selected=[str(foe.id) for foe in chosen])
        title, handler = ("Healing", "board-mend") if healing else ("A hit", "board-damage")
        form = Form(title, handler, [menu, amount, *extras], ",".join(askers))
        await press.request.responder.ask(form, press.reply.id)

    async def _apply(self, press: Press, *, healing: bool) -> None:
        request, (key, amount, *extras) = press.request, press.values
        foe = (await self.board_to_change(press)).foe(key)
        if not (game := self._game(foe)):
            raise _no_game()
        asked = zip(press.argument.split(","), extras, strict=False)
        answers = [amount, *(answer for asker, answer in asked if asker == game.qualified_name)]
        action = game.board_heal if healing else game.board_hit
        _, update, changed = await self.store.characters.update(
            request.viewer, foe.id, lambda now: action.apply(now, answers, request.rulings)
        )
        report = update.report
        outcome = Strong(report[action.lead].at_a_glance)
        news = Phrase("{}: {}", (report.glance or report).title, outcome)
        board = await self.pressed_board(press)
        await self.post_board(request, board, news, undoable=changed, in_place=True)


def _no_game() -> Refusal:
    return Refusal("No game in play here keeps that foe's wounds. See `/config systems`.")
