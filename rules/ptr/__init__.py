"""Pokémon Tabletop Reunited 2e."""

from typing import Any

from rules.creature import Creature
from rules.finding import Finding
from rules.names import by_loose_key
from rules.ptr import categories, rulings, species, weight_classes
from rules.ptr.categories import size_category
from rules.ptr.pokemon import roll_pokemon
from rules.ptr.species import find_species
from rules.ptr.trainers import roll_trainer
from rules.ptr.weight_classes import weight_class
from rules.roll import Roller
from rules.rulings import Rulings
from rules.system import Catalogue, System

__all__ = ["SYSTEM", "find_species", "size_category", "weight_class"]

_CATEGORY_NAMES = by_loose_key(categories.BY_NAME)
_CLASS_NAMES = by_loose_key(f"WC {number + 1}" for number in range(weight_classes.HEAVIEST))


def _category(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return [size_category(creature)]


def _weight_class(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return [weight_class(creature)]


def _on_the_map(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return categories.on_the_map(size_category(creature))


SYSTEM = System(
    key="ptr",
    name="PTR 2e",
    source='Pokémon Tabletop Reunited 2e, "Size and Weight", and its Foundry system',
    headlines=[_category, _weight_class],
    details=[_category, _weight_class, _on_the_map],
    sheet=[_category, _weight_class],
    rulings=rulings.ALL,
    traits=[species.SPECIES, categories.GIVEN_CATEGORY, weight_classes.GIVEN_WEIGHT_CLASS],
    thresholds={**categories.BOUNDARIES, "weight": weight_classes.BOUNDARIES},
    catalogues=[
        Catalogue("Pokémon", species.names, species.average_of_species),
        Catalogue("PTR Size Category", lambda: _CATEGORY_NAMES, categories.creature_of_category),
        Catalogue(
            "PTR Weight Class", lambda: _CLASS_NAMES, weight_classes.creature_of_weight_class
        ),
    ],
    rollers=[
        Roller("trainer", ("sex", "age", "height"), roll_trainer),
        Roller("pokemon", ("species", "height"), roll_pokemon),
    ],
)
