"""Keeps the process running: command sync, housekeeping, monitoring and pacing."""
