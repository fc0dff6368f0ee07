"""What a rule that changes a creature returns."""

from dataclasses import dataclass

from rules.core.creature import Creature
from rules.core.finding import Report


@dataclass(frozen=True, slots=True)
class Update:
    """`summary` is the line in the history, such as "Hit in the left arm: 1 level lost"."""

    creature: Creature
    summary: str
    report: Report
    # Completes "Only a GM may ...", for a change that the owner may not make.
    needs_gm: str | None = None
    # For a choice that the owner makes once.
    only_gm_undoes: bool = False
