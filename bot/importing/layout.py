"""Decides what each column of a grid is: by the user's choice, its heading, or else its cells."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median

from bot.importing.columns import (
    COINS,
    FIRST_NAMES,
    NAME,
    NESTED,
    SURNAME,
    Column,
    column_as,
    column_of,
    fields_in,
    find_headings,
    is_figure,
    settle_games,
)
from bot.importing.sources import Sources
from bot.spreadsheets.cells import ROWS_SEARCHED, is_unknown
from rules.core.creature import DIMENSIONS
from rules.text.names import loose_key, quoted
from rules.text.phrase import joined
from rules.text.refusal import Refusal
from rules.units import Kind
from rules.units.parse import parse_measurement
from rules.units.table import FEET, INCHES, UNITS

NO_HEADINGS = -1

_NAMING = re.compile(r"name|who|nom|alias|handle|title|label")
_NOT_NAMING = re.compile(r"player|owner|user|author|file|type|role|class|kind|^id$|uuid")
_NOT_A_BODY = re.compile(r"speed|move|range|reach|vision|sight|fly|swim|carr|load|limit|cap|gear")
# Headings in other languages. They are proposed, since a word such as "taille" has other senses.
_HINTS = {
    "height": re.compile(
        r"(?:taille|(?:körper)?grö(?:ß|ss)e|altura|estatura|altezza|lengte|wzrost|рост|身高|身長)\b"
    ),
    "weight": re.compile(r"(?:poids|gewicht|peso|vikt|waga|вес|体重)\b"),
}
# Headings that are a unit and no more.
_BODY_UNITS = {UNITS[symbol] for symbol in ("cm", "ft", "in", "kg", "lb")}
_FIELDS = {Kind.LENGTH: "height", Kind.WEIGHT: "weight"}
_NUMBER = re.compile(r"\d{1,6}(?:[.,]\d{1,3})?")
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "x", "0", "1"}


class Layout:
    """Says where a grid's headings are, and each column's field. Rows and columns count from 0.

    `heading_row` and `meanings` are the user's choices, if any.
    """

    def __init__(
        self, sources: Sources, heading_row: int | None, meanings: Mapping[int, str]
    ) -> None:
        ruleset, grid = sources.ruleset, sources.grid
        self.sources, self.ruleset = sources, ruleset
        likeliest, self.headings_sure = find_headings(ruleset, grid)
        if heading_row is None:
            heading_row = NO_HEADINGS if likeliest is None else likeliest
        self.heading_row, self.body = heading_row, grid.rows[heading_row + 1 :]
        self.headings = [] if heading_row == NO_HEADINGS else list(grid.rows[heading_row][1])
        self._take_row_of_units()
        if not (grid.delimited and self.headings):
            width = max((len(cells) for _, cells in self.body), default=0)
            self.headings += [""] * (width - len(self.headings))
        places, top = range(len(self.headings)), [cells for _, cells in self.body[:ROWS_SEARCHED]]
        # The first few cells under each heading that say something.
        self.examples = [
            [cells[place] for cells in top if place < len(cells) and not is_unknown(cells[place])]
            for place in places
        ]
        self.columns = {
            place: column_as(ruleset, key, self.headings[place])
            for place, key in meanings.items()
            if key and place in places
        }
        # The places of the columns whose meaning was guessed.
        self.guessed: list[int] = []
        self._assign([place for place in places if place not in meanings])

    def place_of(self, key: str) -> int | None:
        return next((place for place, column in self.columns.items() if column.field == key), None)

    def title(self, place: int) -> str:
        return self.headings[place] or f"column {place + 1}"

    def _take_row_of_units(self) -> None:
        """Joins the next row to the headings, if it has only a unit under each measurement."""
        below = self.body[0][1] if self.body else []
        units = {}
        for place, (heading, cell) in enumerate(zip(self.headings, below, strict=False)):
            column, text = column_of(self.ruleset, heading), cell.strip(" ()[]-").lower()
            fields = DIMENSIONS if text in ("unit", "units") else (NAME, *DIMENSIONS)
            if column and column.field in fields and text and cell != heading:
                units[place] = text
        if units and all(unit in UNITS for unit in units.values()):
            del self.body[0]
            for place, unit in units.items():
                self.headings[place] += f" ({unit})"

    def _assign(self, free: Sequence[int]) -> None:
        ruleset, headings = self.ruleset, self.headings
        found = [(at, column) for at in free if (column := column_of(ruleset, headings[at]))]
        # The best matches come first, and empty columns last.
        headed = dict(sorted(found, key=lambda pair: (not self.examples[pair[0]], pair[1].rank)))
        self._assign_by_heading(headed)
        guesses = [self._from_hint]
        if NAME not in fields_in(ruleset, headings):
            guesses.append(self._from_units_in_cells)
        if self.heading_row == NO_HEADINGS:
            guesses.append(self._from_bare_numbers)
        for guess in guesses:
            for place in free:
                column = None if place in headed or place in self.columns else guess(place)
                if column and self.place_of(column.field) is None:
                    self.columns[place] = column
                    self.guessed.append(place)
        if self.place_of(NAME) is None:
            self._find_names(free, headed)
        self.columns = dict(sorted(self.columns.items()))

    def _assign_by_heading(self, headed: Mapping[int, Column]) -> None:
        """Takes the best column for each field and, after a column of feet, one of inches."""
        headed, guessed = settle_games(self.ruleset, headed, self.examples)
        coins = {column.field for column in headed.values()}.intersection(COINS)
        for place, column in headed.items():
            # Away from other coins, SP may be spell points, and PP passive Perception.
            among_coins = "gp" in coins and (column.field != "pp" or len(coins) > 2)
            if column.field in COINS and len(self.headings[place]) == 2 and not among_coins:
                continue
            if column.field != NAME and self.place_of(column.field) is None:
                self.columns[place] = column
        for place, column in list(self.columns.items()):
            inches = column._replace(unit=INCHES)
            if column.unit is FEET and headed.get(place + 1) == inches:
                self.columns[place + 1] = inches
        self.guessed += [place for place in guessed if place in self.columns]

    def _from_hint(self, place: int) -> Column | None:
        """Finds figures under a heading such as "Gewicht", or "Feet" and then "Inches"."""
        heading, cells = self.headings[place], self.examples[place]
        if 2 * len(list(filter(is_figure, cells))) <= len(cells):
            return None
        unit = UNITS.get(heading.lower().strip("()[]. "))
        if unit is None or unit not in _BODY_UNITS:
            key = next((key for key, hint in _HINTS.items() if hint.match(heading.lower())), None)
            return column_as(self.ruleset, key, heading) if key else None
        column = Column(_FIELDS[unit.kind], unit=unit)
        before = UNITS.get(self.headings[place - 1].lower()) if place else None
        if not before or before.minor is not unit:
            return column
        if self.columns.get(place - 1) == Column("height", unit=FEET):  # these are its inches
            self.columns[place] = column
        return None

    def _from_units_in_cells(self, place: int) -> Column | None:
        """Finds heights and weights under an unknown heading, from cells such as "170 cm"."""
        heading, cells = self.headings[place], self.examples[place][:10]
        if _NOT_A_BODY.search(loose_key(heading)) or "." in heading:
            return None
        columns = {kind: column_as(self.ruleset, key, heading) for kind, key in _FIELDS.items()}
        named = columns[Kind.LENGTH].unit or columns[Kind.WEIGHT].unit
        kinds = []
        for cell in filter(is_figure, cells):
            with suppress(Refusal):
                kinds.append((named or parse_measurement(cell)).kind)
        return next((columns[kind] for kind in columns if 2 * kinds.count(kind) > len(cells)), None)

    def _from_bare_numbers(self, place: int) -> Column | None:
        """Finds numbers like people's heights in m or cm, and then their weights."""
        cells = self.examples[place]
        if not (cells and all(map(_NUMBER.fullmatch, cells))):
            return None
        if self.place_of("height") == place - 1:
            return Column("weight")
        usual = median(float(cell.replace(",", ".")) for cell in cells)
        whole = all(map(str.isdigit, cells))  # such as a row's number
        is_height = 120 <= usual <= 220 or (1.2 <= usual <= 2.2 and not whole)
        return Column("height") if is_height else None

    def _find_names(self, free: Sequence[int], headed: Mapping[int, Column]) -> None:
        keys = [loose_key(heading) for heading in self.headings]
        named = [place for place, column in headed.items() if column.field == NAME]
        # "NPC" may head a column of yes and no.
        if named := [at for at in named if "name" in keys[at] or not _is_flag(self.examples[at])]:
            place = named[0]
            rivals = [at for at in named[1:] if headed[at].rank < NESTED and self.examples[at]]
            sure = all(keys[at] in FIRST_NAMES for at in rivals)
            last = self.place_of(SURNAME)
            whole = not keys[place].endswith(FIRST_NAMES) and (rivals or keys[place] != NAME)
            if last in free and last is not None and whole:
                del self.columns[last]
        else:
            spare = [at for at in free if at not in self.columns or at in headed]
            scores = {at: _name_score(keys[at], self.examples[at], at in headed) for at in spare}
            if max(scores.values(), default=0) <= 0:
                first_cells = [cells[0] for cells in self.examples if cells]
                seen = list(filter(None, self.headings)) or first_cells
                raise Refusal(
                    "No column holds names. I found {}. Add one, as in `{}`.",
                    joined(quoted(cell, 30) for cell in seen[:8]),
                    "name,height (cm),weight (kg)",
                )
            place, sure = max(scores, key=scores.__getitem__), False
        self.columns[place] = Column(NAME)
        self.guessed += [] if sure else [place]


def _is_flag(cells: Sequence[str]) -> bool:
    return bool(cells) and all(cell.casefold() in _YES_OR_NO for cell in cells)


def _name_score(heading: str, cells: Sequence[str], has_a_field: bool) -> float:
    """Scores how much a column looks like names: short words, all different. 0 is not at all."""
    short = (cell for cell in cells if len(cell) <= 60 and not is_figure(cell))
    words = [cell for cell in short if any(map(str.isalpha, cell))]
    if not words or _is_flag(cells):
        return 0
    score = round(len(set(words)) / len(cells), 1) + 0.1
    score *= 2 if _NAMING.search(heading) else 1
    return score * (0.3 if has_a_field or _NOT_NAMING.search(heading) else 1)
