"""The rules of four tabletop games, as far as they concern a creature's body."""

from rules.systems import SYSTEMS

__all__ = ["SYSTEMS"]
