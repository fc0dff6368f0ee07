"""Shows several creatures at a glance."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.changes.followers import under_leaders
from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.several import (
    alike,
    ask_each,
    called,
    fact_rows,
    named_together,
    set_apart,
    worded_fact,
)
from rules.core.system import System
from rules.loads.load import hitched
from rules.queries.size import size_report
from rules.text.phrase import Phrase, Strong, Text, joined


def party_report(
    title: Text,
    party: Sequence[Creature],
    ruleset: Ruleset,
    leaders: Mapping[int, int] | None = None,
) -> Report:
    """Reports on a party. `leaders` takes a follower's place in the party to its leader's."""
    leaders = leaders or {}
    party = [
        hitched(member, [party[follower] for follower in leaders if leaders[follower] == at])
        for at, member in enumerate(party)
    ]
    summary = [
        replace(finding, label=f"{finding.label} in {system.name}")
        if ruleset.systems[1:]
        else finding
        for system in ruleset.systems
        for finding in system.party_summary(party, ruleset.rulings)
    ]
    order = list(under_leaders(range(len(party)), leaders))
    facts = {at: _facts(party[at], ruleset) for at in order}
    shown = ([fact for fact in facts[at] if not fact.minor] for at in order)
    differing, shared = set_apart(list(shown), worded_fact)
    own = dict(zip(order, differing, strict=True))

    def section(name: Text, at: int, findings: Sequence[Finding[Any]]) -> Section:
        follower = Phrase("↳ {}, with {}", name, party[leaders[at]].name) if at in leaders else name
        line = heading(party[at], ruleset, follower)
        # A heading with nothing under it would not be shown.
        return Section(line, findings, inline=True) if findings else Section(None, notes=[line])

    def wording(at: int) -> Text:
        # A leader has a row to itself, which its followers stand under.
        place = f"{leaders.get(at)} {at in leaders.values() and at}"
        return joined([heading(party[at], ruleset, place), *map(worded_fact, own[at])])

    groups = alike(order, wording)
    if len(groups) == 1:
        own[order[0]], shared = facts[order[0]], []
    rows = [
        section(named_together(called(party[at]) for at in same), same[0], own[same[0]])
        for same in groups
    ]
    glance = Report(title, [Section(None, summary), *rows, Section("Each", shared, inline=True)])
    members = [section(called(party[at]), at, facts[at]) for at in order]
    return Report(title, [Section(None, summary), *members], glance=glance, long=True)


def sizes_of_each(
    creatures: Sequence[Creature], ruleset: Ruleset, system: System | None = None
) -> Report:
    """Answers /size for several creatures: their measurements, and their size in each game."""
    report = ask_each(
        f"{len(creatures):,} creatures", creatures, lambda each: size_report(each, ruleset, system)
    )
    if system:
        return report
    rows: list[tuple[Text, list[Text]]] = []
    for creature in creatures:
        measures = (
            [heading(replace(creature, name=None), ruleset)] if creature.body.dimensions else []
        )
        facts: list[Text] = [
            *_sizes(creature, ruleset, "Size "),
            *(measures if creature.name else ()),
        ]
        rows.append((called(creature), facts or ["no size known"]))
    return replace(report, glance=Report(report.title, [Section(None, fact_rows(rows))]))


def _sizes(creature: Creature, ruleset: Ruleset, lone_label: str = "") -> list[Phrase]:
    """Words its size in each game, which is not named where it is the only one in play."""
    sizes = []
    for system in ruleset.systems:
        with suppress(MissingMeasurement):
            if system.bands:  # it sorts bodies into sizes
                size = system.headlines[0](creature, ruleset.rulings)[0]
                game = f"{system.name} " if ruleset.systems[1:] else lone_label
                sizes.append(Phrase("{}{}{}", game, size.about, Strong(size.at_a_glance)))
    return sizes


def _facts(creature: Creature, ruleset: Ruleset) -> list[Finding[Any]]:
    findings: list[Finding[Any]] = []
    for rule in (rule for system in ruleset.systems for rule in system.party):
        with suppress(MissingMeasurement):
            findings += rule(creature, ruleset.rulings)
    if sizes := _sizes(creature, ruleset):
        findings.insert(0, Finding("Sizes" if sizes[1:] else "Size", sizes, joined(sizes)))
    return findings
