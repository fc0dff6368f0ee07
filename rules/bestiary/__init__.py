"""Creatures and things that belong to no game."""
