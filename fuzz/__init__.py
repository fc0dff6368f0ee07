"""Seeded fuzzing of the parsers that we wrote."""
