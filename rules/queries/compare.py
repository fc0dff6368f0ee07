"""Compares creatures: their ratios and, for two, each game's modifiers both ways."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section, both_ways
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.several import merged
from rules.queries.figures import Figure, figure_of
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.ratios import ADJECTIVES, spoken_ratio
from rules.units import length
from rules.units.figures import show_figures

_NAME_IN_A_HEADING = 30


def numbered(figures: Sequence[Figure], ruleset: Ruleset) -> list[Phrase]:
    """Gives each figure's number in the picture, with its name and measurements."""
    return [
        Phrase("({}) {}", number, heading(Creature(figure.name, figure.body), ruleset))
        for number, figure in enumerate(figures, 1)
    ]


def compare(creatures: Sequence[Creature], ruleset: Ruleset) -> Report:
    figures = [figure_of(creature) for creature in creatures]
    names = [figure.name or f"({number})" for number, figure in enumerate(figures, 1)]
    if len(set(names)) < len(names) or max(map(len, names)) > _NAME_IN_A_HEADING:
        names = [f"({number})" for number in range(1, len(figures) + 1)]
    first, *others = figures
    ratios = [_ratios(*named, names[0], first) for named in zip(names[1:], others, strict=True)]
    legend = numbered(figures, ruleset)
    sections = [Section(None, notes=legend), Section(Phrase("Beside {}", names[0]), ratios)]
    if len(creatures) > 2:
        title = Phrase("Beside {}", heading(Creature(names[0], first.body), ruleset))
        rows = []
        for ratio, figure in zip(ratios, others, strict=True):
            text = Phrase("{}, {}", figure.body.worded(figure.dimension), Strong(ratio.at_a_glance))
            rows.append(Finding(ratio.label, None, text))
        glance = Report(title, [Section(None, merged(rows))])
        return Report("Side by side, to scale", sections, glance=glance)
    # A typed body is called by its size, unless that would not tell the two apart.
    sized = [names[at] if figures[at].name else length(figures[at].metres) for at in (0, 1)]
    called: Sequence[Text] = names if str(sized[0]) == str(sized[1]) else sized
    needed = legend if called[0] == "(1)" else []  # else the picture has it
    brief = [Section(None, [replace(ratios[0], label=called[1])], needed)]
    for system in ruleset.systems:
        with suppress(MissingMeasurement):
            if against := system.against:
                ways = [against(creatures[at], creatures[1 - at], ruleset.rulings) for at in (0, 1)]
                for at, findings in enumerate(ways):
                    title = Phrase("{}: {} against {}", system.name, names[at], names[1 - at])
                    sections.append(Section(title, findings))
                both = [both_ways(forth, back, *called) for forth, back in zip(*ways, strict=True)]
                brief.append(Section(system.name, both, inline=True))
    glance = Report(Phrase("{} beside {}", *called[::-1]), brief)
    return Report("Side by side, to scale", sections, glance=glance)


def _ratios(name: str, figure: Figure, first_name: str, first: Figure) -> Finding[Any]:
    if "length" in (figure.dimension, first.dimension) and figure.body.length and first.body.length:
        figure, first = replace(figure, dimension="length"), replace(first, dimension="length")
    mine, theirs = ADJECTIVES[figure.dimension], ADJECTIVES[first.dimension]
    ratio = figure.metres / first.metres
    against = f" as {first_name} is {theirs}" if mine != theirs else ""
    parts = [f"{show_figures(ratio)}× as {mine}{against}"]
    steps = [Phrase("{} / {}", *(side.body.worded(side.dimension) for side in (figure, first)))]
    spoken = [spoken_ratio(ratio, mine if mine == theirs else "big")]
    estimate = figure.estimate or first.estimate
    if figure.body.weight and first.body.weight:
        heavier = figure.body.weight / first.body.weight
        parts.append(f"{show_figures(heavier)}× as heavy")
        steps.append(Phrase("{} / {}", figure.body.worded("weight"), first.body.worded("weight")))
        # A height against a length says little beside that.
        spoken = [*(spoken if mine == theirs else ()), spoken_ratio(heavier, "heavy")]
        estimate |= "weight" in figure.body.estimated | first.body.estimated
    return Finding(name, ratio, joined(parts), steps, estimate=estimate, short=", ".join(spoken))
