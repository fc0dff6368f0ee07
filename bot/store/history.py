"""What has happened to a character, and taking it back."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, and_, func, or_, select

from bot.store.access import Character, Viewer, gone
from bot.store.characters import Characters
from bot.store.database import Database, Row
from bot.store.ledger import LABELS, STANDS, UNDOING, UNDONE, Change, Ledger, fields
from bot.store.models import changes, characters, members
from bot.store.queries import CHARACTERS, SPACE, USER, bound
from rules import limits
from rules.names import Numbering
from rules.refusal import Refusal
from rules.sheets import TRAITS
from rules.trait import changed_since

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
    """`before` and `after` hold the fields that changed, as JSON data."""

    id: int
    character_id: int
    by: str | None
    former_owner_id: int | None
    at: int
    summary: str
    before: dict[str, Any]
    after: dict[str, Any]
    gm_only: bool
    state: str

    @classmethod
    def from_row(cls, row: Row) -> "Entry":
        id, character_id, by, former_owner_id, at, summary, before, after, gm_only, state = row
        values = json.loads(before), json.loads(after)
        return cls(id, character_id, by, former_owner_id, at, summary, *values, gm_only, state)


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
            raise gone()
        its, values = changes.c.character_id == character.id, bound(viewer.asker)
        [(total,)] = await self._database.read(select(func.count()).where(its))
        rows = await self._database.read(
            _ENTRIES.where(its).offset(number * size).limit(size), values
        )
        return [Entry.from_row(row) for row in rows], max(-(-total // size), 1)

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
            action = await ledger.connection.scalar(last, bound(viewer.asker))
            if action is None:
                raise Refusal(
                    "You have changed nothing here that can be undone. For someone else's change "
                    "to your character, name it: `/character undo name:Rutger`."
                )
            entries = await _entries(ledger, changes.c.action == action, changes.c.state == STANDS)
            return await _undo(ledger, entries)

    async def undo_last_change(self, viewer: Viewer, character_id: int) -> list[Change]:
        async with self._characters.ledger(viewer) as ledger:
            character = await ledger.load(character_id)
            if character is None:
                raise gone()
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
            return await _undo(ledger, entries)


async def _entries(
    ledger: Ledger, *filters: ColumnElement[bool], most: int | None = None
) -> list[Entry]:
    statement = _ENTRIES.where(*filters).limit(most)
    rows = await ledger.connection.execute(statement, bound(ledger.viewer.asker))
    return [Entry.from_row(row) for row in rows]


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
    rows = await ledger.connection.execute(CHARACTERS.where(touched, kept), bound(viewer.asker))
    now = {row[0]: Character.from_row(row) for row in rows}

    made = []
    names: dict[int, Numbering] = {}
    for entry in reversed(entries):
        if (current := now.get(entry.character_id)) is None:
            continue
        viewer.require_control(current)
        if entry.gm_only:
            viewer.require_gm(f'undo "{entry.summary}"')
        restored = _reverted(current, entry)
        returning = current.deleted or restored.owner_id != current.owner_id
        if returning and not restored.deleted:
            # Its name may have been given to another meanwhile.
            if restored.owner_id not in names:
                names[restored.owner_id] = Numbering(await ledger.name_keys(restored.owner_id))
            restored = replace(restored, name=names[restored.owner_id].free(restored.name))
        summary = "Brought back" if entry.state == UNDOING else f"Undid: {entry.summary}"
        made.append(Change(current, restored, summary))
    if not made:
        raise Refusal(
            "A deleted character can be brought back for {} days, and those have passed. "
            "Save it anew with `/character new`.",
            limits.DAYS_KEPT,
        )
    marked = changes.update().where(these).values(state=UNDONE)
    await ledger.connection.execute(marked, bound(viewer.asker))
    await ledger.apply(made, undoing=True)
    return made


def _reverted(character: Character, entry: Entry) -> Character:
    values = fields(character)
    if character.deleted and "@deleted" not in entry.before:
        raise Refusal(
            "{} has been deleted since. Bring it back first with `/character undo name:{}`.",
            character.name,
            character.name,
        )
    for key, before in entry.before.items():
        now = values.get(key)
        if now == entry.after[key] or key == "@deleted":
            values[key] = before
        elif key in TRAITS:
            values[key] = TRAITS[key].revert(before, entry.after[key], now)
        else:
            raise changed_since(f"Its {key.removeprefix('@')}")
    labels = {name: values.pop(key) for key, name in LABELS.items()}
    sheet = {key: value for key, value in values.items() if value is not None}
    owner_id = entry.former_owner_id or character.owner_id
    return replace(character, **labels, sheet=sheet, owner_id=owner_id)
