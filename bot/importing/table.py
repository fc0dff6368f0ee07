"""Cuts a grid down to the cells of each field, and settles how its measurements are written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from math import log
from re import Match
from statistics import median

from bot.importing.columns import COINS, NAME, SURNAME, mostly_species, species_catalogue
from bot.importing.layout import NO_HEADINGS, Layout
from bot.importing.measures import Feet, MeasureReader, decimal_mark
from bot.spreadsheets.cells import Row, is_unknown, past_limit
from bot.store.characters.imports import Doubt
from rules import limits
from rules.bestiary.catalogue import BESTIARY
from rules.core.common_traits import RACE, STRENGTH
from rules.core.creature import DIMENSIONS, Creature, kind_of
from rules.core.trait import whole_number
from rules.core.typical import TypicalAdult, typical_of
from rules.inventory.gear import GEAR
from rules.text.names import loose_key
from rules.text.phrase import Text, Units
from rules.units import Kind, Unit
from rules.units.table import UNITS

GEAR_FIELDS = (GEAR.key, *COINS)

_RAGGED = "It has more cells than there are headings, perhaps from a comma outside quotes"
_SUMS = {"total", "totals", "grandtotal", "sum", "average"}
# Fewer, with a race or a Strength, could be people who are named after species.
_NAMES_IN_A_SPECIES_LIST = 3
_ROWS_SAMPLED = 200
# Each entry takes up to a millisecond to read, at every press in the preview.
_MOST_GEAR = 5_000

_LENGTHS = ("centimetres", "metres", "decimetres", "millimetres", "inches", "feet")
_WEIGHTS = ("kilograms", "grams", "hectograms", "pounds", "stone")
# Each unit's name, by its kind and symbol.
UNIT_CHOICES = {
    kind: {UNITS[name].symbol: name for name in names}
    for kind, names in ((Kind.LENGTH, _LENGTHS), (Kind.WEIGHT, _WEIGHTS))
}

_IMPERIAL = {UNITS[name].symbol for name in ("in", "ft", "yd", "oz", "lb", "st")}
# The cost of a unit is a natural logarithm of how far off a figure is. All are model-labelled.
_RARITY = {"dm": 0.3, "mm": 0.3, "g": 0.4, "hg": 0.9, "st": 0.4}
_MIXED_SYSTEMS, _NOT_THE_READERS = 0.7, 0.05
# A usual figure in metres, and the kilograms of a body whose figure is one metre.
_USUAL = {"height": (1.7, 24), "shoulder": (0.8, 130), "length": (1.7, 15)}
_USUAL_KILOGRAMS = 75
# Bodies of one height differ this much in weight, at no cost.
_BUILD = 0.3

# A row's numbers, each with its unit if it has one, and its species if that is known.
_Sample = tuple[Mapping[str, tuple[float, Unit | None]], TypicalAdult | None]


def kind_named(name: str) -> Creature | None:
    return BESTIARY.find(name.rstrip("0123456789# "))


@dataclass
class Cells:
    """Holds one field's cell in each row. `unit` is the one that its heading names."""

    heading: str
    cells: list[str]
    unit: Unit | None = None

    @cached_property
    def known(self) -> list[str]:
        return [cell for cell in self.cells if not is_unknown(cell)]

    def joined_with(self, other: "Cells", cells: list[str]) -> "Cells":
        return replace(self, heading=f"{self.heading} + {other.heading}", cells=cells)


class Table:
    """Holds the rows of characters, their cells by field, and a reader for each measurement."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.ruleset = layout, layout.ruleset
        self.species_key, self.species = species_catalogue(self.ruleset)
        self.skipped: list[Doubt] = []
        self.notes: list[Text] = []
        headless = layout.heading_row == NO_HEADINGS
        self.left_out = [
            layout.title(place)[:60]
            for place, heading in enumerate(layout.headings)
            if place not in layout.columns and (heading or (headless and layout.examples[place]))
        ]
        self.rows = self._character_rows()
        self.columns: dict[str, Cells] = {}
        for place, column in layout.columns.items():
            cells = [cells[place] for _, cells in self.rows]
            self._add(column.field, Cells(layout.title(place), cells, column.unit))
        self._join_names()
        self._find_species()
        gear = [key for key in GEAR_FIELDS if key in self.columns]
        entries = sum(1 + len(cell) // 12 for key in gear for cell in self.columns[key].known)
        if entries > _MOST_GEAR:
            self.left_out += [self.columns.pop(key).heading for key in gear]
            self.notes.append("That is too much gear for one file. Split it to bring the gear in.")

        measured = {key: column for key, column in self.columns.items() if key in DIMENSIONS}
        shown = decimal_mark(cell for column in measured.values() for cell in column.known)
        mark = shown or (None if layout.sources.grid.comma_may_be_decimal else ".")
        self.measures = {
            key: MeasureReader(kind_of(key), column.unit, mark, mark_assumed=not shown)
            for key, column in measured.items()
        }
        # A few cells that have no unit, and the unit that all such are read in.
        self.bare: dict[Kind, list[str]] = {}
        self.units: dict[Kind, str] = {}
        # A cell such as 5.9 in a column of feet, and how all such are read.
        self.feet: tuple[str, Feet] | None = None

    @property
    def has_only_heights(self) -> bool:
        return self.columns.keys() & {"height", "length", "shoulder"} == {"height"}

    def _character_rows(self) -> list[Row]:
        layout, grid, width = self.layout, self.layout.sources.grid, len(self.layout.headings)
        may_repeat = layout.heading_row != NO_HEADINGS and not grid.keyed
        headings = grid.rows[layout.heading_row][1] if may_repeat else None
        names, gear = layout.place_of(NAME) or 0, layout.place_of(GEAR.key)
        merged_until = {first: last for place, first, last in grid.merged if place == names}
        rows: list[Row] = []
        name_ends = 0
        for number, cells in layout.body:
            if cells == headings:  # repeated for each printed page, or in two files joined
                continue
            if len(rows) + len(self.skipped) == limits.IMPORT_ROWS:
                raise past_limit("rows")
            if grid.delimited and any(cells[width:]):
                self.skipped.append(Doubt(number, "", "", _RAGGED, "Row skipped"))
                continue
            own = cells + [""] * (width - len(cells))
            # A name merged down a list of its gear is one character.
            above = rows[-1][1] if number <= name_ends else []
            if above and all(own[at] in ("", above[at]) for at in layout.columns if at != gear):
                if gear is not None and own[gear] != above[gear]:
                    above[gear] += f"\n{own[gear]}"
                continue
            name_ends = merged_until.get(number, name_ends)
            rows.append((number, own))
        if rows and loose_key(last := rows[-1][1][names]) in _SUMS:
            cause = "It looks like a sum of the rows above"
            self.skipped.append(Doubt(rows.pop()[0], last, "", cause, "Row skipped"))
        return rows

    def _add(self, key: str, column: Cells) -> None:
        """Adds a field's column. A second holds the inches to its feet, or else is left out."""
        if (feet := self.columns.setdefault(key, column)) is column:
            return
        inches = (whole_number(cell.partition(".")[0]) or 0 for cell in column.known)
        if None in map(whole_number, feet.known) or max(inches, default=0) >= 12:
            self.left_out.append(column.heading)
            return
        both = [
            foot if is_unknown(foot) or is_unknown(inch) else f"{foot} ft {inch} in"
            for foot, inch in zip(feet.cells, column.cells, strict=True)
        ]
        self.columns[key] = feet.joined_with(column, both)

    def _join_names(self) -> None:
        if last := self.columns.pop(SURNAME, None):
            first = self.columns[NAME]
            whole = []
            for given, family in zip(first.cells, last.cells, strict=True):
                is_whole = is_unknown(family) or f" {given}".endswith(f" {family}")
                whole.append(given if is_whole else f"{given} {family}")
            self.columns[NAME] = first.joined_with(last, whole)

    def _find_species(self) -> None:
        """Finds the species. Their column may hold races instead, and the names may be species."""
        columns, key, names = self.columns, self.species_key, self.columns[NAME]
        if key in columns and not mostly_species(self.ruleset, columns[key].known):
            races = columns.pop(key)
            if columns.setdefault(RACE.key, races) is not races:
                self.left_out.append(races.heading)
        enough = len(names.known) >= _NAMES_IN_A_SPECIES_LIST or not (
            columns.keys() & {RACE.key, STRENGTH.key} or any(map(kind_named, names.known))
        )
        if key not in columns and enough and mostly_species(self.ruleset, names.known):
            known = self.species.names()
            cells = [cell if loose_key(cell) in known else "" for cell in names.cells]
            columns[key] = Cells(names.heading, cells)
        if key in columns and self.has_only_heights:
            self.notes.append(
                f"These are {self.species.kind}, so a height is read as the species is listed: "
                "a serpent's length, or a quadruped's shoulder height."
            )

    def settle_units(self, chosen: Mapping[Kind, str | None], readers_units: Units) -> None:
        """Gives bare numbers the chosen unit, or else the one that makes the likeliest bodies."""
        for key, reader in self.measures.items():
            cells = [] if reader.unit else dict.fromkeys(self.columns[key].known)
            for cell in islice((cell for cell in cells if reader.read(cell).bare), 3):
                self.bare.setdefault(reader.kind, []).append(cell)
        samples = [] if all(chosen[kind] for kind in self.bare) else list(self._samples())
        options = [[unit] if (unit := chosen[kind]) else UNIT_CHOICES[kind] for kind in self.bare]
        ways = (dict(zip(self.bare, units, strict=True)) for units in product(*options))
        self.units = min(ways, key=lambda units: _cost(units, samples, readers_units))
        for reader in self.measures.values():
            if reader.kind in self.units:
                reader.unit = reader.unit or UNITS[self.units[reader.kind]]

    def _samples(self) -> Iterator[_Sample]:
        """Picks rows from all through the table."""
        names = self.columns.get(self.species_key, self.columns[NAME]).cells
        for at in range(0, len(names), len(names) // _ROWS_SAMPLED + 1):
            figures = {}
            for key, reader in self.measures.items():
                cell = self.columns[key].cells[at]
                reading = None if is_unknown(cell) else reader.read(cell)
                if reading and reading.measurement and (unit := reading.measurement.unit):
                    number = float(reading.measurement.value / unit.size)
                    figures[key] = number, None if reading.bare else unit
            if figures:
                average = self.species.find(names[at])
                yield figures, typical_of(average) if average else None

    def settle_feet(self, chosen: Feet | None) -> None:
        """Reads every cell such as 5.9 ft in one way: the chosen, or else the likelier."""
        pointed: list[Match[str]] = []
        for key, reader in self.measures.items():
            pointed += filter(None, map(reader.pointed_feet, self.columns[key].known))
        either = [cell for cell in pointed if 0 < int(cell[2]) < 12]
        like_inches = [cell for cell in either if int(cell[2]) >= 10]
        like_decimals = [cell for cell in pointed if int(cell[2]) > 12]
        if not either or (like_decimals and not like_inches):
            return
        example = (like_inches or either)[0]
        way = chosen or ("inches" if len(like_inches) > len(like_decimals) else "decimal")
        self.feet = f"{example[1]}.{example[2]}", way
        for reader in self.measures.values():
            reader.feet = way
        if way == "inches" and any(match[2] == "1" and not match[3] for match in pointed):
            self.notes.append(
                "A spreadsheet turns 5.10 into 5.1, which is read as 5'1\". Check such cells."
            )


def _cost(units: Mapping[Kind, str], samples: Sequence[_Sample], reader: Units) -> float:
    rarity = sum(_RARITY.get(unit, 0) for unit in units.values())
    if set(units.values()) == {"dm", "hg"}:  # species lists use these together
        rarity = _RARITY["dm"]
    foreign = sum((unit in _IMPERIAL) != (reader is Units.IMPERIAL) for unit in units.values())
    if len({unit in _IMPERIAL for unit in units.values()}) > 1:
        rarity += _MIXED_SYSTEMS  # those who mix them tend to write them down
    bodies = median([_implausibility(sample, units) for sample in samples] or [0])
    return bodies + rarity + _NOT_THE_READERS * foreign


def _implausibility(sample: _Sample, units: Mapping[Kind, str]) -> float:
    figures, species = sample
    values, systems = {}, set()
    for key, (number, written) in figures.items():
        unit = written or UNITS[units[kind_of(key)]]
        values[key] = number * float(unit.size)
        systems.add(unit.symbol in _IMPERIAL)
    cost = _MIXED_SYSTEMS * (len(systems) - 1)
    kilograms = float(species.weight if species else _USUAL_KILOGRAMS)
    if dimension := next((key for key in _USUAL if key in values), None):
        metres, (usual, bulk) = values[dimension], _USUAL[dimension]
        if species:
            cost += 2 * abs(log(metres / float(species.height)))
        else:
            cost += abs(log(metres / usual))
            # People follow the square of their height, and all else the cube.
            people = dimension == "height" and metres > 1
            kilograms = bulk * metres**3 / (min(metres, 2.5) if people else 1)
    if "weight" in values:
        leeway = _BUILD if dimension and not species else 0
        cost += 1.5 * max(abs(log(values["weight"] / kilograms)) - leeway, 0)
    return cost
