"""Stores each space's own size tables.

A space's settings hold only their digests, which every command reads anyway. A digest names one
table for ever, so a process may keep the game that it built, whatever the others then change.
"""

import asyncio
import hashlib
import json
import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select

from bot.store.access import HOMEBREW, SYSTEMS_OFF, Caller, Viewer
from bot.store.engine.database import Database
from bot.store.engine.transactions import StorePart, Transaction
from bot.store.models import homebrew_tables as tables
from bot.store.queries import SPACE
from bot.store.tables.servers import change_settings, read_settings
from rules import limits
from rules.core.system import System
from rules.homebrew.game import system_of
from rules.homebrew.table import SizeTable, from_rows
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.refusal import Refusal

GAMES_KEPT = 512

_HERE = tables.c.space_id == SPACE
_IN_USE = tables.c.removed_at.is_(None)


@dataclass(frozen=True)
class StoredTable:
    digest: str
    name: str
    cells: str

    @classmethod
    def of(cls, table: SizeTable) -> "StoredTable":
        cells = json.dumps(table.rows, ensure_ascii=False)
        digest = hashlib.blake2b(f"{table.name}\n{cells}".encode(), digest_size=16).hexdigest()
        return cls(digest, table.name, cells)

    def read(self) -> SizeTable:
        return from_rows(self.name, json.loads(self.cells))


def check_room(in_use: int) -> None:
    if in_use >= limits.HOMEBREW_TABLES:
        raise Refusal(
            "The limit is {} homebrew tables here. Make room with `/homebrew remove`.",
            limits.HOMEBREW_TABLES,
        )


class Homebrew(StorePart):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._games: OrderedDict[str, System] = OrderedDict()

    async def games(self, caller: Caller, digests: Sequence[str]) -> tuple[System, ...]:
        """Returns those tables' games, reading only those that this process has not used lately."""
        found = {digest: self._games[digest] for digest in digests if digest in self._games}
        if missing := [digest for digest in digests if digest not in found]:
            for stored in await self._stored(caller, tables.c.digest.in_(missing)):
                table = await asyncio.to_thread(stored.read)
                found[stored.digest] = self._games.get(stored.digest) or system_of(table)
        for digest, game in found.items():
            self._games[digest] = game
            self._games.move_to_end(digest)
        while len(self._games) > GAMES_KEPT:
            self._games.popitem(last=False)
        return tuple(found[digest] for digest in digests if digest in found)

    async def all(self, viewer: Viewer) -> list[StoredTable]:
        return await self._stored(viewer.caller, _IN_USE)

    async def named(self, viewer: Viewer, name: str) -> StoredTable:
        kept = await self.all(viewer)
        for stored in kept:
            if loose_key(stored.name) == loose_key(name):
                return stored
        hint = did_you_mean(name, by_loose_key(stored.name for stored in kept))
        raise Refusal(
            "There is no homebrew table called {} here. {}See `/homebrew list`.", quoted(name), hint
        )

    async def put(self, viewer: Viewer, table: StoredTable, replacing: str | None) -> None:
        """Adds it, switched on. `replacing` is the digest of the namesake that it may replace."""
        viewer.require_gm("add a homebrew table")
        key = loose_key(table.name)
        async with self._write(viewer.caller) as write:
            rows = await write.run(select(tables.c.digest, tables.c.name).where(_HERE, _IN_USE))
            in_use = {loose_key(name): digest for digest, name in rows}
            if key not in in_use:
                check_room(len(in_use))
            elif in_use[key] not in (replacing, table.digest):
                raise Refusal(
                    "Another table has been called {} since. See `/homebrew show`.",
                    quoted(table.name),
                )
            await _swap(write, in_use.get(key), table)

    async def remove(self, viewer: Viewer, name: str) -> StoredTable:
        viewer.require_gm("remove a homebrew table")
        stored = await self.named(viewer, name)
        async with self._write(viewer.caller) as write:
            await _swap(write, stored.digest, None)
        return stored

    async def restore(self, viewer: Viewer, digest: str, replacing: str | None) -> StoredTable:
        """Brings back one that was removed or replaced."""
        viewer.require_gm("bring a homebrew table back")
        found = await self._stored(viewer.caller, tables.c.digest == digest)
        if not found:
            raise Refusal("That table is no longer kept. Upload it again with `/homebrew add`.")
        await self.put(viewer, found[0], replacing)
        return found[0]

    async def _stored(self, caller: Caller, wanted: ColumnElement[bool]) -> list[StoredTable]:
        statement = select(tables.c.digest, tables.c.name, tables.c.cells)
        rows = await self._read(caller, statement.where(_HERE, wanted))
        return sorted((StoredTable(*row) for row in rows), key=lambda table: loose_key(table.name))


async def _swap(write: Transaction, old: str | None, new: StoredTable | None) -> None:
    """Takes out the table with the digest `old`, and puts `new` in its place."""
    settings = await read_settings(write, write.caller.space_id)
    digests, off = settings.get(HOMEBREW, []), settings.get(SYSTEMS_OFF, [])
    at = digests.index(old) if old in digests else len(digests)
    digests[at : at + 1] = [new.digest] if new else []
    changed = {HOMEBREW: digests or None}
    if new and (key := loose_key(new.name)) in off:
        changed[SYSTEMS_OFF] = [other for other in off if other != key] or None
    await change_settings(write, changed)
    is_old = tables.c.digest == old
    await write.run(tables.update().where(_HERE, is_old).values(removed_at=int(time.time())))
    if new:
        row = {"space_id": write.caller.space_id, "removed_at": None, **vars(new)}
        await write.put(tables, [row], "removed_at")
    removed = select(tables.c.digest).where(_HERE, ~_IN_USE)
    newest = await write.column(removed.order_by(tables.c.removed_at.desc(), is_old.desc()))
    if oldest := newest[limits.HOMEBREW_REMOVED :]:
        await write.run(delete(tables).where(_HERE, tables.c.digest.in_(oldest)))
