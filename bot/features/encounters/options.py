"""Reads the lists of foes that /encounter takes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import Interaction
from discord.app_commands import Transform

from bot.options.choices import Choices, containing, plain
from bot.options.lists import spelt_out
from bot.options.references import Reference
from bot.options.subjects import find_several
from bot.options.values import Completed, fresh_seed, viewer_here
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from bot.store.characters.characters import Draft
from bot.store.lookups import Lookups
from bot.store.tables.encounters import NewFoe
from rules import limits
from rules.reading.foes import check_room, individual, kind_of
from rules.reading.resolver import Source, resolve
from rules.reading.scanner import Entry, Part, last_entry, scan
from rules.text.names import by_loose_key, did_you_mean, name_key, quoted
from rules.text.plurals import name_forms
from rules.text.refusal import Refusal


async def new_foes(
    lookups: Lookups, viewer: Viewer, listed: Reference, hidden: bool | None
) -> list[NewFoe]:
    """Makes the foes in a list. A hidden character's copies are hidden, unless `hidden` is set."""
    foes: list[NewFoe] = []
    for entry, kinds in await find_several(lookups, viewer, replace(listed, most=limits.FOES)):
        for kind in kinds:
            name, count = kind.creature.name or "Foe", entry.count or 1
            check_room(len(foes) + count)
            saved = kind.character or kind.copied
            unseen = bool(saved and saved.hidden) if hidden is None else hidden
            is_numbered = bool(saved or count > 1 or (entry.given_name and entry.count))
            for _ in range(count):
                creature = individual(kind.creature, entry, fresh_seed(), viewer.ruleset)
                draft = Draft(kind_of(name) if saved else name, creature, hidden=unseen)
                foes.append(NewFoe(draft, is_numbered))
    return foes


def named_foes(listed: Reference, foes: Sequence[Character]) -> list[Character]:
    """Finds the foes on a board that a list names. `wolves` means every Wolf."""
    by_name = {name_key(foe.name): foe for foe in foes}

    def by_names(entry: Entry) -> list[Character] | None:
        for names in spelt_out(entry) if entry.run else [[entry.words]]:
            if all(name_key(name) in by_name for name in names):
                return [foe for foe in foes if name_key(foe.name) in map(name_key, names)]
        return None

    def by_kind(entry: Entry) -> list[Character] | None:
        kinds = {name_key(form) for form in name_forms(entry.words)}
        return [foe for foe in foes if name_key(kind_of(foe.name)) in kinds] or None

    named: dict[int, Character] = {}
    sources = [Source(by_names, Part.RUN), Source(by_kind)]
    for entry, matches in resolve(scan(listed.text or ""), sources):
        if entry.count is not None or entry.dice:
            raise Refusal("Say which foes, rather than how many, as in `{}`.", foes[0].name)
        if matches is None:
            raise Refusal(
                "No foe here is called {}. {}See `/encounter show`.",
                quoted(entry.text),
                did_you_mean(entry.text, by_loose_key(foe.name for foe in foes)),
            )
        named |= {foe.id: foe for foe in matches}
    return list(named.values())


async def _present_foes(interaction: Interaction[Client], text: str) -> Choices:
    encounter = await interaction.client.store.encounters.find(await viewer_here(interaction))
    before, typed = last_entry(text)
    names = [foe.name for foe in encounter.foes] if encounter else []
    return plain(before + name for name in containing(typed, names))


PresentFoes = Transform[Reference, Completed(_present_foes, partial(Reference.parse, several=True))]
