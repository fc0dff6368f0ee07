"""Several creatures at a glance."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.text.phrase import Phrase, Strong, Text, joined


def party_report(title: Text, party: Sequence[Creature], ruleset: Ruleset) -> Report:
    summary = [finding for system in ruleset.systems for finding in system.party_summary(party)]
    members = [_member(creature, ruleset) for creature in party]
    return Report(title, [Section(None, summary), *members], long=True)


def _member(creature: Creature, ruleset: Ruleset) -> Section:
    sizes = []
    findings: list[Finding[Any]] = []
    for system in ruleset.systems:
        with suppress(MissingMeasurement):
            if system.bands:  # it sorts bodies into sizes
                size = system.headlines[0](creature, ruleset.rulings)[0]
                mark = "about " if size.estimate else ""
                sizes.append(Phrase("{} " + mark + "{}", system.name, Strong(size.at_a_glance)))
        for rule in system.party:
            with suppress(MissingMeasurement):
                findings += rule(creature, ruleset.rulings)
    if sizes:
        findings.insert(0, Finding("Sizes", sizes, joined(sizes)))
    title = heading(creature, ruleset)
    # A heading with nothing under it would not be shown.
    return Section(title, findings, inline=True) if findings else Section(None, notes=[title])
