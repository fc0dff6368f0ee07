"""Options that name a creature, a saved character or a group."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from discord import Interaction
from discord.app_commands import Transform, Transformer

from bot.options.caller import caller_of
from bot.options.choices import Choices, labelled, plain
from bot.options.references import GROUP_MARK, Reference, suggested
from bot.options.subjects import find_several
from bot.options.values import Completed, throws_for, viewer_here
from bot.replies.message import OPTION, OPTIONS
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from rules.core.creature import Body, Creature
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.reading.creatures import has_modifiers, look_up
from rules.reading.scanner import completions, is_a_list, last_entries
from rules.reading.suggestions import suggestions
from rules.text.names import PARTY, clean_name, tidy
from rules.text.refusal import Refusal
from rules.units import looks_like_measurements, parse_measurements, readings

_Labelled = list[tuple[str, str]]
_BEFORE_GROUPS = 10
# How many of a group's sheets are read at a keystroke, to suggest what is on them.
_SHEETS_SAMPLED = 12


@dataclass(kw_only=True, eq=False)
class CreatureOption(Transformer[Client]):
    saved_only: bool = False
    deleted_too: bool = False
    several: bool = False
    # Which characters are suggested. It is the store that enforces rights.
    usable: Callable[[Viewer, Character], bool] = Viewer.sees

    async def transform(self, interaction: Interaction, value: str, /) -> Reference:
        reference = Reference.parse(value, saved_only=self.saved_only, several=self.several)
        throws = throws_for(interaction) if self.several else None
        return replace(reference, deleted_too=self.deleted_too, throws=throws)

    async def autocomplete(self, interaction: Interaction[Client], value: Any, /) -> Choices:
        text = tidy(str(value)[: OPTION + 1])
        pairs = await self._suggestions(interaction, text)
        if self.several and not pairs:
            names = {}
            for before, typed in last_entries(text):
                found = await self._suggestions(interaction, typed) if before else []
                if before.strip()[-1:].isdigit():  # a count is of new creatures
                    found = [pair for pair in found if pair[0] == pair[1]]
                names[typed] = [label.partition(" · ")[0] for label, _ in found]
            return plain(completions(text, names.__getitem__))
        return labelled(dict(pairs).items())

    async def _suggestions(self, interaction: Interaction[Client], text: str) -> _Labelled:
        viewer, found, groups = await interaction.client.store.lookups.suggest(
            caller_of(interaction), text, self.deleted_too, groups_too=self.several
        )
        pairs = list(suggested([saved for saved in found if self.usable(viewer, saved)], viewer))
        if self.several:
            if (found or groups or text) and PARTY.startswith(text.casefold()):
                groups.append(PARTY)
            marked = [group + GROUP_MARK for group in groups]
            pairs[_BEFORE_GROUPS:_BEFORE_GROUPS] = zip(marked, marked, strict=True)
        if not self.saved_only and len(pairs) < OPTIONS:
            pairs += _built_in(text, viewer)
        return pairs


def _built_in(text: str, viewer: Viewer) -> _Labelled:
    measured = looks_like_measurements(text)
    if measured and (label := _as_measured(text, viewer)):
        return [(label, text)]
    if _is_sized_or_named(text, viewer.ruleset):
        return [(text, text)]
    sizes = [size.typed for size in readings(text)] if measured else []
    # Everyone types the same first letters, and they match the most names.
    names = (_cached_names if len(text) <= 2 else _names)(text, viewer.ruleset)
    return [(words, words) for words in (*sizes, *names)]


def _is_sized_or_named(text: str, ruleset: Ruleset) -> bool:
    """Tells whether it is such as "ogre 3m", which a suggested name must not replace."""
    if text.isalpha():  # as at most keystrokes
        return False
    with suppress(Refusal):
        if len(text) <= OPTION and (found := look_up(text, ruleset)):
            in_play = (None, *(listed.kind for listed in ruleset.catalogues_in_play))
            is_described = "=" in text or found[0].body.typed or has_modifiers(text, ruleset)
            return found[1] in in_play and bool(is_described)
    return False


def _as_measured(text: str, viewer: Viewer) -> str | None:
    """Says how measurements are read, unless that is rounded: Discord may send it as the value."""
    label = None
    with suppress(Refusal):
        typed = parse_measurements(text).items()
        body = Body.measuring({key: viewer.ruleset.at_its_coin(size) for key, size in typed})
        label, worded = text, heading(Creature(None, body), viewer.ruleset).show(viewer.units)
        if Body.measuring(parse_measurements(worded)) == body:
            return worded
    return label


def _names(text: str, ruleset: Ruleset) -> list[str]:
    return [f"{name} · {kind}" for name, kind in suggestions(text, ruleset.catalogues_in_play)]


_cached_names = lru_cache(maxsize=512)(_names)


async def named_creatures(interaction: Interaction[Any], option: str) -> list[Creature]:
    """Finds, for autocomplete, the saved characters in another option, or else the active one."""
    lookups, caller = interaction.client.store.lookups, caller_of(interaction)
    with suppress(Refusal):
        text = getattr(interaction.namespace, option)
        named = Reference.parse(text, saved_only=True, several=True) if text else ACTIVE_CHARACTER
        viewer, found = await lookups.find(caller, named.queries(caller.user_id))
        if character := named.character(viewer, found):
            return [character.creature]
        entries = await find_several(lookups, viewer, named, sample=_SHEETS_SAMPLED)
        return [subject.creature for _, subjects in entries for subject in subjects]
    return []


async def suggest_groups(interaction: Interaction[Client], text: str) -> Choices:
    viewer = await viewer_here(interaction)
    return plain(await interaction.client.store.lookups.groups(viewer, text[:OPTION]))


async def _groups_or_list(interaction: Interaction[Client], text: str) -> Choices:
    groups = await suggest_groups(interaction, text)
    if groups or not is_a_list(f"{text} "):
        return groups
    return await _saved(several=True).autocomplete(interaction, text)


_group_name = partial(clean_name, what="group's name")
_saved = partial(CreatureOption, saved_only=True)

Who = Transform[Reference, CreatureOption()]
Saved = Transform[Reference, _saved()]
Changeable = Transform[Reference, _saved(usable=Viewer.may_change)]
Stowable = Transform[Reference, _saved(usable=Viewer.may_stow)]
Recoverable = Transform[Reference, _saved(deleted_too=True)]
# These also take a group, the party or a list.
Several = Transform[Reference, CreatureOption(several=True)]
SeveralSaved = Transform[Reference, _saved(several=True)]
SeveralChangeable = Transform[Reference, _saved(usable=Viewer.may_change, several=True)]
SeveralStowable = Transform[Reference, _saved(usable=Viewer.may_stow, several=True)]
Group = Transform[str, Completed(suggest_groups, _group_name)]
GroupOrList = Transform[str, Completed(_groups_or_list, _group_name)]

# For an option that was left out, and takes only a saved character.
ACTIVE_CHARACTER = Reference(saved_only=True)
