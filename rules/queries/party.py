"""Shows several creatures at a glance."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

from rules.changes.followers import under_leaders
from rules.core import several
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.several import alike, called, named_together, worded_fact
from rules.core.system import System
from rules.loads.load import hitched
from rules.queries.size import size_report
from rules.text.phrase import Phrase, Text, joined

Fact = tuple[System, Finding[Any]]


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
        _in_game(game, finding, ruleset)
        for game in ruleset.systems
        for finding in game.party_summary(party, ruleset.rulings)
    ]
    order = under_leaders(range(len(party)), leaders)
    facts = {at: _facts(party[at], ruleset) for at in order}
    shown = [[(game, fact) for game, fact in facts[at] if not fact.minor] for at in order]
    differing, shared = several.set_apart(shown, _worded)
    own = dict(zip(order, differing, strict=True))

    def section(members: Sequence[int], body: Section) -> Section:
        at, name = members[0], named_together(called(party[member]) for member in members)
        follower = Phrase("↳ {}, with {}", name, party[leaders[at]].name) if at in leaders else name
        line = heading(party[at], ruleset, follower)
        # A heading with nothing under it would not be shown.
        return replace(body, title=line) if body.lines else Section(None, notes=[line])

    def wording(at: int) -> Text:
        # A leader has a row to itself, which its followers stand under.
        place = f"{leaders.get(at)} {at in leaders.values() and at}"
        return joined([heading(party[at], ruleset, place), *map(_worded, own[at])])

    groups = alike(order, wording)
    if len(groups) == 1:
        own[order[0]], shared = shown[0], []
    rows = [section(same, _line_a_game(None, own[same[0]], ruleset)) for same in groups]
    glance = Report(title, [Section(None, summary), *rows, _line_a_game("Each", shared, ruleset)])
    in_full = {at: [_in_game(*fact, ruleset) for fact in facts[at]] for at in order}
    members = [section([at], Section(None, in_full[at])) for at in order]
    return Report(title, [Section(None, summary), *members], glance=glance, long=True)


def _in_game(game: System, finding: Finding[Any], ruleset: Ruleset) -> Finding[Any]:
    """Adds the game to a label, unless it is played alone or the label names it already."""
    if not ruleset.systems[1:] or str(finding.label).startswith(game.key):
        return finding
    return replace(finding, label=f"{finding.label} in {game.name}")


def _worded(fact: Fact) -> Text:
    return Phrase("{} {}", fact[0].name, worded_fact(fact[1]))


def _line_a_game(title: str | None, facts: Sequence[Fact], ruleset: Ruleset) -> Section:
    """Puts each game's facts on one line, which names the game unless it is played alone."""
    lines = {
        game: joined(worded_fact(finding) for _, finding in its)
        for game, its in groupby(facts, lambda fact: fact[0].name)
    }
    if not ruleset.systems[1:]:
        return Section(title, notes=list(lines.values()))
    return Section(title, [Finding(game, None, line) for game, line in lines.items()], inline=True)


def sizes_of_each(
    creatures: Sequence[Creature], ruleset: Ruleset, system: System | None = None
) -> Report:
    """Answers /size for several creatures: their measurements, and their size in each game."""
    title = f"{len(creatures):,} creatures"
    report = several.ask_each(title, creatures, lambda each: size_report(each, ruleset, system))
    if system:
        return report
    rows: list[tuple[Text, list[Text]]] = []
    for creature in creatures:
        facts: list[Text] = [
            worded_fact(replace(size, label=game.name) if ruleset.systems[1:] else size)
            for game in ruleset.systems
            for size in _size(creature, game, ruleset)
        ]
        if creature.name and creature.body.dimensions:
            facts.append(heading(replace(creature, name=None), ruleset))
        rows.append((called(creature), facts or ["no size known"]))
    return replace(report, glance=Report(report.title, [Section(None, several.fact_rows(rows))]))


def _size(creature: Creature, game: System, ruleset: Ruleset) -> list[Finding[Any]]:
    """Finds its size, in a game that sorts bodies into sizes and knows this one's."""
    with suppress(MissingMeasurement):
        if game.bands:
            return [replace(game.headlines[0](creature, ruleset.rulings)[0], label="Size")]
    return []


def _facts(creature: Creature, ruleset: Ruleset) -> list[Fact]:
    facts = []
    for game in ruleset.systems:
        findings = _size(creature, game, ruleset)
        for rule in game.party:
            with suppress(MissingMeasurement):
                findings += rule(creature, ruleset.rulings)
        facts += [(game, finding) for finding in findings]
    return facts
