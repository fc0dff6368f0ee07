"""A saved character's sheet."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules import common
from rules.creature import Creature
from rules.finding import Finding, Report, Section
from rules.gear import GEAR
from rules.rulings import DEFAULTS, Rulings
from rules.sheets import TRAITS
from rules.sizing import by_system, heading
from rules.system import System
from rules.systems import SYSTEMS
from rules.trait import Trait

_LEADING: Sequence[Trait[Any]] = (
    TRAITS["species"],
    common.RACE,
    common.SEX,
    common.AGE,
    common.STRENGTH,
    GEAR,
    common.NOTES,
    common.ROLLED,
)


def sheet_report(
    creature: Creature,
    rulings: Rulings = DEFAULTS,
    systems: Sequence[System] = SYSTEMS,
    more: Sequence[Finding[Any]] = (),
) -> Report:
    known = [one.finding(value) for one in _LEADING if (value := one.of(creature)) is not None]
    sections, notes = by_system(creature, rulings, systems, attrgetter("sheet"))
    return Report(heading(creature), [Section(None, [*known, *more]), *sections], notes)
