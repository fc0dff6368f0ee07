"""Offers saved characters, runs of them, groups and the party as sources for a list."""

# mypy: implicit-reexport

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.options.references import GROUP_MARK, Reference
from bot.store.access import Character, Viewer
from bot.store.lookups import Lookups, TooMany
from rules import limits
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.reading.creatures import as_described, gives_way_to_a_group, has_modifiers, look_up
from rules.reading.foes import kind_of
from rules.reading.modifying import modified
from rules.reading.resolver import COUNTS, Match, Source, ambiguous, field_words, resolve
from rules.reading.scanner import Entry, Part, is_a_list, scan
from rules.text.names import PARTY, name_key, natural_order, quoted
from rules.text.plurals import name_forms, singulars
from rules.text.refusal import Refusal


class Members(tuple[int, ...]):
    """Holds only a group's ids, as the group may be too large to read, and may not be meant."""


Saved = Sequence[Character] | Members


class SavedNames:
    """Reads the list in a reference, knowing what the store has under each name in it."""

    def __init__(self, lookups: Lookups, viewer: Viewer, reference: Reference) -> None:
        self.lookups, self.viewer, self.reference = lookups, viewer, reference
        # Such as Wolf 1 and Wolf 2, under the key `wolf`.
        self.kinds: dict[str, list[str]] = {}

    async def read(self, sources: list[Source[Any]], sample: int | None = None) -> list[Match[Any]]:
        """Says what each entry means. A group gives its characters, or only a `sample` of them."""
        viewer, reference = self.viewer, self.reference
        spans = await asyncio.to_thread(scan, reference.text or "", field_words(viewer.ruleset))
        await self._fetch([entry for own in spans for span in own for entry in span.readings])
        matches = await asyncio.to_thread(resolve, spans, sources, reference.throws)
        ids = [id for _, found in matches if isinstance(found, Members) for id in found]
        read = await self.lookups.with_ids(viewer, ids[:sample], reference.most)
        read.sort(key=lambda member: natural_order(member.name))
        for at, (entry, found) in enumerate(matches):
            if isinstance(found, Members):
                matches[at] = Match(entry, [member for member in read if member.id in found])
        return matches

    async def _fetch(self, entries: Sequence[Entry]) -> None:
        """Fetches every name that the list may hold at once, and refuses too many unread."""
        lookups = self.lookups
        beside_a_name = COUNTS | Part.FIELDS | Part.MODIFIERS | Part.MEASUREMENTS
        names = {entry.words for entry in entries if entry.parts in beside_a_name}
        runs = [run for run in entries if run.run and run.parts in Part.RUN | Part.MODIFIERS]
        runs = [run for run in runs if not is_a_list(run.words)]
        if len({(run.words, number) for run in runs for number in run.run}) > limits.TARGETS:
            raise TooMany(limits.TARGETS)
        numbered = {name for run in runs for spelling in spelt_out(run) for name in spelling}
        plurals = (entry.words for entry in entries if entry.parts in Part.ARTICLE | Part.MODIFIERS)
        kinds = {name_key(kind) for plural in plurals for kind in singulars(plural)}
        if kinds and self.reference.several:
            starts = [f"{kind} " for kind in kinds]
            for name in (await lookups.names(self.viewer, starts)).values():
                if name != kind_of(name) and (kind := name_key(kind_of(name))) in kinds:
                    self.kinds.setdefault(kind, []).append(name)
                    numbered.add(name)
            if len(numbered) > limits.TARGETS:
                raise TooMany(limits.TARGETS)
        references = (replace(self.reference, text=name) for name in names | numbered)
        wanted = {query for own in references for query in own.queries(self.viewer.caller.user_id)}
        self.found = await lookups.find_many(self.viewer, wanted, self.reference.most)
        groups = {name_key(name.removesuffix(GROUP_MARK)) for name in names}
        self.groups = await lookups.ids_in_groups(self.viewer, groups)
        if PARTY in groups - self.groups.keys():
            self.groups[PARTY] = await lookups.ids_in_party(self.viewer, self.reference.followers)

    def sources(self) -> tuple[list[Source[Saved]], list[Source[Saved]]]:
        """Gives the sources that come before the built-in names, and those that come after.

        So `3 wolves` are new ones, whatever is saved, and `3 Guard` are copies of a saved one.
        """
        first = [Source(self._named), Source(self._run, Part.RUN), Source(self._group)]
        first.append(Source(self._numbered, Part.ARTICLE))
        copies = Part.ARTICLE if self.reference.saved_only else COUNTS | Part.FIELDS
        last = Source(lambda entry: self._named(entry) or self._copied_group(entry), copies)
        if not self.reference.saved_only:  # what changes a character takes its exact name
            first = [self._viewed(source, trades=False) for source in first]
            last = self._viewed(last, trades=True)
        return first, [last, Source(self._ask_whose_size, Part.MEASUREMENTS)]

    def _viewed(self, source: Source[Saved], trades: bool) -> Source[Saved]:
        """Lets a source read modifiers. Whatever is saved, an `orc chief` is a new orc."""

        def suited(found: Saved, entry: Entry) -> Saved | None:
            if not trades and any(own.rows[0]["of"] == "person" for own in entry.modifiers):
                return None
            named = () if isinstance(found, Members) else found
            views = (modified(own.creature, entry, self.viewer.ruleset) for own in named)
            return found if all(views) else None

        return source.then(suited, Part.MODIFIERS)

    def _character(self, name: str) -> Character | None:
        reference = replace(self.reference, text=name)
        queries = reference.queries(self.viewer.caller.user_id)
        return reference.character(self.viewer, [self.found.get(query, []) for query in queries])

    def _named(self, entry: Entry) -> Saved | None:
        character = None if entry.words.endswith(GROUP_MARK) else self._character(entry.words)
        return [character] if character else None

    def _run(self, entry: Entry) -> Saved | None:
        """Finds those that `Wolf 1-3` means. Unless Wolf 1 is saved, it may be a height."""
        for names in spelt_out(entry) if entry.run else ():
            if self._character(names[0]):
                return [self._in_run(name) for name in names]
        return None

    def _in_run(self, name: str) -> Character:
        if character := self._character(name):
            return character
        problem = "No saved character is called {}. Leave its number out, as in `Wolf 1, 3-4`."
        raise Refusal(problem, quoted(name))

    def _numbered(self, entry: Entry) -> Saved | None:
        """Finds Wolf 1, Wolf 2 and so on for `wolves`."""
        kinds = (self.kinds.get(name_key(kind)) for kind in singulars(entry.words))
        names = sorted(next(filter(None, kinds), []), key=natural_order)
        return list(filter(None, map(self._character, names))) or None

    def _ask_whose_size(self, entry: Entry) -> Saved | None:
        """Asks about `Ada 50lb`, since a saved character has measurements of its own."""
        size = entry.measurements
        if size and entry.words and not self.reference.saved_only and self._named(entry):
            name = entry.text.replace(size, "").strip(" :")
            raise ambiguous(entry.text, [f"{name} and {size}", f"{entry.words} = {size}"])
        return None

    def _group(self, entry: Entry) -> Saved | None:
        if name_key(entry.words.removesuffix(GROUP_MARK)) not in self.groups:
            return None
        is_hidden = not self.reference.saved_only and hides_a_group(entry.words, self.viewer)
        return None if is_hidden else self._members(entry)

    def _copied_group(self, entry: Entry) -> Saved | None:
        """Finds a group, unless it is counted and is such as `2 orc raiders`, who are new."""
        members = self._members(entry)
        is_new = members and entry.count and has_modifiers(entry.words, self.viewer.ruleset)
        return None if is_new else members

    def _members(self, entry: Entry) -> Saved | None:
        ids = self.groups.get(name_key(entry.words.removesuffix(GROUP_MARK)))
        if ids == []:
            raise nobody_in_the_party()
        return Members(ids) if ids else None


def view_of(character: Character, entry: Entry, ruleset: Ruleset) -> Creature:
    """Gives a saved character as an entry describes it, which changes nothing that is stored."""
    if (creature := modified(character.creature, entry, ruleset)) is None:
        problem = "{} does not suit every member. Name them one by one, as in `enlarged Ada, Ben`."
        raise Refusal(problem, quoted(entry.text))
    return as_described(creature, entry, ruleset)


def spelt_out(entry: Entry) -> list[list[str]]:
    """Lists the names in a run such as `wolves 1-3`, once for each singular that it may have."""
    return [[f"{kind} {number}" for number in entry.run] for kind in name_forms(entry.words)]


def hides_a_group(name: str, viewer: Viewer) -> bool:
    """Tells whether a built-in creature comes before a group of that name."""
    with suppress(Refusal):  # a name may look like a faulty measurement
        found = look_up(name, viewer.ruleset)
        return bool(found and not gives_way_to_a_group(name, found[1], viewer.ruleset))
    return False


def nobody_in_the_party() -> Refusal:
    advice = "Save one with `/character new name:Rutger height:185cm`."
    return Refusal("Nobody has an active character here. " + advice)
