"""Answers /carry, and reads its options: who carries, and what."""

import asyncio
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal

from discord import Interaction, app_commands

from bot.features.carry.vehicles import drawing, vehicles_behind
from bot.interactions.cog import Cog, example
from bot.options.choices import Choices, plain
from bot.options.creatures import CreatureOption
from bot.options.display import reporting
from bot.options.lists import SavedNames, view_of
from bot.options.references import Reference
from bot.options.values import GameOption, Race, Strength, Weight, ruleset_here
from bot.replies.message import OPTION, OPTIONS
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from bot.store.lookups import Lookups
from rules.changes.edit import with_fields
from rules.core.common_traits import CAPACITY, FOLLOWS
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.load_rules import Holder
from rules.core.ruleset import Ruleset
from rules.inventory.armor import ARMOR
from rules.loads.carry import at_size, carry_report
from rules.loads.load import Load, LoadEntry, is_animal
from rules.reading.holders import suggest_holders, without_aid
from rules.reading.items import ItemSources
from rules.reading.loads import load_entry, load_sources, no_such_load, suggest_loads
from rules.reading.scanner import completions, is_a_list, last_entry
from rules.text.refusal import Refusal
from rules.units import Kind, readings

# How many suggestions of one kind come before those of the next.
_LEADING = 12
_HAS_LOADS = attrgetter("loads")
GameWithLoads = app_commands.Transform[str, GameOption(_HAS_LOADS)]
SizeName = Literal["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]


class BearerOption(CreatureOption):
    """Reads `who`, which may also be whatever holds or lifts a load."""

    async def transform(self, interaction: Interaction, value: str, /) -> Reference:
        return replace(await super().transform(interaction, value), holders=True)

    async def autocomplete(self, interaction: Interaction[Any], value: Any, /) -> Choices:
        creatures = await super().autocomplete(interaction, value)
        ruleset = await ruleset_here(interaction)
        holders = plain(completions(str(value)[:OPTION], lambda t: suggest_holders(t, ruleset)))
        return [*creatures[:_LEADING], *holders, *creatures[_LEADING:]][:OPTIONS]


class LoadOption(CreatureOption):
    async def autocomplete(self, interaction: Interaction[Any], value: Any, /) -> Choices:
        text = str(value)[:OPTION]
        choices = plain(suggest_loads(text, await ruleset_here(interaction)))
        is_a_weight = choices and not text[:1].isalpha() and not is_a_list(text)
        if not last_entry(text)[1][:1].isalpha() or (is_a_weight and readings(text, Kind.WEIGHT)):
            return choices
        creatures = await super().autocomplete(interaction, text)
        return [*choices[:_LEADING], *creatures][:OPTIONS]


AnyLoad = app_commands.Transform[Reference, LoadOption(several=True)]
Bearers = app_commands.Transform[Reference, BearerOption(several=True)]


async def _find_load(
    lookups: Lookups, viewer: Viewer, load: Reference
) -> tuple[Load, list[Character]]:
    """Finds what a load holds, and gives it with the saved characters that are in it."""
    ruleset, saved = viewer.ruleset, SavedNames(lookups, viewer, load)
    (named, run, _, numbered), last = saved.sources()
    *built_in, weighed = load_sources(ruleset)
    # Here a group comes after every built-in name, since it may share an item's.
    matches = await saved.read([named, run, numbered, *built_in, *last, weighed])
    ItemSources(ruleset).ask_whose_weight(load.text or "", matches)
    entries, characters = [], {}
    for entry, found in matches:
        if found is None:
            names = await lookups.names(viewer)
            raise await asyncio.to_thread(no_such_load, entry, ruleset, names)
        for what in found:
            if not isinstance(what, Character):
                entries.append(load_entry(what, entry))
            elif what.id not in characters:
                characters[what.id] = what
                entries.append(load_entry(view_of(what, entry, ruleset), entry))
    return Load(entries), list(characters.values())


def _without_aid(option: Reference, ruleset: Ruleset) -> tuple[Reference | None, Holder | None]:
    """Takes such as `with block and tackle` off an option that ends in it."""
    text, aid = without_aid(option.text or "", ruleset)
    if not aid:
        return option, None
    return replace(option, text=text) if text else None, aid


class Carry(Cog):
    @app_commands.command(
        extras=example("load:dwarf, 800 gold who:mule", runs=True) | {"needs": _HAS_LOADS}
    )
    @reporting
    async def carry(
        self,
        interaction: Interaction[Client],
        load: AnyLoad | None = None,
        who: Bearers | None = None,
        strength: Strength | None = None,
        size: SizeName | None = None,
        race: Race | None = None,
        weight: Weight | None = None,
        armor: Literal["none", "leather", "chain", "plate"] | None = None,
        system: GameWithLoads | None = None,
    ) -> None:
        """Whether they can carry a load, a rider or a fallen friend, how fast, and how much more.

        Args:
            load: A weight, coins, an item, a creature or a list. Without it, you get the limits
            who: A creature, group or list, or a bag, boat, spell or `holds 500lb`. Default: you
            strength: Each bearer's, from 1 to 30. Default: their own
            size: Each bearer's. Default: their own
            race: Each bearer's. Default: their own
            weight: Each bearer's body weight, such as 165lb. Without who, it is nobody saved
            armor: Default: what they wear
            system: One game's whole answer. Default: every game with a rule for them
        """
        ruleset = await ruleset_here(interaction)
        who, aid = _without_aid(who, ruleset) if who else (None, None)
        if load and not aid:
            load, aid = _without_aid(load, ruleset)
        if who is None and strength and not weight:
            who = Reference(optional=True)
        request = await self.request(interaction, *([who] if who or not weight else []))
        game = request.viewer.game_named(system) if system else None
        lookups, ruleset = self.store.lookups, request.ruleset
        cargo, carried = await _find_load(lookups, request.viewer, load) if load else (None, [])
        request.show_also(*carried)
        carried_ids = {character.id for character in carried}
        own = [saved for saved in request.characters if saved.id not in carried_ids]
        # A saved vehicle that is named alone, and has no capacity, is drawn by its animal.
        alone = own[0].creature if len(own) == len(request.subjects) == 1 else Creature()
        leaders = []
        if (id := FOLLOWS.of(alone)) and LoadEntry(alone).is_vehicle and not CAPACITY.of(alone):
            followed = await lookups.with_ids(request.viewer, [id])
            leaders = [leader for leader in followed if is_animal(leader.creature)]
            request.show_also(*leaders)
        # A vehicle that is named with nothing but animals takes the load, and they draw it.
        hauling = load and all(is_animal(c) or LoadEntry(c).is_vehicle for c in request.creatures)
        unhitched = carried_ids | {saved.id for saved in own if hauling or leaders}
        vehicles = await vehicles_behind(lookups, request, [*own, *leaders], unhitched)
        loads = carried_ids | {saved.id for saved in vehicles if not CAPACITY.of(saved.creature)}
        bearers = []
        for subject in request.subjects:
            if not subject.character:
                bearers.append(subject.creature)
            elif subject.character.id not in loads:
                bearers.append(drawing(subject.character.id, subject.creature, vehicles))
        bearers += [drawing(leader.id, leader.creature, vehicles) for leader in leaders]
        if request.subjects and not bearers:
            raise Refusal("Nobody can carry themselves. Name a bearer, as in `who:mule`.")
        fields = {"strength": strength, "race": race, "weight": weight}

        def answer() -> Report:
            team = [with_fields(bearer, fields, ruleset) for bearer in bearers or [Creature()]]
            if armor:
                team = [ARMOR.put(bearer, ARMOR.find(armor)) for bearer in team]
            if size:
                team = at_size(team, size, ruleset, game)
            return carry_report(team, cargo, ruleset, game, aid)

        await request.answer(await asyncio.to_thread(answer))
