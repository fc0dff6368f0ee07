"""Moved."""

from rules.ptr.categories import MapDistance

__all__ = ["MapDistance"]
