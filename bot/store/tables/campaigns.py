"""Stores a server's campaigns and their channels, and finds the characters of deleted ones."""

import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, distinct, func, insert, or_, select

from bot.store.access import GM_ROLE, HOMEBREW, Caller, Campaign, Viewer, without_unset
from bot.store.engine.database import Row, Search, to_json
from bot.store.engine.transactions import StorePart, Transaction
from bot.store.models import campaign_channels, campaigns, characters, members, spaces
from bot.store.queries import HERE, IN_SERVER, LIVING, OWN, OWNER, SERVER, oldest_kept
from bot.store.tables.servers import read_settings
from rules import limits
from rules.text.names import Numbering, by_loose_key, did_you_mean, name_key, quoted
from rules.text.refusal import Fix, Refusal

_OF_SERVER = campaigns.c.server_id == SERVER
_LIVING = campaigns.c.deleted_at.is_(None)
_LINKS = campaign_channels.c


@dataclass(frozen=True, slots=True)
class Listing:
    campaign: Campaign
    channel_ids: Sequence[int]
    deleted_at: int | None
    gm_name: str | None = None


class Member(NamedTuple):
    id: int
    name: str
    username: str


class Holdings(NamedTuple):
    """Says how many living characters a campaign has, and whose they are."""

    characters: int
    owners: int
    any_hidden: bool
    any_of_others: bool


class Campaigns(StorePart):
    async def all(self, viewer: Viewer) -> list[Listing]:
        """Lists the campaigns by name. Only a GM of the server sees those that are deleted."""
        gm_name = func.coalesce(_gm_name_at(campaigns.c.id), _gm_name_at(campaigns.c.server_id))
        rows = await self._read(viewer.caller, _kept().add_columns(gm_name.label("gm_name")))
        links = select(campaign_channels).where(_LINKS.server_id == SERVER)
        channels: defaultdict[int, list[int]] = defaultdict(list)
        for link in await self._read(viewer.caller, links.order_by(_LINKS.channel_id)):
            channels[link.campaign_id].append(link.channel_id)
        return [
            Listing(_campaign(row), channels[row.id], row.deleted_at, row.gm_name)
            for row in rows
            if row.deleted_at is None or viewer.is_server_gm
        ]

    async def named(self, viewer: Viewer, name: str) -> Campaign:
        return _campaign(_named(await self._read(viewer.caller, _kept(_LIVING)), name))

    async def with_id(self, viewer: Viewer, space_id: int) -> Campaign | None:
        """Finds the campaign with that space, or returns None for the server's own table."""
        if space_id == viewer.caller.server_id:
            return None
        if rows := await self._read(viewer.caller, _kept(_LIVING, campaigns.c.id == space_id)):
            return _campaign(rows[0])
        raise Refusal("That campaign has been deleted. See `/campaign list`.")

    async def create(self, viewer: Viewer, name: str, gm: Member | None) -> Campaign:
        """Starts it with the server's settings, and links the caller's channel or thread."""
        caller, gm_id = viewer.caller, gm.id if gm else None
        # Above every id that Discord will issue before 2049.
        campaign = Campaign(2**62 + secrets.randbits(62), caller.server_id, name, gm_id)
        async with self._managing(viewer, "start a campaign") as write:
            await _free_name(write, name)
            await _check_room(write)
            inherited = await read_settings(write, caller.server_id)
            settings = to_json(without_unset(inherited | {GM_ROLE: None, HOMEBREW: None}))
            await write.run(insert(spaces).values(id=campaign.id, settings=settings))
            await write.run(insert(campaigns).values(**asdict(campaign), name_key=name_key(name)))
            await write.put(campaign_channels, [_link(campaign, caller.place_id)], "campaign_id")
            await _appoint(write, campaign.id, gm)
        return campaign

    async def link(self, viewer: Viewer, name: str) -> bool:
        """Links the caller's channel or thread. Says whether that brought the campaign back."""
        async with self._managing(viewer, "link a channel to a campaign") as write:
            row = _named(await write.rows(_kept()), name)
            if row.deleted_at is not None:
                await _bring_back(write, row.id)
            link = _link(_campaign(row), viewer.caller.place_id)
            await write.put(campaign_channels, [link], "campaign_id")
        return row.deleted_at is not None

    async def unlink(self, viewer: Viewer) -> bool:
        """Unlinks the caller's channel or thread. False for a thread with no link of its own."""
        async with self._managing(viewer, "unlink a channel") as write:
            _campaign_here(viewer.caller)
            this_link = _LINKS.server_id == SERVER, _LINKS.channel_id == viewer.caller.place_id
            return (await write.run(delete(campaign_channels).where(*this_link))).rowcount > 0

    async def set_gm(self, viewer: Viewer, gm: Member | None) -> None:
        async with self._managing(viewer, "choose a campaign's GM") as write:
            await _appoint(write, _campaign_here(viewer.caller).id, gm)

    async def holdings(self, viewer: Viewer, campaign: Campaign) -> Holdings:
        """Counts what deleting the campaign would take with it."""
        viewer.require_server_gm("delete a campaign")
        counts = select(
            func.count(),
            func.count(distinct(characters.c.owner_id)),
            func.count().filter(characters.c.hidden) > 0,
            func.count().filter(~OWN) > 0,
        )
        [row] = await self._read(viewer.caller.at(campaign), counts.where(HERE, LIVING))
        return Holdings(*row)

    async def delete(self, viewer: Viewer, campaign: Campaign) -> Listing:
        """Deletes the campaign. Its channels, which are returned, go to the server's own table."""
        now, linked = int(time.time()), _LINKS.campaign_id == campaign.id
        async with self._managing(viewer, "delete a campaign") as write:
            channel_ids = await write.column(select(_LINKS.channel_id).where(linked))
            await write.run(delete(campaign_channels).where(linked))
            await _update(write, campaign.id, deleted_at=now)
        return Listing(campaign, channel_ids, now)

    async def restore(self, viewer: Viewer, space_id: int, channel_ids: Sequence[int]) -> Campaign:
        """Brings it back, in those of the channels that no other campaign has taken since."""
        async with self._managing(viewer, "bring a campaign back") as write:
            row = (await write.run(_kept(campaigns.c.id == space_id, ~_LIVING))).first()
            if row is None:
                raise Refusal("That campaign is back already, or erased. See `/campaign list`.")
            await _bring_back(write, space_id)
            await write.put(campaign_channels, [_link(_campaign(row), id) for id in channel_ids])
        return _campaign(row)

    def _managing(self, viewer: Viewer, action: str) -> AbstractAsyncContextManager[Transaction]:
        viewer.require_server_gm(action)
        return self._write(viewer.caller)


def _kept(*wanted: ColumnElement[bool]) -> Search:
    """Selects from the server's campaigns that are not yet due to be erased, by name."""
    kept = or_(_LIVING, campaigns.c.deleted_at >= oldest_kept())
    return select(campaigns).where(_OF_SERVER, kept, *wanted).order_by(campaigns.c.name_key)


def _campaign(row: Row) -> Campaign:
    return Campaign(row.id, row.server_id, row.name, row.gm_id)


def _gm_name_at(space_id: ColumnElement[int]) -> ColumnElement[str]:
    theirs = (members.c.space_id == space_id, members.c.user_id == campaigns.c.gm_id)
    return select(members.c.name).where(*theirs).scalar_subquery()


def _named(rows: Sequence[Row], name: str) -> Row:
    for row in rows:
        if name_key(row.name) == name_key(name):
            return row
    hint = did_you_mean(name, by_loose_key(row.name for row in rows))
    raise Refusal("No campaign is called {}. {}See `/campaign list`.", quoted(name), hint)


def _campaign_here(caller: Caller) -> Campaign:
    if caller.campaign is None:
        raise Refusal("This channel is in no campaign. Start one: `/campaign new name:Tuesdays`.")
    return caller.campaign


async def _appoint(write: Transaction, campaign_id: int, gm: Member | None) -> None:
    await _update(write, campaign_id, gm_id=gm.id if gm else None)
    if gm:  # their name is stored, since a reader's app may show a mention as a bare id
        await write.remember(Caller(campaign_id, gm.id, gm.name, action="", username=gm.username))


def _link(campaign: Campaign, channel_id: int) -> dict[str, int]:
    return {"server_id": campaign.server_id, "channel_id": channel_id, "campaign_id": campaign.id}


async def _update(write: Transaction, campaign_id: int, **values: Any) -> None:
    await write.run(campaigns.update().where(campaigns.c.id == campaign_id).values(values))


async def _free_name(write: Transaction, name: str) -> None:
    """Renames a deleted campaign that has the name. Refuses if a living one has it."""
    by_key = {row.name_key: row for row in await write.run(select(campaigns).where(_OF_SERVER))}
    if (holder := by_key.get(name_key(name))) is None:
        return
    if holder.deleted_at is None:
        raise Refusal(
            "There is a campaign called {} already. Link this channel to it, or use another name.",
            holder.name,
        ).offering(Fix("Link this channel", {"name": holder.name}, command="campaign link"))
    free = Numbering(by_key).free(holder.name)
    await _update(write, holder.id, name=free, name_key=name_key(free))


async def _check_room(write: Transaction) -> None:
    if await write.value(select(func.count()).where(_OF_SERVER, _LIVING)) >= limits.CAMPAIGNS:
        raise Refusal(
            "The limit is {} campaigns in a server. Make room with `/campaign delete`.",
            limits.CAMPAIGNS,
        )


async def _bring_back(write: Transaction, campaign_id: int) -> None:
    await _check_room(write)
    await _update(write, campaign_id, deleted_at=None)
    over = (
        select(func.coalesce(func.max(members.c.name), "An owner"))
        .select_from(characters.outerjoin(members, OWNER))
        .where(IN_SERVER, LIVING)
        .group_by(characters.c.owner_id)
        .having(func.count() > limits.CHARACTERS_PER_OWNER)
    )
    if owner := await write.value(over):
        raise Refusal(
            "{} would pass the limit of {:,} characters in a server. Make room with "
            "`/character delete`.",
            owner,
            limits.CHARACTERS_PER_OWNER,
        )


_ROWS = (
    select(*campaigns.c["id", "server_id", "name", "gm_id", "deleted_at"], characters.c.hidden)
    .add_columns(characters.c.id.label("character_id"), characters.c.name.label("character_name"))
    .join_from(campaigns, characters, characters.c.space_id == campaigns.c.id)
    .where(campaigns.c.server_id == SERVER, LIVING)
    .order_by(campaigns.c.deleted_at, campaigns.c.id, characters.c.name_key)
    .limit(limits.CHARACTERS_PER_OWNER)
)


@dataclass(frozen=True, slots=True)
class Stranded:
    """Lists some of a deleted campaign's characters. `names` is by id, in order of name."""

    campaign: Campaign
    deleted_at: int
    names: dict[int, str]
    any_hidden: bool


class StrandedCharacters(StorePart):
    async def own(self, viewer: Viewer) -> list[Stranded]:
        """Lists the viewer's own, from the campaign that will be erased first."""
        return await self._find(viewer, OWN)

    async def named(self, viewer: Viewer, text: str) -> Stranded | None:
        """Finds the viewer's own by a name, a list of names, their group or their campaign.

        Failing those, a GM of the server finds anyone's by name.
        """
        key, listed = name_key(text), {name_key(part) for part in text.split(",")}
        by_name = characters.c.name_key == key
        searches = [
            (1, (OWN, by_name)),
            (1, (OWN, or_(characters.c.group_key == key, campaigns.c.name_key == key))),
            (len(listed), (OWN, characters.c.name_key.in_(listed))),
            *[(1, (by_name,))] * viewer.is_server_gm,
        ]
        for least, filters in searches:
            for found in await self._find(viewer, *filters):
                if len(found.names) >= least:
                    return found
        return None

    async def _find(self, viewer: Viewer, *filters: ColumnElement[bool]) -> list[Stranded]:
        kept = _ROWS.where(campaigns.c.deleted_at >= oldest_kept(), *filters)
        found = []
        for _, alike in groupby(await self._read(viewer.caller, kept), lambda row: row.id):
            rows = list(alike)
            names = {row.character_id: row.character_name for row in rows}
            hidden = any(row.hidden for row in rows)
            found.append(Stranded(Campaign(*rows[0][:4]), rows[0].deleted_at, names, hidden))
        return found
