"""Tracks active characters, the party, and who follows whom, without reading a sheet."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, exists, or_, select, tuple_

from bot.store.access import Character, Viewer
from bot.store.engine.transactions import Transaction
from bot.store.models import characters, members
from bot.store.queries import ACTIVE, HERE, LIVING, OWN, SPACE, USER, visible_to
from rules.changes.followers import in_circles
from rules.core.common_traits import FOLLOWS, IN_PARTY
from rules.text.refusal import Refusal

_MEMBER = and_(members.c.space_id == SPACE, members.c.user_id == USER)
ACTIVATE = members.update().where(_MEMBER).values(active_id=bindparam("character"))
ACTIVATE_FIRST = ACTIVATE.where(~exists().select_from(characters).where(HERE, ACTIVE, LIVING, OWN))
# Each follower's id, and its leader's.
FOLLOWERS = select(characters.c.id, characters.c.leader_id).where(
    HERE, LIVING, characters.c.leader_id.is_not(None)
)


def party_columns(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """Gives the copies of a sheet's fields that are stored beside it."""
    leader_id = int(sheet.get(FOLLOWS.key, -1))
    return {
        # An imported id may be too large for any character to have.
        "leader_id": leader_id if 0 <= leader_id < 2**63 else None,
        "in_party": sheet[IN_PARTY.key] == "yes" if IN_PARTY.key in sheet else None,
    }


def in_party(visible: ColumnElement[bool], followers: bool) -> ColumnElement[bool]:
    """Picks out the party. Whoever is not `visible` is left out, and so are its followers."""
    willing = and_(HERE, LIVING, visible, characters.c.in_party.is_not(False))
    # One that has changed hands is no longer its former owner's active character.
    chosen = select(members.c.active_id, members.c.user_id).where(members.c.space_id == SPACE)
    active = tuple_(characters.c.id, characters.c.owner_id).in_(chosen)
    heads = select(characters.c.id).where(willing, or_(characters.c.in_party, active))
    if not followers:
        return characters.c.id.in_(heads.correlate(None))
    party = heads.cte("party", recursive=True)
    following = select(characters.c.id).where(willing, characters.c.leader_id == party.c.id)
    return characters.c.id.in_(select(party.union(following).c.id))


def leaders_of(group: Iterable[Character]) -> dict[int, int]:
    """Maps each follower's id to its leader's. A leader may be hidden, deleted or elsewhere."""
    followers = (member for member in group if FOLLOWS.key in member.sheet)
    return {follower.id: int(follower.sheet[FOLLOWS.key]) for follower in followers}


async def refuse_circle(
    write: Transaction, viewer: Viewer, arrived: set[int], relinked: set[int]
) -> None:
    """Refuses an action that closed a circle, by a link that it set or a character it brought."""
    if not arrived and not relinked:
        return
    named = FOLLOWERS.add_columns(characters.c.name, characters.c.hidden).where(visible_to(viewer))
    links = {row.id: row for row in await write.run(named)}
    for circle in in_circles({row.id: row.leader_id for row in links.values()}):
        # One that comes back whole was a circle before, and nobody could break it meanwhile.
        others = [member for member in circle if member not in arrived]
        if relinked.intersection(circle) or 0 < len(others) < len(circle):
            breaking = next((member for member in others if member not in relinked), circle[0])
            raise Refusal(
                "That would close a circle of followers, through {}. First set its `follows` to "
                "`none`.",
                "a hidden character" if links[breaking].hidden else links[breaking].name,
            )
