"""Decides what each entry of a scanned list means, from an ordered list of sources."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core.common_traits import CAPACITY, STRENGTH
from rules.core.ruleset import Ruleset
from rules.core.trait import Trait
from rules.reading.rolled_counts import Throws
from rules.reading.scanner import Entry, Part, Span, readings
from rules.text.names import quoted
from rules.text.plurals import singulars
from rules.text.refusal import Corrections, Refusal
from rules.units.phrases import is_measuring_word

T = TypeVar("T")
U = TypeVar("U")

COUNTS = Part.ARTICLE | Part.COUNT

_UNUSUAL = Part.RUN | Part.CONTENTS | Part.MODIFIERS | Part.COMMA
_NO_WHOLE_COUNT = re.compile(r"([-−]\d+|(?:\d+ )?\d*(?:[./]\d+|[½¼¾])) (\S+)")
_INNER_COUNT = re.compile(r"(?<=[^\W\d]{2})(?<! of)(?<! with) (?=\d+x? ([^\W\d]+))")
_NUMBER_IN_A_NAME = "A name with a number goes before `=`, as in `Mark 2 rifle = 8lb`."


@dataclass(frozen=True, slots=True)
class Source(Generic[T]):
    """Finds one kind of thing, such as saved characters or a game's items.

    It is offered only the readings whose parts it `reads`, so it cannot pass over a word.
    """

    find: Callable[[Entry], T | None]
    reads: Part = Part.NONE

    def then(self, convert: Callable[[T, Entry], U | None], also: Part = Part.NONE) -> "Source[U]":
        """Makes a source that converts what this one finds, and may `also` read more parts."""

        def find(entry: Entry) -> U | None:
            found = self.find(entry)
            return None if found is None else convert(found, entry)

        return Source(find, self.reads | also)


class Match(NamedTuple, Generic[T]):
    """Pairs an entry with what it means, which is None where no source knows it."""

    entry: Entry
    found: T | None


def field_words(ruleset: Ruleset) -> Mapping[str, Trait[Any]]:
    """Maps each word that may follow a creature with a number to the trait that it sets."""
    games = (game.encounters.foe_numbers for game in ruleset.systems)
    strength = dict.fromkeys(("str", "strength", "with str", "with strength"), STRENGTH)
    common: dict[str, Trait[Any]] = {**strength, "capacity": CAPACITY}
    return {word: trait for words in (common, *games) for word, trait in words.items()}


def resolve(
    spans: Sequence[Sequence[Span]], sources: Sequence[Source[T]], throws: Throws | None = None
) -> list[Match[T]]:
    """Reads a list from left to right, each time taking the longest span that a source knows.

    An unknown entry stays in the list, for the caller to decide on. Raises `Refusal` for text
    that is truly ambiguous, and for dice where there are no `throws` to roll them.
    """
    matches, at = [], 0
    while at < len(spans):
        for span in spans[at]:
            match = resolve_entry(span.readings, sources)
            alone = (resolve_entry(own[-1].readings, sources) for own in spans[at:][: span.pieces])
            # A comma is read as a space only where it would leave an unknown entry.
            splits = Part.COMMA in match.entry.parts and all(own.found is not None for own in alone)
            if match.found is not None and not splits:
                break
        entry, found = match
        if found is None and Part.TOTAL in entry.parts:
            raise Refusal("{} needs the weight of each, as in `2 idols 5lb`.", quoted(entry.text))
        if (found is None or entry.measurements) and not entry.given_name:
            _refuse_counts_in_a_name(entry, sources)
        if entry.dice:
            if throws is None:
                raise Refusal("No dice are rolled here. Type a number for {}.", quoted(entry.dice))
            entry = replace(entry, count=throws.count(at, entry.dice))
        matches.append(Match(entry, found))
        at += span.pieces
    return matches


def resolve_entry(candidates: Sequence[Entry], sources: Sequence[Source[T]]) -> Match[T]:
    """Finds what one entry means, and asks if its text is truly ambiguous."""
    entry, found = match = _first_known(candidates, sources)
    known = [text for text in entry.could_mean if _is_known(text, sources)]
    # A range with no name, such as `170-180 cm`, is for `rules.units` to explain.
    is_named = not all(map(is_measuring_word, entry.words.split()))
    if entry.could_mean and (found is not None or (known and is_named)):
        raise ambiguous(entry.text, known or entry.could_mean)
    return match


def ambiguous(typed: str, meant: Sequence[str]) -> Refusal:
    """Asks which of several plain spellings the text means."""
    either = Corrections(typed, meant)
    return Refusal("{} can be read more than one way. Do you mean {}?", quoted(typed), either)


def _first_known(candidates: Sequence[Entry], sources: Sequence[Source[T]]) -> Match[T]:
    """Tries one entry's readings against each source in turn. All words are looked up here."""
    # A name of its own, from any source, wins over a shorter name with a modifier.
    for count in sorted({len(entry.modifiers) for entry in candidates}):
        alike = [entry for entry in candidates if len(entry.modifiers) == count]
        for source, entry in product(sources, alike):
            if entry.parts in source.reads and (found := source.find(entry)) is not None:
                return Match(entry, found)
    # It is unknown, so this picks the reading whose words are most likely its name.
    plain = [entry for entry in candidates if not entry.parts & _UNUSUAL]
    measured = (entry for entry in plain if entry.measurements and entry.words)
    return Match(min(measured, key=lambda entry: len(entry.words), default=plain[-1]), None)


def _is_known(text: str, sources: Sequence[Source[T]]) -> bool:
    with suppress(Refusal):
        return _first_known(readings(text), sources).found is not None
    return False


def _refuse_counts_in_a_name(entry: Entry, sources: Sequence[Source[T]]) -> None:
    """Refuses `2 1/2 cakes` and `3 torches 2 daggers`, which would else be taken for names."""
    if not any(Part.MEASUREMENTS in source.reads for source in sources):
        return  # skills and foes on a board have numbers of their own
    if (count := _NO_WHOLE_COUNT.match(entry.words)) and not is_measuring_word(count[2]):
        problem = "{} needs a whole count of 1 or more, as in `2 cakes`. " + _NUMBER_IN_A_NAME
        raise Refusal(problem, quoted(entry.text))
    parted = _INNER_COUNT.sub(lambda gap: " " if is_measuring_word(gap[1]) else ", ", entry.words)
    # It takes a known start or plural to tell a list from `Room 12 key 1oz` or `class 14 cat`.
    parts = parted.split(", ")[: None if singulars(parted) and not entry.measurements else 1]
    if parted != entry.words and (entry.count or any(_is_known(part, sources) for part in parts)):
        meant = Corrections(entry.text, [entry.text.replace(entry.words, parted)])
        problem = "{} seems to lack a comma. Did you mean {}? " + _NUMBER_IN_A_NAME
        raise Refusal(problem, quoted(entry.text), meant)
