"""Passes on names that have moved."""

from rules.ars.skills.learning import Purchase, spend_experience

__all__ = ["Purchase", "spend_experience"]
