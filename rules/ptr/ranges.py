"""Moved."""

from rules.ptr.attacks import parse_range

__all__ = ["parse_range"]
