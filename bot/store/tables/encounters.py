"""Stores encounters. Each is only its living foes, so it ends, returns and is erased with them."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import delete, insert, or_, select

from bot.store.access import Character, Viewer
from bot.store.characters.characters import Draft
from bot.store.characters.foes import HAS_LEFT, ON_A_BOARD
from bot.store.characters.ledger import Change, Ledger, LedgerPart
from bot.store.engine.database import Row
from bot.store.engine.transactions import read_characters
from bot.store.models import characters, foes
from bot.store.queries import CHANNEL, CHARACTERS, HERE, LIVING, PLACE
from bot.store.replies.stored_replies import new_reply_id
from rules.reading.foes import check_room, kind_of
from rules.text.names import Numbering, name_key, natural_order
from rules.text.refusal import Fix, Refusal

# Two series, so that no gap in the numbers hints at a hidden encounter.
_UNNAMED, _UNNAMED_HIDDEN = "Fight", "Ambush"

_NEAR = or_(foes.c.channel_id == PLACE, foes.c.channel_id == CHANNEL)
_FOES = CHARACTERS.add_columns(foes.c.channel_id, foes.c.encounter).where(ON_A_BOARD, _NEAR)
_GROUPS = select(characters.c.group_key).where(HERE, LIVING, characters.c.group_key.is_not(None))


class NewFoe(NamedTuple):
    """Describes a foe to add. Unless it is `numbered`, the only one of a kind gets no number."""

    draft: Draft
    numbered: bool


@dataclass(frozen=True, slots=True)
class Encounter:
    """Once it has started, an encounter has at least one foe. They are in order of name."""

    id: str
    # The channel or thread that it was started in.
    place_id: int
    foes: Sequence[Character]

    @property
    def name(self) -> str:
        return self.foes[0].group or ""

    @property
    def hidden(self) -> bool:
        return all(foe.hidden for foe in self.foes)


def no_encounter() -> Refusal:
    """Words the refusal for a missing encounter and a hidden one alike, so neither stands out."""
    return Refusal("There is no encounter here. A GM starts one: `/encounter new foes:3 wolves`.")


class Encounters(LedgerPart):
    async def find(self, viewer: Viewer, encounter_id: str | None = None) -> Encounter | None:
        """Finds that one, else the thread's own, else the channel's. Only a GM gets hidden foes."""
        return await _encounter(await self._read(viewer.caller, _FOES), viewer, encounter_id)

    async def start(self, viewer: Viewer, name: str | None, new: Sequence[NewFoe]) -> list[Change]:
        viewer.require_gm("run an encounter")
        async with self._ledger(viewer) as ledger:
            running = await _encounter(await ledger.rows(_FOES), viewer, None)
            if running and running.place_id == viewer.caller.place_id:
                raise Refusal(
                    "{} is still going on here. Use `/encounter add`, or `/encounter end` first.",
                    running.name,
                ).offering(Fix("Show it", command="encounter show"))
            groups = Numbering(await ledger.column(_GROUPS.distinct()))
            hidden = all(foe.draft.hidden for foe in new)
            free = groups.free(name or (_UNNAMED_HIDDEN if hidden else _UNNAMED))
            if name and free != name:
                raise Refusal(
                    "A group is called {} already. Choose another name, such as `{}`.", name, free
                ).offering(Fix(free, {"name": free}))
            empty = Encounter(new_reply_id(), viewer.caller.place_id, ())
            return await _add_foes(ledger, empty, free, new)

    async def add(self, viewer: Viewer, encounter_id: str, new: Sequence[NewFoe]) -> list[Change]:
        async with self._ledger(viewer) as ledger:
            encounter = await _run_by_gm(ledger, encounter_id)
            return await _add_foes(ledger, encounter, encounter.name, new)

    async def remove(
        self, viewer: Viewer, encounter_id: str, ids: Collection[int] | None = None
    ) -> list[Character]:
        """Deletes those of its foes, by default all of them, as one action."""
        async with self._ledger(viewer) as ledger:
            encounter = await _run_by_gm(ledger, encounter_id)
            leaving = [foe for foe in encounter.foes if ids is None or foe.id in ids]
            summary = "Ended the encounter" if ids is None else "Removed from the encounter"
            deletions = [Change(foe, replace(foe, deleted=True), summary) for foe in leaving]
            await ledger.apply(deletions)
            if len(leaving) == len(encounter.foes):
                # Those that left earlier must not start it again by an undo of their own.
                this_one = foes.c.channel_id == encounter.place_id, foes.c.encounter == encounter.id
                await ledger.run(delete(foes).where(*this_one, HAS_LEFT))
        return leaving


async def _encounter(rows: Sequence[Row], viewer: Viewer, wanted: str | None) -> Encounter | None:
    found = await read_characters(rows, viewer)
    boards: dict[tuple[int, str], list[Character]] = {}
    for foe, (*_, place_id, key) in zip(found, rows, strict=True):
        if wanted in (None, key) and (viewer.is_gm or not foe.hidden):
            boards.setdefault((place_id, key), []).append(foe)
    if not boards:
        return None
    place_id, key = max(boards, key=lambda board: (board[0] == viewer.caller.place_id, board[1]))
    in_order = sorted(boards[place_id, key], key=lambda foe: natural_order(foe.name))
    return Encounter(key, place_id, in_order)


async def _run_by_gm(ledger: Ledger, encounter_id: str) -> Encounter:
    ledger.viewer.require_gm("run an encounter")
    if encounter := await _encounter(await ledger.rows(_FOES), ledger.viewer, encounter_id):
        return encounter
    raise no_encounter()


async def _add_foes(
    ledger: Ledger, encounter: Encounter, group: str, new: Sequence[NewFoe]
) -> list[Change]:
    viewer, present, place_id = ledger.viewer, encounter.foes, encounter.place_id
    check_room(len(present) + len(new))
    names = await ledger.naming(viewer.caller.user_id)
    # Names are unique only for each owner, and another GM may have brought a Wolf 1.
    others = [foe for foe in present if not viewer.owns(foe)]
    uses = Counter((name_key(draft.name), draft.hidden) for draft, _ in new)
    drafts = []
    for draft, numbered in new:
        taken = {name_key(foe.name) for foe in others if draft.hidden or not foe.hidden}
        kind = name_key(draft.name)
        seen = {name_key(foe.name) for foe in present if draft.hidden or not foe.hidden}
        several = numbered or uses[kind, draft.hidden] > 1 or kind in map(kind_of, seen)
        # A lone Ogre counts as the first, so the next is Ogre 2.
        if kind in seen:
            taken.add(f"{kind} 1")
        while name_key(name := names.take(draft.name, draft.hidden, numbered=several)) in taken:
            pass
        drafts.append(replace(draft, name=name, group=group))
    joining = (Change(None, draft.owned_by(viewer), "Joined an encounter") for draft in drafts)
    made = await ledger.apply(await asyncio.to_thread(list, joining))
    parent_id = None if place_id == viewer.caller.channel_id else viewer.caller.channel_id
    place = {"encounter": encounter.id, "channel_id": place_id, "parent_id": parent_id}
    rows = [{"character_id": change.after.id, **place} for change in made if not change.renumbered]
    await ledger.connection.execute(insert(foes), rows)
    return made
