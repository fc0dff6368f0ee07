"""The rules of five tabletop games, as far as they concern a creature's body.

The public names are those in `__all__`, here and in each game's package: see docs/library.md.
"""

from rules import ars, basis, odnd, ptr, srd5
from rules.api import describe, roll, sheet, size
from rules.core.body import Body
from rules.core.creature import Creature
from rules.core.finding import Finding, Report
from rules.games import SYSTEMS
from rules.rolls.one import Rolled
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Measurement, parse_length, parse_weight

__all__ = [
    "SYSTEMS",
    "Body",
    "Creature",
    "Finding",
    "Measurement",
    "Refusal",
    "Report",
    "Rolled",
    "Units",
    "ars",
    "basis",
    "describe",
    "odnd",
    "parse_length",
    "parse_weight",
    "ptr",
    "roll",
    "sheet",
    "size",
    "srd5",
]
