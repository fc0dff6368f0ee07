"""A saved character's sheet."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules.core import common_traits as common
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.gear import GEAR
from rules.core.ruleset import SYSTEMS
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.sheet_data import TRAITS
from rules.core.system import System
from rules.core.trait import Trait
from rules.queries.size import by_system, heading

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
