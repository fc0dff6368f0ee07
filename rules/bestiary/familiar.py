"""Sets a body beside something that everyone can picture."""

from fractions import Fraction
from functools import cache
from math import log

from rules.bestiary.catalogue import provenance
from rules.bestiary.entries import Entry, entries
from rules.bestiary.identify import entry_of
from rules.bestiary.rulings import FAMILIAR
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.typical import working_of
from rules.text.phrase import Phrase, Strong
from rules.text.ratios import ADJECTIVES, spoken_ratio

_ABOUT_AS = Fraction(5, 4)
# How much nearer a thing must be than a creature, to be set beside a creature, and the reverse.
_UNLIKE = log(3)


@cache
def _familiar(dimension: str) -> dict[Entry, float]:
    """Maps each familiar entry to the logarithm of its size."""
    familiar = (entry for entry in entries() if entry.row["familiar"])
    return {entry: log(size) for entry in familiar if (size := entry.body[dimension])}


def familiar_comparison(creature: Creature) -> Finding[str] | None:
    """Finds a likeness such as "about as heavy as a pony". Its steps give each figure's source."""
    body, own = creature.body, entry_of(creature)
    dimension = "weight" if body.weight else body.main_dimension
    if dimension is None:
        return None
    size = body.measurement(dimension).value
    scale, own_race, a_thing = log(size), own and own.race, own is not None and own.kind == "thing"
    family = own and own.kind == "animal" and own.family
    distances = {
        entry: abs(theirs - scale) + _UNLIKE * ((entry.kind == "thing") != a_thing)
        for entry, theirs in _familiar(dimension).items()
        if entry.race != own_race and not (family and entry.family == family)
    }
    other = min(distances, key=distances.__getitem__)
    ratio, adjective = size / other.body.measurement(dimension).value, ADJECTIVES[dimension]
    if 1 / _ABOUT_AS <= ratio <= _ABOUT_AS:
        words = f"as {adjective} as"
    else:
        words = f"{spoken_ratio(ratio, adjective)} {'as' if ratio > 1 else 'of'}"
    # A sheet keeps no working, but one that still has its entry's figures has their sources.
    workings = [
        provenance(own, name) if own and own.matches(body) else working_of(body, name)
        for name in body.dimensions
    ]
    workings.append(provenance(other, dimension))
    return Finding(
        "For scale",
        other.name,
        Phrase("about {} {}", words, Strong(other.in_a_sentence)),
        list({str(step): step for working in workings for step in working.steps}.values()),
        [*(ruling for working in workings for ruling in working.rulings), FAMILIAR],
    )
