"""Stat blocks and species, and which of them a creature is."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rules.bestiary import entry_of
from rules.bestiary.identify import entry_named, people_of
from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.rulings import DEFAULTS, Ruling, Rulings
from rules.core.tables import read_table
from rules.core.typical import typical_of
from rules.srd5.rulings import EDITION, STAND_IN, edition_of
from rules.text.names import loose_key

_SPECIES, _MONSTERS = "species.csv", "blocks.csv"
_OPTIONAL = "strength", "fly", "swim"
# The bestiary's entries that no block is named for, and the block or species that stands in.
_STAND_INS = {
    "Horse": "Riding Horse",
    "Donkey": "Mule",
    "Bear": "Brown Bear",
    "Grizzly bear": "Brown Bear",
    "African elephant": "Elephant",
    "Asian elephant": "Elephant",
    "Hobbit": "Halfling",
}


@dataclass(frozen=True)
class Block:
    """A monster's stat block, or a species, which has no Strength. Speeds are in feet."""

    edition: str
    name: str
    size: str
    speed: int
    strength: int | None = None
    fly: int | None = None
    swim: int | None = None
    # The trait that lets it carry as one size up, if it has one.
    build: str = ""
    # True where it was asked for by another name, or in the other edition.
    stands_in: bool = False

    def __str__(self) -> str:
        return f"{self.name} (SRD {self.edition})"

    def cited(self, rulings: Rulings) -> list[Ruling]:
        return [EDITION.under(rulings), *[STAND_IN] * self.stands_in]


def _block(row: dict[str, str]) -> Block:
    strength, fly, swim = (int(n) if (n := row.get(one)) else None for one in _OPTIONAL)
    speed = int(row["speed"])
    return Block(row["edition"], row["name"], row["size"], speed, strength, fly, swim, row["build"])


@cache
def _index(table: str, edition: str) -> dict[str, Block]:
    """By loose key: each block's own name, then the bestiary's for it."""
    blocks = [_block(row) for row in read_table(__file__, table) if row["edition"] == edition]
    index = {loose_key(block.name): block for block in blocks}
    others = [(entry.name, one) for one in blocks if (entry := entry_named(one.name))]
    others += [(name, one) for name, to in _STAND_INS.items() if (one := index.get(loose_key(to)))]
    for name, block in others:
        index.setdefault(loose_key(name), replace(block, stands_in=True))
    return index


@lru_cache(maxsize=1024)
def _first(names: tuple[str, ...], tables: tuple[str, ...], edition: str) -> Block | None:
    """For the first name that has one. The other edition is tried before a vaguer name."""
    for name in names:
        entry = entry_named(name)
        for one in sorted(EDITION.choices, key=lambda one: one != edition):
            for table in tables:
                index = _index(table, one)
                if block := index.get(loose_key(name)):
                    return replace(block, stands_in=block.stands_in or one != edition)
                if entry and (block := index.get(loose_key(entry.name))):
                    return replace(block, stands_in=block.stands_in or one != edition)
    return None


def _names(creature: Creature) -> tuple[str, ...]:
    """What it is, the most exact name first."""
    if not (race := RACE.of(creature)) or typical_of(creature):
        return ()
    if not (entry := entry_of(creature)):
        return (race,)
    # The bestiary's drow has the race of elf, and only its entry tells it from other elves.
    if entry.kind == "folk" and race == entry.race:
        named = (creature.name or "").rstrip("0123456789 ") == entry.name
        return (entry.name, race) if named or entry.body == creature.body else (race,)
    return (race, entry.name, entry.people) if entry.people else (race, entry.name)


def find_block(name: str, rulings: Rulings = DEFAULTS) -> Block | None:
    """The species or stat block of that name, or the one that stands in for it."""
    return _first((name,), (_SPECIES, _MONSTERS), edition_of(rulings))


def block_of(creature: Creature, rulings: Rulings = DEFAULTS) -> Block | None:
    """The species or stat block that gives a creature its size and speed."""
    return _first(_names(creature), (_SPECIES, _MONSTERS), edition_of(rulings))


def monster_of(creature: Creature, rulings: Rulings) -> Block | None:
    """The stat block that gives it a Strength. An orc has one though it is a species too."""
    return _first(_names(creature), (_MONSTERS,), edition_of(rulings))


def is_of_people(creature: Creature, people: str) -> bool:
    """Whether it is such as a `dwarf` or a `hobbit`, of whatever kind."""
    return any(people_of(name) == people for name in _names(creature))
