"""Faults that are reported to the host."""
