"""Answers /loot."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.features.carry.cog import GameWithLoads
from bot.features.carry.vehicles import drawing, vehicles_behind
from bot.interactions.cog import Cog, example
from bot.interactions.fixes import commands_correcting
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import run_buttons
from bot.options.creatures import GroupOrList
from bot.options.display import reporting
from bot.options.subjects import find_group
from bot.options.values import throws_for
from bot.replies.message import Button
from bot.replies.screen import Screen
from bot.store.access import Character
from bot.store.characters.characters import Rule
from bot.store.engine.database import MaybeSaved
from rules.core.finding import Report, Section
from rules.inventory.gear import GEAR, Items, load_items
from rules.inventory.money import in_gold
from rules.loads.loot.plan import LootRules, plan_loot, with_change
from rules.loads.loot.shares import loot_report, take_share
from rules.reading.items import read_items
from rules.text.refusal import Refusal


def _proposal(treasure: Items, party: Sequence[Character], rules: LootRules) -> Screen:
    """Shows the best split, and offers to make change where that would even out the shares."""
    members, stores = {c.id: c.creature for c in party}, {c.id for c in party if c.shared}
    planned = partial(plan_loot, members=members, stores=stores, rules=rules)
    plan = planned(treasure)
    state: dict[str, Any] = {"shares": [], "teams": [], "game": rules.game and rules.game.key}

    def remember(kind: str, id: int, items: Items, speed: int | None = None) -> None:
        if items:
            state[kind].append({"id": id, "items": GEAR.dump(items), "speed": speed})

    for id, share in plan.shares.items():
        speed = share.after.walking if share.after else None
        remember("shares", id, [i for i in share.items if i.inside not in share.vehicles], speed)
        remember("teams", id, share.items if share.vehicles else [], speed)
        for name, vehicle in share.vehicles.items():  # a saved vehicle keeps its own cargo
            cargo = [replace(item, inside=None) for item in share.items if item.inside == name]
            remember("shares", vehicle, cargo)
    report, buttons = loot_report(plan), [Button("Share out", "share-out")] * bool(state["shares"])
    if fairer := with_change(plan, planned):
        state |= {"change": GEAR.dump(fairer.treasure), "party": list(members)}
        buttons.append(Button("Make change", "make-change"))
        low, high = in_gold(min(fairer.worths)), in_gold(max(fairer.worths))
        shares = f"{low} each" if low == high else f"{low} to {high}"
        report.notes = [*report.notes, f"With change made, the shares come to {shares}."]
    return Screen(report, buttons, state)


def _proposed_rules(press: Press) -> LootRules:
    viewer, game = press.request.viewer, press.state["game"]
    return LootRules(viewer.ruleset, viewer.game_named(game) if game else None)


def _stowing(press: Press, kind: str) -> dict[int, Rule]:
    """Gives, by id, the rule that stows each of the "shares", or of the "teams" with vehicles."""
    take = partial(take_share, rules=_proposed_rules(press))
    return {
        share["id"]: partial(take, items=load_items(share["items"]), speed=share["speed"])
        for share in press.state.get(kind, ())
    }


class Loot(Cog):
    @app_commands.command(
        extras=example("treasure:600 gold, 40lb statue") | {"needs": lambda game: game.loads}
    )
    @reporting
    async def loot(
        self,
        interaction: Interaction,
        treasure: str,
        group: GroupOrList | None = None,
        system: GameWithLoads | None = None,
    ) -> None:
        """Who carries which treasure: the most worth, at the best speed, in fair shares.

        Args:
            treasure: A list, such as 6000 gold, 40lb statue, 3 longswords
            group: A group, or a list such as Ada, Bo. Default: the party
            system: Default: the first game in play with a rule for most of them
        """
        request = await self.request(interaction)
        viewer, ruleset, lookups = request.viewer, request.ruleset, self.store.lookups
        game = viewer.game_named(system) if system else None
        party = await (find_group(lookups, viewer, group) if group else lookups.party(viewer))
        if not party:
            raise Refusal(
                "Nobody is in the party. Save someone with `/character new name:Ada weight:70kg`."
            )
        request.show_also(*party)
        party = [*party, *await vehicles_behind(lookups, request, party, {c.id for c in party})]
        throws = throws_for(interaction)

        def propose() -> Screen:
            creatures = [character.creature for character in party]
            rules = LootRules(ruleset, game) if game else LootRules.for_party(ruleset, creatures)
            read = read_items(treasure, ruleset, throws=throws, unnamed="Treasure")
            screen = _proposal([parsed.item for parsed in read], party, rules)
            near = [parsed.near for parsed in read if parsed.near]
            buttons, state = run_buttons(commands_correcting(interaction, near)[:2])
            if not buttons:
                return screen
            return Screen(screen.report, [*screen.controls, *buttons], {**screen.state, **state})

        await request.answer(await asyncio.to_thread(propose))

    @pressed("make-change", Pressers.ANYONE)
    async def make_change(self, press: Press) -> None:
        await self._require_unused(press)
        request, rules = press.request, _proposed_rules(press)
        party = [request.shown[character_id] for character_id in press.state["party"]]
        treasure = load_items(press.state["change"])
        screen = await asyncio.to_thread(_proposal, treasure, party, rules)
        await request.answer(screen, in_place=True)

    @pressed("share-out", Pressers.ANYONE)
    async def share_out(self, press: Press) -> None:
        request, viewer = press.request, press.request.viewer
        if not all(map(viewer.may_stow, press.characters)):
            raise Refusal("Only a GM, or the owner of all of them, may share it out. Ask a GM.")
        await self._require_unused(press)
        rules = _stowing(press, "shares")
        for character_id in rules:
            if (character := request.shown[character_id]).deleted:
                raise Refusal("{} has been deleted. Run `/loot` again.", character.name)
        once = replace(viewer, caller=replace(viewer.caller, action=press.reply.action))
        teams = _stowing(press, "teams")
        animals = [request.shown[id] for id in teams]
        vehicles = await vehicles_behind(self.store.lookups, request, animals)
        try:
            for animal in animals:  # a trial, since a vehicle's own sheet has no animal to check
                team = drawing(animal.id, animal.creature, vehicles)
                await asyncio.to_thread(teams[animal.id], team)
            results = await self.store.characters.update_each(once, rules)
        except MaybeSaved:
            raise
        except Refusal:
            await self._require_unused(press)  # another press may have come first
            raise
        lines = [line for _, update, _ in results for line in update.report]
        report = Report("Loot shared out", [Section(None, lines)], long=True)
        await request.answer(Screen(report, state={"action": press.reply.action}, undoable=True))

    async def _require_unused(self, press: Press) -> None:
        if await self.store.replies.is_used(press.reply):
            raise Refusal("That loot has been shared out already. For more, run `/loot` again.")
