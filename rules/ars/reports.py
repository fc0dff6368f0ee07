"""How an Ars Magica answer is laid out."""

from collections.abc import Sequence
from typing import Any

from rules.ars.sizes import BOUNDARIES
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.text.phrase import Text, joined

GAME = "Ars Magica"


def report(
    creature: Creature, findings: Sequence[Finding[Any]], notes: Sequence[Text] = ()
) -> Report:
    """Titled with the measurement that gives the creature its Size."""
    body = creature.body
    title: list[Text] = [creature.name] if creature.name else []
    if body.weight is not None:
        title.append(body.worded("weight", BOUNDARIES))
    elif body.dimensions:
        title.append(body.worded(body.dimensions[0]))
    return Report(joined(title, " · "), [Section(GAME, findings, notes)])


def counted(levels: int) -> str:
    return f"{levels} {'level' if levels == 1 else 'levels'}"
