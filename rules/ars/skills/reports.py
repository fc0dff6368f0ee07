"""Passes on names that have moved."""

from rules.ars.skills.learning import show_skills

__all__ = ["show_skills"]
