"""Describes the Ars Magica house rules as a system."""

from typing import Any

from rules.ars import rulings, sizes, wounds
from rules.ars.hits import heal, hit, hit_outcome
from rules.ars.reference import tables
from rules.ars.shots import called_shot
from rules.ars.sizes import size
from rules.ars.skills.learning import skills_in_brief
from rules.ars.skills.training import TRAINING
from rules.ars.soak import ARMOR_SOAK, SOAK, with_armor_in_step
from rules.ars.wounds import WOUNDS, body_levels
from rules.core.creature import Creature
from rules.core.finding import Finding, signed
from rules.core.rulings import Rulings, rulings_in
from rules.core.system import (
    Bands,
    Catalogue,
    EncounterRules,
    ResizeRules,
    System,
    WoundRules,
    rule_of,
    showing,
)
from rules.core.typical import human_height

__all__ = ["body_levels", "called_shot", "heal", "hit", "hit_outcome", "size"]

# Loose keys drop signs, so a minus is spelt out to keep -2 apart from +2.
_SIZE_NAMES = {
    f"size{abs(score)}{'minus' if score < 0 else ''}": f"Size {signed(score)}"
    for score in sorted(sizes.ROWS, key=abs)
}


def _details(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    score = size(creature)
    return [score, body_levels(creature), *sizes.size_row(score.value, creature)]


def _against(first: Creature, second: Creature, _: Rulings) -> list[Finding[Any]]:
    own, other = size(first), size(second)
    gap = own.value - other.value
    text = f"{signed(gap)} ({own.text} against {other.text})"
    difference = Finding("Size difference", gap, text, minor=not gap, short=signed(gap))
    mine, theirs = body_levels(first), body_levels(second)
    text = f"{mine.value} against {theirs.value}"
    levels = Finding("Body levels", mine.value, text, short=str(mine.value))
    for finding, sources in (difference, (own, other)), (levels, (mine, theirs)):
        finding.steps = [step for source in sources for step in source.steps]
        finding.rulings = [ruling for source in sources for ruling in source.rulings]
        finding.estimate = any(source.estimate for source in sources)
    return [difference, levels]


SYSTEM = System(
    key="ars",
    name="Ars Magica",
    source="Fan house rules for Ars Magica: size, called shots and mastered skills",
    about="House rules for the game of wizards: "
    "Size goes by weight, 0 is a human, and more Size takes more wounds.",
    after_edit=with_armor_in_step,
    headlines=[rule_of(size)],
    details=[_details],
    sheet=[
        rule_of(size),
        lambda creature, _: wounds.condition(wounds.Health(creature)),
        showing(SOAK, ARMOR_SOAK),
        skills_in_brief,
    ],
    rulings=rulings_in(rulings),
    tables=tables,
    traits=[sizes.GIVEN_SIZE_SCORE, wounds.OWN_BODY_LEVELS, SOAK, ARMOR_SOAK, WOUNDS, TRAINING],
    thresholds={"weight": sizes.BOUNDARIES},
    catalogues=[
        Catalogue("Ars Magica example", lambda: sizes.EXAMPLE_NAMES, sizes.example),
        Catalogue("Ars Magica Size", lambda: _SIZE_NAMES, sizes.creature_of_size),
    ],
    bands=lambda: Bands(
        ["", *map(signed, sizes.ROWS), ""], [human_height(end) for end in sizes.BOUNDARIES]
    ),
    party=[wounds.wounds_in_brief],
    encounters=EncounterRules(
        board=wounds.board_facts,
        individual=lambda kind, *_: WOUNDS.put(kind, None),
        foe_numbers={"soak": SOAK, "armor": ARMOR_SOAK, "armour": ARMOR_SOAK},
    ),
    wounds=WoundRules(
        injuries=wounds.injuries,
        wounds_anyone=True,
        hurt=lambda creature: bool(WOUNDS.of(creature)),
        gauge=wounds.gauge,
        cannot_fly=wounds.cannot_fly,
    ),
    resizing=ResizeRules(
        after_resize=sizes.keep_given_size,
        read_scale=sizes.read_scale,
        size_in_name=sizes.size_in_name,
    ),
    against=_against,
)
