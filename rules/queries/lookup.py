"""Suggests creatures for a name that is half typed or misspelt."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter

from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.core.system import Catalogue
from rules.text.names import Index, closest, quoted
from rules.text.phrase import joined
from rules.text.refusal import Corrections, Refusal


def look_up(text: str, ruleset: Ruleset) -> tuple[Creature, str | None] | None:
    """A creature that needs no saving, and its catalogue's kind unless it is a typed body."""
    return ruleset.find_creature(text)


def no_such_creature(
    text: str, ruleset: Ruleset, other_names: Mapping[str, str] | None = None
) -> Refusal:
    catalogues = ruleset.catalogues_in_play
    names = {key: name for one in catalogues for key, name in one.names().items()}
    if near := closest(text, names | dict(other_names or {})):
        return Refusal(
            "No creature is called {}. Did you mean {}?", quoted(text), Corrections(text, near)
        )
    return Refusal(
        "No creature is called {}. Type a saved name, {}or `185cm 80kg`.",
        quoted(text),
        joined((one.hint for one in catalogues if one.hint), "", each="{}, "),
    )


def suggestions(
    text: str, catalogues: Sequence[Catalogue], most: int = 25
) -> list[tuple[str, str]]:
    """Names with their kinds: those that start with the text first, then those that hold it."""
    ranked = []
    for catalogue in catalogues:
        with suppress(Refusal):  # such as "class 99"
            if (exact := catalogue.find(text)) and exact.name:
                ranked.append((-1, exact.name, catalogue.kind))
        ranked += [(rank, name, catalogue.kind) for rank, name in _index(catalogue).ranked(text)]
    ranked.sort(key=itemgetter(0))
    return list(dict.fromkeys((name, kind) for _, name, kind in ranked[: most * 4]))[:most]


@cache
def _index(catalogue: Catalogue) -> Index:
    return Index(catalogue.names())
