"""Decides which entry a name or a creature is, and so which shape it has."""

from fractions import Fraction
from functools import cache, lru_cache

from rules.bestiary.entries import Entry, entries
from rules.core.common_traits import AGE, KNOWN_RACE, RACE, SEX
from rules.core.creature import Body, Creature
from rules.core.shapes import SHAPE, SHAPES, Shape
from rules.core.typical import typical_of
from rules.text.names import loose_key
from rules.text.plurals import singulars

_ADULT_YEARS = 30
_CHILD_YEARS, _CHILD_METRES = 12, 1.35
_BY_MEASURE = {"shoulder": "dog", "length": "snake", "height": "man"}


@cache
def spellings() -> dict[str, Entry]:
    """Maps loose keys to entries. An entry's own name beats another's other name."""
    by_key = {loose_key(entry.name): entry for entry in entries()}
    for entry in entries():
        for name in entry.other_names:
            by_key.setdefault(loose_key(name), entry)
    return by_key


def entry_named(text: str) -> Entry | None:
    return spellings().get(loose_key(text))


@lru_cache(maxsize=1024)
def nearest_entry(race: str) -> Entry | None:
    """Finds the entry for the longest ending that has one: a wood elf is an elf."""
    if entry := entry_named(race):
        return entry
    words = race.partition("(")[0].replace("-", " ").split()
    for start in range(len(words)):
        ending = " ".join(words[start:])
        for name in (ending, KNOWN_RACE.find(ending) or "", *singulars(ending)):
            if entry := entry_named(name):
                return entry
    return None


@cache
def _peoples() -> dict[str, list[Entry]]:
    peoples: dict[str, list[Entry]] = {}
    for entry in entries():
        if entry.kind == "folk":
            peoples.setdefault(loose_key(entry.race), []).append(entry)
    return peoples


def entry_of(creature: Creature) -> Entry | None:
    """Finds a creature's entry by its race. Of a people's several, it takes the most alike."""
    if not (race := RACE.of(creature)) or typical_of(creature):
        return None
    if (people := loose_key(KNOWN_RACE.find(race) or race)) in _peoples():
        name = (creature.name or "").rstrip("0123456789 ")
        # A body or name that is no entry's decides nothing, so most characters share one answer.
        body = _bodies(people).get((creature.body.height, creature.body.weight))
        name = name if entry_named(name) else ""
        return _most_like(people, body, name, SEX.of(creature), AGE.of(creature))
    return nearest_entry(race)


def is_thing(creature: Creature) -> bool:
    entry = entry_of(creature)
    return entry is not None and entry.kind == "thing"


@cache
def _bodies(people: str) -> dict[tuple[Fraction | None, Fraction | None], Body]:
    """Maps a height and weight to the people's typical body that has them."""
    return {(entry.body.height, entry.body.weight): entry.body for entry in _peoples()[people]}


@lru_cache(maxsize=256)  # one answer asks about the same creature a dozen times
def _most_like(
    people: str, body: Body | None, name: str, sex: str | None, age: int | None
) -> Entry:
    def unlikeness(entry: Entry) -> tuple[bool, bool, bool, float, bool, bool]:
        years = (_ADULT_YEARS if own is None else own + 1 for own in (age, entry.age))
        younger, older = sorted(years)
        return (
            entry.body != body,
            entry.sex not in (None, sex),
            entry.name != name,
            older / younger if entry.people == "human" else entry.age is not None,
            entry.sex != sex,
            entry is not nearest_entry(entry.race),
        )

    return min(_peoples()[people], key=unlikeness)


def people_of(race: str) -> str:
    """Names the people of a race: human for a bandit, elf for a drow, else the race itself."""
    if known := KNOWN_RACE.find(race):
        return known
    entry = entry_named(race)
    return (entry and entry.people and (KNOWN_RACE.find(entry.people) or entry.people)) or race


def known_shape(creature: Creature) -> Shape | None:
    """Returns the shape in its `shape` field, else its species', else its entry's."""
    if chosen := SHAPE.of(creature):
        return SHAPES[chosen]
    if typical := typical_of(creature):
        name = SHAPE.find(typical.shape)
        return SHAPES[name] if name else None
    if not (entry := entry_of(creature)):
        return None
    height = creature.body.height
    if entry.race == "human" and AGE.of(creature) is None and height and height < _CHILD_METRES:
        return SHAPES["child"]
    return _by_sex_and_age(entry.shape, creature)


def shape_of(creature: Creature) -> Shape:
    """Returns the shape that it is drawn and measured in. If none is known, its body decides."""
    if shape := known_shape(creature):
        return shape
    body = creature.body
    measure = "height" if body.height and not body.shoulder else body.main_dimension
    return _by_sex_and_age(SHAPES[_BY_MEASURE[measure or "height"]], creature)


def built_like(creature: Creature) -> Shape:
    """Returns the shape that games judge it by. A species' own may be too general for that."""
    typical = None if SHAPE.of(creature) else typical_of(creature)
    return SHAPES[typical.built_like] if typical and typical.built_like else shape_of(creature)


def _by_sex_and_age(shape: Shape, creature: Creature) -> Shape:
    if shape.name not in ("man", "woman", "child"):
        return shape
    age = AGE.of(creature)
    if shape.name == "child" or (age is not None and age < _CHILD_YEARS):
        return SHAPES["child"]
    return SHAPES[{"female": "woman", "male": "man"}.get(SEX.of(creature) or "", shape.name)]
