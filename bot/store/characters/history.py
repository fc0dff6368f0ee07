"""Shows a character's history of changes, and undoes them."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, and_, func, or_, select, true

from bot.store.access import UNREAD, Character, Viewer, character_not_found
from bot.store.characters.ledger import STANDS, UNDOING, UNDONE, Change, Ledger, LedgerPart, fields
from bot.store.characters.party import refuse_circle
from bot.store.engine.database import Row
from bot.store.engine.transactions import BATCH, BATCH_WITHOUT_SHEETS, batches
from bot.store.models import FORGOTTEN, GAVE, GOT, LABELS, SIDE, changes, characters, members
from bot.store.queries import CHARACTERS, IS_MOVE, SPACE, TABLES, USER, WITHOUT_SHEETS, oldest_kept
from rules import limits
from rules.changes.differences import Differences
from rules.core.common_traits import FOLLOWS
from rules.text.names import quoted
from rules.text.refusal import Refusal

_CHANGER = and_(members.c.space_id == changes.c.space_id, members.c.user_id == changes.c.user_id)
_ENTRIES = (
    select(*changes.c["before", "after", "id", "action", "character_id", "user_id"], members.c.name)
    .add_columns(*changes.c["former_owner_id", "at", "summary", "gm_only", "state"])
    .select_from(changes.outerjoin(members, _CHANGER))
    .where(changes.c.space_id == SPACE)
    .order_by(changes.c.id.desc())
)
_STANDS = changes.c.state == STANDS
_OTHER_SIDE_GONE = (
    "The other side of that hand-over is no longer here, so it cannot be undone. "
    "Use `/gear add` or `/gear remove`."
)


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is one line of a character's history. `by` is None for a user who was forgotten."""

    differences: Differences
    side: str | None
    id: int
    action: str
    character_id: int
    user_id: int | None
    by: str | None
    former_owner_id: int | None
    at: int
    summary: str
    gm_only: bool
    state: str

    @classmethod
    def from_row(cls, row: Row, viewer: Viewer) -> "Entry":
        before, after = json.loads(row.before), json.loads(row.after)
        return cls(Differences.from_data(before, after, viewer.ruleset), before.get(SIDE), *row[2:])

    def is_built_on_by(self, later: "Entry") -> bool:
        """Says whether undoing this would lose something of the later change."""
        # Undoing a creation deletes the character, with all that has been done to it.
        created = "@deleted" in self.differences.deltas
        given_twice = None not in (self.former_owner_id, later.former_owner_id)
        return created or given_twice or self.differences.is_built_on_by(later.differences)


class History(LedgerPart):
    async def page(
        self, viewer: Viewer, character: Character, number: int, size: int
    ) -> tuple[list[Entry], int]:
        """Returns one page of entries, newest first, and how many pages there are."""
        if not viewer.sees(character):
            raise character_not_found()
        its_own = changes.c.character_id == character.id
        total = await self._database.read_value(select(func.count()).where(its_own))
        page = _ENTRIES.where(its_own).offset(number * size).limit(size)
        rows = await self._read(viewer.caller, page)
        return [Entry.from_row(row, viewer) for row in rows], max(-(-total // size), 1)

    async def undo_action(self, viewer: Viewer, action: str) -> list[Change]:
        async with self._ledger(viewer) as ledger:
            return await _undo(ledger, changes.c.action == action, _STANDS)

    async def undo_last_action(self, viewer: Viewer) -> list[Change]:
        own = select(changes.c.id, changes.c.action).where(changes.c.user_id == USER)
        own = own.order_by(changes.c.id.desc()).limit(1)
        async with self._ledger(viewer) as ledger:
            last = (await ledger.run(own.where(changes.c.space_id == SPACE, _STANDS))).first()
            since = changes.c.space_id.in_(TABLES), changes.c.id > (last.id if last else 0)
            if await ledger.value(own.where(IS_MOVE, *since).order_by(None)):
                raise Refusal(
                    "Your last change was a move: press its Undo. For an earlier one: "
                    "`/character undo name:Rutger`."
                )
            if last is None:
                raise Refusal(
                    "You have changed nothing here that can be undone. For someone else's "
                    "change: `/character undo name:Rutger`."
                )
            return await _undo(ledger, changes.c.action == last.action, _STANDS)

    async def undo_last_change(self, viewer: Viewer, character_id: int) -> list[Change]:
        async with self._ledger(viewer) as ledger:
            character = await ledger.load(character_id)
            if character is None:
                raise character_not_found()
            viewer.require_control(character, sharers_may=not character.deleted)
            # A deleted character's last change deleted it, even if that was itself an undo.
            standing = true() if character.deleted else _STANDS
            its_own = changes.c.character_id == character_id
            entries = await _entries(ledger, its_own, standing, most=1)
            if not entries:
                raise Refusal(
                    "{} has no change left to undo. To be rid of it, use `/character delete`.",
                    character.name,
                )
            if entries[0].side:
                return await _undo(ledger, changes.c.action == entries[0].action)
            return await _undo(ledger, changes.c.id == entries[0].id)


async def _entries(ledger: Ledger, *wanted: ColumnElement[bool], most: int = BATCH) -> list[Entry]:
    rows = await ledger.rows(_ENTRIES.where(*wanted).limit(most))
    return await asyncio.to_thread(list, (Entry.from_row(row, ledger.viewer) for row in rows))


async def _undo(ledger: Ledger, *wanted: ColumnElement[bool]) -> list[Change]:
    """Takes back one action's entries, a batch at a time. A refusal in any leaves them all."""
    listed = select(changes.c.id).where(changes.c.space_id == SPACE, *wanted)
    if not (entry_ids := await ledger.column(listed.order_by(changes.c.id))):
        raise Refusal("That has been undone already. See `/character history`.")
    [last] = await _entries(ledger, changes.c.id == entry_ids[-1])
    if last.side:
        sides = {entry.side: entry.character_id for entry in await _entries(ledger, *wanted)}
        if sides.keys() != {GAVE, GOT}:
            raise Refusal(_OTHER_SIDE_GONE)
        # Whoever may change the receiver of some gear may return it to its giver.
        ledger = Ledger(ledger, replace(ledger.viewer, offered=sides[GAVE]))
    relinked: set[int] = set()
    size = BATCH_WITHOUT_SHEETS if last.summary == "Deleted" else BATCH

    async def reversals() -> AsyncIterator[Sequence[Change]]:
        for ids in batches(entry_ids, size):
            entries = (await _entries(ledger, changes.c.id.in_(ids), most=size))[::-1]
            relinks = (entry for entry in entries if FOLLOWS.key in entry.differences.deltas)
            relinked.update(entry.character_id for entry in relinks)
            made = await _reversals(ledger, entries, last.id)
            made = [await _with_free_name(ledger, change) for change in made]
            await ledger.run(changes.update().where(changes.c.id.in_(ids)).values(state=UNDONE))
            # First, as their names must be free before anyone takes them.
            yield await ledger.renumber_hidden()
            yield made

    made = await ledger.apply_in_batches(reversals(), undoing=True)
    if not made:
        raise Refusal(
            "A deleted character can be brought back for {} days, and those have passed. "
            "Save it anew with `/character new`.",
            limits.DAYS_KEPT,
        )
    were_deleted = (change.after for change in made if change.before and change.before.deleted)
    revived = {character.id for character in were_deleted if not character.deleted}
    await refuse_circle(ledger, ledger.viewer, revived, relinked)
    return [change for change in made if not change.renumbered or ledger.viewer.sees(change.after)]


async def _reversals(ledger: Ledger, entries: Sequence[Entry], last_id: int) -> list[Change]:
    """Works out the changes that take the entries back. `last_id` ends their action."""
    viewer = ledger.viewer
    kept = or_(characters.c.deleted_at.is_(None), characters.c.deleted_at >= oldest_kept())
    touched = characters.c.id.in_([entry.character_id for entry in entries])
    only_labels = all(entry.differences.deltas.keys() <= LABELS.keys() for entry in entries)
    wanted = (WITHOUT_SHEETS if only_labels else CHARACTERS).where(touched, kept)
    now = {character.id: character for character in await ledger.characters(wanted)}

    undoing = {entry.character_id: entry for entry in entries if entry.character_id in now}
    if entries[0].side and len(undoing) < len(entries):
        raise Refusal(_OTHER_SIDE_GONE)
    if entries[0].side and not all(map(viewer.sees, now.values())):
        raise Refusal("A GM must undo that hand-over. Ask one, or use `/gear remove`.")
    for entry in undoing.values():
        own = entry.user_id == viewer.caller.user_id
        viewer.require_control(now[entry.character_id], sharers_may=own)
        if entry.gm_only:
            viewer.require_gm(f'undo "{entry.summary}"')
    since = changes.c.character_id.in_(undoing), _STANDS, changes.c.id > last_id
    batch = await _entries(ledger, *since)
    while batch:
        for later in batch:
            if undoing[later.character_id].is_built_on_by(later):
                name = now[later.character_id].name
                raise Refusal(
                    "{} has changed again since, and a later change stands: {}. Undo that first, "
                    "with its own button or `/character undo name:{}`.",
                    name,
                    quoted(later.summary, 100),
                    name,
                )
        batch = await _entries(ledger, *since, changes.c.id < batch[-1].id)

    def reversal(entry: Entry) -> Change:
        current = now[entry.character_id]
        summary = "Brought back" if entry.state == UNDOING else f"Undid: {entry.summary}"
        return Change(current, _reverted(viewer, current, entry), summary, sharers_may=True)

    return await asyncio.to_thread(list, map(reversal, undoing.values()))


async def _with_free_name(ledger: Ledger, change: Change) -> Change:
    """Numbers a character that returns, if its name was given to another meanwhile."""
    current, restored = change.before or change.after, change.after
    if restored.deleted or not (current.deleted or restored.owner_id != current.owner_id):
        return change
    name = (await ledger.naming(restored.owner_id)).take(restored.name, restored.hidden)
    return replace(change, after=replace(restored, name=name))


def _reverted(viewer: Viewer, character: Character, entry: Entry) -> Character:
    if entry.former_owner_id == FORGOTTEN:
        raise Refusal(
            "{} was a gift, and there is no former owner to return it to. To pass it on, use "
            "`/character give`.",
            character.name,
        )
    if character.deleted and "@deleted" not in entry.differences.deltas:
        if not viewer.may_change(character):
            raise Refusal(
                "{} has been deleted since, so a GM must bring it back before that can be undone. "
                "Ask one, or use `/gear remove`.",
                character.name,
            )
        raise Refusal(
            "{} has been deleted since. Bring it back first with `/character undo name:{}`.",
            character.name,
            character.name,
        )
    sheet = entry.differences.taken_back(fields(character))
    labels = {name: sheet.pop(key, None) for key, name in LABELS.items()}
    owner_id = entry.former_owner_id or character.owner_id
    restored = replace(character, **labels, owner_id=owner_id)
    return restored if character.sheet is UNREAD else replace(restored, sheet=sheet)
