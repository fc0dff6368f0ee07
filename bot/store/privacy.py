"""All that is stored about one user, in every space: reading it out, and erasing it."""

import json
from typing import Any

from sqlalchemy import Table, delete, or_, select

from bot.store.access import personal_space
from bot.store.database import Database
from bot.store.models import (
    changes,
    characters,
    members,
    replies,
    seeds,
    setting_changes,
    spaces,
    users,
)
from bot.store.records import FILE_SUFFIX, Records

_JSON_COLUMNS = {"sheet", "before", "after", "roll", "subjects", "contents", "settings"}
_WORKED_OUT = {"name_key", "search_key", "group_key", "action", "position"}
_BATCH = 500

Rows = list[dict[str, Any]]


class Privacy:
    def __init__(self, database: Database, records: Records) -> None:
        self._database = database
        self._records = records

    async def everything(self, user_id: int) -> dict[str, Rows]:
        """By kind. Other people's characters are left out: they may be hidden now."""
        await self._records.flush()
        owned = select(characters.c.id).where(characters.c.owner_id == user_id)
        theirs = changes.c.character_id.in_(owned)
        involved = or_(changes.c.user_id == user_id, changes.c.former_owner_id == user_id)
        found = {
            "units": await self._rows(users, users.c.id == user_id),
            "personal_settings": await self._rows(spaces, spaces.c.id == personal_space(user_id)),
            "memberships": await self._rows(members, members.c.user_id == user_id),
            "characters": await self._rows(characters, characters.c.owner_id == user_id),
            "history": await self._rows(changes, theirs),
            "changes_to_others_characters": [
                {"space_id": row["space_id"], "at": row["at"]}
                for row in await self._rows(changes, involved & ~theirs)
            ],
            "seeds": await self._rows(seeds, seeds.c.user_id == user_id),
            "settings_changed": await self._rows(
                setting_changes, setting_changes.c.user_id == user_id
            ),
            "replies": await self._rows(replies, replies.c.user_id == user_id),
        }
        own_ids = {row["id"] for row in found["characters"]}
        for reply in found["replies"]:
            if not own_ids.issuperset(reply.pop("subjects")):
                reply["contents"] = "Left out: it tells of a character that is not yours."
            elif reply["id"].endswith(FILE_SUFFIX):
                reply["contents"] = "Left out: the rows of a file of yours that awaits import."
        return found

    async def _rows(self, table: Table, wanted: Any) -> Rows:
        columns = [column for column in table.c if column.name not in _WORKED_OUT]
        names = [column.name for column in columns]
        return [
            {
                name: json.loads(value) if name in _JSON_COLUMNS else value
                for name, value in zip(names, row, strict=True)
            }
            for row in await self._database.read(select(*columns).where(wanted))
        ]

    async def forget(self, user_id: int) -> int:
        """Returns how many characters went. Others' histories stay, without the user's name."""
        await self._records.flush()
        own = characters.c.owner_id == user_id
        async with self._database.write() as connection:
            own_ids = set(await connection.scalars(select(characters.c.id).where(own)))
            nearby = select(replies.c.id, replies.c.subjects).where(
                replies.c.space_id.in_(select(characters.c.space_id).where(own)),
                replies.c.subjects != "[]",
            )
            about_theirs = [
                record_id
                for record_id, subjects in await connection.execute(nearby)
                if not own_ids.isdisjoint(json.loads(subjects))
            ]
            for first in range(0, len(about_theirs), _BATCH):
                batch = about_theirs[first : first + _BATCH]
                await connection.execute(delete(replies).where(replies.c.id.in_(batch)))
            for statement in (
                delete(characters).where(own),
                delete(changes).where(changes.c.former_owner_id == user_id),
                *(
                    delete(table).where(table.c.user_id == user_id)
                    for table in (replies, seeds, members)
                ),
                delete(users).where(users.c.id == user_id),
                delete(spaces).where(spaces.c.id == personal_space(user_id)),
                *(
                    table.update().where(table.c.user_id == user_id).values(user_id=None)
                    for table in (changes, setting_changes)
                ),
            ):
                await connection.execute(statement)
        await self._database.scrub()
        return len(own_ids)
