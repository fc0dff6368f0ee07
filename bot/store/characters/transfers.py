"""Hands over gear, or a whole character. An offer is open while its reply is stored."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import delete

from bot.store.access import Character, Viewer
from bot.store.characters.foes import BOARDS
from bot.store.characters.ledger import Change, Ledger, LedgerPart, NameTaken
from bot.store.models import GAVE, GOT, replies
from rules.core.common_traits import IN_PARTY
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.sheet_data import to_data
from rules.inventory.changes import GearChanges
from rules.inventory.gear import Item
from rules.text.refusal import Refusal


class Offer(NamedTuple):
    """Describes an offer of gear. `owner_id` is who owned the giver when it was made."""

    reply_id: str
    giver_id: int
    owner_id: int
    receiver_id: int
    items: Sequence[Item]


async def _close_offer(ledger: Ledger, reply_id: str, command: str) -> None:
    """Deletes the reply that holds an offer. Refuses if another press has closed it."""
    if not (await ledger.run(delete(replies).where(replies.c.id == reply_id))).rowcount:
        raise Refusal(f"That offer is closed. Ask for a new `{command}`.")


async def _still_owned(ledger: Ledger, offered: int, owner_id: int, command: str) -> Character:
    character = await ledger.living(offered)
    if character.owner_id != owner_id:
        again = f"Ask for a new `{command}`."
        raise Refusal("{} has changed hands since that offer. " + again, character.name)
    return character


class GearTransfers(LedgerPart):
    def check(self, viewer: Viewer, giver: Character, receiver: Character) -> None:
        viewer.require_control(giver, sharers_may=viewer.may_stow(receiver))
        if giver.id == receiver.id:
            raise Refusal("{} is the giver. Name another character, as in `to:Mule`.", giver.name)
        if giver.hidden and not viewer.may_stow(receiver):
            raise Refusal(
                "An offer is public, and {} is hidden. Ask a GM to use `/gear give`.", giver.name
            )

    async def give(
        self,
        viewer: Viewer,
        giver_id: int,
        receiver_id: int,
        pick: Callable[[Creature], Sequence[Item]],
        changes: GearChanges,
    ) -> Report:
        """Moves gear at once, if the viewer may use both. `pick` chooses from what is held."""
        async with self._ledger(viewer) as ledger:
            giver, receiver = await ledger.all_controlled([giver_id, receiver_id])
            items = await asyncio.to_thread(pick, giver.creature)
            return await _move(ledger, giver, receiver, items, changes)

    async def accept(self, viewer: Viewer, offer: Offer, changes: GearChanges) -> Report:
        async with self._ledger(replace(viewer, offered=offer.giver_id)) as ledger:
            receiver = await ledger.living(offer.receiver_id)
            if not viewer.may_change(receiver):
                raise _not_theirs(receiver)
            await _close_offer(ledger, offer.reply_id, "/gear give")
            giver = await _still_owned(ledger, offer.giver_id, offer.owner_id, "/gear give")
            return await _move(ledger, giver, receiver, offer.items, changes)

    async def withdraw(self, viewer: Viewer, offer: Offer) -> None:
        async with self._ledger(viewer) as ledger:
            receiver = await ledger.living(offer.receiver_id)
            if not viewer.may_change(receiver) and viewer.caller.user_id != offer.owner_id:
                raise _not_theirs(receiver)
            await _close_offer(ledger, offer.reply_id, "/gear give")


def _not_theirs(receiver: Character) -> Refusal:
    return Refusal("That offer is for {}, whose owner or a GM may answer it.", receiver.name)


async def _move(
    ledger: Ledger, giver: Character, receiver: Character, items: Sequence[Item], rules: GearChanges
) -> Report:
    done = rules.give(giver.creature, receiver.creature, items)
    made = []
    for before, update, side in (giver, done.giver, GAVE), (receiver, done.receiver, GOT):
        after = replace(before, sheet=to_data(update.creature, before.ruleset))
        made.append(Change(before, after, update.summary, side=side, sharers_may=True))
    await ledger.apply(made)
    return done.report


class Gifts(LedgerPart):
    def check_offer(self, viewer: Viewer, character: Character, receiver_id: int | None) -> None:
        """Refuses an offer that may not be made. With no receiver, it is to the whole table."""
        viewer.require_control(character)
        if viewer.caller.in_personal_space:
            raise Refusal(
                "Characters here are yours alone. To pass one on, use `/character export`, or "
                "give it in a server that has added Stature."
            )
        if character.owner_id == receiver_id:
            raise Refusal("{} is theirs already. Name someone else in `to`.", character.name)
        if character.hidden and receiver_id != viewer.caller.user_id:
            raise Refusal(
                "An offer is public, and {} is hidden. Reveal it first with "
                "`/character edit name:{} field:hidden value:no`.",
                character.name,
                character.name,
            )

    async def take_over(self, viewer: Viewer, character_id: int) -> Character:
        """Gives a character to the GM who asks for it, which needs no offer."""
        async with self._ledger(viewer) as ledger:
            return await _change_owner(ledger, await ledger.controlled(character_id))

    async def accept(self, viewer: Viewer, offer_id: str, offered: int, owner_id: int) -> Character:
        async with self._ledger(replace(viewer, offered=offered)) as ledger:
            await _close_offer(ledger, offer_id, "/character give")
            character = await _still_owned(ledger, offered, owner_id, "/character give")
            return await _change_owner(ledger, character)

    async def withdraw(
        self, viewer: Viewer, offer_id: str, leaving: Character | None, owner_id: int
    ) -> None:
        """Closes an offer. `leaving` leaves the party, unless it has found a player since."""
        async with self._ledger(viewer) as ledger:
            await _close_offer(ledger, offer_id, "/character give")
            held = await ledger.load(leaving.id) if leaving else None
            if held and held.owner_id == owner_id and held.sheet.get(IN_PARTY.key) == "yes":
                sheet = {key: data for key, data in held.sheet.items() if key != IN_PARTY.key}
                # In the history, this would stand in the way of both sides' undo.
                await ledger.store_unrecorded([Change(held, replace(held, sheet=sheet), "")])


async def _change_owner(ledger: Ledger, character: Character) -> Character:
    receiver = ledger.caller
    if ledger.viewer.owns(character):
        raise Refusal("{} is yours already. Let another member accept it.", character.name)
    # What is aimed at an encounter must miss a foe that was caught.
    group = None if character.id in await ledger.column(BOARDS) else character.group
    given = replace(character, owner_id=receiver.user_id, owner_name=receiver.name, group=group)
    try:
        await ledger.apply([Change(character, given, "Received as a gift")])
    except NameTaken:
        raise Refusal(
            "You have a character called {} already. Rename yours, as in "
            "`/character rename name:{} to:Old {}`, and try again.",
            *[character.name] * 3,
        ) from None
    await ledger.activate_if_first(given)
    return given
