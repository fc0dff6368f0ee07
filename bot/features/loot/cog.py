"""Answers /loot."""

import asyncio
from dataclasses import replace

from discord import Interaction, app_commands

from bot.features.carry.cog import GameWithLoads
from bot.features.carry.vehicles import drawing, vehicles_behind
from bot.features.loot.screens import (
    MAKE_CHANGE,
    SHARE_OUT,
    proposal_screen,
    proposed_changes,
    proposed_rules,
)
from bot.interactions.cog import Cog, example
from bot.interactions.fixes import commands_correcting
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import run_buttons
from bot.options.creatures import GroupOrList
from bot.options.display import reporting
from bot.options.subjects import find_group
from bot.options.values import throws_for
from bot.replies.screen import Screen
from bot.store.engine.database import MaybeSaved
from rules.inventory.gear import load_items
from rules.loads.loot.plan import LootRules
from rules.loads.loot.taking import shared_report
from rules.reading.items import read_items
from rules.text.refusal import Refusal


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
        viewer = request.viewer
        game = viewer.game_named(system) if system else None
        lookups = self.store.lookups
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
            ruleset = viewer.ruleset
            rules = LootRules(ruleset, game) if game else LootRules.for_party(ruleset, creatures)
            read = read_items(treasure, ruleset, throws=throws, unnamed="Treasure")
            screen = proposal_screen([parsed.item for parsed in read], party, rules)
            near = [parsed.near for parsed in read if parsed.near]
            buttons, state = run_buttons(commands_correcting(interaction, near)[:2])
            controls = [*screen.controls, *buttons]
            return (
                replace(screen, controls=controls, state={**screen.state, **state})
                if buttons
                else screen
            )

        await request.answer(await asyncio.to_thread(propose))

    @pressed(MAKE_CHANGE.action, Pressers.ANYONE)
    async def make_change(self, press: Press) -> None:
        await self._require_unused(press)
        request, rules = press.request, proposed_rules(press.state, press.request.viewer)
        party = [request.shown[character_id] for character_id in press.state["party"]]
        treasure = load_items(press.state["change"])
        screen = await asyncio.to_thread(proposal_screen, treasure, party, rules)
        await request.answer(screen, in_place=True)

    @pressed(SHARE_OUT.action, Pressers.ANYONE)
    async def share_out(self, press: Press) -> None:
        request, viewer = press.request, press.request.viewer
        if not all(map(viewer.may_stow, press.characters)):
            raise Refusal("Only a GM, or the owner of all of them, may share it out. Ask a GM.")
        await self._require_unused(press)
        rules = proposed_changes(press.state, viewer, "shares")
        for character_id in rules:
            if (character := request.shown[character_id]).deleted:
                raise Refusal("{} has been deleted. Run `/loot` again.", character.name)
        once = replace(viewer, caller=replace(viewer.caller, action=press.reply.action))
        teams = proposed_changes(press.state, viewer, "teams")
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
        report = await asyncio.to_thread(shared_report, [update for _, update, _ in results])
        await request.answer(Screen(report, state={"action": press.reply.action}, undoable=True))

    async def _require_unused(self, press: Press) -> None:
        if await self.store.replies.is_used(press.reply):
            raise Refusal("That loot has been shared out already. For more, run `/loot` again.")
