"""Defines the one exception for input that cannot be used, and the fixes that it may offer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self

from rules.text.phrase import Phrase, one_of


@dataclass(frozen=True)
class Fix:
    """Offers the refused command again with these options changed, or else another `command`."""

    label: str
    options: Mapping[str, str | int | bool] = field(default_factory=dict)
    command: str | None = None
    # That command does what this one was meant to, so it answers as openly, and works once.
    instead: bool = False


class Corrections(Phrase):
    """Lists what could replace the text that was typed. It reads as "`a`, `b` or `c`"."""

    def __init__(self, typed: str, meant: Iterable[str]) -> None:
        self.typed = typed
        self.meant = tuple(meant)
        super().__init__("{}", one_of(self.meant))


class Refusal(ValueError):
    """Says what was read, what is wrong and what to type. Takes a `Phrase`'s arguments."""

    def __init__(self, template: str, *values: object) -> None:
        super().__init__(template, *values)
        self.phrase = Phrase(template, *values)
        self.fixes: list[Fix] = []

    def __str__(self) -> str:
        return self.phrase.show()

    def offering(self, *fixes: Fix) -> Self:
        self.fixes += fixes
        return self

    @property
    def corrections(self) -> list[Corrections]:
        """Lists the corrections in its words, however deep they lie."""
        return list(_corrections_in(self.phrase))


def _corrections_in(value: object) -> Iterator[Corrections]:
    if isinstance(value, Corrections):
        yield value
    elif isinstance(value, Phrase):
        for inner in value.values:
            yield from _corrections_in(inner)
