"""Finds the creatures that a command's options name, with the caller's rights."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.options.lists import SavedNames, view_of
from bot.options.references import Reference, Subject, origin_of
from bot.store.access import Caller, Character, Viewer
from bot.store.lookups import Lookups, TooMany
from rules import limits
from rules.core.creature import Creature
from rules.reading.creatures import creature_sources, gives_way_to_a_group, has_modifiers, look_up
from rules.reading.holders import holder_source
from rules.reading.loads import things_as_bodies
from rules.reading.resolver import Source
from rules.reading.scanner import Entry, is_a_list, readings
from rules.reading.suggestions import no_such_creature
from rules.text.names import PARTY, by_loose_key, did_you_mean, name_key, quoted
from rules.text.plurals import singulars
from rules.text.refusal import Corrections, Refusal

# In a fight these could be either side, so they are never guessed at.
_ALL_OF_THEM = {"all", "everyone", "everybody", "us", "them", "players", "foes", "enemies"}
_MOST_OFFERED = 5


async def find_subjects(
    lookups: Lookups, caller: Caller, references: Sequence[Reference]
) -> tuple[Viewer, list[list[Subject]]]:
    """Finds the creatures that each reference means. Only a group or a list takes more queries."""
    wanted = [reference.queries(caller.user_id) for reference in references]
    viewer, found = await lookups.find(caller, [query for queries in wanted for query in queries])
    answers, named, listed = iter(found), [], 0
    for reference, queries in zip(references, wanted, strict=True):
        if reference.several:  # these share one limit
            reference = replace(reference, most=max(reference.most - listed, 0))
        subjects = await _resolve(lookups, viewer, reference, [next(answers) for _ in queries])
        named.append(subjects)
        listed += len(subjects) if subjects[1:] else 0
    return viewer, named


async def _resolve(
    lookups: Lookups, viewer: Viewer, reference: Reference, found: Sequence[Sequence[Character]]
) -> list[Subject]:
    """Works out one reference, given what the store `found` for its whole text."""
    text = reference.text or ""
    if character := reference.character(viewer, found):
        return [Subject(character.creature, origin_of(character, viewer), character)]
    if not text:
        return []
    if reference.saved_only and not reference.several:
        raise await _not_found(lookups, viewer, reference, text)
    if not reference.saved_only and (plain := await _plain_creature(text, viewer, reference)):
        return [plain]
    subjects = _expand_counts(await find_several(lookups, viewer, reference))
    if subjects[1:] and not reference.several:
        names = dict.fromkeys(subject.creature.name for subject in subjects[:_MOST_OFFERED])
        offered = Corrections(text, [name for name in names if name] or ["185cm"])
        problem = "{} is {} creatures, and this option takes one, such as {}."
        raise Refusal(problem, quoted(text), len(subjects), offered)
    return subjects


async def _plain_creature(text: str, viewer: Viewer, reference: Reference) -> Subject | None:
    """Finds a built-in creature for which no other saved name or group need be fetched."""
    several, is_long, ruleset = reference.several, is_a_list(text), viewer.ruleset
    may_be_several = several and (is_long or singulars(text))
    if may_be_several or reference.holders or any(entry.run[1:] for entry in readings(text)):
        return None
    with suppress(Refusal):  # it is raised again, unless a saved name explains the text
        find = partial(look_up, text, ruleset)
        found = await asyncio.to_thread(find) if is_long else find()
        if not found or has_modifiers(text, ruleset):  # the name within may be a saved one
            return None
        if not (several and gives_way_to_a_group(text, found[1], ruleset)):
            return Subject(*found)
    return None


async def find_several(
    lookups: Lookups, viewer: Viewer, reference: Reference, *, sample: int | None = None
) -> list[tuple[Entry, list[Subject]]]:
    """Gives each entry of a list with its creatures, and refuses an unknown one.

    With `sample`, no more than that many of the groups' members are read.
    """
    ruleset, saved = viewer.ruleset, SavedNames(lookups, viewer, reference)
    first, last = saved.sources()
    sources: list[Source[Any]] = [*first, *last]
    if not reference.saved_only:
        holders = [holder_source(ruleset)] if reference.holders else []
        built_in: list[Source[Any]] = [*holders, *creature_sources(ruleset)]
        creatures = (source.then(lambda found, _: [Subject(*found)]) for source in built_in)
        sources = [*first, *creatures, *last, *things_as_bodies(ruleset)]

    def subject(found: Subject | Character, entry: Entry) -> Subject:
        if isinstance(found, Subject):
            return found
        if (entry.count or 1) == 1 and not (entry.fields or entry.modifiers):
            return Subject(found.creature, origin_of(found, viewer), found)
        return Subject(view_of(found, entry, ruleset), origin_of(found, viewer), copied=found)

    entries = []
    for entry, found in await saved.read(sources, sample):
        if found is None:
            raise await _not_found(lookups, viewer, reference, entry.text)
        if entry.count == 0:
            raise Refusal("A count must be 1 or more, as in `2 {}`.", entry.words or "wolves")
        if isinstance(found, Creature):  # its count is in its weight
            entries.append((replace(entry, count=None), [Subject(found)]))
        else:
            entries.append((entry, [subject(each, entry) for each in found]))
    return entries


def _expand_counts(entries: Sequence[tuple[Entry, list[Subject]]]) -> list[Subject]:
    """Repeats each entry by its count. A saved character comes once, however often it is named."""
    if sum((entry.count or 1) * len(found) for entry, found in entries) > limits.TARGETS:
        raise TooMany(limits.TARGETS)
    subjects: list[Subject] = []
    seen = set()
    for entry, found in entries:
        for subject in found:
            if subject.character is None or subject.character.id not in seen:
                seen.add(subject.character and subject.character.id)
                subjects += [subject] * (entry.count or 1)
    return subjects


async def find_group(lookups: Lookups, viewer: Viewer, text: str) -> list[Character]:
    """Finds the members of a group, or else the saved characters in a list."""
    if members := await lookups.group(viewer, text):
        return members
    try:
        reference = Reference.parse(text, saved_only=True, several=True)
        subjects = _expand_counts(await find_several(lookups, viewer, reference))
    except Refusal as refusal:
        if is_a_list(text) or isinstance(refusal, TooMany):
            raise
        raise no_such_group(text, await lookups.groups(viewer, "")) from None
    return [subject.character for subject in subjects if subject.character]


async def _not_found(lookups: Lookups, viewer: Viewer, reference: Reference, text: str) -> Refusal:
    groups = [PARTY, *await lookups.groups(viewer, "")] if reference.several else []
    if groups and name_key(text) in _ALL_OF_THEM:
        offered = Corrections(text, groups[:_MOST_OFFERED])
        return Refusal("{} does not say which group. Did you mean {}?", quoted(text), offered)
    if text.startswith("@"):
        problem = "No member called {} has an active character here. "
        return Refusal(problem + "Pick a suggestion, or see `/character list`.", quoted(text))
    names = await lookups.names(viewer) | by_loose_key(groups)
    if not reference.saved_only:
        return await asyncio.to_thread(no_such_creature, text, viewer.ruleset, names)
    near = await asyncio.to_thread(did_you_mean, text, names)
    advice = "See `/character list`, or save one with `/character new`."
    return Refusal("No saved character is called {}. {}" + advice, quoted(text), near)


def no_such_group(group: str, groups: Sequence[str]) -> Refusal:
    problem = "No group is called {}. {}Set one up with `/character new name:Guard group:ambush`."
    return Refusal(problem, quoted(group), did_you_mean(group, by_loose_key(groups)))
