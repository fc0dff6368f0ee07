"""Stores, shows and takes back what one change did to a sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.creature import DIMENSIONS, Creature
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED
from rules.core.trait import WHOLE, Delta, Parts, Trait
from rules.text.phrase import Phrase

Fields = Mapping[str, Any]

_POSITIONS = "@positions"


class _Estimated(Trait[Any]):
    """Treats the names of the measurements that are estimates as a field's parts."""

    def split(self, data: Any) -> Parts:
        return dict.fromkeys(data, True)

    def join(self, parts: Parts) -> Any:
        return sorted(parts)


def _trait(key: str, ruleset: Ruleset) -> Trait[Any]:
    """Finds a field's trait, or a stand-in for a field that has none, such as the name."""
    return ruleset.traits.get(key) or (_Estimated if key == ESTIMATED else Trait)(key, "")


def _parts(key: str, fields: Fields, ruleset: Ruleset) -> Parts:
    data = fields.get(key)
    return {} if data is None else _trait(key, ruleset).split(data)


@dataclass(frozen=True, slots=True)
class Differences:
    """Holds a `Delta` for each field that changed, by the field's key."""

    deltas: Mapping[str, Delta]
    ruleset: Ruleset

    @classmethod
    def between(cls, old: Fields, new: Fields, ruleset: Ruleset) -> "Differences":
        deltas = {
            key: Delta.between(_parts(key, old, ruleset), _parts(key, new, ruleset))
            for key in {**old, **new}
            if old.get(key) != new.get(key)
        }
        return cls(deltas, ruleset)

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Returns the data before and after, under keys such as `weight` and `gear/rope`."""
        before: dict[str, Any] = {}
        after: dict[str, Any] = {}
        for key, delta in self.deltas.items():
            for part in delta.before:
                path = key if part == WHOLE else f"{key}/{part}"
                before[path], after[path] = delta.before[part], delta.after[part]
            if delta.positions:
                before.setdefault(_POSITIONS, {})[key] = delta.positions
        return before, after

    @classmethod
    def from_data(cls, before: Fields, after: Fields, ruleset: Ruleset) -> "Differences":
        deltas: dict[str, Delta] = {}
        for path in after:
            key, _, part = path.partition("/")
            delta = deltas.setdefault(key, Delta({}, {}, before.get(_POSITIONS, {}).get(key, {})))
            delta.before[part], delta.after[part] = before[path], after[path]
        return cls(deltas, ruleset)

    def is_built_on_by(self, later: "Differences") -> bool:
        """Says whether taking this change back would lose something of the later one."""
        return bool(self._measured & later._measured) or any(
            key in later.deltas and _trait(key, self.ruleset).conflicts(delta, later.deltas[key])
            for key, delta in self.deltas.items()
        )

    def taken_back(self, fields: Fields) -> dict[str, Any]:
        """Returns the fields without this change. Refuses if that would break a rule or a limit."""
        result = dict(fields)
        for key, delta in self.deltas.items():
            trait = _trait(key, self.ruleset)
            if parts := trait.revert(delta, _parts(key, fields, self.ruleset)):
                result[key] = trait.join(parts)
                if key in self.ruleset.traits:
                    trait.load(result[key])
            else:
                result.pop(key, None)
        return result

    def lines(self, creature: Creature | None = None) -> Iterator[Phrase]:
        """Yields a line for each part that changed, such as "Weight: 80 kg → 90 kg"."""
        for key, delta in self.deltas.items():
            if key in self.ruleset.traits:
                yield from self.ruleset.traits[key].describe(delta, creature)

    @property
    def _measured(self) -> set[str]:
        """Names the measurements that changed, or that became or ceased to be estimates."""
        marked = self.deltas[ESTIMATED].before if ESTIMATED in self.deltas else ()
        return {*marked, *(key for key in self.deltas if key in DIMENSIONS)}
