"""Moves characters, with their history, between the tables of one server."""

import asyncio
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Column, ColumnElement, exists, false, or_, select

from bot.store.access import Character, Viewer
from bot.store.characters.foes import AT_THIS_TABLE, ON_A_BOARD, leave_boards, return_to_boards
from bot.store.characters.ledger import RENUMBERED, Change, Ledger, LedgerPart, Naming, set_by_gm
from bot.store.characters.party import refuse_circle
from bot.store.engine.database import Row
from bot.store.engine.transactions import BATCH_WITHOUT_SHEETS, batches
from bot.store.models import LEFT_SPACE, changes, characters, members
from bot.store.queries import ACTIVE, CHARACTERS, IS_MOVE, LIVING, MOVED, OWN, SPACE, WITHOUT_SHEETS
from rules.text.refusal import Refusal

_MOVABLE = WITHOUT_SHEETS.where(LIVING).order_by(characters.c.name_key)
_GONE = "They have left that table already. See `/character list`."


class Moves(LedgerPart):
    """Moves characters. `source` and `target` are one caller at two tables, with rights at both."""

    async def move(self, source: Viewer, target: Viewer, ids: Sequence[int]) -> list[Change]:
        """Moves those characters. Any foe among them leaves its board."""
        async with self._ledger(source) as ledger:
            found = await ledger.characters(_MOVABLE.where(characters.c.id.in_(ids)))
            if len(found) < len(ids):
                raise Refusal(_GONE)
            await leave_boards(ledger, set(ids))
            return await _move(ledger, target, found, {})

    async def move_all(self, source: Viewer, target: Viewer, *, only_own: bool) -> list[Change]:
        """Moves all but the foes of channels that are not at the target's table."""
        if not only_own and not source.is_gm:
            raise Refusal("Only a GM of the server may bring everyone's. Press Bring mine.")
        fights_elsewhere = exists().where(ON_A_BOARD, ~AT_THIS_TABLE).correlate(characters)
        wanted = _MOVABLE.where(~fights_elsewhere, *[OWN] * only_own)
        async with self._ledger(source) as ledger:
            if not (found := await ledger.characters(wanted, table=target.caller.space_id)):
                raise Refusal("There is nobody to bring. Save a character with `/character new`.")
            return await _move(ledger, target, found, {})

    async def take_back(self, source: Viewer, target: Viewer, action: str) -> list[Change]:
        """Returns those that the action moved to `source`, under the names that they had."""
        moved = (changes.c.action == action, changes.c.summary != RENUMBERED)
        still_here = characters.c.id.in_(select(changes.c.character_id).where(*moved))
        async with self._ledger(source) as ledger:
            if not (found := await ledger.characters(_MOVABLE.where(still_here))):
                raise Refusal(_GONE)
            renames = select(changes.c.character_id, changes.c.before, changes.c.after)
            rows = await ledger.rows(renames.where(*moved, _has(changes.c.after, "@name")))
            former = await asyncio.to_thread(_former_names, found, rows)
            await return_to_boards(ledger, {character.id for character in found}, action)
            return await _move(ledger, target, found, former)


def _former_names(moved: Sequence[Character], renames: Sequence[Row]) -> dict[int, str]:
    """Finds the old name of each that was renamed, unless it has been renamed again."""
    names = {character.id: character.name for character in moved}
    return {
        character_id: json.loads(before)["@name"]
        for character_id, before, after in renames
        if names.get(character_id) == json.loads(after)["@name"]
    }


async def _move(
    source: Ledger, viewer: Viewer, moving: Sequence[Character], names: Mapping[int, str]
) -> list[Change]:
    target, left = Ledger(source, viewer), source.caller.space_id
    if viewer.caller.space_id == left:
        raise Refusal(
            "{} is at that table already. Name another, as in `campaign:Tuesdays`.", moving[0].name
        )
    for character in moving:
        source.viewer.require_control(character)
        if not viewer.may_change(character):
            raise Refusal(
                "You are no GM of {}, so only {} or a GM of the server may move {} there.",
                viewer.caller.table_name,
                character.owner_name,
                character.name,
            )
    if not viewer.is_gm:
        await _refuse_gm_values(source, viewer, moving)
    active_ids = {active.id for active in await source.characters(WITHOUT_SHEETS.where(ACTIVE))}
    for batch in batches(moving, BATCH_WITHOUT_SHEETS):
        await _carry_over(source, viewer.caller.space_id, [character.id for character in batch])

    def arrivals(theirs: Iterator[Character], naming: Naming) -> Iterator[Change]:
        # The visible ones first, so that their numbers do not depend on the hidden ones.
        for character in sorted(theirs, key=attrgetter("hidden")):
            name = naming.take(names.get(character.id, character.name), character.hidden)
            summary = MOVED + viewer.caller.table_name
            yield Change(character, replace(character, name=name), summary, left_space=left)

    made: list[Change] = []
    owner = attrgetter("owner_id")
    for owner_id, theirs in groupby(sorted(moving, key=owner), owner):
        await asyncio.to_thread(made.extend, arrivals(theirs, await target.naming(owner_id)))
    # Like an undo, a move is in the history, but is no change for `/character undo` to take back.
    await target.apply(made, undoing=True)
    await refuse_circle(target, viewer, {character.id for character in moving}, set())
    for character in moving:
        if character.id in active_ids:
            await target.activate_if_first(character)
    return made


async def _carry_over(source: Ledger, space_id: int, ids: Sequence[int]) -> None:
    """Takes their rows across, and the names of everyone whom their history mentions."""
    these, history = characters.c.id.in_(ids), changes.c.character_id.in_(ids)
    mentioned = or_(
        members.c.user_id.in_(select(characters.c.owner_id).where(these)),
        members.c.user_id.in_(select(changes.c.user_id).where(history)),
        members.c.user_id.in_(select(changes.c.former_owner_id).where(history)),
    )
    people = await source.run(select(members).where(members.c.space_id == SPACE, mentioned))
    there = {"space_id": space_id, "active_id": None}
    await source.put(members, [row._asdict() | there for row in people])
    await source.run(changes.update().where(history).values(space_id=space_id))
    # As deleted, their names clash with none. The ledger revives them under names that are free.
    arrived = {"space_id": space_id, "deleted_at": int(time.time())}
    await source.run(characters.update().where(these).values(arrived))


async def _refuse_gm_values(source: Ledger, target: Viewer, moving: Sequence[Character]) -> None:
    """Stops a player from using a move to bring in what a GM has set, or to shed it."""
    traits = target.ruleset.traits
    keys = [key for key, trait in traits.items() if trait.gm_only or trait.gm_edits]
    # A size that only comes or goes with its estimate is no GM's ruling, and is not so marked.
    rulings: ColumnElement[bool] = false()
    for key in keys:
        changed = _has(changes.c.after, key)
        rulings |= changed if traits[key].gm_edits else changed & changes.c.gm_only
    history = select(changes.c.character_id, IS_MOVE, changes.c.before).where(IS_MOVE | rulings)
    # Few characters have ever had such a value, and only their sheets are read.
    may_have = or_(
        *(_has(characters.c.sheet, key) for key in keys if traits[key].gm_only),
        exists().where(changes.c.character_id == characters.c.id, rulings),
    )
    suspected = CHARACTERS.where(may_have).order_by(characters.c.name_key)

    def check(suspects: Sequence[Character], rows: Sequence[Row]) -> None:
        left_with = _values_on_leaving(target.caller.space_id, rows)
        for character in suspects:
            had, still_set = left_with.get(character.id, {}), set_by_gm(character)
            lost = (key for key in keys if _is_lost(had.get(key), character.sheet.get(key)))
            if key := still_set or next(lost, None):
                rest = " Nobody was moved. The rest can be moved by name, singly or as a list."
                raise Refusal(
                    "A GM {} the {} of {}, so only a GM of {} may move it there.{}",
                    "set" if still_set else "changed",
                    traits[key].label,
                    character.name,
                    target.caller.table_name,
                    rest if len(moving) > 1 else "",
                )

    for ids in batches([character.id for character in moving]):
        if suspects := await source.characters(suspected.where(characters.c.id.in_(ids))):
            theirs = changes.c.character_id.in_([character.id for character in suspects])
            rows = await source.rows(history.where(theirs).order_by(changes.c.id))
            await asyncio.to_thread(check, suspects, rows)


def _has(fields: Column[str], key: str) -> ColumnElement[bool]:
    return fields.contains(f'"{key}":')


def _is_lost(old: Any, new: Any) -> bool:
    """Says whether a value is gone or different. Adding to a set of choices loses none."""
    if isinstance(old, dict) and isinstance(new, dict):
        return not old.items() <= new.items()
    return old is not None and old != new


def _values_on_leaving(space_id: int, history: Iterable[Row]) -> dict[int, dict[str, Any]]:
    """Finds what each character held when it left that space, in the fields changed since."""
    values: dict[int, dict[str, Any]] = {}
    for character_id, is_move, before in history:
        old = json.loads(before)
        if not is_move:
            if character_id in values:
                values[character_id] = old | values[character_id]
        elif LEFT_SPACE not in old:  # an older move did not say from where, so perhaps from here
            values.setdefault(character_id, {})
        elif old[LEFT_SPACE] == space_id:
            values[character_id] = {}
    return values
