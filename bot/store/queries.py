"""Holds the pieces of SQL that the store's parts share. `bound` gives their parameters."""

import time
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, cast, func, null, select, true, union_all

from bot.store.access import Caller, Viewer
from bot.store.models import campaign_channels, campaigns, changes, characters, members
from rules import limits
from rules.inventory.gear import GEAR

SPACE: ColumnElement[int] = bindparam("space", type_=characters.c.space_id.type)
SERVER: ColumnElement[int] = bindparam("server", type_=characters.c.space_id.type)
USER: ColumnElement[int] = bindparam("user", type_=characters.c.owner_id.type)
# The thread or else the channel, and the channel even in a thread.
PLACE, CHANNEL = bindparam("place", type_=SPACE.type), bindparam("channel", type_=SPACE.type)

OWNER = (members.c.space_id == characters.c.space_id) & (members.c.user_id == characters.c.owner_id)
HERE = characters.c.space_id == SPACE
# The spaces of the server and of its campaigns, unless deleted.
TABLES = union_all(
    select(SERVER),
    select(campaigns.c.id).where(campaigns.c.server_id == SERVER, campaigns.c.deleted_at.is_(None)),
)
IN_SERVER = characters.c.space_id.in_(TABLES)
LIVING = characters.c.deleted_at.is_(None)
OWN = characters.c.owner_id == USER
# A shared character that holds something.
STOCKED = LIVING & characters.c.shared & characters.c.sheet.contains(f'"{GEAR.key}":[')
ACTIVE = members.c.active_id == characters.c.id
COUNT_OWN = select(func.count()).select_from(characters).where(IN_SERVER, OWN, LIVING)
# How the summary of a move between tables starts.
MOVED = "Moved to "
IS_MOVE = (changes.c.state == "undoing") & changes.c.summary.startswith(MOVED)

# What `Character.from_row` reads before the sheet, for everyone in the space, deleted or not.
_LABELS = (
    select(characters.c.id, characters.c.owner_id, members.c.name.label("owner_name"))
    .add_columns(*characters.c["name", "group_name", "hidden", "shared", "deleted_at"])
    .add_columns(members.c.username)
    .select_from(characters.outerjoin(members, OWNER))
    .where(HERE)
)
SHEET_COLUMN = len(_LABELS.selected_columns)
CHARACTERS = _LABELS.add_columns(characters.c.sheet)
# For work that needs only names, groups and owners, and may take in any number.
WITHOUT_SHEETS = _LABELS.add_columns(cast(null(), Text).label("sheet"))


def bound(caller: Caller, **more: Any) -> dict[str, Any]:
    """Returns the caller's values for the parameters above, with any others."""
    where = {"space": caller.space_id, "server": caller.server_id, "channel": caller.channel_id}
    return {**where, "place": caller.place_id, "user": caller.user_id, **more}


def visible_to(viewer: Viewer) -> ColumnElement[bool]:
    """Says in SQL what `Viewer.sees` does, for queries that page or count."""
    return true() if viewer.is_gm else ~characters.c.hidden | OWN


def linked_campaign(channel_id: ColumnElement[int]) -> ColumnElement[int]:
    """Selects the id of the campaign that a channel or thread is linked to, or null."""
    links = campaign_channels.c
    this_link = (links.server_id == SERVER, links.channel_id == channel_id)
    found = select(links.campaign_id).where(*this_link)
    return found.correlate_except(campaign_channels).scalar_subquery()


def oldest_kept() -> int:
    """Returns the time before which whatever was deleted is erased for good."""
    return int(time.time()) - limits.DAYS_KEPT * 86_400
