"""Notes whether the running command has committed a change, so that a failure can say so."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Saves:
    committed: bool = False


_watched: ContextVar[Saves | None] = ContextVar("saves", default=None)


@contextmanager
def watching_saves() -> Iterator[Saves]:
    """Notes the commits of this task, and of those that it starts, and hides them from callers."""
    token = _watched.set(saves := Saves())
    try:
        yield saves
    finally:
        _watched.reset(token)


# Marks writes that no user would call their change, such as storing a reply's buttons.
bookkeeping = watching_saves


def note_commit() -> None:
    """Notes that a transaction which changed a row has been committed."""
    if saves := _watched.get():
        saves.committed = True
