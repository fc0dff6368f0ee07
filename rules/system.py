"""What a game tells the rest of Stature about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.creature import Creature
from rules.finding import Finding
from rules.roll import Roller
from rules.rulings import Ruling, Rulings
from rules.trait import Trait

# May raise `Lacks`. The game's other rules still answer.
Rule = Callable[[Creature, Rulings], Sequence[Finding[Any]]]


@dataclass(frozen=True)
class Catalogue:
    """Creatures that a game knows by name. `kind` labels them, as in "Pokémon"."""

    kind: str
    # Every spelling, as a loose key, to the name that is shown.
    names: Callable[[], Mapping[str, str]]
    find: Callable[[str], Creature | None]


@dataclass(frozen=True)
class System:
    key: str
    name: str
    source: str
    # A line or two for /size, all of it for /size with `system`, and more for a saved sheet.
    headlines: Sequence[Rule]
    details: Sequence[Rule]
    sheet: Sequence[Rule]
    rulings: Sequence[Ruling]
    traits: Sequence[Trait[Any]] = ()
    # Where its answers change, by measurement, so that no rounded number seems to cross one.
    thresholds: Mapping[str, Sequence[Fraction]] = field(default_factory=dict)
    catalogues: Sequence[Catalogue] = ()
    rollers: Sequence[Roller] = ()
