"""Passes on names that have moved."""

from rules.ptr.attacks import parse_range

__all__ = ["parse_range"]
