"""Forwards to rules/ptr/sizes.py, until every caller imports that."""

from rules.ptr.sizes import GAME

__all__ = ["GAME"]
