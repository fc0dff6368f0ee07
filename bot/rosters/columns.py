"""What a column's heading means."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.body import DIMENSIONS, kind_of
from rules.editing import EDITABLE
from rules.names import loose_key
from rules.sheets import ESTIMATED
from rules.units.table import UNITS, Unit

NAME, GROUP, HIDDEN = "name", "group", "hidden"

_LONGEST = 100
# Where a file has two headings for one field, the earlier one here is read.
_USUAL = {
    NAME: "name charactername fullname character creature creaturename monster npc pc hero pokemon "
    "pokemonname names",
    GROUP: "group party team",
    HIDDEN: "hidden secret",
    ESTIMATED: "estimated",
    "height": "height ht hgt bodyheight stature",
    "length": "length bodylength",
    "shoulder": "shoulder shoulderheight heightatshoulder withers",
    "weight": "weight mass wt wgt bodyweight bodymass",
    "race": "race ancestry",
    "sex": "sex gender",
    "strength": "strength str",
    "armor": "armor armour",
    "notes": "notes note description comment comments",
    "eyes": "eyes eye eyecolor eyecolour",
    "hair": "hair haircolor haircolour",
    "skin": "skin skincolor skincolour",
}
_SPELLINGS = {
    **{loose_key(one): (key, 0) for key, trait in EDITABLE.items() for one in (key, trait.label)},
    **{one: (key, at) for key, some in _USUAL.items() for at, one in enumerate(some.split())},
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|['\"]")


@dataclass(frozen=True, slots=True)
class Column:
    """`rank` is lower for a surer heading. `unit` is the one that the heading names."""

    field: str
    rank: int = 0
    unit: Unit | None = None


@lru_cache(maxsize=1024)
def column_of(heading: str) -> Column | None:
    if len(heading) > _LONGEST:
        return None
    if known := _SPELLINGS.get(loose_key(heading)):
        return Column(*known)
    words = [word.lower() for word in _WORD.findall(heading)]
    for cut in range(len(words) - 1, 0, -1):
        field, rank = _SPELLINGS.get("".join(words[:cut]), ("", 0))
        if field in DIMENSIONS:
            return _measured(field, rank, words[cut:], bracketed=bool(re.search(r"[(\[]", heading)))
    return None


def _measured(field: str, rank: int, rest: list[str], bracketed: bool) -> Column | None:
    """From the words after a measurement's name, as in "Height (cm)" or "weight_in_kg"."""
    if rest[0] == "in" and len(rest) > 1:
        rest = rest[1:]
    unit = UNITS.get(" ".join(rest)) or UNITS.get(rest[0])
    if unit is None or unit.kind is not kind_of(field):
        # "Height (approx.)" is a height, and "Weight limit" is not a weight.
        return Column(field, rank + len(_USUAL)) if bracketed else None
    # "Height (cm or in)" leaves the unit open, and "Height (ft/in)" does not.
    others = {UNITS[word] for word in rest if word in UNITS} - {unit, unit.minor}
    return Column(field, rank, None if others else unit)
