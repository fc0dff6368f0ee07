"""Pieces of SQL that several parts of the store share. `:space` and `:user` are the caller's."""

from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, or_, select, true

from bot.store.access import Caller, Viewer
from bot.store.models import characters, members

SPACE: ColumnElement[int] = bindparam("space", type_=characters.c.space_id.type)
USER: ColumnElement[int] = bindparam("user", type_=characters.c.owner_id.type)

OWNER = and_(
    members.c.space_id == characters.c.space_id, members.c.user_id == characters.c.owner_id
)
HERE = characters.c.space_id == SPACE
LIVING = characters.c.deleted_at.is_(None)
OWN = characters.c.owner_id == USER
ACTIVE = members.c.active_id == characters.c.id

# What `Character.from_row` reads, for every character in the space, deleted or not.
CHARACTERS = (
    select(
        characters.c.id,
        characters.c.owner_id,
        members.c.name.label("owner_name"),
        characters.c.name,
        characters.c.group_name,
        characters.c.hidden,
        characters.c.deleted_at,
        characters.c.sheet,
        members.c.username,
    )
    .select_from(characters.outerjoin(members, OWNER))
    .where(HERE)
)


def bound(caller: Caller, **more: Any) -> dict[str, Any]:
    return {"space": caller.space_id, "user": caller.user_id, **more}


def visible_to(viewer: Viewer) -> ColumnElement[bool]:
    """`Viewer.sees`, for queries that page or count."""
    return true() if viewer.is_gm else or_(~characters.c.hidden, OWN)
