"""Describes the Basis size classes as a system."""

from typing import Any

from rules.basis import board, choice, classes, reference, rulings, table, traits
from rules.basis.attack import FIGHT_SMALL_SKILL, against, attack_report
from rules.basis.classes import class_range, size_class
from rules.basis.gear import gear_multiplier, gear_report, made_to_size
from rules.basis.weapon import WeaponKind, damage_modifier, weapon_report
from rules.basis.wording import SEE_MORE, ask_the_gm
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.proportions import LENGTH_PER_SHOULDER
from rules.core.rulings import Rulings, rulings_in
from rules.core.system import (
    Bands,
    Catalogue,
    EditRules,
    EncounterRules,
    GearRules,
    System,
    showing,
)
from rules.text.names import by_loose_key

__all__ = ["WeaponKind", "attack_report", "gear_report", "size_class", "weapon_report"]

_NAMES = by_loose_key(f"Class {number}" for number in table.CLASSES)


def _headlines(creature: Creature, _: Rulings) -> list[Finding[Any]]:
    classes = size_class(creature)
    damage = damage_modifier(creature, classes=classes)
    shown = [damage.as_minor(damage.value == (0,))] if damage.value else []
    return [classes, *shown]


def _given_multiplier(creature: Creature, toggles: Rulings) -> list[Finding[Any]]:
    return [gear_multiplier(creature, toggles)] if traits.GIVEN_MULTIPLIER.of(creature) else []


def _details(creature: Creature, toggles: Rulings) -> list[Finding[Any]]:
    classes, span = size_class(creature), class_range(creature)
    damage, gear = damage_modifier(creature), gear_multiplier(creature, toggles)
    findings: list[Finding[Any]] = [
        classes,
        *([span] if span.value else []),
        damage.as_minor(damage.value in ((), (0,))),
        gear.as_minor(gear.value in ((), (1,))),
    ]
    numbers = (
        (classes.value, traits.GIVEN_CLASS),
        (damage.value, traits.GIVEN_DAMAGE),
        (gear.value, traits.GIVEN_MULTIPLIER),
    )
    if missing := [trait for value, trait in numbers if not value]:
        how = ask_the_gm(creature, missing[0])
        findings.append(Finding("For the GM", missing[0].key, how, short=SEE_MORE))
    return findings


SYSTEM = System(
    key="basis",
    name="Basis",
    source='The Basis role-playing game, "Size Classes"',
    about="A game of 20 size classes: "
    "the bigger you are, the harder you hit and the more you miss small foes.",
    headlines=[_headlines],
    details=[_details],
    sheet=[_headlines, _given_multiplier, showing(FIGHT_SMALL_SKILL)],
    rulings=rulings_in(rulings),
    tables=reference.tables,
    traits=[*traits.ALL, FIGHT_SMALL_SKILL],
    thresholds={
        "height": table.BOUNDARIES,
        "length": table.BOUNDARIES,
        "shoulder": [boundary / LENGTH_PER_SHOULDER for boundary in table.BOUNDARIES],
    },
    catalogues=[Catalogue("Basis class", lambda: _NAMES, classes.creature_of_class)],
    bands=lambda: Bands([*map(str, table.CLASSES), ""], table.BOUNDARIES),
    against=against,
    encounters=EncounterRules(
        board=lambda foe, *_: board.board_facts(foe),
        summary=board.difficulties,
        individual=lambda kind, *_: choice.as_a_foe(kind),
    ),
    gear=GearRules(made_to_size=made_to_size),
    edits=EditRules(open_choices=choice.open_choices),
)
