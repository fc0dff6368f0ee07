"""Reads characters. A command gets its settings and all its creatures from one statement."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Executable,
    Select,
    Text,
    and_,
    bindparam,
    cast,
    func,
    literal_column,
    null,
    or_,
    select,
    union_all,
)
from sqlalchemy.sql.visitors import replacement_traverse

from bot.store.access import (
    GM_ROLE,
    HOMEBREW,
    Caller,
    Campaign,
    Character,
    ServerSettings,
    Viewer,
    with_gm_role,
)
from bot.store.database import Database, Row
from bot.store.homebrew import Homebrew
from bot.store.models import campaign_channels, campaigns, characters, members, spaces, users
from bot.store.party import MAY_BE_IN_PARTY, leaders_of, party_among
from bot.store.queries import (
    ACTIVE,
    CHARACTERS,
    HERE,
    LIVING,
    OWN,
    SERVER,
    SPACE,
    USER,
    bound,
    visible_to,
)
from rules.core.ruleset import Ruleset
from rules.text.names import loose_key, name_key
from rules.text.phrase import Units

SUGGESTIONS = 25
_NAMES_FOR_SPELLING = 20_000
_NAMESAKES = 500
_MOST_FETCHED = 20_000
_LATEST_FIRST = characters.c.deleted_at.desc().nulls_first()

_LINKED = select(campaign_channels.c.campaign_id).where(
    campaign_channels.c.server_id == SPACE, campaign_channels.c.channel_id == bindparam("channel")
)
# The space of the channel's campaign, if it has one.
_TABLE = func.coalesce(_LINKED.scalar_subquery(), SPACE)


class By(Enum):
    """How a character is asked for."""

    ID = auto()
    NAME = auto()
    NAME_EVEN_IF_DELETED = auto()
    ACTIVE_OF_ID = auto()
    ACTIVE_OF_NAME = auto()
    # For autocomplete. Hidden ones are a query of their own, as only then is it known who is a GM.
    OWN_LIKE = auto()
    OTHERS_LIKE = auto()
    OTHERS_HIDDEN_LIKE = auto()
    ACTIVE_OF_NAME_LIKE = auto()
    DELETED_LIKE = auto()
    # One character from each group, for its name.
    GROUP_LIKE = auto()


Wanted = tuple[By, int | str]


@dataclass(frozen=True)
class Page:
    characters: Sequence[Character]
    total: int
    number: int
    count: int
    active_ids: frozenset[int]
    # Whether any page, and so the total, takes in a hidden character.
    any_hidden: bool


def _matching(by: By, value: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    living = CHARACTERS.where(LIVING)
    # Given a bare parameter as a pattern, SQLite compiles the statement again for every value.
    pattern = cast(value, Text)
    like = characters.c.search_key.like(pattern)
    wanted: ColumnElement[bool]
    match by:
        case By.ID:
            return CHARACTERS.where(characters.c.id == value)
        case By.NAME:
            return living.where(characters.c.name_key == value)
        case By.NAME_EVEN_IF_DELETED:
            named = CHARACTERS.where(characters.c.name_key == value)
            return select(named.order_by(_LATEST_FIRST).limit(_NAMESAKES).subquery())
        case By.DELETED_LIKE:
            deleted = CHARACTERS.where(~LIVING, like).order_by(~OWN, _LATEST_FIRST)
            return select(deleted.limit(SUGGESTIONS).subquery())
        case By.ACTIVE_OF_ID:
            return living.where(ACTIVE, members.c.space_id == SPACE, members.c.user_id == value)
        case By.ACTIVE_OF_NAME:
            called = or_(members.c.name_key == value, members.c.username == value)
            return living.where(ACTIVE, members.c.space_id == SPACE, called)
        case By.GROUP_LIKE:
            each = select(func.min(characters.c.id)).where(
                HERE, LIVING, characters.c.group_key.like(pattern)
            )
            # Apart for each owner's hidden ones, so that whoever may see a group finds it.
            each = each.group_by(characters.c.group_key, characters.c.hidden, characters.c.owner_id)
            wanted = characters.c.id.in_(each.correlate(None))
        case By.OWN_LIKE:
            wanted = and_(OWN, like)
        case By.OTHERS_LIKE:
            wanted = and_(~OWN, ~characters.c.hidden, like)
        case By.OTHERS_HIDDEN_LIKE:
            wanted = and_(~OWN, characters.c.hidden, like)
        case By.ACTIVE_OF_NAME_LIKE:
            called = or_(members.c.name_key.like(pattern), members.c.username.like(pattern))
            wanted = and_(ACTIVE, members.c.space_id == SPACE, called)
    first = living.where(wanted).order_by(characters.c.name_key).limit(SUGGESTIONS)
    return select(first.subquery())


def _at_table(statement: Any) -> Any:
    """The statement, for the space that the channel is linked to."""

    def swap(element: Any, **_: Any) -> Any:
        return _TABLE if element is SPACE else None

    return replacement_traverse(statement, {}, swap)


@lru_cache(maxsize=256)
def _statement(kinds: tuple[By, ...]) -> Executable:
    servers = select(spaces.c.settings).where(spaces.c.id == SERVER).scalar_subquery()
    own = select(spaces.c.settings).where(spaces.c.id == campaigns.c.id).scalar_subquery()
    units = select(users.c.units).where(users.c.id == USER).scalar_subquery()
    # The campaign and the settings ride along as one more row, in columns of the same types.
    riders = (
        campaigns.c.id,
        campaigns.c.gm_id,
        campaigns.c.name,
        servers,
        own,
        null(),
        null(),
        units,
    )
    one_row = select(literal_column("1").label("one")).subquery()
    last: Select[*tuple[Any, ...]] = select(*riders, null(), literal_column("-1")).select_from(
        one_row.outerjoin(campaigns, campaigns.c.id == _TABLE)
    )
    parts = [
        _at_table(_matching(by, bindparam(f"wanted{slot}"))).add_columns(literal_column(str(slot)))
        for slot, by in enumerate(kinds)
    ]
    if not parts:
        return last
    return union_all(*parts, last)


def _pinned(caller: Caller) -> Caller:
    """Without a channel, so that no link takes them to another space."""
    return replace(caller, channel_id=0)


class Lookups:
    def __init__(self, database: Database, installed: Ruleset, homebrew: Homebrew) -> None:
        self._homebrew = homebrew
        self._installed = installed
        self._database = database

    async def find(
        self, caller: Caller, wanted: Sequence[Wanted] = ()
    ) -> tuple[Viewer, list[list[Character]]]:
        """The caller's rights, and for each thing wanted the characters that they may see."""
        values = {f"wanted{slot}": value for slot, (_, value) in enumerate(wanted)}
        statement = _statement(tuple(by for by, _ in wanted))
        rows = await self._database.look_up(
            statement, bound(caller, channel=caller.channel_id, **values)
        )
        viewer = await self._viewer(caller, next(row for row in rows if row[-1] < 0))
        found: list[list[Character]] = [[] for _ in wanted]
        for row in rows:
            if row[-1] < 0:
                continue
            character = Character.from_row(row[:-1], viewer.ruleset)
            if viewer.may_change(character) or not (character.hidden or character.deleted):
                found[row[-1]].append(character)
        return viewer, found

    async def at(self, caller: Caller, campaign: Campaign | None) -> Viewer:
        """The caller's rights at that table, whichever their channel is at."""
        return (await self.find(_pinned(caller.at(campaign))))[0]

    async def _viewer(self, caller: Caller, row: Row) -> Viewer:
        campaign_id, gm_id, name, servers, own, _, _, units = row[:8]
        chosen = json.loads(servers or "{}")
        if campaign_id is not None:
            caller = caller.at(Campaign(campaign_id, caller.server_id, name, gm_id))
            chosen = with_gm_role(json.loads(own), chosen.get(GM_ROLE))
        installed = self._installed
        if digests := chosen.get(HOMEBREW):
            installed = installed.with_games(await self._homebrew.games(caller.space_id, digests))
        return Viewer(caller, ServerSettings.of(chosen, installed), units and Units(units))

    async def find_many(
        self, viewer: Viewer, wanted: Collection[Wanted]
    ) -> tuple[dict[Wanted, list[Character]], dict[str, list[Character]]]:
        """For a list: what `find` would give for each, and the groups of those names, by key."""
        keys = [str(value) for by, value in wanted if by is By.NAME]
        others = [one for one in wanted if one[0] is not By.NAME]
        found: dict[Wanted, list[Character]] = {one: [] for one in wanted}
        if others:
            found |= zip(others, (await self.find(_pinned(viewer.caller), others))[1], strict=True)
        named = or_(characters.c.name_key.in_(keys), characters.c.group_key.in_(keys))
        statement = CHARACTERS.where(LIVING, visible_to(viewer), named)
        groups: dict[str, list[Character]] = {}
        for row in await self._database.read(statement.limit(_MOST_FETCHED), bound(viewer.caller)):
            character = Character.from_row(row, viewer.ruleset)
            found.setdefault((By.NAME, name_key(character.name)), []).append(character)
            if character.group and name_key(character.group) in keys:
                groups.setdefault(name_key(character.group), []).append(character)
        return found, groups

    async def party(self, viewer: Viewer, followers: bool = True) -> Sequence[Character]:
        """As far as the viewer sees it, with their own characters first."""
        return party_among(*await self._near_party(viewer), followers)

    async def leaders(self, viewer: Viewer) -> dict[int, int]:
        """The id of each follower that the viewer sees, to its leader's."""
        return leaders_of((await self._near_party(viewer))[0])

    async def _near_party(self, viewer: Viewer) -> tuple[list[Character], set[int]]:
        statement = (
            CHARACTERS.where(LIVING, visible_to(viewer), MAY_BE_IN_PARTY)
            .add_columns(ACTIVE)
            .order_by(~OWN, characters.c.name_key, characters.c.id)
        )
        rows = await self._database.read(statement.limit(_MOST_FETCHED), bound(viewer.caller))
        found = [Character.from_row(row[:-1], viewer.ruleset) for row in rows]
        return found, {row[0] for row in rows if row[-1]}

    async def suggest(
        self, caller: Caller, text: str, deleted_too: bool = False, *, groups_too: bool = False
    ) -> tuple[Viewer, list[Character], list[str]]:
        """Characters whose names hold the text, the caller's first, and likewise groups."""
        pattern = f"%{loose_key(text)}%"
        wanted: list[Wanted] = [
            (By.NAME, name_key(text)),
            (By.OWN_LIKE, pattern),
            (By.OTHERS_LIKE, pattern),
            (By.OTHERS_HIDDEN_LIKE, pattern),
        ]
        if deleted_too:
            wanted.insert(1, (By.DELETED_LIKE, pattern))
        if text.startswith("@"):
            wanted.insert(0, (By.ACTIVE_OF_NAME_LIKE, f"{name_key(text[1:])}%".replace("\\", "_")))
        if groups_too:
            wanted.append((By.GROUP_LIKE, f"%{name_key(text)}%".replace("\\", "_")))
        viewer, found = await self.find(caller, wanted)
        groups = sorted({one.group or "" for one in found.pop()}) if groups_too else []
        unique = {character.id: character for some in found for character in some}
        return (
            viewer,
            sorted(unique.values(), key=lambda character: not viewer.owns(character)),
            groups,
        )

    async def names(self, viewer: Viewer) -> dict[str, str]:
        """For "did you mean": loose keys to names."""
        statement = select(characters.c.search_key, characters.c.name)
        statement = statement.where(HERE, LIVING, visible_to(viewer)).limit(_NAMES_FOR_SPELLING)
        return {
            row[0]: row[1] for row in await self._database.read(statement, bound(viewer.caller))
        }

    async def with_ids(self, viewer: Viewer, ids: Sequence[int]) -> list[Character]:
        """Those that the viewer may see, deleted or not."""
        statement = CHARACTERS.where(characters.c.id.in_(ids), visible_to(viewer))
        rows = await self._database.read(statement, bound(viewer.caller))
        return [Character.from_row(row, viewer.ruleset) for row in rows]

    async def groups(self, viewer: Viewer, text: str) -> list[str]:
        statement = (
            select(func.min(characters.c.group_name))
            .where(HERE, LIVING, visible_to(viewer))
            .where(characters.c.group_key.contains(name_key(text), autoescape=True))
            .group_by(characters.c.group_key)
            .order_by(characters.c.group_key)
            .limit(SUGGESTIONS)
        )
        return [row[0] for row in await self._database.read(statement, bound(viewer.caller))]

    async def page(
        self,
        viewer: Viewer,
        number: int,
        size: int,
        *,
        owner_id: int | None = None,
        group: str | None = None,
        search: str | None = None,
        with_hidden: bool = True,
    ) -> Page:
        """The caller's characters come first. A page past the end is the last page."""
        filters = [LIVING, visible_to(viewer) if with_hidden else ~characters.c.hidden]
        if owner_id is not None:
            filters.append(characters.c.owner_id == owner_id)
        if group is not None:
            filters.append(characters.c.group_key == name_key(group))
        if search is not None:
            loose = loose_key(search)
            column = characters.c.search_key if loose else characters.c.name_key
            filters.append(column.contains(loose or name_key(search), autoescape=True))
        matching, values = CHARACTERS.where(*filters), bound(viewer.caller)

        counts = matching.with_only_columns(func.count(), func.count().filter(characters.c.hidden))
        [(total, hidden)] = await self._database.read(counts, values)
        count = max(-(-total // size), 1)
        number = min(number, count - 1)
        ordered = matching.add_columns(ACTIVE).order_by(
            ~OWN, characters.c.name_key, characters.c.id
        )
        rows = await self._database.read(ordered.offset(number * size).limit(size), values)
        found = [Character.from_row(row[:-1], viewer.ruleset) for row in rows]
        active = frozenset(row[0] for row in rows if row[-1])
        return Page(found, total, number, count, active, hidden > 0)
