"""Passes on names that have moved."""

from rules.ptr.categories import MapDistance

__all__ = ["MapDistance"]
