"""Finds the creatures that need no saving: typed bodies, and the names in catalogues."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from rules import limits
from rules.bestiary.identify import known_shape
from rules.bestiary.tails import without_the_tail
from rules.changes.edit import with_fields
from rules.changes.remeasure import with_a_height
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.core.system import Catalogue
from rules.core.trait import in_range
from rules.core.typical import typical_of
from rules.reading.modifying import modified, solid
from rules.reading.resolver import COUNTS, Source, field_words, resolve, resolve_entry
from rules.reading.scanner import Entry, Part, is_a_list, readings, scan
from rules.reading.suggestions import no_such_creature
from rules.text.names import clean_name
from rules.text.plurals import name_forms
from rules.units import parse_measurements
from rules.units.phrases import sole_measurement
from rules.units.table import COINS
from rules.units.vocabulary import dimensions_named

# A creature, and its catalogue's kind unless it is a typed body.
Found = tuple[Creature, str | None]

_NAMED = COUNTS | Part.GIVEN_NAME
_ANY_CREATURE = _NAMED | Part.MEASUREMENTS | Part.FIELDS | Part.COMMA | Part.MODIFIERS


@lru_cache(maxsize=256)
def creature_sources(ruleset: Ruleset) -> Sequence[Source[Found]]:
    """Lists the sources of creatures. A table's own names come before a game's that is off."""
    own = list(ruleset.own_catalogues.values())
    in_play = [listed for listed in ruleset.catalogues_in_play if listed not in own]
    off = [listed for listed in ruleset.catalogues.values() if listed not in in_play + own]
    sources: list[Source[Found]] = [
        Source(lambda entry: _in_full(entry.words, ruleset), _NAMED),
        Source(partial(_from_measurements, ruleset), _ANY_CREATURE),
        Source(partial(_at_a_games_size, ruleset), COUNTS | Part.FIELDS),
        *(Source(partial(_listed, ruleset, tier), _ANY_CREATURE) for tier in (in_play, own, off)),
    ]

    def finish(found: Found, entry: Entry) -> Found:
        return as_described(found[0], entry, ruleset), found[1]

    return [source.then(finish) for source in sources]


def look_up(text: str, ruleset: Ruleset) -> Found | None:
    """Finds one creature, such as `a mule`, `185cm 80kg`, `ogre 3.2m` or `Ela = elf 5'4"`."""
    sources, words = creature_sources(ruleset), field_words(ruleset)
    (entry, found), *others = resolve(scan(text, words), sources)
    if others:  # `elf, 5ft 9in` is two entries in a list, and one creature here
        entry, found = resolve_entry(readings(text, words), sources)
    return None if Part.COUNT in entry.parts or (others and not entry.measurements) else found


def read_creatures(text: str, ruleset: Ruleset) -> list[Creature]:
    """Reads a list of creatures, each as often as its count says, and refuses an unknown one."""
    creatures: list[Creature] = []
    for entry, found in resolve(scan(text, field_words(ruleset)), creature_sources(ruleset)):
        if found is None:
            raise no_such_creature(entry.text, ruleset)
        count = 1 if entry.count is None else entry.count
        creatures += [found[0]] * in_range("A count", count, 1, limits.TARGETS)
    return creatures


def gives_way_to_a_group(text: str, kind: str | None, ruleset: Ruleset) -> bool:
    """Tells whether groups are often so named, as with "orc raiders" or a table's own size."""
    if kind in ruleset.own_catalogues:
        return not _in_full(text, ruleset)
    return has_modifiers(text, ruleset)


def has_modifiers(text: str, ruleset: Ruleset) -> bool:
    """Tells whether the text is a built-in creature only by way of a modifier."""
    candidates = readings(text, field_words(ruleset))
    if not any(entry.modifiers for entry in candidates):
        return False
    return bool(resolve_entry(candidates, creature_sources(ruleset)).entry.modifiers)


def as_described(creature: Creature, entry: Entry, ruleset: Ruleset) -> Creature:
    """Gives a creature the entry's given name and fields, if it has any."""
    if entry.given_name:
        creature = replace(creature, name=clean_name(entry.given_name))
    if not entry.fields:
        return creature
    typed = [(field_words(ruleset)[word.casefold()], value) for word, value in entry.fields]
    return with_fields(creature, {trait.key: trait.parse(value) for trait, value in typed}, ruleset)


def _in_full(text: str, ruleset: Ruleset) -> Found | None:
    """Finds a name that says which catalogue it is in: `Golem · bestiary` or `Skerry: Large`."""
    for kind, catalogue in ruleset.own_catalogues.items() if ":" in text else ():
        if catalogue.find_in_full and (creature := catalogue.find_in_full(text)):
            return creature, kind
    return ruleset.find_suggested(text)


def _from_measurements(ruleset: Ruleset, entry: Entry) -> Found | None:
    """Makes a typed body, or a solid such as `10 ft stone cube`."""
    if entry.words:
        plain, kind = solid(entry) if entry.modifiers else None, None
    else:
        plain, kind = (entry.text and ruleset.find_creature(entry.measurements)) or (None, None)
    creature = plain and modified(plain, entry, ruleset)
    return (creature, kind) if creature else None


def _at_a_games_size(ruleset: Ruleset, entry: Entry) -> Found | None:
    for game in () if is_a_list(entry.words) else ruleset.systems:
        sized = game.resizing.size_in_name(entry.words)
        if sized and (found := look_up(sized.name, ruleset)):
            return sized.bring_to_size(found[0]), found[1]
    return None


def _listed(ruleset: Ruleset, catalogues: Iterable[Catalogue], entry: Entry) -> Found | None:
    # A catalogue passes over punctuation, and would take `giant, rat` for a giant rat.
    if not entry.words or is_a_list(entry.words) or "=" in entry.words:
        return None
    size = sole_measurement(entry.measurements) if entry.measurements else None
    if size and size.unit is COINS and any(own.contents for own in readings(entry.text)):
        return None  # `chest of 5000 gp` holds coins, though `dwarf 1500gp` is a weight
    for form in name_forms(entry.words):
        for catalogue in catalogues:
            if (plain := catalogue.find(form)) and (creature := modified(plain, entry, ruleset)):
                return _sized(creature, entry.measurements, ruleset), catalogue.kind
    return None


def _sized(creature: Creature, size: str, ruleset: Ruleset) -> Creature:
    if not size:
        return creature
    typed = parse_measurements(size)
    if "height" in typed and not typical_of(creature) and (shape := known_shape(creature)):
        if "height" in dimensions_named(size):
            creature = with_a_height(creature)
        elif shape.measure not in typed and creature.body[shape.measure]:
            typed[shape.measure] = typed.pop("height")
    return with_fields(creature, without_the_tail(creature, typed), ruleset)
