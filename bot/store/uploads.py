"""A fingerprint of the slash commands last uploaded for each Discord application."""

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.models import uploads


class Uploads:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last(self, scope: str) -> str | None:
        statement = select(uploads.c.fingerprint).where(uploads.c.scope == scope)
        return next((row[0] for row in await self._database.read(statement)), None)

    async def record(self, scope: str, fingerprint: str) -> None:
        row = {"scope": scope, "fingerprint": fingerprint}
        await self._database.write_one(self._database.upsert(uploads, "fingerprint"), row)

    async def scopes(self, prefix: str) -> list[str]:
        statement = select(uploads.c.scope).where(uploads.c.scope.startswith(prefix))
        return [row[0] for row in await self._database.read(statement)]

    async def forget(self, scope: str) -> None:
        await self._database.write_one(delete(uploads).where(uploads.c.scope == scope))
