"""Passes on names that have moved."""

from rules.basis.equipment import carried_weapon

__all__ = ["carried_weapon"]
