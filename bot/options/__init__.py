"""Turns what was typed in an option into a value, and suggests values while it is typed."""
