"""Describes the Ars Magica house rules as a system."""

from typing import Any

from rules.ars import board, examples, rulings, sizes, steps
from rules.ars.comparing import against
from rules.ars.healing import heal
from rules.ars.hits import hit, hit_outcome
from rules.ars.levels import OWN_BODY_LEVELS, body_levels
from rules.ars.reference import tables
from rules.ars.reports import GAME
from rules.ars.shots import called_shot
from rules.ars.sizes import size
from rules.ars.skills.reports import skills_in_brief
from rules.ars.skills.training import TRAINING
from rules.ars.soak import ARMOR_SOAK, SOAK, with_armor_in_step
from rules.ars.wounds import WOUNDS, Health, cannot_fly, condition, parts_of, wounds_in_brief
from rules.core.creature import Creature
from rules.core.finding import Finding, signed
from rules.core.proportions import human_height
from rules.core.rulings import Rulings, rulings_in
from rules.core.system import (
    Bands,
    Catalogue,
    Claim,
    EditRules,
    EncounterRules,
    Injuries,
    PartHealth,
    ResizeRules,
    System,
    WoundRules,
    rule_of,
    showing,
)

__all__ = ["body_levels", "called_shot", "heal", "hit", "hit_outcome", "size"]

# Loose keys drop signs, so a minus is spelt out to keep -2 apart from +2.
_SIZE_NAMES = {
    f"size{abs(score)}{'minus' if score < 0 else ''}": f"Size {signed(score)}"
    for score in sorted(sizes.ROWS, key=abs)
}


def _details(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    score = size(creature)
    return [score, body_levels(creature), *sizes.size_row(score.value, creature)]


def _injuries(creature: Creature) -> Injuries | None:
    if not WOUNDS.of(creature):
        return None
    health = Health(creature)
    states = {name: health.of(part) for name, part in parts_of(creature).items()}
    parts = {
        name: PartHealth(part.levels, part.lost, part.estimate) for name, part in states.items()
    }
    return parts, condition(health)


SYSTEM = System(
    key="ars",
    name=GAME,
    source="Fan house rules for Ars Magica: size, called shots and mastered skills",
    about="House rules for the game of wizards: "
    "Size goes by weight, 0 is a human, and more Size takes more wounds.",
    edits=EditRules(after_edit=with_armor_in_step),
    headlines=[rule_of(size)],
    details=[_details],
    sheet=[
        rule_of(size),
        lambda creature, _: condition(Health(creature)),
        showing(SOAK, ARMOR_SOAK),
        lambda creature, _: skills_in_brief(creature),
    ],
    rulings=rulings_in(rulings),
    tables=tables,
    traits=[sizes.GIVEN_SIZE_SCORE, OWN_BODY_LEVELS, SOAK, ARMOR_SOAK, WOUNDS, TRAINING],
    thresholds={"weight": sizes.BOUNDARIES},
    catalogues=[
        Catalogue("Ars Magica example", lambda: examples.NAMES, examples.example),
        Catalogue("Ars Magica Size", lambda: _SIZE_NAMES, sizes.creature_of_size),
    ],
    bands=lambda: Bands(
        ["", *map(signed, sizes.ROWS), ""], [human_height(end) for end in sizes.BOUNDARIES]
    ),
    party=[lambda creature, _: wounds_in_brief(creature)],
    encounters=EncounterRules(
        board=lambda foe, *_: board.board_facts(foe),
        individual=lambda kind, *_: WOUNDS.put(kind, None),
        foe_numbers={"soak": SOAK, "armor": ARMOR_SOAK, "armour": ARMOR_SOAK},
    ),
    wounds=WoundRules(
        injuries=_injuries,
        claim=lambda _: Claim.ANY_CREATURE,
        hurt=lambda creature: bool(WOUNDS.of(creature)),
        gauge=lambda creature, _: board.gauge(creature),
        cannot_fly=cannot_fly,
    ),
    resizing=ResizeRules(
        after_resize=steps.keep_given_size,
        read_scale=steps.read_scale,
        size_in_name=steps.size_in_name,
    ),
    against=lambda first, second, _: against(first, second),
)
