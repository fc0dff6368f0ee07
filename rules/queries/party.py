"""Several creatures at a glance."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules.core.body import Lacks
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.ruleset import SYSTEMS
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.system import System
from rules.queries.size import heading
from rules.text.phrase import Phrase, Text, joined


def party_report(
    title: Text,
    party: Sequence[Creature],
    rulings: Rulings = DEFAULTS,
    systems: Sequence[System] = SYSTEMS,
) -> Report:
    summary = [finding for system in systems for finding in system.party_summary(party)]
    members = [_member(creature, rulings, systems) for creature in party]
    return Report(title, [Section(None, summary), *members])


def _member(creature: Creature, rulings: Rulings, systems: Sequence[System]) -> Section:
    sizes = []
    findings: list[Finding[Any]] = []
    for system in systems:
        with suppress(Lacks):
            if system.bands:  # it sorts bodies into sizes
                size = system.headlines[0](creature, rulings)[0]
                mark = "about " if size.estimate else ""
                sizes.append(Phrase("{} " + mark + "{}", system.name, size.text or size.value))
        for rule in system.party:
            with suppress(Lacks):
                findings += rule(creature, rulings)
    shown = joined(sizes) if sizes else "not measured"
    return Section(heading(creature), [Finding("Sizes", sizes, shown), *findings])
