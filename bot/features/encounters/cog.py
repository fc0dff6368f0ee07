"""Answers /encounter, and the buttons that turn, draw, end and undo a board."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.features.characters.changes_cog import UNDO_BY_COMMAND, tell_of_renumbering
from bot.features.compare.cog import lineup_screen
from bot.features.encounters.boards import SHOW_THE_BOARD, Board, BoardCog
from bot.features.name_lists import some_names
from bot.interactions.cog import example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.lists import GROUP_MARK, hides_a_group, spelt_out
from bot.options.references import Reference
from bot.options.subjects import find_several
from bot.options.values import Completed, Name, fresh_seed, viewer_here
from bot.replies.screen import Screen
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from bot.store.characters.characters import Draft
from bot.store.tables.encounters import Encounter, NewFoe, no_encounter
from rules import limits
from rules.queries.figures import HUMAN, drawable
from rules.reading.foes import check_room, individual, kind_of, kinds_first
from rules.reading.resolver import Source, resolve
from rules.reading.scanner import Entry, Part, last_entry, scan
from rules.text.names import PARTY, by_loose_key, did_you_mean, name_key, quoted
from rules.text.phrase import Phrase, Text
from rules.text.plurals import name_forms
from rules.text.refusal import Refusal

_WOLVES = ["/encounter new foes:3 wolves"]


async def _present_foes(interaction: Interaction[Client], text: str) -> Choices:
    encounter = await interaction.client.store.encounters.find(await viewer_here(interaction))
    before, typed = last_entry(text)
    names = [foe.name for foe in encounter.foes] if encounter else []
    return plain(before + name for name in containing(typed, names))


PresentFoes = Transform[Reference, Completed(_present_foes, partial(Reference.parse, several=True))]


class Encounters(BoardCog):
    group = app_commands.Group(name="encounter", description="A fight's foes, on one board")

    @group.command(extras=example("foes:3 wolves, bear"))
    @reporting
    async def new(
        self,
        interaction: Interaction,
        foes: Several,
        name: Name | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Save each foe and post the board. For a GM.

        Args:
            foes: A list, such as 3 wolves, 1d4 orcs, Grishnak = goblin 1.3m
            name: Also the name of its foes' group. Default: Fight
            hidden: Players see nothing of it until you reveal it
        """
        request = await self._as_gm(interaction)
        if name and name_key(name) == PARTY:
            raise Refusal("`party` means the players' side. Choose another name, such as `ambush`.")
        new = await self._new_foes(request.viewer, foes, hidden)
        made = await self.store.encounters.start(request.viewer, name, new)
        board = await self.board(request)
        news: Text = ""
        if hides_a_group(board.name, request.viewer):
            clash = "As a target, `{}` means that kind of creature. For all these foes, pick `{}`."
            news = Phrase(clash, board.name, board.name + GROUP_MARK)
        await request.answer(await self.board_screen(request, board, news, undoable=True))
        await tell_of_renumbering(request, made)

    @group.command(extras=example("foes:2 goblins", before=_WOLVES))
    @reporting
    async def add(
        self, interaction: Interaction, foes: Several, hidden: bool | None = None
    ) -> None:
        """Bring more foes into this channel's encounter. For a GM.

        Args:
            foes: A list, such as 2 goblins, ogre 3m
            hidden: Players see nothing of them until you reveal them
        """
        request, encounter = await self._running(interaction)
        hidden = True if encounter.hidden and hidden is None else hidden
        new = await self._new_foes(request.viewer, foes, hidden, len(encounter.foes))
        made = await self.store.encounters.add(request.viewer, encounter.id, new)
        added = [change.after for change in made if not change.renumbered]
        await self._post_change(request, encounter, "Added", added)
        await tell_of_renumbering(request, made)

    @group.command(extras=example("foes:Wolf 2", before=_WOLVES))
    @reporting
    async def remove(self, interaction: Interaction, foes: PresentFoes) -> None:
        """Take foes off the board and delete them, with Undo. For a GM.

        Args:
            foes: Such as Wolf 2, Wolf 3, or wolves for all of that kind
        """
        request, encounter = await self._running(interaction)
        ids = {foe.id for foe in await asyncio.to_thread(_named_foes, foes, encounter.foes)}
        removed = await self.store.encounters.remove(request.viewer, encounter.id, ids)
        await self._post_change(request, encounter, "Removed", removed)

    @group.command(extras=example(before=[f"{_WOLVES[0]} hidden:True"]))
    @reporting
    async def reveal(self, interaction: Interaction) -> None:
        """Show the players a hidden encounter, or its hidden foes. For a GM."""
        request, encounter = await self._running(interaction)
        ids = [foe.id for foe in encounter.foes if foe.hidden]
        if not ids:
            raise Refusal("No foe here is hidden. Post the board with `/encounter show`.")
        await self.store.characters.relabel_each(request.viewer, ids, "Revealed", hidden=False)
        await request.answer(await self.board_screen(request, await self.board(request)))

    @group.command(extras=example(before=_WOLVES))
    @reporting
    async def show(self, interaction: Interaction) -> None:
        """Post the board of this channel's encounter."""
        request = await self.request(interaction)
        await request.answer(await self.board_screen(request, await self.board(request)))

    @group.command(extras=example(before=_WOLVES))
    @reporting
    async def end(self, interaction: Interaction) -> None:
        """End this channel's encounter and delete its foes, with Undo. For a GM."""
        request = await self._as_gm(interaction)
        await request.answer(await self._end(request, await self.board(request)))

    @pressed("board-end", Pressers.ANYONE, if_lapsed=SHOW_THE_BOARD)
    async def end_from_the_board(self, press: Press) -> None:
        screen = await self._end(press.request, await self.board_to_change(press))
        await press.request.answer(screen, in_place=True)

    @pressed("board-page", Pressers.ONLOOKERS, if_lapsed=SHOW_THE_BOARD)
    async def turn(self, press: Press) -> None:
        board = await self.pressed_board(press)
        await press.request.answer(await self.board_screen(press.request, board), in_place=True)

    @pressed("board-see", Pressers.ONLOOKERS, if_lapsed=SHOW_THE_BOARD)
    async def see(self, press: Press) -> None:
        board = await self.pressed_board(press)
        foes = [foe.creature for foe in board.foes]
        drawn = kinds_first([foe for foe in foes if drawable(foe)] or foes, limits.FIGURES)
        beside = [HUMAN] if len(drawn) < limits.FIGURES else []
        screen = await lineup_screen(press.request, [*beside, *drawn], None)
        names = {foe.name for foe in drawn}
        press.request.show_also(*(foe for foe in board.foes if foe.name in names))
        footer = f"{len(drawn)} of {len(foes)} foes" if len(drawn) < len(foes) else None
        await press.request.answer(replace(screen, footer=footer))

    @pressed("board-undo", Pressers.ANYONE, if_lapsed=UNDO_BY_COMMAND)
    async def undo(self, press: Press) -> None:
        request, state = press.request, press.state
        request.viewer.require_gm("run an encounter")
        made = await self.store.history.undo_action(request.viewer, press.argument)
        undone = [change for change in made if not change.renumbered]
        board = await self.board(request, state["encounter"], state["name"], state["page"])
        if board.foes:
            told = [step for step in undone if request.responder.private or not step.after.hidden]
            names = some_names([change.after for change in told])
            news: Text = Phrase("{} · {}", told[0].summary, names) if told else ""
        else:
            request.responder.private |= all(change.after.hidden for change in undone)
            news = "Undone: it has no foe left."
        await request.answer(await self.board_screen(request, board, news), in_place=True)
        await tell_of_renumbering(request, made)

    async def _as_gm(self, interaction: Interaction) -> Request:
        request = await self.request(interaction)
        request.viewer.require_gm("run an encounter")
        return request

    async def _running(self, interaction: Interaction) -> tuple[Request, Encounter]:
        request = await self._as_gm(interaction)
        if encounter := await self.store.encounters.find(request.viewer):
            return request, encounter
        raise no_encounter()

    async def _post_change(
        self, request: Request, before: Encounter, verb: str, foes: Sequence[Character]
    ) -> None:
        request.responder.private |= any(foe.hidden for foe in foes)
        board = await self.board(request, before.id, before.name)
        news = Phrase("{} {}.", verb, some_names(foes))
        await request.answer(await self.board_screen(request, board, news, undoable=True))

    async def _end(self, request: Request, board: Board) -> Screen:
        await self.store.encounters.remove(request.viewer, board.encounter_id)
        over = Board(board.encounter_id, board.name)
        news = Phrase("Removed {}.", some_names(board.foes))
        return await self.board_screen(request, over, news, undoable=True)

    async def _new_foes(
        self, viewer: Viewer, listed: Reference, hidden: bool | None, present: int = 0
    ) -> list[NewFoe]:
        """Makes the foes in a list. A hidden character's copies are hidden by default."""
        foes: list[NewFoe] = []
        limited = replace(listed, most=limits.FOES)
        for entry, kinds in await find_several(self.store.lookups, viewer, limited):
            for kind in kinds:
                name, count = kind.creature.name or "Foe", entry.count or 1
                check_room(present + len(foes) + count)
                saved = kind.character or kind.copied
                unseen = bool(saved and saved.hidden) if hidden is None else hidden
                is_numbered = bool(saved or count > 1 or (entry.given_name and entry.count))
                for _ in range(count):
                    creature = individual(kind.creature, entry, fresh_seed(), viewer.ruleset)
                    draft = Draft(kind_of(name) if saved else name, creature, hidden=unseen)
                    foes.append(NewFoe(draft, is_numbered))
        return foes


def _named_foes(listed: Reference, foes: Sequence[Character]) -> list[Character]:
    """Finds the foes on a board that a list names. `wolves` means every Wolf."""
    by_name = {name_key(foe.name): foe for foe in foes}

    def by_names(entry: Entry) -> list[Character] | None:
        for names in spelt_out(entry) if entry.run else [[entry.words]]:
            if all(name_key(name) in by_name for name in names):
                return [foe for foe in foes if name_key(foe.name) in map(name_key, names)]
        return None

    def by_kind(entry: Entry) -> list[Character] | None:
        kinds = {name_key(form) for form in name_forms(entry.words)}
        return [foe for foe in foes if name_key(kind_of(foe.name)) in kinds] or None

    named: dict[int, Character] = {}
    sources = [Source(by_names, Part.RUN), Source(by_kind)]
    for entry, matches in resolve(scan(listed.text or ""), sources):
        if entry.count is not None or entry.dice:
            raise Refusal("Say which foes, rather than how many, as in `{}`.", foes[0].name)
        if matches is None:
            raise Refusal(
                "No foe here is called {}. {}See `/encounter show`.",
                quoted(entry.text),
                did_you_mean(entry.text, by_loose_key(foe.name for foe in foes)),
            )
        named |= {foe.id: foe for foe in matches}
    return list(named.values())
