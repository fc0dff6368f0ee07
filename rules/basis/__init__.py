"""Describes the Basis size classes as a system."""

from typing import Any

from rules.basis import attack, classes, reference, rulings, table
from rules.basis.attack import FIGHT_SMALL_SKILL, attack_report
from rules.basis.classes import WeaponKind, class_range, damage_modifier, size_class
from rules.basis.equipment import gear_multiplier, gear_report, made_to_size, weapon_report
from rules.basis.table import CHOSEN, GIVEN_CLASS, GIVEN_DAMAGE, GIVEN_MULTIPLIER
from rules.basis.wording import SEE_MORE, ask_the_gm
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import Rulings, rulings_in
from rules.core.system import Bands, Catalogue, EncounterRules, GearRules, System, showing
from rules.core.typical import LENGTH_PER_SHOULDER
from rules.text.names import by_loose_key

__all__ = ["WeaponKind", "attack_report", "gear_report", "size_class", "weapon_report"]

_NAMES = by_loose_key(f"Class {number}" for number in table.CLASSES)


def _given_multiplier(creature: Creature, toggles: Rulings) -> list[Finding[Any]]:
    return [gear_multiplier(creature, toggles)] if GIVEN_MULTIPLIER.of(creature) else []


def _details(creature: Creature, toggles: Rulings) -> list[Finding[Any]]:
    own, span = size_class(creature), class_range(creature)
    damage, gear = damage_modifier(creature), gear_multiplier(creature, toggles)
    damage.minor, gear.minor = damage.value in ((), (0,)), gear.value in ((), (1,))
    findings: list[Finding[Any]] = [own, *([span] if span.value else []), damage, gear]
    numbers = (own, GIVEN_CLASS), (damage, GIVEN_DAMAGE), (gear, GIVEN_MULTIPLIER)
    if missing := [trait for finding, trait in numbers if not finding.value]:
        how = ask_the_gm(creature, missing[0])
        findings.append(Finding("For the GM", missing[0].key, how, short=SEE_MORE))
    return findings


SYSTEM = System(
    key="basis",
    name="Basis",
    source='The Basis role-playing game, "Size Classes"',
    about="A game of 20 size classes: "
    "the bigger you are, the harder you hit and the more you miss small foes.",
    headlines=[classes.class_and_damage],
    details=[_details],
    sheet=[classes.class_and_damage, _given_multiplier, showing(FIGHT_SMALL_SKILL)],
    rulings=rulings_in(rulings),
    tables=reference.tables,
    traits=[GIVEN_CLASS, GIVEN_DAMAGE, GIVEN_MULTIPLIER, CHOSEN, FIGHT_SMALL_SKILL],
    thresholds={
        "height": table.BOUNDARIES,
        "length": table.BOUNDARIES,
        "shoulder": [boundary / LENGTH_PER_SHOULDER for boundary in table.BOUNDARIES],
    },
    catalogues=[Catalogue("Basis class", lambda: _NAMES, classes.creature_of_class)],
    bands=lambda: Bands([*map(str, table.CLASSES), ""], table.BOUNDARIES),
    against=attack.against,
    encounters=EncounterRules(
        board=attack.board_facts, summary=attack.difficulties, individual=classes.as_a_foe
    ),
    gear=GearRules(made_to_size=made_to_size),
    open_choices=classes.open_choices,
)
