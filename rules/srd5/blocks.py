"""Finds a creature's stat block or people, and the Strength, speed and build that it gives."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import isclose

from rules.bestiary import entry_of
from rules.bestiary.entries import Entry
from rules.bestiary.identify import entry_named, people_of
from rules.core.common_traits import BODY_OF_RACE, RACE, STRENGTH, factor_of
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.load_rules import MODES, WALK, Speeds
from rules.core.rulings import DEFAULTS, Ruling, Rulings
from rules.core.tables import read_table
from rules.core.trait import Choice, Number
from rules.core.typical import ATYPICAL, typical_of
from rules.inventory.strength import with_worn_items
from rules.srd5.figures import FEET, STEPS, feet, step_of
from rules.srd5.rulings import EDITION, EVERY_SPEED, NOTHING_TO_HOLD, ORDINARY, PLAYABLE, STAND_IN
from rules.text.names import loose_key

# The SRDs' own species, the playable peoples of other books, and the SRDs' stat blocks.
_SPECIES, _PEOPLES, _MONSTERS = "species.csv", "peoples.csv", "blocks.csv"
_ORDINARY_SPEED = 30
_LYCANTHROPES = "Werebear", "Wereboar", "Wererat", "Weretiger", "Werewolf"
# The bestiary's entries that no block is named for, and the block or species that stands in.
_STAND_INS = {
    "Horse": "Riding Horse",
    "Donkey": "Mule",
    "Bear": "Brown Bear",
    "Grizzly bear": "Brown Bear",
    "Asian elephant": "Elephant",
    "Hobbit": "Halfling",
    **{name: f"{name}, Hybrid Form" for name in _LYCANTHROPES},
    **{f"{name} (human form)": name for name in _LYCANTHROPES},
}


@dataclass(frozen=True)
class Block:
    """Holds a monster's stat block, or a species, which has no Strength. Speeds are in feet."""

    # Such as "SRD 5.2".
    book: str
    name: str
    size: str
    speeds: Speeds
    strength: int | None = None
    # True for "Medium or Small".
    may_be_small: bool = False
    grapple_immune: bool = False
    # The trait that lets it carry as one size up, if it has one.
    build: str = ""
    # True where it was asked for by another name, or in the other edition.
    stands_in: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.book})"

    @property
    def speed(self) -> int:
        return self.speeds.walking

    def cited(self, rulings: Rulings) -> list[Ruling]:
        source = EDITION.under(rulings) if self.book.startswith("SRD") else PLAYABLE
        return [source, *[STAND_IN] * self.stands_in]


def _block(row: dict[str, str]) -> Block:
    others = ((mode, int(speed)) for mode in MODES if (speed := row.get(mode)))
    return Block(
        row.get("book") or f"SRD {row['edition']}",
        row["name"],
        row["size"].split()[0],
        Speeds(((WALK, int(row["speed"])), *others), FEET),
        int(row["strength"]) if "strength" in row else None,
        " or " in row["size"],
        bool(row.get("grapple_immune")),
        row["build"],
    )


@cache
def _index(table: str, edition: str) -> dict[str, Block]:
    """Indexes the blocks by their own names, and then by the bestiary's names for them."""
    rows = read_table(__file__, table)
    blocks = [_block(row) for row in rows if row.get("edition", edition) == edition]
    index = {loose_key(block.name): block for block in blocks}
    others = [(entry.name, block) for block in blocks if (entry := entry_named(block.name))]
    others += [
        (name, block) for name, to in _STAND_INS.items() if (block := index.get(loose_key(to)))
    ]
    for name, block in others:
        index.setdefault(loose_key(name), replace(block, stands_in=True))
    return index


@lru_cache(maxsize=1024)
def _first(names: tuple[str, ...], tables: tuple[str, ...], edition: str) -> Block | None:
    """Finds the first name's block. The other edition is tried before a vaguer name."""
    for name in names:
        entry = entry_named(name)
        keys = loose_key(name), loose_key(entry.name if entry else name)
        for tried in sorted(EDITION.choices, key=lambda tried: tried != edition):
            for table in tables:
                index = _index(table, tried)
                if block := index.get(keys[0]) or index.get(keys[1]):
                    return replace(block, stands_in=block.stands_in or tried != edition)
    return None


def _names(creature: Creature, entry: Entry | None) -> tuple[str, ...]:
    """Lists the names of what it is, the most exact first."""
    if not (race := RACE.of(creature)) or typical_of(creature) or race.startswith(ATYPICAL):
        return ()
    if entry is None:
        return (race,)
    # The bestiary's drow has the race of elf, and only its entry tells it from other elves.
    if entry.kind == "folk" and race == entry.race:
        named = (creature.name or "").rstrip("0123456789 ") == entry.name
        return (entry.name, race) if named or entry.body == creature.body else (race,)
    return (race, entry.name, entry.people) if entry.people else (race, entry.name)


def find_block(name: str, rulings: Rulings = DEFAULTS) -> Block | None:
    """Finds the species, stat block or people of that name, or the one that stands in for it."""
    edition = EDITION.under(rulings).value
    return _first((name,), (_SPECIES, _MONSTERS), edition) or _first((name,), (_PEOPLES,), edition)


def block_of(creature: Creature, rulings: Rulings = DEFAULTS) -> Block | None:
    """Finds the species, people or stat block that gives a creature its size and speed."""
    return _blocks(creature, rulings)[0]


def _blocks(creature: Creature, rulings: Rulings) -> tuple[Block | None, Block | None]:
    """Finds the block for its size and speed, and the one for its Strength, as `orc` has both."""
    edition = EDITION.under(rulings).value
    names = _names(creature, entry := entry_of(creature))
    block = _first(names, (_SPECIES, _MONSTERS), edition)
    monster = _first(names, (_MONSTERS,), edition)
    people = _first(names, (_SPECIES, _PEOPLES, _MONSTERS), edition)
    if people is None or people.strength or entry is None:
        return block, monster
    if (monster or entry.kind != "folk") and _is_the_monster(creature, entry, people, monster):
        return block, monster
    return people, None


def _is_the_monster(creature: Creature, entry: Entry, people: Block, monster: Block | None) -> bool:
    """Says whether a creature whose race is both a people and a monster is the monster."""
    if _made_from(creature, entry):
        return True
    race = loose_key(RACE.of(creature) or "")
    printed = any(race in _index(_MONSTERS, edition) for edition in EDITION.choices)
    if printed and race != loose_key(people.name):  # as "bugbear warrior" is
        return True
    if not (height := creature.body.height) or not entry.body.height:
        return False
    own = step_of(height / factor_of(creature))
    monstrous = STEPS[monster.size] if monster else step_of(entry.body.height)
    playable = STEPS[people.size]
    return playable < monstrous <= own or own <= monstrous < playable - people.may_be_small


def _made_from(creature: Creature, entry: Entry) -> bool:
    """Says whether its body began as the entry's: it has that build, and was not all typed."""
    body, typical = creature.body, entry.body
    if BODY_OF_RACE.of(creature) or not (body.height and body.weight):
        return False
    if not (body.estimated and typical.height and typical.weight):
        return body == typical
    scale = float(body.height) / float(typical.height)
    return isclose(body.weight, float(typical.weight) * scale**3, rel_tol=0.005)


def is_monster(creature: Creature, rulings: Rulings) -> bool:
    """Says whether it is run from a stat block, printed or not, and is no player's character."""
    if not (entry := entry_of(creature)) or entry.kind == "thing":
        return False
    block, monster = _blocks(creature, rulings)
    if entry.kind == "folk":
        return monster is not None and _made_from(creature, entry)
    return monster is not None or block is None


def is_of_people(creature: Creature, people: str) -> bool:
    """Says whether it is of a people such as `dwarf` or `hobbit`, of whatever kind."""
    return any(people_of(name) == people for name in _names(creature, entry_of(creature)))


class Feet(Number):
    """Holds a whole number of feet, typed with or without the unit."""

    def parse(self, text: str) -> int:
        number = text.strip().lower()
        for unit in (".", "feet", "ft", "'"):
            number = number.removesuffix(unit)
        return super().parse(number or text)

    def suggest(self, text: str) -> list[str]:
        return [str(speed) for speed in range(5, 125, 5) if text.strip() in str(speed)]

    def show(self, value: int) -> str:
        return feet(value)


SPEED = Feet("5e-speed", "5e speed", 0, 300)
POWERFUL_BUILD = Choice.yes_or_no("5e-powerful-build", "Powerful Build")


def strength_of(creature: Creature, rulings: Rulings) -> Finding[int] | None:
    own = None
    if score := STRENGTH.of(creature):
        own = Finding("Strength", score)
    elif (block := _blocks(creature, rulings)[1]) and block.strength:
        steps = [f"{block} has Strength {block.strength}"]
        own = Finding("Strength", block.strength, None, steps, block.cited(rulings))
    return with_worn_items(creature, own, hammer_needs_both=EDITION.under(rulings).value == "5.1")


def base_speeds(creature: Creature, rulings: Rulings) -> Finding[Speeds]:
    """Finds its speeds before armour and load. The `5e-speed` field sets the one on foot."""
    # A young griffon has no block of its own, and moves about as its kind does.
    race = RACE.of(creature) or ""
    is_a_guess = race.startswith(ATYPICAL)
    kind = RACE.put(creature, race.removeprefix(ATYPICAL)) if is_a_guess else creature
    block, given = block_of(kind, rulings), SPEED.of(creature)
    if block is None and given is None:
        steps = [f"No speed is known, so {feet(_ORDINARY_SPEED)}. The 5e-speed field sets one"]
        ordinary = Speeds(((WALK, _ORDINARY_SPEED),), FEET)
        return Finding("Speed", ordinary, None, steps, [ORDINARY], estimate=True)
    by_mode = dict(block.speeds.by_mode) if block else {}
    steps = [f"{block} has a speed of {block.speeds}"] if block else []
    if given is not None:
        by_mode[WALK] = given
        steps.append(f"Its 5e-speed field is {feet(given)}")
    cited = [*block.cited(rulings), *[EVERY_SPEED] * (len(by_mode) > 1)] if block else []
    speeds = Speeds(tuple(by_mode.items()), FEET)
    return Finding("Speed", speeds, None, steps, cited, is_a_guess and given is None)


def grapple_immunity(creature: Creature, rulings: Rulings) -> Finding[bool] | None:
    """Says why it cannot be grappled, or gives None for a creature that can be."""
    if block := block_of(creature, rulings):
        immune, cited = block.grapple_immune, block.cited(rulings)
        step = f"{block} is immune to being grappled"
    else:
        entry, cited = entry_of(creature), [NOTHING_TO_HOLD]
        bodiless = entry and (entry.row["made_of"] == "air" or entry.shape.name == "swarm")
        immune = bool(entry and entry.kind == "monster" and bodiless)
        step = "It has no solid body to hold"
    return Finding("Being grappled", True, "immune", [step], cited) if immune else None


def build_of(creature: Creature, rulings: Rulings) -> str:
    """Names the trait that lets it carry as one size up, if it has one."""
    if given := POWERFUL_BUILD.of(creature):
        return POWERFUL_BUILD.label if given == "yes" else ""
    block = block_of(creature, rulings)
    return block.build if block else ""


def block_used(creature: Creature, rulings: Rulings) -> list[Finding[str]]:
    """Names the block that its numbers are from. That is minor unless it stands in for another."""
    own, monster = _blocks(creature, rulings)
    findings = []
    for block in dict.fromkeys(filter(None, [own, None if STRENGTH.of(creature) else monster])):
        label, cited = "Block" if block.strength else "Species", block.cited(rulings)
        finding = Finding(label, block.name, str(block), rulings=cited)
        findings.append(finding.as_minor(not block.stands_in))
    return findings
