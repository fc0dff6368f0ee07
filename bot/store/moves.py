"""Moves characters, with their history, between the tables of one server."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from sqlalchemy import or_, select

from bot.store.access import Character, Viewer
from bot.store.characters import Characters, activate_if_first
from bot.store.ledger import MOVED, Change, Ledger, set_by_gm
from bot.store.models import changes, characters, members
from bot.store.naming import RENUMBERED, Naming
from bot.store.queries import ACTIVE, CHARACTERS, LIVING, OWN, SPACE, bound
from rules.text.refusal import Refusal

_BATCH = 500


class Moves:
    """`source` and `target` are one caller at two tables. They need rights at both."""

    def __init__(self, characters: Characters) -> None:
        self._characters = characters

    async def move(self, source: Viewer, target: Viewer, ids: Sequence[int]) -> list[Change]:
        async with self._characters.ledger(source) as ledger:
            return await _move(ledger, target, await ledger.all_controlled(ids), {})

    async def move_all(self, source: Viewer, target: Viewer, *, only_own: bool) -> list[Change]:
        if not only_own and not source.is_gm:
            raise Refusal("Only a GM of the server may bring everyone's. Press Bring mine.")
        wanted = CHARACTERS.where(LIVING, *[OWN] * only_own).order_by(characters.c.name_key)
        async with self._characters.ledger(source) as ledger:
            if not (found := await ledger.characters(wanted)):
                raise Refusal("There is nobody to bring. Save a character with `/character new`.")
            return await _move(ledger, target, found, {})

    async def take_back(self, source: Viewer, target: Viewer, action: str) -> list[Change]:
        """Returns those that the action moved to `source`, under the names that they had."""
        moved = (changes.c.action == action, changes.c.summary != RENUMBERED)
        entries = select(changes.c.character_id, changes.c.before, changes.c.after).where(*moved)
        still_here = characters.c.id.in_(select(changes.c.character_id).where(*moved))
        async with self._characters.ledger(source) as ledger:
            found = await ledger.characters(CHARACTERS.where(LIVING, still_here))
            if not found:
                raise Refusal("They have left that table already. See `/character list`.")
            names = {
                (one, json.loads(after).get("@name")): json.loads(before).get("@name")
                for one, before, after in await ledger.connection.execute(entries)
            }
            former = {one.id: names.get((one.id, one.name), one.name) for one in found}
            return await _move(ledger, target, found, former)


async def _move(
    source: Ledger, viewer: Viewer, moving: Sequence[Character], names: Mapping[int, str]
) -> list[Change]:
    target = replace(source, viewer=viewer)
    if viewer.caller.space_id == source.viewer.caller.space_id:
        raise Refusal(
            "{} is at that table already. Name another, as in `campaign:Tuesdays`.", moving[0].name
        )
    for character in moving:
        source.viewer.require_control(character)
        _require_welcome(viewer, character)
    active_ids = {one.id for one in await source.characters(CHARACTERS.where(ACTIVE))}
    for first in range(0, len(moving), _BATCH):
        await _carry_over(source, target, [one.id for one in moving[first : first + _BATCH]])

    summary = MOVED + viewer.caller.table_name
    made, aside = [], []
    owner = attrgetter("owner_id")
    for owner_id, theirs in groupby(sorted(moving, key=owner), owner):
        naming = await Naming.of(target, owner_id)
        # The visible ones first, so that their numbers do not depend on the hidden ones.
        for one in sorted(theirs, key=attrgetter("hidden")):
            name = naming.free(names.get(one.id, one.name), one.hidden)
            made.append(Change(one, replace(one, name=name), summary))
        aside += await naming.renumber_hidden()
    # Like an undo, a move is in the history, but is no change for `/character undo` to take back.
    await target.apply(made + aside, undoing=True)
    for character in moving:
        if character.id in active_ids:
            await activate_if_first(target, character)
    return made


def _require_welcome(viewer: Viewer, character: Character) -> None:
    if not viewer.may_change(character):
        raise Refusal(
            "You are no GM of {}, so only {} or a GM of the server may move {} there.",
            viewer.caller.table_name,
            character.owner_name,
            character.name,
        )
    if not viewer.is_gm and (key := set_by_gm(character)):
        raise Refusal(
            "A GM set the {} of {}, so only a GM of {} may move it there.",
            viewer.ruleset.traits[key].label,
            character.name,
            viewer.caller.table_name,
        )


async def _carry_over(source: Ledger, target: Ledger, ids: Sequence[int]) -> None:
    """Takes their rows across, and the names of everyone whom their history mentions."""
    connection, space_id = source.connection, target.viewer.caller.space_id
    these, history = characters.c.id.in_(ids), changes.c.character_id.in_(ids)
    mentioned = or_(
        members.c.user_id.in_(select(characters.c.owner_id).where(these)),
        members.c.user_id.in_(select(changes.c.user_id).where(history)),
        members.c.user_id.in_(select(changes.c.former_owner_id).where(history)),
    )
    people = select(members).where(members.c.space_id == SPACE, mentioned)
    found = (await connection.execute(people, bound(source.viewer.caller))).mappings()
    if rows := [{**row, "space_id": space_id, "active_id": None} for row in found]:
        await connection.execute(source.database.upsert(members), rows)
    await connection.execute(changes.update().where(history).values(space_id=space_id))
    # As deleted, their names clash with none. The ledger revives them under names that are free.
    arrived = {"space_id": space_id, "deleted_at": int(time.time())}
    await connection.execute(characters.update().where(these).values(arrived))
