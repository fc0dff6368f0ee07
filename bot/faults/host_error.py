"""The error for a problem that whoever runs the bot must fix."""


class HostError(Exception):
    """One line that says what is wrong and what to do. The shell shows it without a traceback."""
