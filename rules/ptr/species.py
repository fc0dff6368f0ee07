"""Holds every species and form, and evolves one into another.

scripts/build_species.py makes the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from rules.core.common_traits import ROLLED
from rules.core.creature import Body, Creature, within_limits
from rules.core.finding import Finding, Report, Section
from rules.core.system import Catalogue
from rules.core.tables import read_table
from rules.core.trait import Number, Trait
from rules.core.typical import TypicalAdult
from rules.core.update import Update
from rules.ptr import sizes
from rules.ptr.rulings import TYPED_HEIGHT
from rules.ptr.sizes import MEASURED_BY, measured_by, size_category, weight_class
from rules.text.names import did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, joined, one_of
from rules.text.refusal import Fix, Refusal
from rules.units import length

BASE_HP = Number("ptr-base-hp", "PTR base HP", 1, 255)

_DIMENSIONS = {column: dimension for dimension, column in sizes.COLUMNS.items()}
# What the Pokédex's figure measures for a quad species, by its Pokédex shape. Else, a height.
_QUAD_DIMENSIONS = {"quadruped": "shoulder", "fish": "length", "squiggle": "length"}
_BATTLE_FORMS = frozenset(
    ("Mega", "Gmax", "Totem", "Primal", "Zen", "Blade", "Ash", "Bond", "Hero", "Sunshine")
)
# The Pokédex's ten colours, light enough to show on a dark picture.
_COLOURS = {row["colour"]: row["rgb"] for row in read_table(__file__, "colours.csv")}


@dataclass(frozen=True)
class Species(TypicalAdult):
    """A Pokémon species. `column` is the Size Category column that its size is read in."""

    base_hp: int
    column: str
    evolves_from: str | None
    # Holds "weight" for a form whose weight the Pokédex leaves unknown.
    estimated: frozenset[str]

    weight_power = 1
    weight_ruling = TYPED_HEIGHT

    @property
    def thresholds(self) -> Sequence[Fraction]:
        return () if self.column == self.dimension else sizes.BOUNDARIES[self.column]

    def measured_by(self, creature: Creature) -> str | None:
        return measured_by(creature)

    def explains_weight(self, creature: Creature) -> bool:
        body, dimension = creature.body, measured_by(creature)
        if ROLLED.of(creature) and dimension and body.weight:
            usual = self.weight_at(body.measurement(dimension).value)
            return abs(body.weight - usual) <= usual / 5  # as far as the dice stray
        return super().explains_weight(creature)

    def individual(self, height: Fraction, weight: Fraction) -> Creature:
        sizes: dict[str, Any] = {self.dimension: height, "weight": weight}
        return Creature(self.name, Body(**sizes, estimated=self.estimated), {SPECIES.key: self})

    def __str__(self) -> str:
        return self.name


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["name"]: row for row in read_table(__file__, "species.csv")}


@cache
def names() -> dict[str, str]:
    """Maps every spelling, as a loose key, to the species' name."""
    return {key: name for name, row in _rows().items() for key in row["spellings"].split()}


@cache
def _named(name: str) -> Species:
    row = _rows()[name]
    column = _DIMENSIONS[row["measure"]]
    red, green, blue = bytes.fromhex(_COLOURS[row["colour"]])
    return Species(
        name,
        _QUAD_DIMENSIONS.get(row["shape"], "height") if row["measure"] == "quad" else column,
        Fraction(row["height_m"]),
        Fraction(row["weight_kg"]),
        int(row["base_hp"]),
        column,
        row["evolves_from"] or None,
        frozenset(row["estimated"].split()),
        shape=row["drawing"],
        built_like=row["built_like"] or None,
        colour=(red, green, blue),
    )


def find_species(text: str) -> Species:
    if name := names().get(loose_key(text)):
        return _named(name)
    raise Refusal(
        "No species is called {}. {}Type a name such as `Onix` or `Alolan Exeggutor`.",
        quoted(text),
        did_you_mean(text, names()),
    )


def evolutions_of(species: Species) -> list[str]:
    """Names those that evolve from it, without the forms that last only for a battle."""
    return [
        name
        for name, row in _rows().items()
        if row["evolves_from"] == species.name and _BATTLE_FORMS.isdisjoint(name.split("-")[1:])
    ]


def average_of_species(text: str) -> Creature | None:
    if not (name := names().get(loose_key(text))):
        return None
    species = _named(name)
    return species.individual(species.height, species.weight)


CATALOGUE = Catalogue("Pokémon", names, average_of_species, Phrase("a species such as `Onix`"))


class SpeciesTrait(Trait[Species]):
    """A Pokémon's species. Setting it refits the body to that species."""

    def parse(self, text: str) -> Species:
        return find_species(text)

    def suggest(self, text: str) -> Sequence[str]:
        return CATALOGUE.index.suggest(text)

    def dump(self, value: Species) -> str:
        return value.name

    def put(self, creature: Creature, value: Species | None) -> Creature:
        """Refits the body here, so that every game's `after_edit` sees the new one."""
        old, source = self.of(creature), measured_by(creature)
        creature = super().put(creature, value)
        if value is None or value == old:
            return creature
        if old is None:
            return replace(creature, body=_adopted(creature.body, value))
        for trait in (sizes.GIVEN_CATEGORY, sizes.GIVEN_WEIGHT_CLASS, BASE_HP):
            creature = trait.put(creature, None)
        return replace(creature, body=_evolved(creature.body, source, old, value))


def keep_its_measure(before: Creature, after: Creature) -> Creature:
    """Keeps a Pokémon that gains another length sized by the one that it had."""
    species, body = SPECIES.of(after), after.body
    kept = None
    if species and species == SPECIES.of(before):
        kept = measured_by(before)
        if not (kept and body[kept]):
            kept = species.dimension
    needed = kept and body[kept] and kept != body.main_dimension
    return MEASURED_BY.put(after, kept if needed else None)


def _evolved(body: Body, source: str | None, old: Species, new: Species) -> Body:
    """Refits a body to a new species. `source` is the measurement that the old one read."""
    size = (source and body[source]) or old.height
    evolved = new.individual(
        within_limits(new.dimension, size / old.height * new.height),
        within_limits("weight", (body.weight or old.weight) / old.weight * new.weight),
    )
    sources = {new.dimension: source, "weight": "weight"}
    estimated = frozenset(name for name in sources if sources[name] in body.estimated)
    return replace(evolved.body, estimated=estimated)


def _adopted(body: Body, species: Species) -> Body:
    for dimension in body.estimated:
        body = body.with_measurement(dimension, None)
    if source := species.dimension if body[species.dimension] else body.main_dimension:
        size = body.measurement(source)
        body = body.with_measurement(source, None)
    else:
        size = length(species.height)
    body = body.with_measurement(species.dimension, size)
    # Any measurement that is read first would decide the category in its place.
    while (first := body.main_dimension) and first != species.dimension:
        body = body.with_measurement(first, None)
    if body.weight:
        return body
    return replace(body, weight=within_limits("weight", species.weight_at(size.value)))


SPECIES = SpeciesTrait("species", "Species")


def evolve(creature: Creature, into: str | None = None) -> Update:
    """Evolves a Pokémon, which keeps its ratios to its species' height and weight.

    `into` settles which way it goes, where there are several.
    """
    old = SPECIES.of(creature)
    if old is None:
        raise Refusal(
            "{} has no species to evolve from. Save one, as in `/character new from:Eevee`.",
            creature.name or "This body",
        )
    forms = evolutions_of(old)
    # A species' other forms are there to be named, but are not asked about.
    ways = [form for form in forms if not any(form.startswith(f"{other}-") for other in forms)]
    if not ways:
        raise Refusal(
            "{} does not evolve. For a Mega or another form, edit its `species` with "
            "`/character edit`.",
            old.name,
        )
    new = find_species(into or ways[0])
    if new.name not in forms or (into is None and len(ways) > 1):
        problem = f"cannot evolve into {new.name}" if into else "can evolve in several ways"
        fixes = (Fix(way, {"into": way}) for way in ways)
        raise Refusal("{} {}. Use {}.", old.name, problem, one_of(ways)).offering(*fixes)
    evolved = keep_its_measure(creature, SPECIES.put(creature, new))
    now = joined(map(evolved.body.worded, evolved.body.dimensions))
    step = f"It keeps its ratios to the height and weight of {old}, as a {new}"
    body = Finding("Now", evolved.body, now, [step])
    section = Section(None, [body, size_category(evolved), weight_class(evolved)])
    title = Phrase("{} evolves into {}", creature.name, new.name)
    return Update(evolved, f"Evolved into {new}", Report(title, [section]))
