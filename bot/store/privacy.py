"""Reads out or erases all that is stored about one user, in every space."""

import asyncio
import json
import re
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, case, delete, func, literal, or_, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.access import personal_space
from bot.store.characters.pictures import beyond_recall
from bot.store.engine.database import Database, Row, to_json
from bot.store.models import (
    FORGOTTEN,
    campaigns,
    changes,
    characters,
    foes,
    homebrew_tables,
    members,
    pictures,
    replies,
    seeds,
    setting_changes,
    spaces,
    users,
)
from bot.store.queries import STOCKED
from bot.store.replies.stored_replies import FILE_SUFFIX, StoredReplies, unpack_contents
from rules.core.common_traits import FOLLOWS

_JSON_COLUMNS = {"sheet", "before", "after", "roll", "subjects", "contents", "settings", "cells"}
_LONG_COLUMNS = {*_JSON_COLUMNS, "image"}
_DERIVED_COLUMNS = {"name_key", "search_key", "group_key", "action", "position", "left_by"}
_BATCH, _BATCH_OF_REPLIES = 500, 100
_KEYS_AT_ONCE = 10_000
_BATCH_CHARACTERS = 1_000_000
_NOT_YOURS = "Left out: it tells of a character that is not yours."
_A_FILE = to_json("Left out: the rows of a file of yours that awaits import.")
_IS_FILE = replies.c.id.endswith(FILE_SUFFIX)
_REPLY_CONTENTS = case((_IS_FILE, _A_FILE), else_=replies.c.contents).label("contents")
_WORD = re.compile(r"[^\W_]+|[^\w\s\\]")

Rows = Iterator[dict[str, Any]]


def _decoded(rows: Sequence[Row], own_ids: set[int]) -> Rows:
    for row in rows:
        decoded = row._asdict()
        for name in _JSON_COLUMNS.intersection(decoded):
            decode = unpack_contents if name == "contents" else json.loads
            decoded[name] = decode(decoded[name])
        if "image" in decoded:
            decoded["image"] = "data:image/webp;base64," + b64encode(decoded["image"]).decode()
        if not own_ids.issuperset(decoded.pop("subjects", ())):
            decoded["contents"] = _NOT_YOURS
        yield decoded


class Privacy:
    def __init__(self, database: Database, stored_replies: StoredReplies) -> None:
        self._database = database
        self._stored_replies = stored_replies

    async def everything(self, user_id: int) -> AsyncIterator[tuple[str, Rows]]:
        """Yields the user's data kind by kind, in batches that any thread may decode.

        Other people's characters are left out: they may be hidden now.
        """
        await self._stored_replies.flush()
        owned = select(characters.c.id).where(characters.c.owner_id == user_id)
        own_ids = {row.id for row in await self._database.read(owned)}
        theirs = changes.c.character_id.in_(owned)
        involved = or_(changes.c.user_id == user_id, changes.c.former_owner_id == user_id)
        joined = campaigns.c.id.in_(select(members.c.space_id).where(members.c.user_id == user_id))
        pictured = or_(
            pictures.c.user_id == user_id,
            pictures.c.id.in_(owned.with_only_columns(characters.c.picture_id)),
            pictures.c.id.in_(select(changes.c.picture_id).where(theirs)),
        )
        own_space = personal_space(user_id)
        kinds = {
            "units": (users, users.c.id == user_id),
            "personal_settings": (spaces, spaces.c.id == own_space),
            "personal_homebrew": (homebrew_tables, homebrew_tables.c.space_id == own_space),
            "memberships": (members, members.c.user_id == user_id),
            "campaigns": (campaigns, or_(joined, campaigns.c.gm_id == user_id)),
            "characters": (characters, characters.c.owner_id == user_id),
            "pictures": (pictures, pictured),
            "foes": (foes, foes.c.character_id.in_(owned)),
            "history": (changes, theirs),
            "changes_to_others_characters": (changes, involved & ~theirs),
            "seeds": (seeds, seeds.c.user_id == user_id),
            "settings_changed": (setting_changes, setting_changes.c.user_id == user_id),
            "replies": (replies, replies.c.user_id == user_id),
        }
        for kind, (table, wanted) in kinds.items():
            columns = [column for column in table.c if column.name not in _DERIVED_COLUMNS]
            if kind == "changes_to_others_characters":
                columns = [changes.c.space_id, changes.c.at]
            shown = select(*(_REPLY_CONTENTS if c is replies.c.contents else c for c in columns))
            async for batch in self._batches(table, shown, wanted):
                yield kind, _decoded(await self._database.read(batch), own_ids)

    async def _batches(
        self, table: Table, shown: Select[Any], wanted: ColumnElement[bool]
    ) -> AsyncIterator[Select[Any]]:
        """Yields one or more short queries, as a long read keeps erased rows in SQLite's log."""
        if "id" not in table.c:  # a few short rows for each server
            yield shown.where(wanted)
            return
        key = table.c.id
        long_columns = (column for column in shown.selected_columns if column.name in _LONG_COLUMNS)
        sizes = select(key, sum(map(func.length, long_columns), literal(0))).order_by(key)
        keys = first = select(key).where(wanted).order_by(key).limit(_KEYS_AT_ONCE).correlate(None)
        batch: list[Any] = []
        held = 0
        while rows := await self._database.read(sizes.where(key.in_(keys))):
            for row_id, size in rows:
                if batch and (held + size > _BATCH_CHARACTERS or len(batch) == _BATCH):
                    yield shown.where(key.in_(batch)).order_by(key)
                    batch, held = [], 0
                batch.append(row_id)
                held += size
            keys = first.where(key > rows[-1][0])
        yield shown.where(key.in_(batch)).order_by(key)

    async def stocked(self, user_id: int) -> dict[int, str]:
        """Names, by id, the user's shared characters that hold gear, in every server."""
        c = characters.c
        theirs = select(c.id, c.name).where(STOCKED, c.owner_id == user_id, c.space_id > 0)
        return {row.id: row.name for row in await self._database.read(theirs.order_by(c.name_key))}

    async def forget(self, user_id: int) -> int:
        """Erases the user, and returns how many characters went. Others' histories stay."""
        await self._stored_replies.flush()
        own = characters.c.owner_id == user_id
        uploaded = pictures.update().where(pictures.c.user_id == user_id)
        given = changes.update().where(changes.c.former_owner_id == user_id)
        async with self._database.write() as connection:
            await _erase_replies_about(connection, own)
            erased = await connection.execute(delete(characters).where(own))
            for statement in (
                uploaded.values(user_id=None, previewed_at=None),
                delete(pictures).where(beyond_recall()),
                delete(replies).where(replies.c.contents.contains(f"<@{user_id}>")),
                given.values(former_owner_id=FORGOTTEN),
                campaigns.update().where(campaigns.c.gm_id == user_id).values(gm_id=None),
                delete(users).where(users.c.id == user_id),
                delete(spaces).where(spaces.c.id == personal_space(user_id)),
            ):
                await connection.execute(statement)
            for table in (replies, seeds, members):
                await connection.execute(delete(table).where(table.c.user_id == user_id))
            for table in (changes, setting_changes):
                made = table.update().where(table.c.user_id == user_id)
                await connection.execute(made.values(user_id=None))
        await self._database.scrub()
        return erased.rowcount


async def _erase_replies_about(connection: AsyncConnection, own: ColumnElement[bool]) -> None:
    """Erases each reply that shows one of those characters, or a follower of one, or names one."""
    owned = (await connection.execute(select(characters.c.id, characters.c.name).where(own))).all()
    # They may have moved among the tables of their servers.
    placed = characters.outerjoin(campaigns, campaigns.c.id == characters.c.space_id)
    server_id = func.coalesce(campaigns.c.server_id, characters.c.space_id)
    servers = select(server_id).select_from(placed).where(own).correlate(None)
    tables = union(servers, select(campaigns.c.id).where(campaigns.c.server_id.in_(servers)))
    ids = {character.id for character in owned}
    ids |= await _ever_followed(connection, characters.c.space_id.in_(tables), ids)
    renames = await connection.execute(_former("@name", own))
    old_names = (json.loads(row.before)["@name"] for row in renames)
    worded = map(_words, chain((row.name for row in owned), old_names))
    names = await asyncio.to_thread(set, filter(None, worded))
    lengths = set(map(len, names))

    def tells(reply: Row) -> bool:
        if not ids.isdisjoint(json.loads(reply.subjects)):
            return True
        # Others are named in the options of a button that runs a command, and by a board.
        contents = unpack_contents(reply.contents)
        naming = [command["options"] for command in contents.get("run", ())]
        if "encounter" in contents:
            naming += [contents.get("pages"), contents.get("more")]
        return not names.isdisjoint(_runs_of_words(naming, lengths))

    nearby = select(replies.c.id).where(replies.c.space_id.in_(tables), ~_IS_FILE)
    for batch in (await connection.scalars(nearby)).partitions(_BATCH_OF_REPLIES):
        rows = (await connection.execute(select(replies).where(replies.c.id.in_(batch)))).all()
        if found := await asyncio.to_thread(list, (row.id for row in rows if tells(row))):
            await connection.execute(delete(replies).where(replies.c.id.in_(found)))


def _former(key: str, whose: ColumnElement[bool]) -> Select[int, str]:
    """Selects the changes to those characters that replaced a text in that field."""
    theirs = changes.c.character_id.in_(select(characters.c.id).where(whose))
    replaced = changes.c.before.contains(f'"{key}":"')
    return select(changes.c.character_id, changes.c.before).where(theirs, replaced)


async def _ever_followed(
    connection: AsyncConnection, nearby: ColumnElement[bool], leaders: set[int]
) -> set[int]:
    """Finds who follows or has followed one of the leaders, since a sheet names its leader."""
    now = select(characters.c.id, characters.c.leader_id).where(nearby)
    rows = await connection.execute(now.where(characters.c.leader_id.is_not(None)))
    found = {follower for follower, leader in rows if leader in leaders}
    earlier = await connection.execute(_former(FOLLOWS.key, nearby))
    left = (
        follower
        for follower, before in earlier
        if int(json.loads(before).get(FOLLOWS.key) or 0) in leaders
    )
    await asyncio.to_thread(found.update, left)
    return found


def _runs_of_words(data: Any, lengths: set[int]) -> Iterator[tuple[str, ...]]:
    """Yields each run of so many words, from all the text in a value that was read from JSON."""
    if isinstance(data, str):
        words = _words(data)
        yield from (words[at : at + length] for length in lengths for at in range(len(words)))
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _runs_of_words(part, lengths)


def _words(text: str) -> tuple[str, ...]:
    """Splits text into whole words, whatever its capitals and Markdown escapes."""
    return tuple(_WORD.findall(text.casefold()))
