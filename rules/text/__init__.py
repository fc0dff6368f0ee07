"""Phrases, names and refusals."""
