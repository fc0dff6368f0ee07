"""Reads characters. A command gets its settings from one query, and its creatures from another."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, cast, func, literal, or_, select, union_all

from bot.store.access import GM_ROLE, HOMEBREW, Caller, Campaign, Character, ServerSettings, Viewer
from bot.store.characters.party import FOLLOWERS, in_party
from bot.store.engine.database import Database, Query, Row, Search
from bot.store.engine.transactions import StorePart, read_characters
from bot.store.models import campaigns, changes, characters, members, spaces, users
from bot.store.queries import (
    ACTIVE,
    CHANNEL,
    CHARACTERS,
    HERE,
    LIVING,
    OWN,
    PLACE,
    SERVER,
    SPACE,
    STOCKED,
    USER,
    WITHOUT_SHEETS,
    bound,
    linked_campaign,
    visible_to,
)
from bot.store.tables.homebrew import Homebrew
from rules import limits
from rules.core.ruleset import Ruleset
from rules.text.names import loose_key, name_key
from rules.text.phrase import Units
from rules.text.refusal import Refusal

SUGGESTIONS = 25
_NAMES_FOR_SPELLING = 20_000
_LATEST_FIRST = characters.c.deleted_at.desc().nulls_first()
_OWN_FIRST = ~OWN, characters.c.name_key, characters.c.id


def _settings_of(space_id: ColumnElement[int]) -> ColumnElement[str]:
    return select(spaces.c.settings).where(spaces.c.id == space_id).scalar_subquery()


# A caller is in the campaign that their thread is linked to, else in their channel's. With no
# link, they stay in the space that they came with.
_CAMPAIGN_ID = func.coalesce(linked_campaign(PLACE), linked_campaign(CHANNEL), SPACE)
# This always gives one row, whose campaign is null at the server's own table.
_SETTINGS = select(
    *campaigns.c["id", "name", "gm_id"],
    _settings_of(campaigns.c.id),
    _settings_of(SERVER),
    select(users.c.units).where(users.c.id == USER).scalar_subquery(),
).select_from(select(SERVER).subquery().outerjoin(campaigns, campaigns.c.id == _CAMPAIGN_ID))


class By(Enum):
    """Lists the ways in which a character can be asked for."""

    ID = auto()
    NAME = auto()
    NAME_EVEN_IF_DELETED = auto()
    ACTIVE_OF_ID = auto()
    ACTIVE_OF_NAME = auto()


CharacterQuery = tuple[By, int | str]


class TooMany(Refusal):
    """More characters were asked for than may be read at once. None of their sheets was read."""

    def __init__(self, most: int) -> None:
        super().__init__(
            "That is over the limit of {} creatures at once. Name a smaller group or list, such "
            "as `Ada, 3 wolves`.",
            most,
        )


class PartyTooLarge(Refusal):
    """The party, or a group that stands for it, is over its limit. No sheet was read."""

    def __init__(self, total: int) -> None:
        super().__init__(
            "That is {:,} characters, and the limit for a party is {}. Name a smaller group, "
            "as in `group:ambush`.",
            total,
            limits.PARTY,
        )


@dataclass(frozen=True)
class Page:
    characters: Sequence[Character]
    total: int
    number: int
    count: int
    active_ids: frozenset[int]
    # Whether any page, and so the total, takes in a hidden character.
    any_hidden: bool


@lru_cache(maxsize=256)
def _matching(by: By, parameter: str) -> Search:
    value: ColumnElement[Any] = bindparam(parameter)
    active = CHARACTERS.where(LIVING, ACTIVE, members.c.space_id == SPACE)
    match by:
        case By.ID:
            return CHARACTERS.where(characters.c.id == value)
        case By.NAME:
            return CHARACTERS.where(LIVING, characters.c.name_key == value)
        case By.NAME_EVEN_IF_DELETED:
            # One owner may have deleted any number of that name, and only the latest is meant.
            alike = characters.c.owner_id, characters.c.hidden, LIVING
            last = select(func.max(changes.c.id)).where(changes.c.character_id == characters.c.id)
            order = _LATEST_FIRST, last.scalar_subquery().desc()  # times are only whole seconds
            place = func.row_number().over(partition_by=alike, order_by=order)
            named = select(characters.c.id, place.label("place"))
            ranked = named.where(HERE, characters.c.name_key == value).subquery()
            latest = characters.c.id.in_(select(ranked.c.id).where(ranked.c.place == 1))
            found = CHARACTERS.where(characters.c.name_key == value, latest)
            return select(found.order_by(*order).subquery())
        case By.ACTIVE_OF_ID:
            return active.where(members.c.user_id == value)
        case By.ACTIVE_OF_NAME:
            return active.where(or_(members.c.name_key == value, members.c.username == value))


def _like(column: ColumnElement[str], parameter: str) -> ColumnElement[bool]:
    # Given a bare parameter as a pattern, SQLite compiles the statement again for every value.
    return column.like(cast(bindparam(parameter), Text))


def _first(*wanted: ColumnElement[bool], order: Sequence[Any] = (characters.c.name_key,)) -> Search:
    return select(WITHOUT_SHEETS.where(*wanted).order_by(*order).limit(SUGGESTIONS).subquery())


# These are the searches of autocomplete.
_ALIKE = _like(characters.c.search_key, "loose")
_EXACT = _first(LIVING, characters.c.name_key == bindparam("exact"), order=_OWN_FIRST)
_DELETED = _first(~LIVING, _ALIKE, order=(~OWN, _LATEST_FIRST))
_OWN = _first(LIVING, OWN, _ALIKE)
_OTHERS = _first(LIVING, ~OWN, ~characters.c.hidden, _ALIKE)
_OTHERS_HIDDEN = _first(LIVING, ~OWN, characters.c.hidden, _ALIKE)
_CALLED = or_(_like(members.c.name_key, "member"), _like(members.c.username, "member"))
_MEMBERS_ACTIVE = _first(LIVING, ACTIVE, members.c.space_id == SPACE, _CALLED)
# One from each group, and from each owner's hidden ones, so that whoever may see a group finds it.
_SAMPLES = (
    select(func.min(characters.c.id))
    .where(HERE, LIVING, _like(characters.c.group_key, "group"))
    .group_by(characters.c.group_key, characters.c.hidden, characters.c.owner_id)
)
_GROUPS = _first(LIVING, characters.c.id.in_(_SAMPLES.correlate(None)))


@lru_cache(maxsize=256)
def _together(*searches: Search) -> Query:
    """Builds one query for several searches. Each row ends with the number of its search."""
    slots = enumerate(searches)
    return union_all(*(search.add_columns(literal(slot)) for slot, search in slots))


class Lookups(StorePart):
    def __init__(self, database: Database, installed: Ruleset, homebrew: Homebrew) -> None:
        super().__init__(database)
        self._installed = installed
        self._homebrew = homebrew

    async def viewer(self, caller: Caller) -> Viewer:
        """Reads the settings, and so the caller's rights, at the table of their channel."""
        [row] = await self._database.look_up(_SETTINGS, bound(caller))
        campaign_id, name, gm_id, campaign_settings, server_settings, units = row
        chosen = json.loads(server_settings or "{}")
        if campaign_id is not None:
            caller = caller.at(Campaign(campaign_id, caller.server_id, name, gm_id))
            # A campaign takes its GM role from its server.
            chosen = json.loads(campaign_settings) | {GM_ROLE: chosen.get(GM_ROLE)}
        installed = self._installed
        if digests := chosen.get(HOMEBREW):
            installed = installed.with_games(await self._homebrew.games(caller, digests))
        return Viewer(caller, ServerSettings.of(chosen, installed), units and Units(units))

    async def at(self, caller: Caller, campaign: Campaign | None) -> Viewer:
        """Reads the caller's rights at that table, whichever one their channel is linked to."""
        return await self.viewer(replace(caller.at(campaign), channel_id=0, thread_id=0))

    async def find(
        self, caller: Caller, wanted: Sequence[CharacterQuery] = ()
    ) -> tuple[Viewer, list[list[Character]]]:
        """Reads the caller's rights and, for each query, the characters that they may see."""
        viewer = await self.viewer(caller)
        return viewer, await self._find(viewer, wanted)

    async def _find(
        self, viewer: Viewer, wanted: Sequence[CharacterQuery]
    ) -> list[list[Character]]:
        searches = [_matching(by, f"wanted{slot}") for slot, (by, _) in enumerate(wanted)]
        values = {f"wanted{slot}": value for slot, (_, value) in enumerate(wanted)}
        return await self._search(viewer, searches, **values) if wanted else []

    async def _search(
        self, viewer: Viewer, searches: list[Search], **values: Any
    ) -> list[list[Character]]:
        rows = await self._database.look_up(_together(*searches), bound(viewer.caller, **values))
        found: list[list[Character]] = [[] for _ in searches]
        for row, character in zip(rows, await read_characters(rows, viewer), strict=True):
            if viewer.may_change(character) or not (character.hidden or character.deleted):
                found[row[-1]].append(character)
        return found

    async def _visible(self, viewer: Viewer, statement: Search) -> Sequence[Row]:
        """Runs the statement on the living characters that the viewer sees here."""
        return await self._read(viewer.caller, statement.where(HERE, LIVING, visible_to(viewer)))

    async def find_many(
        self, viewer: Viewer, wanted: Collection[CharacterQuery], most: int
    ) -> dict[CharacterQuery, list[Character]]:
        """Gives what `find` would for each name in a list. Raises `TooMany` past `most` names."""
        others = [(by, value) for by, value in wanted if by is not By.NAME]
        found: dict[CharacterQuery, list[Character]] = {query: [] for query in wanted}
        found |= zip(others, await self._find(viewer, others), strict=True)
        keys = [str(value) for by, value in wanted if by is By.NAME]
        named = select(characters.c.id, characters.c.name_key)
        rows = await self._visible(viewer, named.where(characters.c.name_key.in_(keys)))
        # Namesakes count once, as each has another owner and only one of them is meant.
        if len({row.name_key for row in rows}) > most:
            raise TooMany(most)
        for character in await self._characters(viewer, [row.id for row in rows]):
            found.setdefault((By.NAME, name_key(character.name)), []).append(character)
        return found

    async def ids_in_groups(self, viewer: Viewer, names: Collection[str]) -> dict[str, list[int]]:
        """Gives the members of each such group by its key, stopping one past the limit."""
        group = characters.c.group_key
        place = func.row_number().over(partition_by=group, order_by=characters.c.name_key)
        ranked = select(group, characters.c.id, place.label("place"))
        wanted = group.in_({name_key(name) for name in names})
        found = ranked.where(HERE, LIVING, visible_to(viewer), wanted).subquery()
        first = select(found).where(found.c.place <= limits.TARGETS + 1).order_by(found.c.place)
        groups: dict[str, list[int]] = {}
        for row in await self._read(viewer.caller, first):
            groups.setdefault(row.group_key, []).append(row.id)
        return groups

    async def ids_in_party(self, viewer: Viewer, followers: bool = True) -> list[int]:
        """Gives the party's members, stopping one past the limit."""
        rows = await self._counted(viewer, in_party(visible_to(viewer), followers))
        return [row.id for row in rows]

    async def party(
        self, viewer: Viewer, followers: bool = True, *, with_hidden: bool = True
    ) -> list[Character]:
        """Reads the party as the viewer sees it, their own first. Raises `PartyTooLarge`."""
        visible = visible_to(viewer) if with_hidden else ~characters.c.hidden
        return await self._as_party(viewer, in_party(visible, followers))

    async def group(self, viewer: Viewer, name: str) -> list[Character]:
        """Reads a group in the same way as the party."""
        return await self._as_party(viewer, characters.c.group_key == name_key(name))

    async def _counted(self, viewer: Viewer, wanted: ColumnElement[bool]) -> Sequence[Row]:
        """Reads ids as far as one past the limit for a party, each with the total."""
        counted = select(characters.c.id, func.count().over().label("total")).where(wanted)
        return await self._visible(viewer, counted.order_by(*_OWN_FIRST).limit(limits.PARTY + 1))

    async def _as_party(self, viewer: Viewer, wanted: ColumnElement[bool]) -> list[Character]:
        rows = await self._counted(viewer, wanted)
        if len(rows) > limits.PARTY:
            raise PartyTooLarge(rows[0].total)
        return await self._characters(viewer, [row.id for row in rows])

    async def leaders(self, viewer: Viewer) -> dict[int, int]:
        """Maps the id of each follower that the viewer sees to its leader's id."""
        return {row.id: row.leader_id for row in await self._visible(viewer, FOLLOWERS)}

    async def suggest(
        self, caller: Caller, text: str, deleted_too: bool = False, *, groups_too: bool = False
    ) -> tuple[Viewer, list[Character], list[str]]:
        """Finds the characters and groups whose names hold the text, the caller's own first.

        The characters come without their sheets.
        """
        viewer = await self.viewer(caller)
        wanted = {
            _MEMBERS_ACTIVE: text.startswith("@"),
            _EXACT: True,
            _DELETED: deleted_too,
            _OWN: True,
            _OTHERS: True,
            _OTHERS_HIDDEN: viewer.is_gm,
            _GROUPS: groups_too,
        }
        found = await self._search(
            viewer,
            [search for search, is_wanted in wanted.items() if is_wanted],
            exact=name_key(text),
            loose=f"%{loose_key(text)}%",
            member=f"{name_key(text[1:])}%".replace("\\", "_"),
            group=f"%{name_key(text)}%".replace("\\", "_"),
        )
        groups = sorted({member.group or "" for member in found.pop()}) if groups_too else []
        unique = {character.id: character for matches in found for character in matches}
        own_first = sorted(unique.values(), key=lambda character: not viewer.owns(character))
        return viewer, own_first, groups

    async def names(self, viewer: Viewer, starting: Collection[str] = ()) -> dict[str, str]:
        """Maps loose keys to the names that the viewer sees, or to those `starting` so."""
        statement = select(characters.c.search_key, characters.c.name).limit(_NAMES_FOR_SPELLING)
        if starting:
            keys = (characters.c.name_key.startswith(start, autoescape=True) for start in starting)
            statement = statement.where(or_(*keys))
        return {row.search_key: row.name for row in await self._visible(viewer, statement)}

    async def with_ids(
        self, viewer: Viewer, ids: Sequence[int], most: int = limits.TARGETS
    ) -> list[Character]:
        """Reads those that the viewer may see, deleted or not. Raises `TooMany` past `most` ids."""
        if len(set(ids)) > most:
            raise TooMany(most)
        return await self._characters(viewer, ids)

    async def stocked(
        self, viewer: Viewer, character_id: int, group: str | None
    ) -> list[Character]:
        """Finds the shared characters with gear that deleting that one or that group would take."""
        c = characters.c
        meant = c.group_key == name_key(group) if group else c.id == character_id
        found = WITHOUT_SHEETS.where(STOCKED, meant if viewer.is_gm else meant & OWN)
        rows = await self._read(viewer.caller, found.order_by(c.name_key))
        return await read_characters(rows, viewer)

    async def groups(self, viewer: Viewer, text: str) -> list[str]:
        key = characters.c.group_key
        names = select(func.min(characters.c.group_name)).group_by(key).order_by(key)
        matching = names.where(key.contains(name_key(text), autoescape=True)).limit(SUGGESTIONS)
        return [name for (name,) in await self._visible(viewer, matching)]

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
        """Reads one page of a list, with the caller's own first. Past the end, reads the last."""
        matching = WITHOUT_SHEETS if with_hidden else WITHOUT_SHEETS.where(~characters.c.hidden)
        if owner_id is not None:
            matching = matching.where(characters.c.owner_id == owner_id)
        if group is not None:
            matching = matching.where(characters.c.group_key == name_key(group))
        if search is not None:
            loose = loose_key(search)
            column = characters.c.search_key if loose else characters.c.name_key
            matching = matching.where(column.contains(loose or name_key(search), autoescape=True))

        counts = matching.with_only_columns(func.count(), func.count().filter(characters.c.hidden))
        [(total, hidden)] = await self._visible(viewer, counts)
        count = max(-(-total // size), 1)
        number = min(number, count - 1)
        # Without their sheets, or the database would sort those of every page before this one.
        ordered = matching.add_columns(ACTIVE.label("active")).order_by(*_OWN_FIRST)
        rows = await self._visible(viewer, ordered.offset(number * size).limit(size))
        found = await self._characters(viewer, [row.id for row in rows])
        active = frozenset(row.id for row in rows if row.active)
        return Page(found, total, number, count, active, hidden > 0)
