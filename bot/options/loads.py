"""Defines the option for what is carried: a weight, coins, an item, a creature, or a list."""

import asyncio
from typing import Any

import discord
from discord.app_commands import Transform

from bot.options.choices import Choices, plain
from bot.options.creatures import CreatureOption
from bot.options.lists import SavedNames, view_of
from bot.options.references import Reference
from bot.options.values import ruleset_here
from bot.replies.message import OPTION, OPTIONS
from bot.store.access import Character, Viewer
from bot.store.lookups import Lookups
from rules.loads.load import Load
from rules.reading.items import ItemSources
from rules.reading.loads import load_entry, load_sources, no_such_load, suggest_loads
from rules.reading.scanner import is_a_list, last_entry
from rules.units import Kind, readings

_BEFORE_CREATURES = 12


class LoadOption(CreatureOption):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        text = str(value)[:OPTION]
        choices = plain(suggest_loads(text, await ruleset_here(interaction)))
        is_a_weight = choices and not text[:1].isalpha() and not is_a_list(text)
        if not last_entry(text)[1][:1].isalpha() or (is_a_weight and readings(text, Kind.WEIGHT)):
            return choices
        creatures = await super().autocomplete(interaction, text)
        return [*choices[:_BEFORE_CREATURES], *creatures][:OPTIONS]


AnyLoad = Transform[Reference, LoadOption(several=True)]


async def find_load(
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
