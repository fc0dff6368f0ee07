"""Statements as SQLite's own text, to be run by the driver in one trip to its thread.

SQLAlchemy makes four trips for each statement, which takes longer than the rest of a command.
"""

from functools import lru_cache
from typing import Any

from sqlalchemy.dialects import sqlite

from bot.store.database import Values

_DIALECT = sqlite.dialect(paramstyle="named")


@lru_cache(maxsize=512)
def compiled(statement: Any, given: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    """The SQL, and the values that the statement holds itself, such as a LIMIT's."""
    result = statement.compile(dialect=_DIALECT, column_keys=list(given))
    held = {name: bind.value for bind, name in result.bind_names.items() if not bind.required}
    return result.string, held


def with_values(statement: Any, values: Values) -> tuple[str, dict[str, Any]]:
    sql, held = compiled(statement, tuple(values))
    return sql, {**held, **values}
