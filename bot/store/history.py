"""A character's history of changes, and undo."""

import json
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Select, and_, func, or_, select

from bot.store.access import Character, Viewer, character_not_found
from bot.store.characters import Characters
from bot.store.database import Database, Row
from bot.store.ledger import (
    GAVE,
    GOT,
    LABELS,
    MOVED,
    SIDE,
    STANDS,
    UNDOING,
    UNDONE,
    Change,
    Ledger,
    fields,
)
from bot.store.models import changes, characters, members
from bot.store.naming import Naming
from bot.store.queries import CHARACTERS, SPACE, TABLES, USER, bound
from rules import limits
from rules.changes.differences import Differences
from rules.core.ruleset import Ruleset
from rules.text.names import quoted
from rules.text.refusal import Refusal

# Few, as one entry of 1.0.0's may hold two whole lists of gear.
_BATCH = 100

_CHANGER = and_(members.c.space_id == changes.c.space_id, members.c.user_id == changes.c.user_id)
_ENTRIES = (
    select(
        changes.c.id,
        changes.c.character_id,
        members.c.name,
        changes.c.former_owner_id,
        changes.c.at,
        changes.c.summary,
        changes.c.before,
        changes.c.after,
        changes.c.gm_only,
        changes.c.state,
    )
    .select_from(changes.outerjoin(members, _CHANGER))
    .where(changes.c.space_id == SPACE)
    .order_by(changes.c.id.desc())
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a character's history. `by` is None for a user who was forgotten."""

    id: int
    character_id: int
    by: str | None
    former_owner_id: int | None
    at: int
    summary: str
    differences: Differences
    gm_only: bool
    state: str
    side: str | None

    @classmethod
    def from_row(cls, row: Row, ruleset: Ruleset) -> "Entry":
        id, character_id, by, former_owner_id, at, summary, before, after, gm_only, state = row
        old = json.loads(before)
        changed = Differences.from_data(old, json.loads(after), ruleset)
        return cls(
            id,
            character_id,
            by,
            former_owner_id,
            at,
            summary,
            changed,
            gm_only,
            state,
            old.get(SIDE),
        )

    def is_built_on_by(self, later: "Entry") -> bool:
        """Whether undoing this would lose something of the later change."""
        # Undoing a creation deletes the character, with all that has been done to it.
        created = "@deleted" in self.differences.deltas
        given_twice = None not in (self.former_owner_id, later.former_owner_id)
        return created or given_twice or self.differences.is_built_on_by(later.differences)


def oldest_kept() -> int:
    return int(time.time()) - limits.DAYS_KEPT * 86_400


class History:
    def __init__(self, database: Database, characters: Characters) -> None:
        self._database = database
        self._characters = characters

    async def page(
        self, viewer: Viewer, character: Character, number: int, size: int
    ) -> tuple[list[Entry], int]:
        """One page of entries, newest first, and how many pages there are."""
        if not viewer.sees(character):
            raise character_not_found()
        its, values = changes.c.character_id == character.id, bound(viewer.caller)
        [(total,)] = await self._database.read(select(func.count()).where(its))
        rows = await self._database.read(
            _ENTRIES.where(its).offset(number * size).limit(size), values
        )
        return [Entry.from_row(row, viewer.ruleset) for row in rows], max(-(-total // size), 1)

    async def undo_action(self, viewer: Viewer, action: str) -> list[Change]:
        async with self._characters.ledger(viewer) as ledger:
            entries = await _entries(ledger, changes.c.action == action, changes.c.state == STANDS)
            if not entries:
                raise Refusal("That has been undone already. See `/character history`.")
            return await _undo(ledger, entries)

    async def undo_last_action(self, viewer: Viewer) -> list[Change]:
        async with self._characters.ledger(viewer) as ledger:
            mine = (
                changes.c.user_id == USER,
                changes.c.space_id == SPACE,
                changes.c.state == STANDS,
            )
            last = select(changes.c.action).where(*mine).order_by(changes.c.id.desc()).limit(1)
            action = await ledger.connection.scalar(last, bound(viewer.caller))
            await _refuse_after_move(ledger, last.with_only_columns(changes.c.id))
            if action is None:
                raise Refusal(
                    "You have changed nothing here that can be undone. For someone else's "
                    "change: `/character undo name:Rutger`."
                )
            entries = await _entries(ledger, changes.c.action == action, changes.c.state == STANDS)
            return await _undo(ledger, entries)

    async def undo_last_change(self, viewer: Viewer, character_id: int) -> list[Change]:
        async with self._characters.ledger(viewer) as ledger:
            character = await ledger.load(character_id)
            if character is None:
                raise character_not_found()
            viewer.require_control(character)
            # A deleted character's last change deleted it, even if that was itself an undo.
            standing = () if character.deleted else (changes.c.state == STANDS,)
            entries = await _entries(
                ledger, changes.c.character_id == character_id, *standing, most=1
            )
            if not entries:
                raise Refusal(
                    "{} has no change left to undo. To be rid of it, use `/character delete`.",
                    character.name,
                )
            if entries[0].side:
                its = select(changes.c.action).where(changes.c.id == entries[0].id)
                action = await ledger.connection.scalar(its)
                entries = await _entries(ledger, changes.c.action == action)
            return await _undo(ledger, entries)


async def _refuse_after_move(ledger: Ledger, last_standing: Select[int]) -> None:
    """Whoever has just moved a character means that, and not the change before it."""
    moves = select(changes.c.id).where(
        changes.c.user_id == USER,
        changes.c.space_id.in_(TABLES),
        changes.c.id > func.coalesce(last_standing.correlate(None).scalar_subquery(), 0),
        changes.c.state == UNDOING,
        changes.c.summary.startswith(MOVED),
    )
    if await ledger.connection.scalar(moves.limit(1), bound(ledger.viewer.caller)):
        raise Refusal(
            "Your last change was a move: press its Undo. For an earlier one: "
            "`/character undo name:Rutger`."
        )


async def _entries(
    ledger: Ledger, *filters: ColumnElement[bool], most: int | None = None
) -> list[Entry]:
    statement = _ENTRIES.where(*filters).limit(most)
    rows = await ledger.connection.execute(statement, bound(ledger.viewer.caller))
    return [Entry.from_row(row, ledger.viewer.ruleset) for row in rows]


async def _undo(ledger: Ledger, entries: Sequence[Entry]) -> list[Change]:
    viewer = ledger.viewer
    # An action's rows are written together, so its ids are a range. An import has too many to list.
    these = and_(
        changes.c.id.between(entries[-1].id, entries[0].id),
        changes.c.space_id == SPACE,
        changes.c.state == entries[0].state,
    )
    kept = or_(characters.c.deleted_at.is_(None), characters.c.deleted_at >= oldest_kept())
    touched = characters.c.id.in_(select(changes.c.character_id).where(these))
    now = {one.id: one for one in await ledger.characters(CHARACTERS.where(touched, kept))}

    undoing = {one.character_id: one for one in reversed(entries) if one.character_id in now}
    if entries[0].side:
        viewer = _giving_back(viewer, undoing.values())
        ledger = replace(ledger, viewer=viewer)
    for entry in undoing.values():
        viewer.require_control(now[entry.character_id])
        if entry.gm_only:
            viewer.require_gm(f'undo "{entry.summary}"')
    async for later in _standing_after(ledger, entries[0].id, these):
        if (earlier := undoing.get(later.character_id)) and earlier.is_built_on_by(later):
            raise _later_change_stands(now[later.character_id], later)

    made = []
    names: dict[int, Naming] = {}
    for entry in undoing.values():
        current = now[entry.character_id]
        restored = _reverted(current, entry)
        returning = current.deleted or restored.owner_id != current.owner_id
        if returning and not restored.deleted:
            # Its name may have been given to another meanwhile.
            if restored.owner_id not in names:
                names[restored.owner_id] = await Naming.of(ledger, restored.owner_id)
            name = names[restored.owner_id].free(restored.name, restored.hidden)
            restored = replace(restored, name=name)
        summary = "Brought back" if entry.state == UNDOING else f"Undid: {entry.summary}"
        made.append(Change(current, restored, summary))
    if not made:
        raise Refusal(
            "A deleted character can be brought back for {} days, and those have passed. "
            "Save it anew with `/character new`.",
            limits.DAYS_KEPT,
        )
    marked = changes.update().where(these).values(state=UNDONE)
    await ledger.connection.execute(marked, bound(viewer.caller))
    aside = [change for naming in names.values() for change in await naming.renumber_hidden()]
    await ledger.apply(made + aside, undoing=True)
    return made + [change for change in aside if viewer.sees(change.after)]


def _giving_back(viewer: Viewer, entries: Iterable[Entry]) -> Viewer:
    """Whoever may change the receiver of some gear may return it to its giver."""
    sides = {entry.side: entry.character_id for entry in entries}
    if sides.keys() != {GAVE, GOT}:
        raise Refusal(
            "The other side of that hand-over is no longer here, so it cannot be undone. "
            "Use `/gear add` or `/gear remove`."
        )
    return replace(viewer, offered=sides[GAVE])


async def _standing_after(
    ledger: Ledger, entry_id: int, these: ColumnElement[bool]
) -> AsyncIterator[Entry]:
    """Later changes to the same characters that have not been undone, newest first."""
    theirs = changes.c.character_id.in_(select(changes.c.character_id).where(these).correlate(None))
    later = (theirs, changes.c.state == STANDS, changes.c.id > entry_id)
    batch = await _entries(ledger, *later, most=_BATCH)
    while batch:
        for entry in batch:
            yield entry
        batch = await _entries(ledger, *later, changes.c.id < batch[-1].id, most=_BATCH)


def _later_change_stands(character: Character, later: Entry) -> Refusal:
    return Refusal(
        "{} has changed again since, and a later change stands: {}. Undo that first, with its own "
        "button or `/character undo name:{}`.",
        character.name,
        quoted(later.summary, 100),
        character.name,
    )


def _reverted(character: Character, entry: Entry) -> Character:
    if character.deleted and "@deleted" not in entry.differences.deltas:
        raise Refusal(
            "{} has been deleted since. Bring it back first with `/character undo name:{}`.",
            character.name,
            character.name,
        )
    sheet = entry.differences.taken_back(fields(character))
    labels = {name: sheet.pop(key, None) for key, name in LABELS.items()}
    owner_id = entry.former_owner_id or character.owner_id
    return replace(character, **labels, sheet=sheet, owner_id=owner_id)
