"""Checks rows of text as a size table, or refuses them with the row at fault."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules import limits
from rules.core.ruleset import Ruleset
from rules.text.names import clean_name, loose_key, name_key, quoted, tidy
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, Unit, parse_measurement
from rules.units.table import UNITS
from rules.units.vocabulary import LABELS


@dataclass(frozen=True)
class Size:
    """Holds one row. Only the last may have no bound."""

    name: str
    up_to: Measurement | None
    cells: tuple[str, ...]

    @cached_property
    def key(self) -> str:
        return name_key(self.name)


@dataclass(frozen=True)
class SizeTable:
    """Holds the sizes. `label` heads their names, and `columns` head their other cells."""

    name: str
    label: str
    columns: tuple[str, ...]
    kind: Kind
    sizes: tuple[Size, ...]

    @property
    def key(self) -> str:
        return loose_key(self.name)

    @cached_property
    def bounds(self) -> list[Fraction]:
        return [size.up_to.value for size in self.sizes if size.up_to]

    @property
    def rows(self) -> list[list[str]]:
        """Lists its rows with the headings first. They read back as this same table."""
        return [
            [self.label, "Up to", *self.columns],
            *([row.name, row.up_to.typed if row.up_to else "", *row.cells] for row in self.sizes),
        ]


# A row's number in a spreadsheet, and its cells.
Row = tuple[int, Sequence[str]]

_ROWS_SEARCHED = 50
# These mean something else in a list of games.
_RESERVED = ("all", "and")
_NAMING = re.compile(r"(?:size)?(?:name|category|class)?s?")
_HEADING = re.compile(r"up[ _-]?to[ _,:*]*(?:[(\[]([^()\[\]]*)[)\]]|([\w .]*))")
_OPEN = re.compile(r"[-–—∞+]*|n/?a|none|any|no limit|unlimited|inf(?:inity)?|(?:and|or) \w+")
_AT_MOST = re.compile(r"^(?:(?:up to|about|around|roughly|approx\.?|≤|<=|~) ?)+", re.IGNORECASE)
_MEASURE = re.compile(r"^(?:max\w*\.? )?(?:height|length|weight|mass)(?: range)?", re.IGNORECASE)
_NO_END = re.compile(r"(?:or|and) (?:more|over|above|up|(?!small|short|light|und)\w+er)$|\+", re.I)
_FROM = re.compile(r"^(?:over|above|more than|from|>=?|≥)", re.IGNORECASE)
# What comes before or after the upper end of a range. In 5'-11" the dash is no range's.
_AROUND_THE_END = re.compile(
    r"^.*(?:\bto |[–—]|(?<!')-(?=\s*\d))|^(?:under|below|less than|<=?)| (?:or|and) [a-z]+$",
    re.IGNORECASE,
)
_FEET_AND_INCHES = re.compile(r"\d+-\d+\"?")
_BARE_NUMBER = re.compile(r"[\d., /½¼¾]+(?:[eE][+-]?\d+)?")
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d.,])")
_THREE_FIGURES = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")


def table_name(text: str, ruleset: Ruleset) -> str:
    """Checks that a name can be typed wherever a game's is. It may be another own table's."""
    name = clean_name(text, "table's name", limits.HOMEBREW_NAME_CHARACTERS)
    key = loose_key(name)
    if not 0 < len(key) <= limits.HOMEBREW_NAME_CHARACTERS or key in _RESERVED:
        raise Refusal("{} cannot name a game. Use a word or two, such as `Skerry`.", quoted(name))
    for game in ruleset.installed:
        if not game.homebrew and key in (game.key, loose_key(game.name)):
            raise Refusal("That name is taken by {}. Use another, such as `Skerry`.", game.name)
    return name


def find_bounds(rows: Sequence[Row]) -> tuple[int, int] | None:
    """Finds the row and column of `Up to`, or else of a heading such as `Height` over ranges."""
    top = [cells for _, cells in rows[:_ROWS_SEARCHED]]
    places = [(at, column) for at, cells in enumerate(top) for column in range(len(cells))]
    headed = [(at, column) for at, column in places if heads_bounds(top[at][column])] or [
        (at, column)
        for at, column in places
        if heads_bounds(_MEASURE.sub("Up to", (heading := top[at][column]).strip()))
        if heading.lower().startswith("max") or _has_ranges(_cells(rows[at + 1 :], column))
    ]
    return headed[0] if headed else None


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cells[column][:100] for _, cells in rows if column < len(cells)]


def from_rows(name: str, rows: Sequence[Sequence[str]]) -> SizeTable:
    """Reads back what `SizeTable.rows` wrote."""
    return read_table(name, list(enumerate(rows, 1)))


def read_table(name: str, rows: Sequence[Row], ruleset: Ruleset | None = None) -> SizeTable:
    """Reads a table. With a ruleset, a bound in coins is weighed at its games' rate."""
    if not (found := find_bounds(rows)):
        raise Refusal("That file has no column headed `Up to`. Start it as in `Size,Up to,Reach`.")
    at, column = found
    # Headings may be repeated on each printed page.
    below = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
    if len(below) > limits.HOMEBREW_ROWS:
        raise Refusal(
            "That table has more than {} rows, which is the limit. Keep a row for each size.",
            limits.HOMEBREW_ROWS,
        )
    (top, headings), *body = _in_columns([rows[at], *below], column)
    keys = [name_key(heading) for heading in headings]
    for place, heading in enumerate(headings[2:], 2):
        if keys[place] in keys[:place] or heads_bounds(heading):
            fault = "Row {}: the heading {} repeats another. Rename one, or keep one `Up to`."
            raise Refusal(fault, top, quoted(heading, 30))
    bounds = _cells(body, 1)
    unit = UNITS.get(_unit_in(_MEASURE.sub("Up to", headings[1])))
    ranges, commas = _has_ranges(bounds), any(map(_DECIMAL_COMMA.search, bounds))
    kind = unit.kind if unit else None
    sizes: dict[int, Size] = {}
    for number, (word, bound, *cells) in body:
        if not name_key(word):
            fault = "Row {} has no name in its first column. Give it one, such as `Wee`."
            raise Refusal(fault, number)
        if sizes and sizes[max(sizes)].up_to is None:
            fault = "Row {} has no `Up to`, and row {} follows it."
            raise Refusal(fault + " Only the last size may have none.", max(sizes), number)
        try:
            up_to = _read_bound(_upper_end(bound) if ranges else bound, unit, commas)
            up_to = ruleset.at_its_coin(up_to) if up_to and ruleset else up_to
            size = Size(word, up_to, tuple(cells))
            _check_size(size, kind, sizes)
        except Refusal as refusal:
            raise Refusal("Row {}: {}", number, refusal.phrase) from None
        sizes[number], kind = size, up_to.kind if up_to else kind
    if kind is None or not any(row.up_to for row in sizes.values()):
        raise Refusal("That table has no size with a bound. Add a row such as `Wee,2 ft`.")
    return SizeTable(name, headings[0] or "Size", tuple(headings[2:]), kind, tuple(sizes.values()))


def _in_columns(rows: Sequence[Row], bounds: int) -> list[Row]:
    """Puts the names first and the bounds second, tidied, and drops empty columns and rows."""
    top, headings = rows[0]
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})
    if len(used) < 2:
        raise Refusal("Row {}: put the sizes' names before `Up to`, as in `Size,Up to`.", top)
    if used[1] < bounds and not headings[used[0]] and "".join(_cells(rows, used[0])).isdigit():
        del used[0]  # the rows' own numbers
    if len(used) > limits.HOMEBREW_COLUMNS:
        raise Refusal(
            "That table has {} columns, and the limit is {}. Keep those that you use in play.",
            len(used),
            limits.HOMEBREW_COLUMNS,
        )

    def like_names(at: int) -> tuple[bool, bool]:
        key = loose_key(headings[at]) if at < len(headings) else ""
        is_headed = bool(key and _NAMING.fullmatch(key))
        return is_headed, all(cell[:1].isalpha() for cell in _cells(rows[1:], at))

    names = max([at for at in used if at < bounds] or used[1:], key=like_names)
    order = [names, bounds, *(at for at in used if at not in (names, bounds))]
    tidied: list[Row] = []
    for number, cells in rows:
        kept = [tidy(cells[at]) if at < len(cells) else "" for at in order]
        if len(longest := max(kept, key=len)) > limits.HOMEBREW_CELL_CHARACTERS:
            raise Refusal(
                "Row {}: {} is over {} characters, which is the limit for a cell. Shorten it.",
                number,
                quoted(longest, 20),
                limits.HOMEBREW_CELL_CHARACTERS,
            )
        for cell, heading in zip(kept[2:], tidied[0][1][2:] if tidied else (), strict=False):
            if cell and not heading:
                raise Refusal(
                    "Row {}: {} has no heading above it. Add one, or put a cell with a comma in "
                    "quotation marks.",
                    number,
                    quoted(cell, 20),
                )
        if any(kept):
            tidied.append((number, kept))
    return tidied


def _check_size(size: Size, kind: Kind | None, above: dict[int, Size]) -> None:
    for other, earlier in above.items():
        if earlier.key == size.key:
            fault = "{} is the name in row {} too. Give each size its own."
            raise Refusal(fault, quoted(size.name, 30), other)
    if not (up_to := size.up_to):
        return
    if kind and up_to.kind is not kind:
        fault = "{} is a {}, in a column of {}s. Use only lengths, or only weights."
        raise Refusal(fault, up_to.typed, up_to.kind, kind)
    if above and (last := above[max(above)].up_to) and up_to.value <= last.value:
        fault = "{} is not above row {}'s {}. List the sizes from smallest to largest."
        raise Refusal(fault, up_to.typed, max(above), last.typed)


def heads_bounds(heading: str) -> bool:
    """Tells a heading such as `Up to (ft)` or `up_to_kg` from a title such as "Up to date"."""
    if not (match := _HEADING.fullmatch(name_key(heading[:100]))):
        return False
    return match[1] is not None or not (unit := _unit_in(heading)) or unit in UNITS


def _unit_in(heading: str) -> str:
    """Returns the words after `Up to` that could name a unit."""
    match = _HEADING.fullmatch(name_key(heading))
    words = re.findall(r"[^\W_]+|['\"]", (match[1] or match[2] or "") if match else "")
    return " ".join(word for word in words if word not in LABELS).removeprefix("in ")


def _has_ranges(cells: Sequence[str]) -> bool:
    """Says whether a column has cells such as `3 to 7 ft` or `7 ft or more`."""
    return any(_upper_end(cell) != cell for cell in cells if not _FEET_AND_INCHES.fullmatch(cell))


def _upper_end(cell: str) -> str:
    """Cuts a range down to its upper end, which is empty if it has none."""
    if not any(map(str.isdigit, cell)) or cell.startswith("-") or _AT_MOST.match(cell):
        return cell
    end = _AROUND_THE_END.sub("", cell).strip()
    return "" if _NO_END.search(cell) or _FROM.match(end) else end


def _read_bound(cell: str, unit: Unit | None, decimal_commas: bool) -> Measurement | None:
    """Reads a size's upper end, or returns None if it has none."""
    if _OPEN.fullmatch(cell.lower()):
        return None
    cell = _AT_MOST.sub("", cell)
    if decimal_commas:  # so 1.500 is fifteen hundred, and 1,500 is one and a half
        cell = _THREE_FIGURES.sub(
            lambda part: part[1] + part[3] if part[2] == "." else f"{part[1]}.{part[3]}0", cell
        )
    if unit and _BARE_NUMBER.fullmatch(cell):
        cell = f"{cell} {unit.symbol}"
    return parse_measurement(cell)
