"""Creatures that need no saving: species, examples, a game's own sizes and typed bodies."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter

from rules.core.body import Body
from rules.core.creature import Creature
from rules.core.ruleset import SYSTEMS
from rules.core.system import Catalogue
from rules.text.names import Index, did_you_mean, quoted
from rules.text.refusal import Refusal
from rules.units import looks_like_measurements, parse_measurements

CATALOGUES = {one.kind: one for system in SYSTEMS for one in system.catalogues}
TYPED = "measurements"


def built_in(text: str) -> tuple[Creature, str] | None:
    """The creature and its kind. Text that sets out to be a measurement may be refused."""
    if looks_like_measurements(text):
        return Creature(None, Body.measuring(parse_measurements(text)).checked()), TYPED
    for kind, catalogue in CATALOGUES.items():
        if creature := catalogue.find(text):
            return creature, kind
    return None


def no_such_creature(text: str, other_names: Mapping[str, str] | None = None) -> Refusal:
    names = {key: name for one in CATALOGUES.values() for key, name in one.names().items()}
    return Refusal(
        "No creature is called {}. {}You can type a character's name, a species such as `Onix`, "
        "an example such as `bear`, or measurements such as `185cm 80kg`.",
        quoted(text),
        did_you_mean(text, names | dict(other_names or {})),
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
