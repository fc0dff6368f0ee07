"""Reads the party, and who follows whom, from characters' sheets."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import or_

from bot.store.access import Character
from bot.store.models import characters
from bot.store.queries import ACTIVE
from rules.core.common_traits import FOLLOWS, IN_PARTY
from rules.core.followers import with_followers

# Wider than the party, as it only searches the sheet's text.
MAY_BE_IN_PARTY = or_(
    ACTIVE, *(characters.c.sheet.contains(f'"{one.key}":') for one in (FOLLOWS, IN_PARTY))
)


def leaders_of(some: Iterable[Character]) -> dict[int, int]:
    """Each follower's id to its leader's, who may be hidden, deleted or elsewhere."""
    return {one.id: int(one.sheet[FOLLOWS.key]) for one in some if FOLLOWS.key in one.sheet}


def party_among(
    some: Sequence[Character], active_ids: Collection[int], followers: bool
) -> list[Character]:
    willing = [one for one in some if one.sheet.get(IN_PARTY.key) != "no"]
    ids = {one.id for one in willing if one.id in active_ids or IN_PARTY.key in one.sheet}
    if followers:
        ids = with_followers(ids, leaders_of(willing))
    return [one for one in willing if one.id in ids]
