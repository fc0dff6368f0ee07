"""Saves and changes characters."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import bindparam, exists, update

from bot.store.access import Character, Viewer, gone
from bot.store.database import Database
from bot.store.ledger import Change, Ledger
from bot.store.models import characters, members
from bot.store.queries import ACTIVE, LIVING, OWN, SPACE, USER, bound
from rules.creature import Creature
from rules.refusal import Refusal
from rules.sheets import to_data

_ACTIVATE = (
    update(members)
    .where(members.c.space_id == SPACE, members.c.user_id == USER)
    .values(active_id=bindparam("character"))
)
_ACTIVATE_FIRST = _ACTIVATE.where(~exists().select_from(characters).where(ACTIVE, LIVING, OWN))


@dataclass(frozen=True, slots=True)
class Draft:
    """A character that is yet to be saved. Its name and group are clean already."""

    name: str
    creature: Creature
    group: str | None = None
    hidden: bool = False

    def owned_by(self, viewer: Viewer) -> Character:
        owner = viewer.asker
        return Character(
            secrets.randbits(63),
            owner.user_id,
            owner.name,
            self.name,
            self.group,
            self.hidden,
            deleted=False,
            sheet=to_data(self.creature),
        )


class Characters:
    def __init__(self, database: Database) -> None:
        self._database = database

    @asynccontextmanager
    async def ledger(self, viewer: Viewer) -> AsyncIterator[Ledger]:
        async with self._database.write(viewer.asker.space_id) as connection:
            yield Ledger(self._database, connection, viewer)

    async def create(self, viewer: Viewer, draft: Draft) -> tuple[Character, bool]:
        """The character, and whether it became active, as it does for an owner who has none."""
        character = draft.owned_by(viewer)
        async with self.ledger(viewer) as ledger:
            await ledger.apply([Change(None, character, "Created")])
            values = bound(viewer.asker, character=character.id)
            activated = await ledger.connection.execute(_ACTIVATE_FIRST, values)
        return character, activated.rowcount > 0

    async def use(self, viewer: Viewer, character_id: int) -> None:
        async with self.ledger(viewer) as ledger:
            character = await _living(ledger, character_id)
            if not viewer.owns(character):
                raise Refusal(
                    "{} belongs to {}, and your active character must be your own. "
                    "For a copy, use `/character new from:{}`.",
                    character.name,
                    character.owner_name,
                    character.name,
                )
            await ledger.connection.execute(_ACTIVATE, bound(viewer.asker, character=character.id))


async def _living(ledger: Ledger, character_id: int) -> Character:
    character = await ledger.load(character_id)
    if character is None or character.deleted or not ledger.viewer.sees(character):
        raise gone()
    return character
