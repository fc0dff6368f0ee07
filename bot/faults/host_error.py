"""Faults that are the host's to mend."""


class HostError(Exception):
    """One line that says what is wrong and what to do. The shell shows it without a traceback."""
