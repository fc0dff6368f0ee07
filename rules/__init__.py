"""The rules of five tabletop games, as far as they concern a creature's body.

`__all__`, here and in each game's package, lists the public names, which docs/library.md shows.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rules.core.creature import Body, Creature
from rules.core.finding import Finding, Report
from rules.text.phrase import Units
from rules.text.refusal import Refusal
from rules.units import Measurement, parse_length, parse_weight

if TYPE_CHECKING:
    from rules import ars, basis, odnd, ptr, srd5
    from rules.api import describe, roll, sheet, size
    from rules.rolls.one import Rolled

__all__ = [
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

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Loads a game, or the calls that need every game, when it is first used."""
        if name in ("Rolled", "describe", "roll", "sheet", "size"):
            return getattr(import_module("rules.api"), name)
        if name in __all__:
            return import_module(f"rules.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
