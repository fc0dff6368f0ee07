"""Moved."""

from rules.ptr.species import evolve

__all__ = ["evolve"]
