"""Every species and form. scripts/build_species.py makes the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.body import Body
from rules.creature import Creature
from rules.names import Index, did_you_mean, loose_key, quoted
from rules.ptr.categories import COLUMNS
from rules.refusal import Refusal
from rules.tables import read_table
from rules.trait import Trait

_DIMENSIONS = {column: dimension for dimension, column in COLUMNS.items()}


@dataclass(frozen=True)
class Species:
    """`dimension` says which of a body's measurements the Pokédex's height stands for."""

    name: str
    dimension: str
    height: Fraction
    weight: Fraction
    base_hp: int

    def individual(self, height: Fraction, weight: Fraction) -> Creature:
        sizes = [height if one == self.dimension else None for one in COLUMNS]
        body = Body(shoulder=sizes[0], length=sizes[1], height=sizes[2], weight=weight)
        return Creature(self.name, body, {SPECIES.key: self})

    def __str__(self) -> str:
        return self.name


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["name"]: row for row in read_table(__file__, "species.csv")}


@cache
def names() -> dict[str, str]:
    """Every spelling, as a loose key, to the species' name."""
    return {key: name for name, row in _rows().items() for key in row["spellings"].split()}


@cache
def _index() -> Index:
    return Index(names())


@cache
def _named(name: str) -> Species:
    row = _rows()[name]
    return Species(
        name,
        _DIMENSIONS[row["measure"]],
        Fraction(row["height_m"]),
        Fraction(row["weight_kg"]),
        int(row["base_hp"]),
    )


def find_species(text: str) -> Species:
    if name := names().get(loose_key(text)):
        return _named(name)
    raise Refusal(
        "No species is called {}. {}Type a name such as `Onix` or `Alolan Exeggutor`.",
        quoted(text),
        did_you_mean(text, names()),
    )


def average_of_species(text: str) -> Creature | None:
    if not (name := names().get(loose_key(text))):
        return None
    species = _named(name)
    return species.individual(species.height, species.weight)


@dataclass(frozen=True)
class SpeciesTrait(Trait[Species]):
    def parse(self, text: str) -> Species:
        return find_species(text)

    def suggest(self, text: str) -> Sequence[str]:
        return _index().suggest(text)

    def dump(self, value: Species) -> str:
        return value.name


SPECIES = SpeciesTrait("species", "Species")
