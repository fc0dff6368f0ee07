"""Works out which row holds a grid's headings, and what each of them means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from bot.spreadsheets.cells import ROWS_SEARCHED, Grid
from rules.core.common_traits import STRENGTH
from rules.core.creature import DIMENSIONS, kind_of
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED
from rules.core.system import Catalogue
from rules.core.trait import Choice, Number, Trait
from rules.core.typical import TypicalAdult
from rules.inventory.gear import GEAR
from rules.text.names import loose_key
from rules.text.refusal import Refusal
from rules.units.table import UNITS, Unit

NAME, SURNAME, GROUP, HIDDEN = "name", "surname", "group", "hidden"
FIRST_NAMES = ("firstname", "givenname", "forename", "namefirst", "fname", "first")
# Added to the rank of a heading such as "system.details.height", once for each step.
NESTED = 100
COINS = ("pp", "gp", "ep", "sp", "cp")
# Starts the field of a heading that games use in different senses: see `settle_games`.
_ANY_GAMES = "any "

# Added to the rank of a heading such as "Height (approx.)".
_WITH_A_REMARK = 17
_LONGEST = 100
# Where a file has two headings for one field, the earlier one here is read.
_USUAL = {
    NAME: "name charactername fullname character creature creaturename monster npc pc hero "
    "names charname npcname pcname monstername heroname characters creatures monsters "
    f"npcs pcs heroes {' '.join(FIRST_NAMES)}",
    SURNAME: "lastname surname familyname namelast lname last",
    GROUP: "group party team",
    HIDDEN: "hidden secret",
    ESTIMATED: "estimated",
    "height": "height ht hgt bodyheight stature bodyht",
    "length": "length bodylength",
    "shoulder": "shoulder shoulderheight heightatshoulder withers",
    "weight": "weight mass wt wgt bodyweight bodymass bodywt",
    "race": "race ancestry ancestryheritage",
    "strength": "strength str strengthscore",
    "sex": "sex gender",
    "armor": "armor armour",
    "notes": "notes note description comment comments",
    GEAR.key: "equipment gear inventory items possessions",
    "gp": "gp gold goldpieces goldgp coins money",
    "sp": "sp silver silverpieces",
    "cp": "cp copper copperpieces",
    "ep": "ep electrum electrumpieces",
    "pp": "pp platinum platinumpieces",
    f"{_ANY_GAMES}size": "size siz sizecategory",
    f"{_ANY_GAMES}level": "level lvl lv",
    f"{_ANY_GAMES}speed": "speed speedft walkingspeed",
}
_PATH = re.compile(r"[\w -]+(?:\.[\w-][\w ()-]*)+")
# The JSON keys under which a character's own fields are kept. Under any other, they are not its.
_HOLDERS = re.compile(
    r"system|data|sheet|character|details|info|bio(?:graphy)?|profile|basics?|general|personal"
    r"|identity|body|looks|appearance|description|physi(?:cal|que)|measurements|dimensions|size"
    r"|stats|abilit(?:ies|yscores)|attrib(?:ute)?s|traits|fields|properties|currency|money|coins"
)
is_figure = re.compile(r"[~\-−]?\s*\d").match
# Headings that are just as likely to be a cell under "Type" or "Role".
_ALSO_VALUES = re.compile(
    r"characters?|creatures?|monsters?|n?pcs?|hero(?:es)?|first|last|party|team|secret"
)
_REMARK = re.compile(r" ?\(.*|[,;] ?[A-Za-z].*", re.DOTALL)
_MODIFIER = re.compile(r"[+\-−]\d|0$")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|['\"]")


class Column(NamedTuple):
    """Holds the field that a heading names, and any unit. A lower `rank` is a better match."""

    field: str
    rank: int = 0
    unit: Unit | None = None


@lru_cache(maxsize=256)
def species_catalogue(ruleset: Ruleset) -> tuple[str, Catalogue]:
    """Returns the key of the first trait that holds a typical adult, and its catalogue."""
    for catalogue in (catalogue for game in ruleset.installed for catalogue in game.catalogues):
        example = catalogue.find(next(iter(catalogue.names().values()), ""))
        for key, value in example.traits.items() if example else ():
            if isinstance(value, TypicalAdult):
                return key, catalogue
    return "", Catalogue("", dict, lambda name: None)


def mostly_species(ruleset: Ruleset, cells: Sequence[str]) -> bool:
    known = species_catalogue(ruleset)[1].names()
    return 2 * sum(loose_key(cell) in known for cell in cells) > len(cells)


def heading_key(ruleset: Ruleset, text: str) -> str:
    """Returns the text's loose key. A game's own word for its species counts as "hero" does."""
    key, word = loose_key(text), loose_key(species_catalogue(ruleset)[1].kind)
    is_its_word = word and key in (word, f"{word}name") and key not in ruleset.field_spellings
    return key.replace(word, "hero") if is_its_word else key


def column_of(ruleset: Ruleset, heading: str) -> Column | None:
    return _column_of(ruleset, heading) if len(heading) <= _LONGEST else None


def fields_in(ruleset: Ruleset, headings: Iterable[str]) -> set[str]:
    return {column.field for heading in headings if (column := column_of(ruleset, heading))}


@lru_cache(maxsize=4096)
def _column_of(ruleset: Ruleset, heading: str) -> Column | None:
    column = _plain_column(ruleset, heading)
    return _nested_column(ruleset, heading) if not column and _PATH.fullmatch(heading) else column


@lru_cache(maxsize=256)
def _spellings(ruleset: Ruleset) -> dict[str, Column]:
    """Gives each heading's column, by its loose key. A label after its game's name always wins."""
    known = {}
    for spelling, key in ruleset.field_spellings.items():
        others = [loose_key(name) for name in ruleset.traits[key].also_called]
        known[spelling] = Column(key, others.index(spelling) + 1 if spelling in others else 0)
    for key, words in _USUAL.items():
        known |= {word: Column(key, rank) for rank, word in enumerate(words.split())}
    for game in ruleset.installed:
        editable = (trait for trait in game.traits if trait.editable)
        known |= {loose_key(game.name + trait.label): Column(trait.key) for trait in editable}
    return known


def field_labels(ruleset: Ruleset) -> dict[str, str]:
    """Returns each field's heading, likeliest first. An ambiguous one has its game, or its key."""
    labels = {NAME: "Name", SURNAME: "Last name", GROUP: "Group", HIDDEN: "Hidden"}
    games = {trait.key: game.name for game in ruleset.installed for trait in game.traits}
    for key, label in sorted(ruleset.labels.items(), key=lambda item: "-" in item[0]):
        full = f"{games[key]} {label}" if key in games else key
        meant = _spellings(ruleset).get(loose_key(label))
        labels[key] = label if meant and meant.field == key else full
    return labels | {GEAR.key: "Equipment"} | {coin: coin.upper() for coin in COINS}


def _nested_column(ruleset: Ruleset, heading: str) -> Column | None:
    """Reads a heading made of keys, such as details.height.value. Every key must make sense."""
    path = heading.split(".")
    keys = [loose_key(key) for key in path]
    end = len(path) - (keys[-1] in ("value", "score", "full", "en", "english", "walk"))
    start = next((at for at in range(end - 1) if not _HOLDERS.fullmatch(keys[at])), end - 1)
    column = _plain_column(ruleset, " ".join(path[start:end]))
    if not column and keys[start + 1 :] == ["name"]:  # as in race.name
        column = _plain_column(ruleset, path[start])
    if not column or (column.field == NAME and "character" in keys[:end]):
        return None
    return Column(column.field, column.rank + NESTED * (len(path) - 1), column.unit)


def column_as(ruleset: Ruleset, field: str, heading: str) -> Column:
    """Makes a column for a chosen field. Its heading may name the unit, as in "Größe (cm)"."""
    column = column_of(ruleset, heading)
    if column and column.field == field:
        return column
    words = [word.lower() for word in _WORD.findall(heading[:_LONGEST])]
    unit = UNITS.get(words[-1]) if len(words) > 1 and field in DIMENSIONS else None
    return Column(field, unit=unit if unit and unit.kind is kind_of(field) else None)


def _plain_column(ruleset: Ruleset, heading: str) -> Column | None:
    if known := _spellings(ruleset).get(heading_key(ruleset, heading)):
        return known
    words = [word.lower() for word in _WORD.findall(heading)]
    for cut in range(len(words) - 1, 0, -1):
        field, rank, _ = _spellings(ruleset).get("".join(words[:cut]), Column(""))
        if field in DIMENSIONS:
            break
    else:
        return None
    # A measurement's name has words after it, as in "Height (cm)" or "weight_in_kg".
    rest = words[cut:]
    if rest[0] == "in" and len(rest) > 1:
        rest = rest[1:]
    unit = UNITS.get(" ".join(rest)) or UNITS.get(rest[0])
    if unit is None or unit.kind is not kind_of(field):
        # "Height (approx.)" is a height, and "Weight limit" is not a weight.
        return Column(field, rank + _WITH_A_REMARK) if re.search(r"[(\[]", heading) else None
    # "Height (cm or in)" leaves the unit open, and "Height (ft/in)" does not.
    others = {UNITS[word] for word in rest if word in UNITS} - {unit, unit.minor}
    return Column(field, rank, None if others else unit)


def parse_cell(trait: Trait[Any], cell: str) -> Any:
    """Reads a field's value. A number may have more after it: `18 (+4)`, `30 ft., fly 60 ft.`"""
    return trait.parse(_REMARK.sub("", cell) or cell if isinstance(trait, Number) else cell)


def settle_games(
    ruleset: Ruleset, headed: Mapping[int, Column], examples: Sequence[Sequence[str]]
) -> tuple[dict[int, Column], list[int]]:
    """Gives each column such as Size to a game in play, or to none. It also lists the guesses."""
    fields = {column.field for column in headed.values()}
    species = species_catalogue(ruleset)[0]
    games = [game for game in ruleset.systems if game.traits]
    has_species = any(
        column.field in (NAME, species) and mostly_species(ruleset, examples[at])
        for at, column in headed.items()
    )
    # A file shows its game by a heading such as "PTR level", or by its species.
    marks = fields - {species} | ({species} if has_species else set())
    for at, column in headed.items():  # Pathfinder's Nature is a skill, so its cells must fit
        own, cells = ruleset.traits.get(column.field), examples[at]
        if isinstance(own, Number | Choice) and cells and not any(_fits(own, c) for c in cells):
            marks.discard(own.key)
    shown = [
        game
        for game in games
        for trait in game.traits
        if trait.key in marks and trait.key.startswith((f"{game.key}-", species or "-"))
    ] or (games if len(games) == 1 else [])
    settled, guessed = {}, []
    for at, column in headed.items():
        cells, word = examples[at], column.field.removeprefix(_ANY_GAMES)
        if word == STRENGTH.key and 4 * sum(bool(_MODIFIER.match(c)) for c in cells) > len(cells):
            continue  # modifiers, and not scores
        if word == column.field:
            settled[at] = column
            continue
        # Any game's levels look alike, so their cells say nothing. A Size may be a second game's.
        meant = {"level": shown, "size": games}.get(word, shown or games)
        fits = {
            trait.key: (count, game in shown, trait.key == word, trait.key.endswith(word))
            for game in meant
            for trait in game.traits
            if word in trait.label.lower().split() and trait.key not in fields
            if trait.key.endswith(word) or (trait.fixes_size and not trait.gm_only)
            if 2 * (count := sum(_fits(trait, cell) for cell in cells)) >= max(len(cells), 1)
        }
        if fits:
            key = max(fits, key=fits.__getitem__)
            settled[at] = Column(key, column.rank)
            guessed += [] if fits[key][1] else [at]
    return settled, guessed


def _fits(trait: Trait[Any], cell: str) -> bool:
    with suppress(Refusal):
        return parse_cell(trait, cell) is not None
    return False


def find_headings(ruleset: Ruleset, grid: Grid) -> tuple[int | None, bool]:
    """Returns the heading row's place among the grid's rows, and whether that is beyond doubt."""
    if grid.keyed:
        return 0, True
    top = [cells for _, cells in grid.rows[:ROWS_SEARCHED]]
    widths = [sum(map(bool, cells)) for cells in top]
    usual = sorted(widths)[len(widths) // 2]
    # The first row that is no title.
    first = next((at for at, width in enumerate(widths) if width >= max(2, 0.75 * usual)), None)
    evidence = [_evidence(ruleset, cells, top) for cells in top]
    scores = [
        strength
        + 1.5 * (at == first and usual > 1)
        - 3 * (strength < 4 and any(map(is_figure, top[at])))
        for at, strength in enumerate(evidence)
    ]
    best = scores.index(max(scores))
    if scores[best] <= 0:
        return (best if evidence[best] >= 2 else None), False
    enough = min(evidence[best], 4)
    rivals = [at for at, cells in enumerate(top) if evidence[at] >= enough and cells != top[best]]
    clear = evidence[best] >= 2 or (best == 0 and evidence[best] > 0)
    return best, clear and not rivals


def _evidence(ruleset: Ruleset, cells: Sequence[str], top: Sequence[Sequence[str]]) -> float:
    """Scores 2 for each field that the row names, and less for a word that could be data."""
    fields: dict[str, float] = {}
    for place, cell in enumerate(cells):
        if not (column := column_of(ruleset, cell)):
            continue
        worth = 2.0
        if _ALSO_VALUES.fullmatch(heading_key(ruleset, cell)):
            others = (row[place] for row in top if place < len(row) and row != cells)
            keys = (heading_key(ruleset, other) for other in others)
            if cells is not top[0] and any(map(_ALSO_VALUES.fullmatch, keys)):
                continue
            worth = 1.75 if column.field == NAME and not any(cells[:place]) else 1
        fields[column.field] = max(worth, fields.get(column.field, 0))
    return sum(fields.values())
