"""What was asked, stored in place of an answer's other pages, which few people open."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.ruleset import Ruleset

# Past this many characters of JSON for each creature, the pages are the smaller thing to store.
_LONGEST_SHEET = 1500


@dataclass(frozen=True, slots=True)
class Question:
    """`data` is JSON that holds all that the report was made from, sheets included.

    bot/features/paging/parts.py makes the report again, by its `kind`. Both are stored, so
    their names must not change.
    """

    kind: str
    data: Mapping[str, Any]
    ruleset: Ruleset
    creatures: int = 1

    def is_worth_storing(self) -> bool:
        return len(json.dumps(self.data)) <= _LONGEST_SHEET * self.creatures

    def to_data(self) -> dict[str, Any]:
        settings = {"off": list(self.ruleset.off), "rulings": dict(self.ruleset.rulings)}
        return {"kind": self.kind, **self.data} | {key: one for key, one in settings.items() if one}


def ruleset_when_asked(asked: Mapping[str, Any], installed: Ruleset) -> Ruleset:
    return installed.with_settings(asked.get("off", ()), asked.get("rulings", {}))
