"""Stores characters' own pictures. A sheet holds only a picture's id, so copies share one."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import ColumnElement, and_, delete, exists, func, insert, or_, select

from bot.store.access import Character, Viewer
from bot.store.characters.characters import new_id
from bot.store.characters.ledger import STANDS, Change, LedgerPart
from bot.store.engine.saves import bookkeeping
from bot.store.models import changes, characters, pictures
from bot.store.queries import SERVER, USER, bound, oldest_kept
from rules import limits
from rules.core.common_traits import PICTURE
from rules.core.creature import Creature
from rules.text.refusal import Refusal

_HERE = pictures.c.server_id == SERVER
_OWN = and_(_HERE, pictures.c.user_id == USER)
_PREVIEWED = pictures.c.previewed_at.is_not(None)
# A character has it, even a deleted one, or an undo would give it back.
_IN_USE = or_(
    exists().where(characters.c.picture_id == pictures.c.id),
    exists().where(changes.c.picture_id == pictures.c.id, changes.c.state == STANDS),
)
_COUNT_OWN = select(func.count()).select_from(pictures).where(_OWN, _IN_USE)


@dataclass(frozen=True, slots=True)
class StoredPicture:
    """Holds a WebP `image`. One that `stands` is a trimmed figure, and any other is a portrait."""

    image: bytes = field(repr=False)
    stands: bool


def beyond_recall() -> ColumnElement[bool]:
    """Selects the pictures that neither an undo nor a preview's button can bring back."""
    return and_(func.coalesce(pictures.c.previewed_at, 0) < oldest_kept(), ~_IN_USE)


class Pictures(LedgerPart):
    async def of(self, viewer: Viewer, creatures: Sequence[Creature]) -> list[StoredPicture | None]:
        """Fetches each creature's picture, in order. If none has one, it makes no query."""
        ids = [PICTURE.of(creature) for creature in creatures]
        found = {}
        if wanted := set(filter(None, ids)):
            query = select(pictures.c.id, pictures.c.image, pictures.c.stands)
            query = query.where(_HERE, pictures.c.id.in_(wanted))
            rows = await self._read(viewer.caller, query)
            found = {row.id: StoredPicture(row.image, row.stands) for row in rows}
        return [found.get(picture_id) for picture_id in ids]

    async def require_room(self, viewer: Viewer) -> None:
        _require_room(await self._database.read_value(_COUNT_OWN, bound(viewer.caller)))

    async def keep_for_preview(self, viewer: Viewer, picture: StoredPicture) -> int:
        """Stores a picture until it is used, and returns its id. The oldest previews lapse."""
        caller, picture_id = viewer.caller, new_id()
        row = {"id": picture_id, "server_id": caller.server_id, "user_id": caller.user_id}
        waiting = select(pictures.c.id).where(_OWN, _PREVIEWED).correlate(None)
        older = waiting.order_by(pictures.c.previewed_at.desc()).offset(limits.PICTURES_WAITING - 1)
        with bookkeeping():
            async with self._write(caller) as write:
                lapsed = or_(pictures.c.id.in_(older), beyond_recall())
                await write.run(delete(pictures).where(_OWN, lapsed))
                new = insert(pictures).values(image=picture.image, stands=picture.stands)
                await write.run(new.values(**row, previewed_at=int(time.time())))
        return picture_id

    async def use(self, viewer: Viewer, character_id: int, picture_id: int) -> Character:
        """Gives a character a picture that the viewer has previewed."""
        previewed = pictures.update().where(_OWN, _PREVIEWED, pictures.c.id == picture_id)
        async with self._ledger(viewer) as ledger:
            before = await ledger.controlled(character_id)
            if not (await ledger.run(previewed.values(previewed_at=None))).rowcount:
                raise Refusal(
                    "That preview is used or has lapsed. Attach the file again with "
                    "`/character picture`."
                )
            _require_room(await ledger.value(_COUNT_OWN))
            after = replace(before, sheet={**before.sheet, PICTURE.key: PICTURE.dump(picture_id)})
            await ledger.apply([Change(before, after, "Set the picture")])
        return after

    async def remove(self, viewer: Viewer, character_id: int, picture_id: int) -> Character:
        """Takes that picture off a character. If a GM takes another's, only a GM may undo it."""
        async with self._ledger(viewer) as ledger:
            before = await ledger.controlled(character_id)
            sheet = dict(before.sheet)
            if sheet.pop(PICTURE.key, None) != PICTURE.dump(picture_id):
                raise Refusal(
                    "{} no longer has that picture. See `/character picture`.", before.name
                )
            after, gm_only = replace(before, sheet=sheet), not viewer.owns(before)
            await ledger.apply([Change(before, after, "Removed the picture", gm_only)])
        return after


def _require_room(held: int) -> None:
    if held >= limits.PICTURES_PER_USER:
        raise Refusal(
            "You may upload {} pictures in a server, counting those that an undo can bring back. "
            "To make room, take one back with `/character undo`, or delete its character and "
            "wait {} days.",
            limits.PICTURES_PER_USER,
            limits.DAYS_KEPT,
        )
