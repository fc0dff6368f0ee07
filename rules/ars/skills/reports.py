"""Moved."""

from rules.ars.skills.learning import show_skills

__all__ = ["show_skills"]
