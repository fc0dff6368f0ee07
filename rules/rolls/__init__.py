"""Performs any game's rolls, one or many."""
