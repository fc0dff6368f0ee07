"""Suggests creatures for a name that is half typed, and explains one that is not known."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from operator import itemgetter

from rules.bestiary.catalogue import BESTIARY
from rules.core.common_traits import RACE
from rules.core.ruleset import Ruleset
from rules.core.system import Catalogue
from rules.reading.holders import only_a_holder
from rules.reading.modifiers import by_name
from rules.reading.resolver import field_words, resolve_entry
from rules.reading.scanner import Entry, Part, readings
from rules.text.names import by_loose_key, closest, is_a_slip_for, loose_key, quoted, tidy
from rules.text.phrase import Phrase, joined
from rules.text.plurals import name_forms
from rules.text.refusal import Corrections, Refusal
from rules.units import looks_like_measurements, parse_measurements
from rules.units.notes import without_notes
from rules.units.phrases import is_measurement

_LONGEST_NAME_WORDS = 5
_MOST_WORDS = 20
_OF_COINS = re.compile(r"(.+) of (coins|(?:gold|silver|copper|electrum|platinum)(?: coins)?)")


def no_such_creature(
    text: str, ruleset: Ruleset, other_names: Mapping[str, str] | None = None
) -> Refusal:
    """Explains an entry that names no creature, and offers what it may have meant."""
    if holder := only_a_holder(text, ruleset):
        return holder
    entry = resolve_entry(readings(tidy(text), field_words(ruleset)), ()).entry
    catalogues = ruleset.catalogues_in_play
    # Of names that are as near as each other, the earlier is offered first.
    saved = other_names or {}
    names = {**saved, **BESTIARY.names()}
    for catalogue in catalogues:
        names.update(catalogue.names())
    names.update(saved)
    if cause := _size_beside_a_name(entry.words, ruleset) or faulty_measurement(entry, names):
        return cause
    advice = []
    if near := with_coins(entry.words) or _probably_meant(entry.words, names, saved):
        advice.append(Phrase("Did you mean {}?", keeping_the_count(entry.words, near)))
    if entry.measurements and not entry.given_name:
        count = f"{entry.dice or entry.count} " if entry.dice or (entry.count or 1) > 1 else ""
        body = Corrections(text, [f"{count}{entry.words} = {entry.measurements}"])
        advice.append(Phrase("For a body of that size, type {}.", body))
    hints = joined((listed.hint for listed in catalogues if listed.hint), "", each="{}, ")
    advice = advice or [Phrase("Type a saved name, {}or `185cm 80kg`.", hints)]
    return Refusal("No creature is called {}. {}", quoted(entry.words), joined(advice, " "))


def faulty_measurement(
    entry: Entry, names: Mapping[str, str], parse: Callable[[str], object] = parse_measurements
) -> Refusal | None:
    """Explains a measurement that cannot be read, if it stands alone or after one of `names`."""
    if entry.words and entry.measurements and not is_measurement(entry.words):
        return None
    words = entry.words.split()[:_MOST_WORDS]
    splits = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    named = [(name, size) for name, size in splits if is_among(name, names) and not size.isdigit()]
    for name, size in [("", entry.text), *named]:
        if not looks_like_measurements(size):
            continue
        try:
            parse(size)
        except Refusal as misread:
            if misread.corrections or name or Part.COUNT not in entry.parts:
                return misread
        else:
            rest, notes = without_notes(size)
            if name and notes:
                problem = "I cannot tell what {} changes. Did you mean {}?"
                meant = Corrections(entry.words, [f"{name} {rest}"])
                return Refusal(problem, quoted(notes[0].text), meant)
    return None


def keeping_the_count(typed: str, names: Sequence[str]) -> Corrections:
    """Offers names in place of what was typed, so that `torches 5` becomes `Torch x5`."""
    number = typed.rpartition(" ")[2]
    count = f" x{number}" if number.isdecimal() and number != typed else ""
    return Corrections(typed, (name if name[-1].isdigit() else name + count for name in names))


def with_coins(typed: str) -> list[str]:
    """Offers counts for such as `chest of silver`, which does not say how much it holds."""
    match = _OF_COINS.fullmatch(typed.lower())
    if not match or match[1] not in by_name("measures.csv"):
        return []
    return [f"{match[1]} of {count} {match[2]}" for count in (100, 1000, 5000)]


def is_among(text: str, names: Mapping[str, str]) -> bool:
    """Tells whether the text, or its singular, has a loose key in `names`."""
    return any(loose_key(form) in names for form in name_forms(text))


def _size_beside_a_name(text: str, ruleset: Ruleset) -> Refusal | None:
    """Explains such as `class 14 cat`, where no game in play brings a creature to that size."""
    words = text.replace("(", "").replace(")", "").split()
    for size, name in (words[:2], words[2:]), (words[-2:], words[:-2]):
        both = " ".join(name), " ".join(size)
        are_listed = (any(_exact(part, ruleset.catalogues.values())) for part in both)
        if name and size[-1][-1].isdigit() and all(are_listed):
            problem = "No game in play brings a creature to {}. Name one of them, {}, or give a "
            problem += "measurement, as in `{} 2m`."
            return Refusal(problem, quoted(both[1]), Corrections(text, both), both[0])
    return None


def _exact(text: str, catalogues: Collection[Catalogue]) -> Iterator[tuple[str, str]]:
    """Yields the name and kind of each creature that the text names."""
    for form, catalogue in product(name_forms(text), catalogues):
        with suppress(Refusal):  # such as "class 99"
            if (found := catalogue.find(form)) and found.name:
                yield found.name, catalogue.kind


def _probably_meant(typed: str, names: Mapping[str, str], saved: Mapping[str, str]) -> list[str]:
    """Lists likely names. The horse in "dead horse" is likelier than a seahorse."""
    key = loose_key(typed)
    # Among thousands of names, some have most of a word's letters, as Bunnelby has of "tunnel".
    initial, rest = key[:1], key[2:]
    near = {
        other: name
        for other, name in names.items()
        if other[:1] == initial or (rest in other and (key in other or len(other) < len(key) + 2))
    }
    if len(key) < 5:  # a short word is inside many names, and one letter from many more
        starts = re.compile(rf"(?i)^{initial}|\b{key}\b")
        near = by_loose_key(filter(starts.search, near.values()))
    alike = closest(typed, {**saved, **near}, strict=True)
    if not (held := _names_among(typed.split()[:_MOST_WORDS], names)):
        return alike
    slips = [name for name in alike if is_a_slip_for(typed, name)]
    return list(dict.fromkeys([*slips, *held]))[:3]


def _names_among(words: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """Finds the longest runs of the words that are names. English puts the main noun last."""
    runs = [[" ".join(reversed(words))]] if len(words) == 2 else []  # "zombie ogre"
    for count in range(min(len(words) - 1, _LONGEST_NAME_WORDS), 0, -1):
        runs.append([" ".join(words[at : at + count]) for at in range(len(words) - count, -1, -1)])
    for some in runs:
        known = [form for run in some for form in name_forms(run) if loose_key(form) in names]
        if known:
            return [_as_listed(form, names[loose_key(form)]) for form in known]
    return []


def _as_listed(typed: str, name: str) -> str:
    """Offers another name for it as typed: nobody who types "queen" expects "Woman"."""
    return name if loose_key(name) in map(loose_key, name_forms(typed)) else typed.capitalize()


def suggestions(
    text: str, catalogues: Sequence[Catalogue], most: int = 25
) -> list[tuple[str, str]]:
    """Lists names with their kinds: those that start with the text, then those that hold it."""
    ranked = [(-1, name, kind) for name, kind in _exact(text, catalogues)]
    for catalogue in sorted(catalogues, key=lambda listed: listed is not BESTIARY):
        ranked += [(rank, name, catalogue.kind) for rank, name in catalogue.index.ranked(text)]
    ranked.sort(key=itemgetter(0))
    same = _same_as_entries(tuple(listed for listed in catalogues if not listed.find_in_full))
    offered = (same.get((name, kind), (name, kind)) for _, name, kind in ranked[: most * 4])
    return list(dict.fromkeys(offered))[:most]


@lru_cache(maxsize=64)
def _same_as_entries(catalogues: tuple[Catalogue, ...]) -> dict[tuple[str, str], tuple[str, str]]:
    """A game's own wolf is offered in place of the bestiary's. A species called Golem is not."""
    same: dict[tuple[str, str], tuple[str, str]] = {}
    for catalogue in catalogues[: catalogues.index(BESTIARY)] if BESTIARY in catalogues else ():
        for key, name in catalogue.names().items():
            entry = BESTIARY.names().get(key)
            if entry and loose_key(entry) == key and (own := catalogue.find(name)) and RACE.of(own):
                same[entry, BESTIARY.kind] = name, catalogue.kind
    return same
