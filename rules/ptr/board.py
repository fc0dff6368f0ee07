"""Moved."""

from rules.ptr.hp import change_hp

__all__ = ["change_hp"]
