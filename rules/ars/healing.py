"""Passes on names that have moved."""

from rules.ars.hits import MOST_HEALED

__all__ = ["MOST_HEALED"]
