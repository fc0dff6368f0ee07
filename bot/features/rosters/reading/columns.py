"""What a column's heading means."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.core.body import DIMENSIONS, kind_of
from rules.core.sheet_data import ESTIMATED
from rules.games import EVERY_GAME
from rules.text.names import loose_key
from rules.units.table import UNITS, Unit

NAME, SURNAME, GROUP, HIDDEN = "name", "surname", "group", "hidden"
# All that a user can say a column is, the likeliest first.
LABELS = {NAME: "Name", SURNAME: "Last name", GROUP: "Group", HIDDEN: "Hidden"} | {
    key: EVERY_GAME.traits[key].label
    for key in sorted(EVERY_GAME.labels, key=lambda key: "-" in key)
}
FIRST_NAMES = ("firstname", "givenname", "forename", "namefirst", "fname", "first")
# Added to the rank of a heading such as "system.details.height", once for each step.
NESTED = 100

_LONGEST = 100
# Where a file has two headings for one field, the earlier one here is read.
_USUAL = {
    NAME: "name charactername fullname character creature creaturename monster npc pc hero pokemon "
    "pokemonname names charname npcname pcname monstername heroname characters creatures monsters "
    f"npcs pcs heroes {' '.join(FIRST_NAMES)}",
    SURNAME: "lastname surname familyname namelast lname last",
    GROUP: "group party team",
    HIDDEN: "hidden secret",
    ESTIMATED: "estimated",
    "height": "height ht hgt bodyheight stature bodyht",
    "length": "length bodylength",
    "shoulder": "shoulder shoulderheight heightatshoulder withers",
    "weight": "weight mass wt wgt bodyweight bodymass bodywt",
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
    **{
        loose_key(one): (key, 0)
        for key, trait in ((key, EVERY_GAME.traits[key]) for key in EVERY_GAME.labels)
        for one in (key, trait.label)
    },
    **{one: (key, at) for key, some in _USUAL.items() for at, one in enumerate(some.split())},
}
_PATH = re.compile(r"[\w -]+(?:\.[\w-][\w ()-]*)+")
_NOT_THE_CHARACTER = re.compile(
    r"items?|inventor(?:y|ies)|equipment|equipped|gear|loot|possessions|belongings|(?:back)?packs?"
    r"|weapons?|armou?rs?|shields?|spells?|skills?|feats|features|effects|attacks|actions|moves"
    r"|class(?:es)?|backgrounds?|modifiers|(?:prototype)?token|flags|meta(?:data)?|settings|config"
    r"|images?|img|avatar|portrait|sprites|owner|user|author|player|folders?|mounts?|pets?"
    r"|familiars?|companions?|spouse|father|mother|homeworld|locations?|places|ships?|vehicles?"
)
_CHARACTERS = re.compile(
    r"(?:player)?characters?|members|actors?|n?pcs?|party|cast|roster|players|people|persons?"
    r"|pokemon|monsters?|creatures?|hero(?:es)?|villains|enemies|bestiary"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|['\"]")


@dataclass(frozen=True, slots=True)
class Column:
    """`rank` is lower for a surer heading. `unit` is the one that the heading names."""

    field: str
    rank: int = 0
    unit: Unit | None = None


def names_characters(title: str) -> bool:
    """Whether a sheet's title or a JSON key is a word such as "NPCs"."""
    return _CHARACTERS.fullmatch(loose_key(title)) is not None


def names_other_things(title: str) -> bool:
    """Whether a sheet's title or a JSON key is a word such as "inventory"."""
    return _NOT_THE_CHARACTER.fullmatch(loose_key(title)) is not None


def column_of(heading: str) -> Column | None:
    return _column_of(heading) if len(heading) <= _LONGEST else None


@lru_cache(maxsize=4096)
def _column_of(heading: str) -> Column | None:
    return _plain(heading) or (_nested(heading.split(".")) if _PATH.fullmatch(heading) else None)


def _nested(path: list[str]) -> Column | None:
    """From keys such as system.details.height.value, or race.name."""
    if any(map(names_other_things, path[:-1])):
        return None
    named = [(at, column) for at, key in enumerate(path) if (column := _plain(key))]
    # In "character.height" and "size.height", the first key only holds the second.
    holders = (NAME, "size", "build", "notes")
    at, column = next((one for one in named if one[1].field not in holders), (-1, None))
    if column is None and named:
        at, column = named[-1]
    if column is None:
        return None
    if column.field == NAME and (names_characters(path[at]) or "campaign" in path[:at]):
        return None
    rest = [loose_key(key) for key in path[at + 1 :]]
    if column.field == SURNAME and at and loose_key(path[at]) == "last":
        return None
    if rest not in ([], ["value"], ["name"], ["fullname"], ["full"], ["en"], ["english"]):
        column = _plain(" ".join(path[at:])) if column.field in DIMENSIONS else None
    return column and Column(column.field, column.rank + NESTED * (len(path) - 1), column.unit)


def meant_as(field: str, heading: str) -> Column:
    """A column whose field was chosen. Its heading may still name the unit, as in "Größe (cm)"."""
    column = column_of(heading)
    if column and column.field == field:
        return column
    words = [word.lower() for word in _WORD.findall(heading[:_LONGEST])]
    unit = UNITS.get(words[-1]) if len(words) > 1 and field in DIMENSIONS else None
    return Column(field, unit=unit if unit and unit.kind is kind_of(field) else None)


def _plain(heading: str) -> Column | None:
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
