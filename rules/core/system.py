"""Defines what a game tells the rest of Stature about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rules.core.creature import Creature
from rules.core.dice import Roller
from rules.core.finding import Finding, Section
from rules.core.load_rules import LoadRules
from rules.core.rulings import Ruling, Rulings
from rules.core.tables import Table
from rules.core.trait import Trait
from rules.core.update import Update
from rules.text.names import Index
from rules.text.phrase import Phrase, Text

# May raise `MissingMeasurement`. The game's other rules still answer.
Rule = Callable[[Creature, Rulings], Sequence[Finding[Any]]]
# A button's label, and what pressing it does to a saved character.
OpenChoices = Mapping[str, Callable[[Creature], Update]]
# For each measurement, the values at which an answer changes.
Thresholds = Mapping[str, Sequence[Fraction]]


def rule_of(find: Callable[[Creature], Finding[Any]]) -> Rule:
    """Makes a rule that gives one finding, which no toggle changes."""
    return lambda creature, _: [find(creature)]


def showing(*traits: Trait[Any]) -> Rule:
    """Makes a rule that lists those of the traits that the creature has, unless they are 0."""
    return lambda creature, _: [
        trait.finding(value) for trait in traits if (value := trait.of(creature))
    ]


@dataclass(frozen=True)
class Catalogue:
    """Holds creatures that are known by name. `kind` labels them in suggestions and footers."""

    kind: str
    # Every spelling, as a loose key, to the name that is shown.
    names: Callable[[], Mapping[str, str]]
    find: Callable[[str], Creature | None]
    # Completes "You can type ...", for a name that was not found.
    hint: Phrase | None = None
    # For names that users choose. These give way to all others, so each has a longer one too.
    find_in_full: Callable[[str], Creature | None] | None = None

    @cached_property
    def index(self) -> Index:
        return Index(self.names())


class Bands(NamedTuple):
    """Holds a game's sizes by height, for a human shape. `ends` lie between the `names`."""

    names: Sequence[str]
    ends: Sequence[Fraction]


class PartHealth(NamedTuple):
    levels: int
    lost: int
    estimate: bool = False

    @property
    def left(self) -> int:
        return self.levels - self.lost


class Gauge(NamedTuple):
    """Holds a creature's health, and a word such as "dead" if it is out of the fight."""

    left: int
    full: int
    unit: str
    fallen: str | None


class SizeInName(NamedTuple):
    """Holds a name without the game's size that it held, and what gives a creature that size."""

    name: str
    bring_to_size: Callable[[Creature], Creature]


Injuries = tuple[Mapping[str, PartHealth], Sequence[Finding[Any]]]


@dataclass(frozen=True)
class EncounterRules:
    """Says how a game makes the foes of an encounter, and what it shows of them on the board."""

    # Gives a few words each for a foe's line, given the foe and the party.
    board: Callable[[Creature, Sequence[Creature], Rulings], Sequence[Text]] = lambda *_: ()
    # Gives what is said once, below the rows, given the standing foes and the party.
    summary: Callable[[Sequence[Creature], Sequence[Creature], Rulings], Section] | None = None
    # Makes one foe from its kind or a saved character, given a seed of its own.
    individual: Callable[[Creature, str, Rulings], Creature] = lambda kind, *_: kind
    # The lower-case words that may follow a listed foe with a number, and the trait that each sets.
    foe_numbers: Mapping[str, Trait[Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class WoundRules:
    # Gives each body part by name, and a summary, for the chart on a wounded character's card.
    injuries: Callable[[Creature], Injuries | None] = lambda _: None
    # A board's Hit and Heal follow the game that claims the foe, or else one that wounds anyone.
    claims: Callable[[Creature], bool] = lambda _: False
    wounds_anyone: bool = False
    hurt: Callable[[Creature], bool] = lambda _: False
    gauge: Callable[[Creature, Rulings], Gauge | None] = lambda *_: None
    # Drops whatever harm an edit has put past the creature's full health.
    cap: Callable[[Creature, Rulings], Creature] = lambda creature, _: creature
    cannot_fly: Callable[[Creature], bool] = lambda _: False


@dataclass(frozen=True)
class ResizeRules:
    # Changes whatever else must change, given a creature that has just been resized.
    after_resize: Callable[[Creature], Creature] = lambda resized: resized
    # Reads a scale in the game's own terms, such as one size up.
    read_scale: Callable[[str], Fraction | None] = lambda _: None
    # Finds one of the game's sizes beside a creature's name.
    size_in_name: Callable[[str], SizeInName | None] = lambda _: None


@dataclass(frozen=True)
class GearRules:
    """Says what gear does in a game, apart from being a load."""

    # These are shown whenever gear changes.
    effects: Sequence[Rule] = ()
    # Gives each multiplier for gear that is made for the creature's size, and that size's name.
    made_to_size: Callable[[Creature, Rulings], Mapping[Fraction, str | None]] = lambda *_: {}


class Leap(NamedTuple):
    """Holds how far or high a jump gets, each way in metres and in the game's own words."""

    standing: tuple[Fraction, Text]
    running: tuple[Fraction, Text]
    source: Finding[Any]


@dataclass(frozen=True)
class ObstacleRules:
    """Says what a game rules about getting past an obstacle. The body settles the rest."""

    # Names the ways that it moves, such as walk, fly, swim and climb, if the game knows them.
    modes: Callable[[Creature, Rulings], Sequence[str]] = lambda *_: ()
    # Gives how high it reaches in a jump if that is upward, and otherwise how far it jumps.
    leap: Callable[[Creature, bool, Rulings], Leap | None] = lambda *_: None
    # What a creature must have for `leap` to answer.
    leap_needs: str = ""
    # Names what hampers it in an opening so many metres wide.
    cramped: Callable[[Creature, Fraction, Rulings], str | None] = lambda *_: None


@dataclass(frozen=True, eq=False)
class System:
    """Describes one game: its rules, traits and tables, and where each shows."""

    key: str
    name: str
    source: str
    # A line or two for /size, all of it for /size with `system`, and more for a saved sheet.
    headlines: Sequence[Rule]
    details: Sequence[Rule]
    sheet: Sequence[Rule]
    rulings: Sequence[Ruling]
    tables: Callable[[], Iterable[Table]] = tuple
    traits: Sequence[Trait[Any]] = ()
    # The values at which its answers change, so that no rounded number seems to cross one.
    thresholds: Thresholds = field(default_factory=dict)
    bands: Callable[[], Bands] | None = None
    catalogues: Sequence[Catalogue] = ()
    rollers: Sequence[Roller] = ()
    # A few words on each character for /party, and then on the party as a whole.
    party: Sequence[Rule] = ()
    party_summary: Callable[[Sequence[Creature], Rulings], Sequence[Finding[Any]]] = lambda *_: ()
    # How the first creature fares against the second, in a line or two.
    against: Callable[[Creature, Creature, Rulings], Sequence[Finding[Any]]] | None = None
    # Lists the choices that a saved character has yet to make.
    open_choices: Callable[[Creature], OpenChoices] = lambda _: {}
    # Changes whatever else must change, given a creature before and after an edit.
    after_edit: Callable[[Creature, Creature], Creature] = lambda _, after: after
    loads: LoadRules | None = None
    gear: GearRules = GearRules()
    encounters: EncounterRules = field(default_factory=EncounterRules)
    wounds: WoundRules = WoundRules()
    resizing: ResizeRules = ResizeRules()
    obstacles: ObstacleRules = ObstacleRules()
    # One sentence for a newcomer: what the game is, and what its numbers mean.
    about: str = ""
    # Other names that people type for it. One that two games share gets "which?".
    also_called: Sequence[str] = ()
    # Whether a GM uploaded it, for one table alone.
    homebrew: bool = False
