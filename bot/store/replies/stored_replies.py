"""Stores what each reply said, so that its buttons work after a restart."""

import asyncio
import json
import logging
import secrets
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from sqlalchemy import bindparam, exists, select

from bot.faults.tracebacks import without_message
from bot.store.access import Caller
from bot.store.engine.database import Database, Row, StoreUnavailable, to_json
from bot.store.engine.saves import bookkeeping
from bot.store.models import changes, replies
from bot.store.queries import SPACE, USER, bound
from rules import limits

# This marks compressed text, since no JSON starts with it.
_PACKED = "~"
# Shorter JSON gains too little to pay for base64.
_SHORTEST_COMPRESSED = 400
# A reply that holds other users' ids lists their mentions here, and stays searchable for erasure.
MENTIONS = "mentions"


def pack_contents(contents: dict[str, Any]) -> str:
    text = to_json(contents)
    if len(text) < _SHORTEST_COMPRESSED or contents.get(MENTIONS):
        return text
    return _PACKED + b64encode(zlib.compress(text.encode())).decode()


def unpack_contents(text: str) -> Any:
    return json.loads(zlib.decompress(b64decode(text[1:])) if text.startswith(_PACKED) else text)


log = logging.getLogger(__name__)

# Replies wait this long, so that a burst shares one commit and a crash loses little.
BATCH_SECONDS = 0.1
RETRY_SECONDS = 5
# Commands get a turn on the event loop up to this many times while a batch is worded.
_TURNS = 64
# While the database is down, the oldest unsaved replies are dropped.
MOST_WAITING = 5_000
# A file that awaits its import is stored as a reply whose id ends in this.
FILE_SUFFIX = "-file"

OWN_REPLIES = replies.c.space_id == SPACE, replies.c.user_id == USER
_BY_ID = select(replies).where(replies.c.id == bindparam("reply"))
_LAST_ROLL = select(replies).where(*OWN_REPLIES, replies.c.is_roll).order_by(replies.c.id.desc())


def id_at(seconds: float) -> str:
    """Return the prefix of every id that is made at that time."""
    return f"{int(seconds * 1_000_000):014x}"


def oldest_kept_id() -> str:
    return id_at(time.time() - limits.DAYS_KEPT * 86_400)


def new_reply_id() -> str:
    return id_at(time.time()) + secrets.token_hex(4)


@dataclass(frozen=True, slots=True)
class StoredReply:
    """Holds a reply's data. `subjects` are the ids of the saved characters that it shows."""

    id: str
    space_id: int
    user_id: int
    subjects: list[int]
    contents: dict[str, Any]

    @classmethod
    def from_row(cls, row: Row) -> "StoredReply":
        subjects, contents = json.loads(row.subjects), unpack_contents(row.contents)
        return cls(row.id, row.space_id, row.user_id, subjects, contents)

    @property
    def action(self) -> str:
        """Name the action under which a once-only button stores its change, to stop a second."""
        return f"once {self.id}"

    def to_row(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "space_id": self.space_id,
            "user_id": self.user_id,
            "is_roll": "roll" in self.contents,
            "subjects": to_json(self.subjects),
            "contents": pack_contents(self.contents),
        }


class StoredReplies:
    """Writes replies in batches, and finds them again when their buttons are pressed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, Callable[[], StoredReply]] = {}
        self._writing: asyncio.Task[None] | None = None
        self._flushing = asyncio.Lock()

    def keep(self, reply: StoredReply, details: Callable[[], dict[str, Any]] = dict) -> None:
        """Store a reply soon. Until then, it is found in memory.

        `details` gives the contents that are slow to make. It is called when they are first needed.
        """
        self._waiting[reply.id] = cache(lambda: replace(reply, contents=reply.contents | details()))
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_soon())

    async def flush(self) -> None:
        async with self._flushing:
            if rows := await self._waiting_rows():
                with bookkeeping():
                    await self._database.write_one(self._database.upsert(replies), rows)
            for row in rows:
                self._waiting.pop(row["id"], None)

    async def _waiting_rows(self) -> list[dict[str, Any]]:
        """Finish each waiting reply. One that fails is dropped, so that the others are stored."""
        rows = []
        for reply_id, finished in list(self._waiting.items()):
            try:
                rows.append(finished().to_row())
            except Exception as fault:
                log.error("Cannot store a reply: unexpected fault\n%s", without_message(fault))
                self._waiting.pop(reply_id, None)
            if len(rows) % (1 + len(self._waiting) // _TURNS) == 0:
                await asyncio.sleep(0)
        return rows

    async def get(self, reply_id: str) -> StoredReply | None:
        """Return a reply from any space, or None if it has lapsed."""
        if finished := self._waiting.get(reply_id):
            return finished()
        if reply_id < oldest_kept_id():
            return None
        rows = await self._database.read(_BY_ID, {"reply": reply_id})
        return StoredReply.from_row(rows[0]) if rows else None

    async def is_used(self, reply: StoredReply) -> bool:
        """Say whether a once-only button of the reply has stored its change."""
        stored = select(exists().where(changes.c.action == reply.action))
        return bool(await self._database.read_value(stored))

    async def last_roll(self, caller: Caller) -> StoredReply | None:
        await self.flush()
        rows = await self._database.read(_LAST_ROLL.limit(1), bound(caller))
        return StoredReply.from_row(rows[0]) if rows else None

    async def close(self) -> None:
        try:
            await self.flush()
        except StoreUnavailable as fault:
            log.warning("The buttons of %d replies were lost: %s", len(self._waiting), fault)
        if self._writing is not None:
            self._writing.cancel()
            with suppress(asyncio.CancelledError):
                await self._writing

    async def _write_soon(self) -> None:
        while self._waiting:
            await asyncio.sleep(BATCH_SECONDS)
            try:
                await self.flush()
            except StoreUnavailable as fault:
                log.warning("Cannot store replies yet: %s", fault)
                await asyncio.sleep(RETRY_SECONDS)
            except Exception as fault:
                log.error("Cannot store replies: unexpected fault\n%s", without_message(fault))
                await asyncio.sleep(RETRY_SECONDS)
