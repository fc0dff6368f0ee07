"""Describes Pokémon Tabletop Reunited 2e as a system."""

from typing import Any

from rules.core.creature import Creature
from rules.core.dice import Roller
from rules.core.finding import Finding
from rules.core.rulings import Rulings, rulings_in
from rules.core.system import (
    Bands,
    Catalogue,
    EncounterRules,
    GearRules,
    System,
    WoundRules,
    rule_of,
    showing,
)
from rules.core.typical import working_of
from rules.ptr import hp, rulings, sizes, species
from rules.ptr.attacks import against, matchup, move_report
from rules.ptr.hp import DAMAGE, EV, IV, LEVEL, NATURE, hit_points
from rules.ptr.rolls import pokemon_spread, roll_pokemon, roll_trainer, trainer_spread
from rules.ptr.sizes import GAME, THRESHOLDS, Category, size_category, weight_class
from rules.ptr.tables import tables
from rules.text.names import by_loose_key

__all__ = ["Category", "hit_points", "matchup", "move_report", "size_category", "weight_class"]

_CATEGORY = rule_of(size_category)
_ADJUSTMENTS = (sizes.SIZE_SHIFT, sizes.WEIGHT_SHIFT, species.BASE_HP)
_FOR_HP = (LEVEL, NATURE, IV, EV, DAMAGE)
_CLASS_NAMES = by_loose_key(f"WC {number + 1}" for number in range(sizes.HEAVIEST))


def _weight_class(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    finding = weight_class(creature)
    if sizes.GIVEN_WEIGHT_CLASS.of(creature) is None:
        steps, cited = working_of(creature.body, "weight")
        finding.steps, finding.rulings = [*steps, *finding.steps], [*cited, *finding.rulings]
    return [finding]


def _on_the_map(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    return list(sizes.on_the_map(size_category(creature)).values())


SYSTEM = System(
    key="ptr",
    name=GAME,
    also_called=["Pokémon", "Pokémon Tabletop Reunited", "Pokemon Tabletop Reunited"],
    source='Pokémon Tabletop Reunited 2e, "Size and Weight", and its Foundry system',
    about="Pokémon at the tabletop: "
    "Size Category sets reach and accuracy, and Weight Class powers some moves.",
    headlines=[_CATEGORY, _weight_class],
    details=[_CATEGORY, _weight_class, _on_the_map, showing(*_ADJUSTMENTS, LEVEL)],
    sheet=[_CATEGORY, _weight_class, hp.on_the_sheet, showing(*_ADJUSTMENTS, *_FOR_HP)],
    party=[_weight_class],
    bands=lambda: Bands(list(sizes.BY_NAME)[:-1], THRESHOLDS["height"]),
    against=against,
    encounters=EncounterRules(
        board=hp.board_facts,
        individual=hp.individual,
        foe_numbers=dict.fromkeys(("lv", "lvl", "level"), LEVEL) | {"iv": IV, "ev": EV},
    ),
    wounds=WoundRules(
        claims=hp.claims, hurt=lambda foe: bool(DAMAGE.of(foe)), gauge=hp.gauge, cap=hp.cap_damage
    ),
    after_edit=species.keep_its_measure,
    tables=tables,
    gear=GearRules(effects=[_weight_class]),
    rulings=rulings_in(rulings),
    traits=[
        species.SPECIES,
        *_FOR_HP,
        sizes.GIVEN_CATEGORY,
        sizes.MEASURED_BY,
        sizes.GIVEN_WEIGHT_CLASS,
        *_ADJUSTMENTS,
    ],
    thresholds=THRESHOLDS,
    catalogues=[
        species.CATALOGUE,
        Catalogue("PTR Size Category", lambda: sizes.NAMES, sizes.creature_of_category),
        Catalogue("PTR Weight Class", lambda: _CLASS_NAMES, sizes.creature_of_class),
    ],
    rollers=[
        Roller("trainer", ("sex", "age", "height"), roll_trainer, trainer_spread, "trainers"),
        Roller("pokemon", ("species", "height"), roll_pokemon, pokemon_spread, "Pokémon"),
    ],
)
