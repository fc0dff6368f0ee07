"""Passes on names that have moved."""

from rules.ptr.attacks import MOVE, find_move

__all__ = ["MOVE", "find_move"]
