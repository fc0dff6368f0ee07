"""Forwards to rules/ptr/sizes.py, until every caller imports that."""

from rules.ptr.sizes import BY_NAME, CATEGORIES, COLUMNS, MapDistance, size_category

__all__ = ["BY_NAME", "CATEGORIES", "COLUMNS", "MapDistance", "size_category"]
