"""Turns the bestiary's entries into creatures."""

from dataclasses import replace
from functools import cache, lru_cache

from rules.bestiary.entries import Entry
from rules.bestiary.identify import entry_named, spellings
from rules.bestiary.rulings import TAILS, TYPICAL
from rules.core.common_traits import AGE, KNOWN_RACE, RACE, SEX
from rules.core.creature import Creature, Working
from rules.core.system import Catalogue
from rules.text.names import loose_key
from rules.text.phrase import Phrase
from rules.units import length


def provenance(entry: Entry, dimension: str) -> Working:
    sources = entry.sources_of(dimension)
    origin = f"from {' and '.join(sources)}" if sources else "our own estimate"
    step = Phrase("{}, {}: {}", entry.name, entry.body.worded(dimension), origin)
    if dimension == "length" and (whole := entry.listed_length) and whole != entry.body.length:
        tail = Phrase("{}, less the tail. Nose to tail it is {}", step, length(whole))
        return Working([tail], [TYPICAL, TAILS])
    return Working([step], [TYPICAL])


@lru_cache(maxsize=256)
def creature_of(entry: Entry) -> Creature:
    working = {name: provenance(entry, name) for name in entry.body.dimensions}
    race = entry.name.lower() if KNOWN_RACE.find(entry.name) and not entry.sex else entry.race
    traits = {RACE.key: race, SEX.key: entry.sex, AGE.key: entry.age}
    known = {key: value for key, value in traits.items() if value is not None}
    return Creature(entry.name, replace(entry.body, working=working), known)


@cache
def _names() -> dict[str, str]:
    """Lists the shortest names first, so that "wol" suggests a wolf before a wolfhound."""
    return {key: spellings()[key].name for key in sorted(spellings(), key=len)}


def _find(text: str) -> Creature | None:
    if not (entry := entry_named(text)):
        return None
    creature = creature_of(entry)
    for name in (name for name in entry.other_names if loose_key(name) == loose_key(text)):
        if entry.kind == "thing" and name.islower() and entry.name[1:].islower():
            return replace(creature, name=name.capitalize())
        # A wood elf has an elf's body, but a game may have other rules for it.
        if entry.kind == "folk" and entry.name.lower() == entry.race == name.partition(" ")[2]:
            return RACE.put(replace(creature, name=name.capitalize()), name)
    return creature


BESTIARY = Catalogue("bestiary", _names, _find, Phrase("a creature such as `ogre`"))
