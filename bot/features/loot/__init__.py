"""Sharing out treasure."""
