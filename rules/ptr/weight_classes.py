"""Forwards to rules/ptr/sizes.py, until every caller imports that."""

from rules.ptr.sizes import WEIGHT_SHIFT

__all__ = ["WEIGHT_SHIFT"]
