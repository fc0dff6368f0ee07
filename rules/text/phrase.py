"""Builds text whose units and escaping are left to whoever shows it."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from string import Formatter


class Units(StrEnum):
    """Names the units that a reader wants."""

    METRIC = "metric"
    IMPERIAL = "imperial"
    BOTH = "both"


# Takes a value's text, and whether it stands between backticks.
Escape = Callable[[str, bool], str]


def as_is(text: str, in_code: bool) -> str:
    return text


class Showable:
    """A showable is anything that reads differently in different units."""

    __slots__ = ()

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.show()

    def __repr__(self) -> str:
        return repr(self.show())


class Phrase(Showable):
    """A phrase is a `str.format` template with its values, filled in only when shown.

    The template is ours, and may put what to type between backticks. A user's text goes in
    the values, never in the template: only values are escaped.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, *values: object) -> None:
        self.template = template
        self.values = values

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        values = iter(self.values)
        shown = []
        for literal, spec, in_code in _pieces(self.template):
            shown.append(literal)
            if spec is not None:
                value = next(values)
                if isinstance(value, Showable):
                    shown.append(value.show(units, escape))
                else:
                    shown.append(escape(format(value, spec), in_code))
        return "".join(shown)


# A plain str counts as a user's text, and is escaped whole.
Text = str | Showable


def show(text: Text, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
    return escape(text, False) if isinstance(text, str) else text.show(units, escape)


class Strong(Showable):
    """Makes a value stand out, wherever text has markup."""

    __slots__ = ("text",)

    def __init__(self, text: Text) -> None:
        self.text = text

    def show(self, units: Units = Units.METRIC, escape: Escape = as_is) -> str:
        shown = show(self.text, units, escape)
        return shown if escape is as_is else f"**{shown}**"


def joined(parts: Iterable[object], separator: str = ", ", each: str = "{}") -> Phrase:
    values = tuple(parts)
    return Phrase(separator.join([each] * len(values)), *values)


def one_of(choices: Iterable[object]) -> Phrase:
    """Lists things to type, as in "`a`, `b` or `c`"."""
    *others, last = choices
    if not others:
        return Phrase("`{}`", last)
    return Phrase("{} or `{}`", joined(others, each="`{}`"), last)


@lru_cache(maxsize=2048)
def _pieces(template: str) -> tuple[tuple[str, str | None, bool], ...]:
    pieces = []
    backticks = 0
    for literal, _, spec, _ in Formatter().parse(template):
        backticks += literal.count("`")
        pieces.append((literal, spec, backticks % 2 == 1))
    return tuple(pieces)
