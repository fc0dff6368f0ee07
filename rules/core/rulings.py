"""A ruling settles a gap in a rule text. Some are toggles, set per server."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType, ModuleType

from rules.text.names import loose_key, quoted, which_of
from rules.text.refusal import Refusal

# A toggle's key to its value. A toggle that is left out has its default.
Rulings = Mapping[str, str]
DEFAULTS: Rulings = MappingProxyType({})


@dataclass(frozen=True)
class Ruling:
    """Records a decision where a rule text is silent. With `choices`, it is a toggle."""

    key: str
    title: str
    text: str
    reason: str
    # For a toggle, what each value does. The first is the default.
    choices: Mapping[str, str] = field(default_factory=dict, compare=False)
    value: str = ""

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def under(self, rulings: Rulings) -> "Ruling":
        """Returns this toggle with its `value` filled in, ready for a finding to cite."""
        chosen = rulings.get(self.key, self.default)
        return self._settings.get(chosen) or self._settings[self.parse(chosen)]

    def parse(self, text: str) -> str:
        for value in self.choices:
            if loose_key(value) == loose_key(text):
                return value
        raise Refusal(
            "{} is not a value of `{}`. {}", quoted(text), self.key, which_of(text, self.choices)
        )

    @cached_property
    def _settings(self) -> dict[str, "Ruling"]:
        return {value: replace(self, value=value) for value in self.choices}

    def __str__(self) -> str:
        if not self.value:
            return f"{self.title}: {self.text}"
        return f"{self.title} ({self.key} is {self.value}): {self.choices[self.value]}"


def rulings_in(module: ModuleType) -> list[Ruling]:
    """Lists the rulings that a module defines, in the order of their definitions."""
    return [value for value in vars(module).values() if isinstance(value, Ruling)]
