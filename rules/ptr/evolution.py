"""Passes on names that have moved."""

from rules.ptr.species import evolve

__all__ = ["evolve"]
