"""Imports and exports characters in bulk, and keeps a file while it awaits its import."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import Executable, delete, func, or_, select

from bot.store.access import Caller, Character, Viewer
from bot.store.characters.characters import new_id
from bot.store.characters.ledger import Change, Ledger, LedgerPart, differences
from bot.store.engine.database import to_json
from bot.store.engine.saves import bookkeeping
from bot.store.engine.transactions import batches, read_characters
from bot.store.models import characters, replies
from bot.store.queries import CHARACTERS, HERE, LIVING, OWN, WITHOUT_SHEETS, visible_to
from bot.store.replies.stored_replies import FILE_SUFFIX, OWN_REPLIES, StoredReply, new_reply_id
from rules import limits
from rules.changes.estimates import sheet_with_typical_body
from rules.changes.from_file import updated_from
from rules.core.common_traits import FOLLOWS, PICTURE
from rules.core.sheet_data import from_data, to_data
from rules.inventory.gear import GEAR, first_few, gear_of
from rules.text.names import Numbering, name_key
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal


@dataclass(slots=True)
class Entry:
    """Holds one character. `group`, `hidden` and `shared` are None where the file does not say.

    `written` is its name in the file, and `name` is that made unique within the file.
    """

    row: int
    written: str
    sheet: dict[str, Any]
    group: str | None = None
    hidden: bool | None = None
    name: str = ""
    # What its followers in the file know it by.
    id: str | None = None
    shared: bool | None = None
    # True for another tool's sheet, which lists all its gear, even if that is none.
    lists_gear: bool = False
    # The keys of `sheet` that follow from its name, and so update nothing.
    implied: set[str] = field(default_factory=set)
    is_npc: bool = False


@dataclass(frozen=True, slots=True)
class Doubt:
    """Says why a cell or row could not be read for certain, and what was done about it."""

    row: int
    name: str
    column: str
    cause: Text
    outcome: Text = "Left empty"


@dataclass
class Roster:
    """Holds a file's characters. `whole` is True if each is a full sheet, not just some fields."""

    entries: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    columns: Sequence[Text] = ()
    left_out: Sequence[str] = ()
    notes: list[Text] = field(default_factory=list)
    whole: bool = False

    def number_repeated_names(self) -> None:
        """Numbers a repeated name, past any number that the file itself uses."""
        numbering = Numbering(name_key(entry.written) for entry in self.entries)
        seen = set()
        for entry in self.entries:
            key = name_key(entry.written)
            entry.name = numbering.next(entry.written, first=2) if key in seen else entry.written
            seen.add(key)


_COMPARED, _KEPT_NAMED = 30, 20
_LABELS = {None: "none", True: "yes", False: "no"}
_OWN_FILES = (*OWN_REPLIES, replies.c.id.endswith(FILE_SUFFIX))
_CLOSED = (
    "That import is done, cancelled or replaced, so nothing more was stored. Run `/character "
    "import` again."
)


@dataclass(frozen=True)
class Imported:
    created: list[Character]
    updated: list[Character]
    unchanged: int
    # The character that each entry made or stands for, in the entries' order.
    ids: list[int]
    activated: bool


class Namesake(NamedTuple):
    """Holds a character that a file may update, what would change, and the added gear that stays.

    Only the first few are compared, and the rest have None for `lines`.
    """

    character: Character
    lines: list[Text] | None = None
    kept: Text | None = None


@dataclass(frozen=True)
class ExportIds:
    """Holds the ids of the characters to export, and the ids of their leaders."""

    ids: list[int]
    leader_ids: set[int]


class Rosters(LedgerPart):
    async def keep_upload(self, caller: Caller, upload: dict[str, Any]) -> str:
        """Stores an uploaded file as a reply, so that it expires and is erased like one."""
        file = StoredReply(new_reply_id() + FILE_SUFFIX, caller.space_id, caller.user_id, [], {})
        row = file.to_row() | {"contents": await asyncio.to_thread(to_json, upload)}
        newest = select(replies.c.id).where(*_OWN_FILES).order_by(replies.c.id.desc())
        older = replies.c.id.not_in(newest.limit(limits.IMPORTS_WAITING).correlate(None))
        with bookkeeping():
            async with self._write(caller) as write:
                await write.put(replies, [row])
                await write.run(delete(replies).where(*_OWN_FILES, older))
        return file.id

    async def upload(self, caller: Caller, file_id: str) -> dict[str, Any]:
        query = select(replies.c.contents).where(*_OWN_FILES, replies.c.id == file_id)
        if not (rows := await self._read(caller, query)):
            raise Refusal(_CLOSED)
        return dict(await asyncio.to_thread(json.loads, rows[0].contents))

    async def cancel(self, viewer: Viewer, file_id: str) -> None:
        async with self._ledger(viewer) as ledger:
            await _delete_upload(ledger, file_id)

    async def namesakes(self, viewer: Viewer, roster: Roster) -> dict[str, Namesake]:
        """Finds the characters that the entries may update, by name key."""
        rows = await self._read(viewer.caller, _updatable(viewer))
        meant = _meant(viewer, await read_characters(rows, viewer, creatures=False))
        entries = {key: e for e in roster.entries if (key := name_key(e.name)) in meant}
        found = {key: Namesake(meant[key]) for key in entries}
        first = [meant[key].id for key in entries][:_COMPARED]
        for held in await self._characters(viewer, first, creatures=False):
            if entry := entries.get(key := name_key(held.name)):
                found[key] = await asyncio.to_thread(_compared, viewer, held, entry, roster.whole)
        return found

    async def import_all(
        self,
        viewer: Viewer,
        file_id: str,
        roster: Roster,
        *,
        updating: bool,
        others: Collection[int] = (),
    ) -> Imported:
        """Imports every entry or none. Without `updating`, a name in use is numbered.

        Of other people's characters, it updates only the `others` that the preview showed.
        """
        async with self._ledger(viewer) as ledger:
            await _delete_upload(ledger, file_id)
            held = await ledger.characters(_updatable(viewer))
            shown = set(others if updating else ())
            held = [found for found in held if viewer.owns(found) or found.id in shown]
            planned = await asyncio.to_thread(_planned, viewer, roster, held, updating)
            await _check_size(ledger, [namesake.id for namesake, entry in planned if entry])
            made = await ledger.apply_in_batches(_changes(ledger, planned, roster.whole))
            created = [change.after for change in made if change.before is None]
            activated = False
            if created and len(planned) == 1 and not roster.entries[0].is_npc:
                leads = not (created[0].shared or FOLLOWS.key in created[0].sheet)
                activated = leads and await ledger.activate_if_first(created[0])
        updated = [change.after for change in made if change.before]
        ids = [character.id for character, _ in planned]
        return Imported(created, updated, len(planned) - len(made), ids, activated)

    async def to_export(self, viewer: Viewer, group: str | None, everyone: bool) -> ExportIds:
        """Lists the characters in order of name, without reading their sheets."""
        wanted = select(characters.c.id, characters.c.leader_id)
        wanted = wanted.where(HERE, LIVING, visible_to(viewer) if everyone else OWN)
        if group is not None:
            wanted = wanted.where(characters.c.group_key == name_key(group))
        wanted = wanted.order_by(characters.c.name_key, characters.c.owner_id)
        rows = await self._read(viewer.caller, wanted)
        return ExportIds([row.id for row in rows], {row.leader_id for row in rows} - {None})

    async def read_listed(
        self, viewer: Viewer, listed: ExportIds
    ) -> AsyncIterator[list[Character]]:
        """Reads those that are still there, a batch at a time."""
        for ids in batches(listed.ids):
            yield await self._characters(viewer, ids, creatures=False)


async def _delete_upload(ledger: Ledger, file_id: str) -> None:
    """Deletes the stored file. Only one press can do that, so only one can import it."""
    query = delete(replies).where(*_OWN_FILES, replies.c.id == file_id)
    if not (await ledger.run(query)).rowcount:
        raise Refusal(_CLOSED)


async def _check_size(ledger: Ledger, updated_ids: Sequence[int]) -> None:
    """Refuses to rewrite so much that other saves would wait long for SQLite's one writer."""
    size, lengths = 0, select(func.sum(func.length(characters.c.sheet)))
    for ids in batches(updated_ids):
        size += await ledger.value(lengths.where(characters.c.id.in_(ids))) or 0
        if size > limits.IMPORT_UPDATED_BYTES:
            raise Refusal(
                "One import may update up to {} MB of saved sheets, so nothing was changed. "
                "Split the file into parts of about {:,} rows.",
                limits.IMPORT_UPDATED_BYTES // 2**20,
                max(updated_ids.index(ids[0]), 1),
            )


def _updatable(viewer: Viewer) -> Executable:
    """Selects the viewer's characters and, for a GM, those of others that are not hidden."""
    return WITHOUT_SHEETS.where(LIVING, or_(OWN, ~characters.c.hidden) if viewer.is_gm else OWN)


def _meant(viewer: Viewer, held: Sequence[Character]) -> dict[str, Character]:
    """Maps each name key to the viewer's own character, or else to the only one of that name."""
    counts = Counter(name_key(character.name) for character in held)
    return {
        key: character
        for character in held
        if counts[key := name_key(character.name)] == 1 or viewer.owns(character)
    }


def _planned(
    viewer: Viewer, roster: Roster, held: Sequence[Character], updating: bool
) -> list[tuple[Character, Entry | None]]:
    """Gives each new character, and each held one with the entry that is to update it."""
    by_key, entries = _meant(viewer, held), roster.entries
    numbering = Numbering([*by_key, *(name_key(entry.name) for entry in entries)])
    namesakes = [by_key.get(name_key(entry.name)) for entry in entries]
    ids = [namesake.id if namesake and updating else new_id() for namesake in namesakes]
    owner = viewer.caller
    planned: list[tuple[Character, Entry | None]] = []
    new_ids = {entry.id: str(new) for entry, new in zip(entries, ids, strict=True) if entry.id}
    for entry, character_id, namesake in zip(entries, ids, namesakes, strict=True):
        # A follower of a leader in the file is pointed at the id that the leader gets here.
        if leader := new_ids.get(entry.sheet.get(FOLLOWS.key, "")):
            entry = replace(entry, sheet=entry.sheet | {FOLLOWS.key: leader})
        if namesake and updating:
            planned.append((namesake, entry))
            continue
        name = numbering.next(entry.written, first=2) if namesake else entry.name
        sheet = {key: data for key, data in entry.sheet.items() if key != PICTURE.key}
        if not roster.whole:
            sheet = sheet_with_typical_body(sheet, viewer.ruleset)
        if GEAR.key in sheet and not roster.whole:
            items = [item | {"from_file": item["quantity"]} for item in sheet[GEAR.key]]
            sheet = sheet | {GEAR.key: items}
        labels = name, entry.group, bool(entry.hidden), False, sheet, viewer.ruleset
        new = Character(character_id, owner.user_id, owner.name, *labels)
        planned.append((replace(new, shared=bool(entry.shared) and not new.hidden), None))
    return planned


async def _changes(
    ledger: Ledger, planned: Sequence[tuple[Character, Entry | None]], whole: bool
) -> AsyncIterator[list[Change]]:
    """Reads only the sheets that are to be updated, a batch at a time."""
    for batch in batches(planned):
        made = [Change(None, new, "Imported") for new, entry in batch if entry is None]
        entries = {held.id: entry for held, entry in batch if entry}
        wanted = CHARACTERS.where(characters.c.id.in_(entries))
        read = {held.id: held for held in await ledger.characters(wanted)} if entries else {}
        updates = (
            Change(read[held_id], after, "Updated from a file")
            for held_id, entry in entries.items()
            if (after := _updated(ledger.viewer, read[held_id], entry, whole)) != read[held_id]
        )
        yield made + await asyncio.to_thread(list, updates)


def _compared(viewer: Viewer, held: Character, entry: Entry, whole: bool) -> Namesake:
    try:
        after = _updated(viewer, held, entry, whole)
    except Refusal as refusal:
        return Namesake(held, [refusal.phrase])
    changed = differences(Change(held, after, ""))
    gear_last = dict(sorted(changed.deltas.items(), key=lambda pair: pair[0] == GEAR.key))
    lines: list[Text] = [*replace(changed, deltas=gear_last).lines(after.creature)]
    lines += [
        Phrase("{}: {} → {}", label.capitalize(), *(_LABELS.get(side, side) for side in sides))
        for label in ("group", "hidden", "shared")
        if len(set(sides := (getattr(held, label), getattr(after, label)))) > 1
    ]
    added = [
        replace(item, quantity=item.quantity - item.from_file).counted
        for item in gear_of(after.creature)
        if item.quantity > item.from_file and not whole
    ]
    return Namesake(held, lines, first_few(added, _KEPT_NAMED) if added else None)


def _updated(viewer: Viewer, before: Character, entry: Entry, whole: bool) -> Character:
    """Merges a file's sheet into the character. An export of ours is a backup, and replaces it."""
    old, sheet, ruleset = dict(before.sheet), entry.sheet, viewer.ruleset
    if not whole:
        given = {key: data for key, data in sheet.items() if key not in entry.implied}
        filed = from_data(entry.name, given, ruleset)
        try:
            merged = updated_from(before.creature, filed, ruleset, lists_gear=entry.lists_gear)
        except Refusal as refusal:
            raise Refusal("{} cannot be updated. {}", before.name, refusal.phrase) from None
        new = to_data(merged, ruleset)
        sheet = old if new == to_data(before.creature, ruleset) else new
    # No file sets or clears a picture: its id could be that of someone else's.
    reserved = {PICTURE.key}
    if not viewer.is_gm:
        reserved |= {key for key, held in ruleset.traits.items() if held.gm_only or held.gm_edits}
    sheet = {key: value for key, value in sheet.items() if key not in reserved}
    sheet |= {key: old[key] for key in reserved & old.keys()}
    if not viewer.owns(before):  # who sees it and where it is filed are its owner's to say
        return replace(before, sheet=sheet)
    group = entry.group if whole else entry.group or before.group
    hidden = before.hidden if entry.hidden is None else entry.hidden
    shared = before.shared if entry.shared is None else entry.shared
    return replace(before, sheet=sheet, group=group, hidden=hidden, shared=shared and not hidden)
