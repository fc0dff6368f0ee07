"""Passes on names that have moved."""

from rules.ptr.hp import change_hp

__all__ = ["change_hp"]
