"""Stores a fingerprint and the ids of the slash commands that were last uploaded to Discord."""

import json
from collections.abc import Mapping

from sqlalchemy import delete, select

from bot.store.engine.transactions import StorePart
from bot.store.models import uploads

# Before a scope, it names the row that holds the ids, as JSON.
_IDS = "ids/"


class Uploads(StorePart):
    async def fingerprints(self, prefix: str) -> dict[str, str]:
        """Gives what was last uploaded to each scope that starts so."""
        rows = await self._database.read(select(uploads).where(uploads.c.scope.startswith(prefix)))
        return {row.scope: row.fingerprint for row in rows}

    async def record(self, scope: str, fingerprint: str) -> None:
        row = {"scope": scope, "fingerprint": fingerprint}
        await self._database.write_one(self._database.upsert(uploads, "fingerprint"), row)

    async def ids(self, scope: str) -> dict[str, int]:
        """Returns Discord's id for each top-level command, by name."""
        stored = await self.fingerprints(_IDS + scope)
        return dict(json.loads(stored.get(_IDS + scope, "{}")))

    async def record_ids(self, scope: str, ids: Mapping[str, int]) -> None:
        await self.record(_IDS + scope, json.dumps(ids))

    async def forget(self, scope: str) -> None:
        both = uploads.c.scope.in_([scope, _IDS + scope])
        await self._database.write_one(delete(uploads).where(both))
