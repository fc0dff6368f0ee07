"""Finds and erases the stored replies that tell of one owner's characters."""

import asyncio
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.engine.database import Row
from bot.store.models import campaigns, changes, characters, replies
from bot.store.replies.packing import unpack_contents
from bot.store.replies.stored_replies import FILE_SUFFIX
from rules.core.common_traits import FOLLOWS

_BATCH = 100
_WORD = re.compile(r"[^\W_]+|[^\w\s\\]")
# A reply can hold the name of a character that is not among its subjects: in the options of
# a button that runs a command, and in the More and later pages of a board.
_RUN, _BOARD, _PAGES, _MORE = "run", "encounter", "pages", "more"


async def erase_replies_about(connection: AsyncConnection, owner_id: int) -> None:
    """Erase each reply that shows one of their characters, or a follower of one, or names one."""
    own = characters.c.owner_id == owner_id
    owned = (await connection.execute(select(characters.c.id, characters.c.name).where(own))).all()
    tables = _tables_beside(own)
    ids = {character_id for character_id, _ in owned}
    ids |= await _ever_followed(connection, tables, ids)
    renames = select(changes.c.before).where(
        changes.c.character_id.in_(select(characters.c.id).where(own)),
        changes.c.before.contains('"@name":"'),
    )
    old_names = (json.loads(row)["@name"] for row in await connection.scalars(renames))
    names = await asyncio.to_thread(_Names, chain((name for _, name in owned), old_names))

    def telling(rows: Sequence[Row]) -> list[str]:
        return [
            reply_id
            for reply_id, subjects, contents in rows
            if not ids.isdisjoint(json.loads(subjects))
            or any(map(names.occur_in, _texts_naming_others(unpack_contents(contents))))
        ]

    nearby = select(replies.c.id).where(
        replies.c.space_id.in_(tables), ~replies.c.id.endswith(FILE_SUFFIX)
    )
    stored = select(replies.c.id, replies.c.subjects, replies.c.contents)
    for batch in (await connection.scalars(nearby)).partitions(_BATCH):
        rows = (await connection.execute(stored.where(replies.c.id.in_(batch)))).all()
        if found := await asyncio.to_thread(telling, rows):
            await connection.execute(delete(replies).where(replies.c.id.in_(found)))


def _tables_beside(wanted: ColumnElement[bool]) -> Any:
    """Select every space of those characters' servers, since they may have moved among them."""
    theirs = characters.outerjoin(campaigns, campaigns.c.id == characters.c.space_id)
    server_id = func.coalesce(campaigns.c.server_id, characters.c.space_id)
    servers = select(server_id).select_from(theirs).where(wanted).correlate(None)
    return union(servers, select(campaigns.c.id).where(campaigns.c.server_id.in_(servers)))


async def _ever_followed(connection: AsyncConnection, tables: Any, leaders: set[int]) -> set[int]:
    """Find who follows or has followed one of the leaders, since a sheet names its leader."""
    nearby = characters.c.space_id.in_(tables)
    now = select(characters.c.id, characters.c.leader_id).where(nearby)
    rows = await connection.execute(now.where(characters.c.leader_id.is_not(None)))
    found = {follower for follower, leader in rows if leader in leaders}
    earlier = select(changes.c.character_id, changes.c.before).where(
        changes.c.character_id.in_(select(characters.c.id).where(nearby)),
        changes.c.before.contains(f'"{FOLLOWS.key}":"'),
    )
    left = (
        follower
        for follower, before in await connection.execute(earlier)
        if int(json.loads(before).get(FOLLOWS.key) or 0) in leaders
    )
    await asyncio.to_thread(found.update, left)
    return found


def _texts_naming_others(contents: dict[str, Any]) -> Iterator[str]:
    yield from _texts([command["options"] for command in contents.get(_RUN, ())])
    if _BOARD in contents:
        yield from _texts([contents.get(_PAGES), contents.get(_MORE)])


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


class _Names:
    """Finds names in text as whole words, whatever their capitals and Markdown escapes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {_words(name) for name in names} - {()}
        self._lengths = {len(name) for name in self._names}

    def occur_in(self, text: str) -> bool:
        words = _words(text)
        return any(
            words[start : start + length] in self._names
            for length in self._lengths
            for start in range(len(words))
        )


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))
