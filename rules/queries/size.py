"""One creature in every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from rules.core.body import Lacks
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.ruleset import SYSTEMS, THRESHOLDS
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.sheet_data import TRAITS
from rules.core.system import Rule, System
from rules.core.typical import norm_of
from rules.text.phrase import Phrase, Text, joined
from rules.units import show_number


def heading(creature: Creature, name: Text | None = None) -> Phrase:
    """Such as "Onix · 8.8 m long · 210 kg"."""
    body, thresholds = creature.body, THRESHOLDS
    if (norm := norm_of(creature)) and norm.thresholds:
        merged = sorted([*THRESHOLDS[norm.dimension], *norm.thresholds])
        thresholds = THRESHOLDS | {norm.dimension: merged}
    parts: list[Text] = [body.worded(one, thresholds[one]) for one in body.dimensions]
    name = name or creature.name
    return joined([name, *parts] if name else parts, " · ")


def size_report(
    creature: Creature,
    rulings: Rulings = DEFAULTS,
    systems: Sequence[System] = SYSTEMS,
    *,
    details: bool = False,
    scale: Fraction | None = None,
) -> Report:
    lead = []
    if scale is not None:
        times = show_number(scale, 6)
        steps = [f"Each length × {times}", f"Weight × {times}³ = {show_number(scale**3, 9)}"]
        text = Phrase("×{}, from {}", times, heading(Creature(None, creature.body)))
        cubed = ["A scale takes weight by the cube."] if creature.body.weight else []
        lead = [Section(None, [Finding("Scale", scale, text, steps)], cubed)]
        creature = resized(creature, scale)
    depth = attrgetter("details" if details else "headlines")
    sections, notes = by_system(creature, rulings, systems, depth)
    return Report(heading(creature), lead + sections, notes)


def by_system(
    creature: Creature,
    rulings: Rulings,
    systems: Sequence[System],
    depth: Callable[[System], Sequence[Rule]],
) -> tuple[list[Section], list[Text]]:
    """A section for each game that can answer, and one line on what the others need."""
    sections = []
    lacking: dict[str, dict[str, None]] = {}
    for system in systems:
        findings: list[Finding[Any]] = []
        for rule in depth(system):
            try:
                findings += rule(creature, rulings)
            except Lacks as lack:
                lacking.setdefault(lack.needs, {})[system.name] = None
        if findings:
            sections.append(Section(system.name, findings))
    wanted = [f"{needs} for {' and '.join(names)}" for needs, names in lacking.items()]
    return sections, [f"Add {'; '.join(wanted)}."] if wanted else []


def resized(creature: Creature, factor: Fraction) -> Creature:
    """Grown or shrunk. Sizes that were given outright described the old body, and are dropped."""
    traits = {key: value for key, value in creature.traits.items() if not TRAITS[key].fixes_size}
    return replace(creature, body=creature.body.scaled(factor), traits=traits)
