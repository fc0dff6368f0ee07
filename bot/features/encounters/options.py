"""Reads the lists of foes that /encounter takes."""

import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord.app_commands import Transform, Transformer

from bot.options.caller import caller_of
from bot.options.choices import Choices, plain
from bot.options.lists import find_several
from bot.options.references import Reference, Subject
from bot.replies.message import OPTION
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from bot.store.characters import Draft
from bot.store.encounters import NewFoe
from bot.store.lookups import Lookups
from rules.core.dice import SEED_LENGTH, SEED_LETTERS
from rules.queries.foes import check_room, individual, kind_of, stretches
from rules.queries.lookup import no_such_creature
from rules.text.lists import read_list
from rules.text.names import by_loose_key, did_you_mean, name_key, quoted, tidy
from rules.text.plurals import name_forms
from rules.text.refusal import Refusal


async def new_foes(
    lookups: Lookups, viewer: Viewer, text: str, hidden: bool | None
) -> list[NewFoe]:
    """Unless `hidden` says otherwise, the copies of a hidden character are hidden."""
    foes: list[NewFoe] = []
    for stretch in stretches(text, viewer.ruleset):
        entries = await find_several(lookups, viewer, Reference(stretch.text, several=True))
        for entry in entries:
            if entry.found is None:
                raise no_such_creature(entry.name, viewer.ruleset, await lookups.names(viewer))
            count = entry.number or 1
            check_room(len(foes) + count * len(entry.found))
            fields = stretch.fields if entry is entries[-1] else {}
            for kind in entry.found:
                named = count == 1 and kind.character is None and _is_named(entry.name, kind)
                name = kind.creature.name or "Foe"
                name = kind_of(name) if kind.character else name
                unseen = bool(kind.character and kind.character.hidden)
                for _ in range(count):
                    seed = "".join(secrets.choice(SEED_LETTERS) for _ in range(SEED_LENGTH))
                    creature = individual(kind.creature, fields, seed, viewer.ruleset)
                    draft = Draft(name, creature, hidden=unseen if hidden is None else hidden)
                    foes.append(NewFoe(draft, numbered=not named))
    return foes


def _is_named(typed: str, kind: Subject) -> bool:
    name, equals, _ = typed.partition("=")
    return bool(equals) and tidy(name) == kind.creature.name


def named_foes(text: str, foes: Sequence[Character]) -> list[Character]:
    """Those that the list names. "wolves" means every Wolf."""

    def find(name: str, counted: bool) -> list[Character] | None:
        if counted:
            return None
        if exact := [foe for foe in foes if name_key(foe.name) == name_key(name)]:
            return exact
        kinds = {name_key(form) for form in name_forms(name)}
        return [foe for foe in foes if name_key(kind_of(foe.name)) in kinds] or None

    found: dict[int, Character] = {}
    for entry in read_list(text, find):
        if entry.number is not None:
            raise Refusal("Say which foes, rather than how many, as in `{}`.", foes[0].name)
        if entry.found is None:
            raise Refusal(
                "No foe here is called {}. {}See `/encounter show`.",
                quoted(entry.name),
                did_you_mean(entry.name, by_loose_key(foe.name for foe in foes)),
            )
        found |= {foe.id: foe for foe in entry.found}
    return list(found.values())


class PresentFoesOption(Transformer[Client]):
    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return Reference.parse(value, several=True).text or ""

    async def autocomplete(
        self, interaction: discord.Interaction[Client], value: Any, /
    ) -> Choices:
        store = interaction.client.store
        viewer, _ = await store.lookups.find(caller_of(interaction))
        encounter = await store.encounters.find(viewer)
        earlier, comma, last = str(value)[:OPTION].rpartition(",")
        names = [foe.name for foe in encounter.foes] if encounter else []
        listed = (
            earlier + ", " * len(comma) + one for one in names if name_key(last) in name_key(one)
        )
        return plain(one for one in listed if len(one) <= OPTION)


PresentFoes = Transform[str, PresentFoesOption]
