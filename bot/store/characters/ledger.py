"""Every change to a character passes through here, to be checked, stored and put in history."""

import asyncio
import re
import time
from collections.abc import AsyncIterable, AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from sqlalchemy import Executable, bindparam, exc, insert, select, update

from bot.store.access import UNREAD, Character, Viewer, character_not_found
from bot.store.characters.foes import update_boards
from bot.store.characters.party import ACTIVATE_FIRST, party_columns
from bot.store.engine.database import to_json
from bot.store.engine.transactions import BATCH, StorePart, Transaction, batches, read_characters
from bot.store.models import LABELS, LEFT_SPACE, SIDE, changes, characters
from bot.store.queries import CHARACTERS, COUNT_OWN, HERE, LIVING, OWN, WITHOUT_SHEETS, bound
from rules import limits
from rules.changes.differences import Differences
from rules.changes.estimates import estimated_from
from rules.core.common_traits import PICTURE
from rules.inventory.armor import ARMOR
from rules.inventory.gear import GEAR
from rules.text.names import Numbering, loose_key, name_key
from rules.text.refusal import Refusal

STANDS, UNDONE, UNDOING = "stands", "undone", "undoing"
RENUMBERED = "Renumbered"
# The armour that is worn comes and goes with its item.
_GEAR_FIELDS = {GEAR.key, ARMOR.key}

_NAMES_HELD = select(characters.c.name_key, characters.c.hidden).where(HERE, OWN, LIVING)
_HIDDEN = WITHOUT_SHEETS.where(OWN, LIVING, characters.c.hidden).order_by(characters.c.name_key)
_INSERT = insert(characters)
_UPDATE = update(characters).where(characters.c.id == bindparam("character"))
_RECORD = insert(changes)
_BY_ID = CHARACTERS.where(characters.c.id == bindparam("character"))


class NameTaken(Refusal):
    def __init__(self, name: str, free: str | None = None) -> None:
        super().__init__(
            "Its owner already has a character called {}, and capitals make no difference. "
            "Choose another name, such as `{}`.",
            name,
            free or f"{name[: limits.NAME_CHARACTERS - 2]} 2",
        )


@dataclass(frozen=True, slots=True)
class Change:
    """Describes one change to one character. `before` is None if the character is new."""

    before: Character | None
    after: Character
    summary: str
    # Whether only a GM may undo it.
    gm_only: bool = False
    # A hidden character that gives up its name to a visible one. Nobody chose this change.
    renumbered: bool = False
    # GAVE or GOT, for one side of a hand-over of gear. The two are undone only together.
    side: str | None = None
    # For a move, the space that the character left.
    left_space: int | None = None
    # Whether anyone may make it to a shared character, so long as it changes only gear.
    sharers_may: bool = False

    @property
    def adds_to_owner(self) -> bool:
        """Says whether its owner has one more character here than before."""
        if self.before is None or self.before.deleted or self.left_space:
            return True
        return self.before.owner_id != self.after.owner_id

    def without_sheets(self) -> "Change":
        before = self.before and replace(self.before, sheet=UNREAD)
        return replace(self, before=before, after=replace(self.after, sheet=UNREAD))


def fields(character: Character) -> dict[str, Any]:
    labels = {key: getattr(character, name) for key, name in LABELS.items()}
    return labels if character.sheet is UNREAD else {**character.sheet, **labels}


def differences(change: Change) -> Differences:
    if change.before is None:
        return Differences.between({"@deleted": True}, {"@deleted": False}, change.after.ruleset)
    return Differences.between(fields(change.before), fields(change.after), change.after.ruleset)


def _needs_gm(change: Change, key: str) -> bool:
    ruleset = change.after.ruleset
    if key not in ruleset.traits or not ruleset.traits[key].gm_only:
        return False
    # A size that only comes or goes with its estimate is no GM's ruling.
    holders = (side for side in (change.before, change.after) if side and key in side.sheet)
    return not all(estimated_from(holder.creature, key, ruleset) for holder in holders)


def set_by_gm(character: Character) -> str | None:
    """Finds the key of a trait on the character's sheet that only a GM may set."""
    whole = Change(None, character, "")
    return next((key for key in character.sheet if _needs_gm(whole, key)), None)


class Naming:
    """Hands out one owner's names so that no visible name hints at a hidden character.

    Visible characters are numbered as if none were hidden, and hidden ones give way.
    """

    def __init__(self, held: Mapping[str, bool]) -> None:
        self._hidden = {key for key, hidden in held.items() if hidden}
        self._among_visible = Numbering(held.keys() - self._hidden)
        self.among_all = Numbering(held)
        # The keys of the hidden characters whose names have been handed out.
        self.displaced: set[str] = set()

    def take(self, name: str, hidden: bool, *, numbered: bool = False) -> str:
        """Gives "Wolf" if it is free, else "Wolf 2". If `numbered`, it starts at "Wolf 1"."""
        among = self.among_all if hidden else self._among_visible
        name = among.next(name) if numbered else among.free(name)
        self.among_all.take(name)
        self._among_visible.take(name)
        if name_key(name) in self._hidden:
            self.displaced.add(name_key(name))
        return name


class Ledger(Transaction):
    """Loads and changes characters for one viewer, inside a transaction that is open already."""

    def __init__(self, write: Transaction, viewer: Viewer) -> None:
        super().__init__(write.database, write.connection, viewer.caller)
        self.viewer = viewer
        self._namings: dict[int, Naming] = {}

    async def characters(self, statement: Executable, **values: Any) -> list[Character]:
        """Runs a query that is built on `queries.CHARACTERS` or `queries.WITHOUT_SHEETS`."""
        rows = await self.rows(statement, **values)
        return await read_characters(rows, self.viewer, creatures=False)

    async def load(self, character_id: int) -> Character | None:
        values = bound(self.caller, character=character_id)
        rows = await self.database.fetch(self.connection, _BY_ID, values)
        return Character.from_row(rows[0], self.viewer.ruleset) if rows else None

    async def living(self, character_id: int) -> Character:
        character = await self.load(character_id)
        if character is None or character.deleted or not self.viewer.sees(character):
            raise character_not_found()
        return character

    async def controlled(self, character_id: int, *, sharers_may: bool = False) -> Character:
        character = await self.living(character_id)
        self.viewer.require_control(character, sharers_may=sharers_may)
        return character

    async def all_controlled(
        self, ids: Sequence[int], known: Mapping[int, Character] | None = None
    ) -> list[Character]:
        """Loads them in that order. Refused unless each is shared, or the viewer's to change.

        One that is still as it is in `known` is given as that object, and so is held only once.
        """
        if len(ids) == 1:
            return [await self.controlled(ids[0], sharers_may=True)]
        found = {}
        for batch in batches(ids):
            for now in await self.characters(CHARACTERS.where(LIVING, characters.c.id.in_(batch))):
                found[now.id] = known[now.id] if known and known.get(now.id) == now else now
        if len(found) < len(ids):
            raise character_not_found()
        for character in found.values():
            self.viewer.require_control(character, sharers_may=True)
        return [found[character_id] for character_id in ids]

    async def naming(self, owner_id: int) -> Naming:
        if owner_id not in self._namings:
            held = await self.run(_NAMES_HELD, user=owner_id)
            self._namings[owner_id] = Naming({row.name_key: row.hidden for row in held})
        return self._namings[owner_id]

    async def renumber_hidden(self) -> list[Change]:
        """Finds new names for the hidden characters whose names have been handed out."""
        made = []
        for owner_id, naming in self._namings.items():
            for old in await self.characters(_HIDDEN, user=owner_id) if naming.displaced else ():
                if name_key(old.name) in naming.displaced:
                    name = naming.among_all.next(re.sub(r" \d+$", "", old.name), first=2)
                    made.append(Change(old, replace(old, name=name), RENUMBERED, renumbered=True))
            naming.displaced.clear()
        return made

    async def apply(self, chosen: Sequence[Change], *, undoing: bool = False) -> list[Change]:
        """Stores the changes as one action, for one undo. Returns them, and any renumbering."""
        renumbered = await self.renumber_hidden()
        await self.store_unrecorded(renumbered)  # their names must be free before anyone takes them
        made = [*chosen, *renumbered]
        for first in range(0, len(made), BATCH):
            await self._record(made[first : first + BATCH], first, undoing)
        await self._finish(made, undoing)
        return made

    async def store_unrecorded(self, made: Sequence[Change]) -> None:
        """Stores changes that are nobody's to undo. The caller checks that they are allowed."""
        await self._store([self._row(change) for change in made])

    async def apply_in_batches(
        self, work: AsyncIterable[Sequence[Change]], *, undoing: bool = False
    ) -> list[Change]:
        """Stores an action whose sheets would not fit in memory together.

        Returns its changes. Those that shared a batch are without their sheets.
        """
        made: list[Change] = []
        async for batch in work:
            if batch:
                await self._record(batch, len(made), undoing)
            made += batch if len(batch) == 1 else map(Change.without_sheets, batch)
        await self._finish(made, undoing)
        return made

    async def activate_if_first(self, character: Character) -> bool:
        """Makes it its owner's active character if they have none, and says whether it did."""
        values = bound(self.caller, user=character.owner_id, character=character.id)
        return await self.database.change(self.connection, ACTIVATE_FIRST, [values])

    async def _record(self, batch: Sequence[Change], first: int, undoing: bool) -> None:
        def prepare() -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
            history = [self._entry(at, change, undoing) for at, change in enumerate(batch, first)]
            return history, [self._row(change) for change in batch]

        # A single change is quicker to prepare than a trip to a thread.
        history, rows = await asyncio.to_thread(prepare) if len(batch) > 1 else prepare()
        await self._store(rows)
        try:
            await self.database.change(self.connection, _RECORD, history)
        except exc.IntegrityError:
            raise Refusal(
                "That is done already, so nothing more was stored. See `/character list`."
            ) from None

    async def _finish(self, made: Sequence[Change], undoing: bool) -> None:
        if not made:
            return
        for owner_id in {change.after.owner_id for change in made if change.adds_to_owner}:
            values = bound(self.caller, user=owner_id)
            [(held,)] = await self.database.fetch(self.connection, COUNT_OWN, values)
            if held > limits.CHARACTERS_PER_OWNER:
                raise Refusal(
                    "That would pass the limit of {:,} characters for one owner in a server. "
                    "Make room with `/character delete`.",
                    limits.CHARACTERS_PER_OWNER,
                )
        chosen = (change for change in made if not change.renumbered)
        kept = [(change.before, change.after) for change in chosen if change.before]
        await update_boards(self, kept, undoing, self.viewer.is_gm)
        await self.remember(self.caller)

    def _entry(self, position: int, change: Change, undoing: bool) -> dict[str, Any]:
        """Checks that the viewer may make the change, and gives its row of the history."""
        viewer, before = self.viewer, change.before
        changed = differences(change)
        if not change.renumbered:
            stowing = change.sharers_may and changed.deltas.keys() <= _GEAR_FIELDS
            viewer.require_control(before or change.after, sharers_may=stowing)
        if change.after.hidden and change.after.shared:
            raise Refusal(
                "{} cannot be both hidden and shared. Set one of those fields to `no`.",
                change.after.name,
            )
        old, new = changed.to_data()
        if change.side:
            old[SIDE] = change.side
        if change.left_space:
            old[LEFT_SPACE] = change.left_space
        reserved = [key for key in changed.deltas if _needs_gm(change, key)]
        if reserved:
            viewer.require_gm(f"change a character's {viewer.ruleset.traits[reserved[0]].label}")
        given = before is not None and before.owner_id != change.after.owner_id
        return {
            "action": viewer.caller.action,
            "position": position,
            "space_id": viewer.caller.space_id,
            "character_id": change.after.id,
            "user_id": viewer.caller.user_id,
            "former_owner_id": before.owner_id if before and given else None,
            "at": int(time.time()),
            "summary": change.summary,
            "before": to_json(old),
            "after": to_json(new),
            "gm_only": change.gm_only or bool(reserved),
            "state": UNDOING if undoing else STANDS,
            "picture_id": _picture_id(old),
        }

    def _row(self, change: Change) -> dict[str, Any]:
        """Gives the values to write. A sheet that did not change is left out."""
        character = change.after
        row = {
            "owner_id": character.owner_id,
            "name": character.name,
            "name_key": name_key(character.name),
            "search_key": loose_key(character.name),
            "group_name": character.group,
            "group_key": character.group and name_key(character.group),
            "hidden": character.hidden,
            "shared": character.shared,
            "deleted_at": int(time.time()) if character.deleted else None,
        }
        if change.before is None or change.before.sheet is not character.sheet:
            row |= {"sheet": to_json(character.sheet), **party_columns(character.sheet)}
            row["picture_id"] = _picture_id(character.sheet)
        new = {"id": character.id, "space_id": self.caller.space_id}
        return row | ({"character": character.id} if change.before else new)

    async def _store(self, rows: Sequence[dict[str, Any]]) -> None:
        try:
            # Rows that are written together must have the same columns.
            for columns, alike in groupby(rows, key=dict.keys):
                statement = _INSERT if "id" in columns else _UPDATE
                await self.database.change(self.connection, statement, list(alike))
        except exc.IntegrityError:
            raise NameTaken(rows[0]["name"]) from None


class LedgerPart(StorePart):
    """This is a part of the store that changes characters."""

    @asynccontextmanager
    async def _ledger(self, viewer: Viewer) -> AsyncIterator[Ledger]:
        async with self._write(viewer.caller) as write:
            yield Ledger(write, viewer)


def _picture_id(data: Mapping[str, Any]) -> int | None:
    return PICTURE.load(data[PICTURE.key]) if data.get(PICTURE.key) else None
