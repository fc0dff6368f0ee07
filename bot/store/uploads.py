"""Stores a fingerprint and the ids of the slash commands that were last uploaded to Discord."""

import json
from collections.abc import Mapping

from sqlalchemy import delete, select

from bot.store.engine.transactions import StorePart
from bot.store.models import uploads

# Before a scope, it names the row that holds the ids, as JSON.
_IDS = "ids/"


class Uploads(StorePart):
    async def last(self, scope: str) -> str | None:
        statement = select(uploads.c.fingerprint).where(uploads.c.scope == scope)
        return next((row.fingerprint for row in await self._database.read(statement)), None)

    async def record(self, scope: str, fingerprint: str) -> None:
        row = {"scope": scope, "fingerprint": fingerprint}
        await self._database.write_one(self._database.upsert(uploads, "fingerprint"), row)

    async def ids(self, scope: str) -> dict[str, int]:
        """Returns Discord's id for each top-level command, by name."""
        return dict(json.loads(await self.last(_IDS + scope) or "{}"))

    async def record_ids(self, scope: str, ids: Mapping[str, int]) -> None:
        await self.record(_IDS + scope, json.dumps(ids))

    async def scopes(self, prefix: str) -> list[str]:
        statement = select(uploads.c.scope).where(uploads.c.scope.startswith(prefix))
        return [row.scope for row in await self._database.read(statement)]

    async def forget(self, scope: str) -> None:
        both = uploads.c.scope.in_([scope, _IDS + scope])
        await self._database.write_one(delete(uploads).where(both))
