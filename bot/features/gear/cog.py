"""Answers /gear."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands

from bot.features.carry.vehicles import drawn_by, vehicles_behind
from bot.features.gear import screens
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options import creatures
from bot.options.creatures import ACTIVE_CHARACTER
from bot.options.display import reporting
from bot.options.fields import AnyItems, Destination, OwnItems
from bot.options.lists import GROUP_MARK
from bot.options.values import Load, throws_for
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules import limits
from rules.bestiary.identify import is_thing
from rules.core.common_traits import FOLLOWS
from rules.core.creature import Creature
from rules.core.several import updates_report
from rules.core.update import Update
from rules.inventory import containers
from rules.inventory.changes import GearChanges, in_brief, with_contents
from rules.inventory.containers import GROUND, SELF, Pick, Spot, as_listed, destination, picked_for
from rules.inventory.gear import Item, find_item, gear_of, item_name, load_items
from rules.inventory.known_items import ParsedItem
from rules.inventory.listing import gear_list, group_list
from rules.loads.load import is_animal
from rules.reading.items import pick_items, read_items
from rules.text.names import PARTY, loose_key, name_key, tidy
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Corrections, Fix, Refusal
from rules.units import Measurement, parse_load

Quantity = app_commands.Range[int, 1, limits.QUANTITY]
GearRule = Callable[[GearChanges, Creature], Update]
# Gives the items to add for the character of an id. The `unknown` ones among them are asked about.
Read = Callable[[int, Creature], list[ParsedItem]]
# For each unknown item, by name: its weight, the name that was meant, or None to add it anyway.
Answers = dict[str, Measurement | str | None]

_OFFER_AGAIN = "The giver can offer it again with `/gear give`."
_WITH_ROPE = ["/gear add item:Rope weight:5lb"]
_WITH_MULE = [*_WITH_ROPE, "/character new name:Mule from:mule"]


def _picking(request: Request, text: str, quantity: int | None, *, paying: bool = False) -> Pick:
    throws = throws_for(request.responder.interaction)
    return lambda owner: pick_items(owner, text, request.ruleset, quantity, throws, paying=paying)


def _left_out_of_party(request: Request, who: str) -> list[Character]:
    """Lists the things and the members' animals that only the word `party` has brought in."""
    typed = {name_key(name.removesuffix(GROUP_MARK)) for name in re.split(",|;| and ", who)}
    left_out = [
        saved
        for saved in request.characters
        if PARTY in typed and name_key(saved.name) not in typed
        if is_thing(saved.creature) or (FOLLOWS.of(saved.creature) and is_animal(saved.creature))
    ]
    return left_out if len(left_out) < len(request.characters) else []


class Gear(Cog):
    gear = app_commands.Group(name="gear", description="What a saved character carries")

    async def _vehicles(self, request: Request, *ids: int) -> list[list[Creature]]:
        """Finds what each of these draws. The reply's buttons stay about the characters named."""
        aside = replace(request, shown={})
        vehicles = await vehicles_behind(self.store.lookups, aside, request.shown.values())
        return [drawn_by(id, vehicles) for id in ids]

    async def _changed(self, request: Request, rules: Mapping[int, GearRule]) -> Screen:
        """Changes the gear of all the characters of these ids, or of none."""
        bound = {
            id: partial(rules[id], GearChanges(request.ruleset, len(rules) > 1, vehicles))
            for id, vehicles in zip(rules, await self._vehicles(request, *rules), strict=True)
        }
        results = await self.store.characters.update_each(request.viewer, bound, request.shown)
        request.show_also(*(after for after, _, _ in results))
        report = updates_report([update for _, update, _ in results])
        return Screen(report, undoable=any(changed for _, _, changed in results))

    @gear.command(extras=example("item:longsword, shield, 3 torches"))
    @reporting
    async def add(
        self,
        interaction: Interaction,
        item: AnyItems,
        into: Destination | None = None,
        weight: Load | None = None,
        who: creatures.SeveralStowable | None = None,
        quantity: Quantity | None = None,
        equipped: bool | None = None,
    ) -> None:
        """Add items to a character's gear. They count in the load at once.

        Args:
            item: An item or a list, such as rope, 3 torches, 200 gold, 40lb statue
            into: One of their containers or places. Default: it is carried loose
            weight: The weight of one, such as 5lb, for a single item. Default: its usual weight
            who: A saved character, a group or a list. Default: your active one
            quantity: Default: 1, or a bundle of ammunition
            equipped: Default: as it is, or yes if new. Packed gear is carried, but not worn
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        ruleset, throws = request.ruleset, throws_for(interaction)

        def read(_: int, creature: Creature) -> list[ParsedItem]:
            if not weight:
                return read_items(item, ruleset, gear_of(creature), quantity, throws)
            weighed = Item(item_name(item), weight.value, quantity or 1)
            return [ParsedItem(as_listed(weighed, ruleset), weight, counted=bool(quantity))]

        left_out = _left_out_of_party(request, (who and who.text) or "")
        request.shown = {c.id: c for c in request.characters if c not in left_out}
        screen = await self._add(request, list(request.shown.values()), read, into, equipped)
        if left_out:
            # They go unnamed, since the reply is not recorded as showing them.
            note = "Animals and vehicles were left out. Name one to give it gear."
            screen.report.notes = [*screen.report.notes, note]
        await request.answer(screen)

    async def _add(
        self,
        request: Request,
        characters: Sequence[Character],
        read: Read,
        into: str | None,
        equipped: bool | None,
    ) -> Screen:
        unknown: dict[int, list[ParsedItem]] = {}

        def add(id: int, changes: GearChanges, creature: Creature) -> Update:
            ready, to = destination(creature, into or "self", request.ruleset, "into")
            entries = read(id, ready)
            unknown[id] = [entry for entry in entries if entry.unknown]
            known = [entry for entry in entries if not entry.unknown]
            return changes.add(ready if known else creature, known, equipped, to)

        screen = await self._changed(request, {c.id: partial(add, c.id) for c in characters})
        screen = replace(screen, state={"action": request.viewer.caller.action})
        screen = screens.asking_about(screen, unknown, into=into, equipped=equipped)
        return await asyncio.to_thread(screens.offering_to_size, screen, request, characters)

    @pressed("ask-weights", opens_form=True)
    async def ask_weights(self, press: Press) -> None:
        await self._require_waiting(press)
        await press.request.responder.ask(screens.weights_form(press), press.reply.id)

    @pressed("add-weighed")
    async def add_weighed(self, press: Press) -> None:
        weights, problems = Answers(), []
        for name, text in zip(press.state["names"], press.values, strict=False):
            try:
                typed = parse_load(text) if tidy(text) else None
                weights[name] = typed and press.request.ruleset.at_its_coin(typed)
            except Refusal as refusal:
                problems.append(Phrase("{}: {}", name, refusal.phrase))
        if not weights:
            raise Refusal("{} Press Give weights again.", joined(problems, " "))
        await self._settle(press, weights, problems)

    @pressed("add-anyway")
    async def add_anyway(self, press: Press) -> None:
        await self._settle(press, dict.fromkeys(press.state["names"]))

    @pressed("add-meant")
    async def add_meant(self, press: Press) -> None:
        await self._settle(press, dict([press.state["guesses"][int(press.argument)]]))

    async def _settle(self, press: Press, answers: Answers, notes: Sequence[Text] = ()) -> None:
        """Adds the items that have an answer, once for a reply. The rest wait on the new one."""
        await self._require_waiting(press)
        request, state, viewer = press.request, press.state, press.request.viewer
        request.viewer = replace(viewer, caller=replace(viewer.caller, action=press.reply.action))

        def settled(item: Item, creature: Creature) -> ParsedItem:
            if item.name not in answers:
                near = state["near"].get(item.name)
                return ParsedItem(item, unknown=True, near=near and Corrections(item.name, near))
            if isinstance(answer := answers[item.name], str):
                count = item.quantity if item.quantity > 1 else None
                meant = read_items(answer, request.ruleset, gear_of(creature), count)[0]
                worth = meant.item.worth if item.worth is None else item.worth
                return meant._replace(item=replace(meant.item, worth=worth), unknown=False)
            weighed = replace(item, each=answer.value, unweighed=False) if answer else item
            return ParsedItem(weighed, answer, counted=True)

        def read(id: int, creature: Creature) -> list[ParsedItem]:
            return [settled(item, creature) for item in load_items(state["unknown"][str(id)])]

        waiting = [each for each in press.characters if state["unknown"].get(str(each.id))]
        screen = await self._add(request, waiting, read, **state["how"])
        screen.report.notes = [*screen.report.notes, *notes]
        await request.answer(screen)

    async def _require_waiting(self, press: Press) -> None:
        if await self.store.replies.is_used(press.reply):
            raise Refusal("Those buttons have been used already. See `/gear list`.")

    @gear.command(extras=example("item:Rope to:ground", before=_WITH_ROPE))
    @reporting
    async def move(
        self,
        interaction: Interaction,
        item: OwnItems,
        to: Destination,
        who: creatures.SeveralStowable | None = None,
    ) -> None:
        """Put items in a container, take them out, or leave them at a place.

        Args:
            item: One of the character's items, or a list such as rope, 2 torches
            to: A container, self, or a place such as ground or the inn
            who: A saved character, a group or a list. Default: your active one
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        pick, gifts = _picking(request, item, None), []
        names = await self.store.lookups.names(request.viewer, [name_key(to)])
        if loose_key(to) in names or tidy(to).startswith(("@", "<@")):
            options = {"item": item, "to": to, "who": (who and who.text) or "me"}
            gifts.append(Fix("Give it", options, "gear give", instead=True))

        def move(changes: GearChanges, creature: Creature) -> Update:
            creature, spot = destination(creature, to, request.ruleset, "to", gifts)
            return changes.move(creature, picked_for(creature, pick, spot), spot)

        await self._rearrange(request, move)

    @pressed("drop-pack", Pressers.ANYONE)
    async def drop_pack(self, press: Press) -> None:
        def drop(changes: GearChanges, creature: Creature) -> Update:
            pack = find_item(creature, press.state["pack"])
            if pack.where:
                raise Refusal("{} is {} already. See `/gear list`.", pack.name, pack.where)
            return changes.move(creature, [pack], Spot(place=GROUND))

        await self._rearrange(press.request, drop)

    @pressed("pick-up", Pressers.ANYONE)
    async def pick_up(self, press: Press) -> None:
        def pick_up(changes: GearChanges, creature: Creature) -> Update:
            if not (items := containers.on_the_ground(creature)):
                raise Refusal("{} has nothing on the ground. See `/gear list`.", creature.name)
            return changes.move(creature, items, SELF)

        await self._rearrange(press.request, pick_up)

    @pressed("unpack", Pressers.ANYONE)
    async def unpack(self, press: Press) -> None:
        await self._rearrange(press.request, GearChanges.unpack)

    async def _change(self, request: Request, rule: GearRule) -> None:
        await request.answer(await self._changed(request, dict.fromkeys(request.shown, rule)))

    async def _rearrange(self, request: Request, rule: GearRule) -> None:
        screen = await self._changed(request, dict.fromkeys(request.shown, rule))
        await request.answer(screens.offering_moves(screen, request))

    @pressed("made-to-size", Pressers.ANYONE)
    async def make_to_size(self, press: Press) -> None:
        def remake(id: int, changes: GearChanges, creature: Creature) -> Update:
            items = screens.pieces_offered(press, id, creature)
            return changes.make_to_size(creature, items, int(press.argument))

        rules = {id: partial(remake, id) for id in map(int, press.state["added"])}
        await press.request.answer(await self._changed(press.request, rules))

    @gear.command(extras=example("item:Rope to:Mule", before=_WITH_MULE))
    @reporting
    async def give(
        self,
        interaction: Interaction,
        item: OwnItems,
        to: creatures.Saved,
        quantity: Quantity | None = None,
        who: creatures.Stowable | None = None,
    ) -> None:
        """Hand items to another character. Someone else's character must accept.

        Args:
            item: One of the giver's items, or a list such as rope, 50 gold
            to: The saved character that gets it
            quantity: Default: all of them
            who: The giver. Default: your active character
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER, to)
        viewer, (giver, receiver) = request.viewer, request.characters
        self.store.gear_transfers.check(viewer, giver, receiver)
        named = _picking(request, item, quantity, paying=True)

        def pick(creature: Creature) -> list[Item]:
            return with_contents(creature, named(creature))

        if viewer.may_stow(receiver):
            vehicles = await self._vehicles(request, giver.id, receiver.id)
            changes = GearChanges(request.ruleset, True, *vehicles)
            report = await self.store.gear_transfers.give(
                viewer, giver.id, receiver.id, pick, changes
            )
            await request.answer(Screen(report, undoable=True))
        else:
            items = pick(giver.creature)
            # An offer that could not be accepted is refused now.
            GearChanges(request.ruleset).give(giver.creature, receiver.creature, items)
            await request.answer(screens.offer_screen(giver, receiver, items))

    @pressed("take-gear", Pressers.ANYONE, if_lapsed=_OFFER_AGAIN)
    async def accept(self, press: Press) -> None:
        request, offer = press.request, screens.offer_of(press)
        vehicles = await self._vehicles(request, offer.giver_id, offer.receiver_id)
        changes = GearChanges(request.ruleset, True, *vehicles)
        report = await self.store.gear_transfers.accept(request.viewer, offer, changes)
        await request.answer(Screen(report, undoable=True), in_place=True)

    @pressed("leave-gear", Pressers.ANYONE, if_lapsed=_OFFER_AGAIN)
    async def decline(self, press: Press) -> None:
        offer = screens.offer_of(press)
        await self.store.gear_transfers.withdraw(press.request.viewer, offer)
        closed = lines_report(in_brief(offer.items), "The offer is closed.")
        await press.request.answer(closed, in_place=True)

    @gear.command(extras=example("item:Rope equipped:False", before=_WITH_ROPE))
    @reporting
    async def equip(
        self,
        interaction: Interaction,
        item: OwnItems,
        who: creatures.Changeable | None = None,
        equipped: bool = True,
    ) -> None:
        """Equip an item, or pack it away.

        Args:
            item: One of the character's items, or a list such as shield, dagger
            who: A saved character. Default: your active one
            equipped: False packs it away
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        pick = _picking(request, item, None)
        await self._change(request, lambda gear, owner: gear.equip(owner, pick(owner), equipped))

    @gear.command(extras=example("item:Rope", before=_WITH_ROPE))
    @reporting
    async def remove(
        self,
        interaction: Interaction,
        item: OwnItems,
        who: creatures.SeveralChangeable | None = None,
        quantity: Quantity | None = None,
    ) -> None:
        """Take items off a character.

        Args:
            item: One of the character's items, or a list such as rope, 2 torches
            who: A saved character, a group or a list. Default: your active one
            quantity: Default: all of them
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        pick = _picking(request, item, quantity, paying=True)
        await self._change(request, lambda gear, owner: gear.remove(owner, pick(owner)))

    @gear.command(name="list", extras=example())
    @reporting
    async def list_(
        self, interaction: Interaction, who: creatures.SeveralSaved | None = None
    ) -> None:
        """A character's gear: where it is, what it weighs, and the purse.

        Args:
            who: A saved character, a group or a list. Default: your active one
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        vehicles = await self._vehicles(request, *(saved.id for saved in request.characters))
        if vehicles[1:]:
            teams = list(zip(request.creatures, vehicles, strict=True))
            await request.answer(await asyncio.to_thread(group_list, teams, request.ruleset))
        else:
            report = gear_list(request.creature, request.ruleset, vehicles[0])
            await request.answer(screens.offering_moves(Screen(report), request))
