"""Turns a table's cells into characters, and notes each cell that leaves a doubt."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from bot.importing.columns import COINS, GROUP, HIDDEN, NAME, parse_cell
from bot.importing.measures import Reading
from bot.importing.table import GEAR_FIELDS, Table, kind_named
from bot.spreadsheets.cells import is_unknown
from bot.store.characters.imports import Doubt, Entry, Roster
from rules import limits
from rules.changes.edit import at_the_tables_coin, with_fields
from rules.core.common_traits import RACE
from rules.core.creature import DIMENSIONS, Creature
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import ESTIMATED, from_data, to_data
from rules.core.typical import typical_of
from rules.inventory.changes import GearChanges
from rules.inventory.gear import Item, first_few
from rules.inventory.known_items import ParsedItem
from rules.reading.items import read_items
from rules.text.names import clean_name, cut_short, loose_key, quoted
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal
from rules.units.table import HANDS

# The cause of a doubt about a cell, and its outcome.
Problem = tuple[Text, Text]

_YES = {"yes", "y", "true", "t", "1", "x", "hidden", "secret", "✓", "✔"}
_NO = {"no", "n", "false", "f", "0", "visible", "public"}
_JUMBLE = re.compile(r"\d|(?<=[a-z])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,'’\s]\d{3})+")
# Headings under which only a person has a cell, and those that make a table one of monsters.
_OF_PEOPLE = re.compile(r"player(?:name)?|(?:sub|character)?class(?:es|level)?|background|pc|hero")
_OF_MONSTERS = re.compile(r"(?:monster|creature)(?:s|name)?|cr|challenge(?:rating)?|hd|hitdice")


def read_rows(table: Table) -> Roster:
    roster = Roster(doubts=table.skipped, left_out=table.left_out, notes=table.notes)
    values, names = _values(table), table.columns[NAME]
    for at, (row, _) in enumerate(table.rows):
        try:
            entry = Entry(row, clean_name(names.cells[at]), {})
        except Refusal as refusal:
            cause = refusal.phrase if names.cells[at] else "It has no name"
            roster.doubts.append(Doubt(row, "", names.heading, cause, "Row skipped"))
            continue
        items: list[ParsedItem] = []
        for key, by_cell in values.items():
            column = table.columns[key]
            if (cell := column.cells[at]) not in by_cell:
                continue
            if key in GEAR_FIELDS and isinstance(by_cell[cell], list):
                items += by_cell[cell]
            elif doubt := _store(table, entry, key, cell, by_cell[cell]):
                roster.doubts.append(Doubt(row, entry.written, column.heading, *doubt))
        _fill_in_species(table, entry)
        if items and (doubt := _store_gear(table.ruleset, entry, items)):
            roster.doubts.append(Doubt(row, entry.written, "", *doubt))
        roster.entries.append(entry)
    _fill_in_monsters(table, roster)
    roster.doubts.sort(key=lambda doubt: doubt.row)
    roster.columns = [_how_read(table, key) for key in table.columns]
    roster.number_repeated_names()
    return roster


def _values(table: Table) -> dict[str, dict[str, Any]]:
    """Reads each field's different cells once, as a value or the refusal of it."""
    values: dict[str, dict[str, Any]] = {key: {} for key in table.columns if key != NAME}
    for key, by_cell in list(values.items()):
        known = table.columns[key].known
        for cell in set(known):
            try:
                by_cell[cell] = _value(table, key, cell)
            except Refusal as refusal:
                by_cell[cell] = refusal
        # Such as another game's Size. One line says so, in place of a doubt for each row.
        none_fit = all(isinstance(value, Refusal) for value in by_cell.values())
        if key in table.ruleset.traits and len(known) > 2 and none_fit:
            table.left_out.append(table.columns.pop(key).heading)
            del values[key]
    return values


def _value(table: Table, key: str, cell: str) -> Any:
    ruleset = table.ruleset
    if key in DIMENSIONS:
        return table.measures[key].read(cell)
    if key in COINS:
        return _coins(ruleset, key, cell)
    if key in GEAR_FIELDS:
        lines = (line.strip(" -•*,\r") for line in cell.split("\n"))
        return [item for line in lines if not is_unknown(line) for item in _items(ruleset, line)]
    if key == RACE.key:
        # Such as `Rq7GOLIx92LmPa0z`.
        is_jumbled = len(cell) >= 12 and " " not in cell and len(_JUMBLE.findall(cell)) >= 3
        if is_jumbled or cell.isdigit() or "://" in cell:
            raise Refusal("{} is an id, and not a race.", quoted(cell))
    if trait := ruleset.traits.get(key):
        return trait.dump(parse_cell(trait, at_the_tables_coin(cell, trait, ruleset)))
    if key == ESTIMATED:
        return [dimension for dimension in DIMENSIONS if dimension in cell.lower()]
    if key == GROUP:
        return clean_name(cell, "group's name")
    if cell.casefold() not in _YES | _NO:
        raise Refusal("{} is not `yes` or `no`.", quoted(cell))
    return cell.casefold() in _YES


def _coins(ruleset: Ruleset, key: str, cell: str) -> list[ParsedItem]:
    amount = re.sub(r"\D", "", cell) if _THOUSANDS.fullmatch(cell) else cell
    amount = re.sub(r"[.,]00?$", "", amount)
    if re.fullmatch(r"0* ?(?:[a-z]p)?", amount.lower()):
        return []
    if cell[-1].isdigit():
        amount = f"{amount.replace(',', '.')} {key}"
    coins = read_items(amount, ruleset) if cell[0].isdigit() else []
    if not coins or not all(parsed.item.coin for parsed in coins):
        raise Refusal("{} is no number of coins, such as `35`.", quoted(cell))
    return coins


def _items(ruleset: Ruleset, text: str) -> list[ParsedItem]:
    """Reads a list. An entry that is refused is kept by its name, and spoils no other."""
    with suppress(Refusal):
        return read_items(text, ruleset)
    if len(pieces := re.split(r"; ?|, ", text)) > 1:
        return [item for piece in pieces if piece.strip() for item in _items(ruleset, piece)]
    name = clean_name(cut_short(text, limits.NAME_CHARACTERS), "item's name")
    return [ParsedItem(Item(name, Fraction(0), unweighed=True), unknown=True)]


def _store(table: Table, entry: Entry, key: str, cell: str, value: Any) -> Problem | None:
    if key == HIDDEN:
        entry.hidden = bool(value)
    if isinstance(value, Refusal):
        return value.phrase, "Hidden, to be safe" if key == HIDDEN else "Left empty"
    if isinstance(value, Reading):
        outcome: Text = "Left empty"
        if measurement := value.measurement:
            if key == "height" and measurement.unit is HANDS and "shoulder" not in table.columns:
                key = "shoulder"
            entry.sheet[key] = str(table.ruleset.at_its_coin(measurement).value)
            if value.estimate:
                entry.sheet.setdefault(ESTIMATED, []).append(key)
            outcome = Phrase("Read as {}{}", "about " * value.estimate, measurement)
        return (Phrase("{} {}", quoted(cell), value.doubt), outcome) if value.doubt else None
    if key == GROUP:
        entry.group = value
    elif key == ESTIMATED:
        entry.sheet.setdefault(ESTIMATED, []).extend(value)
    elif key != HIDDEN:
        entry.sheet[key] = value
    return None


def _store_gear(ruleset: Ruleset, entry: Entry, items: list[ParsedItem]) -> Problem | None:
    """Stores the items as `/gear add` would."""
    try:
        carrier = GearChanges(ruleset).add(Creature("It"), items).creature
    except Refusal as refusal:
        return refusal.phrase, "Gear left out"
    entry.sheet = to_data(carrier, ruleset) | entry.sheet
    if unknown := [quoted(parsed.item.name) for parsed in items if parsed.item.unweighed]:
        return Phrase("No weight is known for {}", first_few(unknown)), "Kept unweighed"
    return None


def _fill_in_species(table: Table, entry: Entry) -> None:
    sheet = entry.sheet
    estimated = set(sheet.pop(ESTIMATED, ()))
    species = sheet.get(table.species_key)
    average = table.species.find(species) if species else None
    if average and (typical := typical_of(average)):
        if not table.measures:
            known = to_data(average, table.ruleset)
            entry.implied = known.keys() - sheet.keys()
            sheet |= known
        elif table.has_only_heights and "height" in sheet:
            sheet[typical.dimension] = sheet.pop("height")
            estimated = {typical.dimension if key == "height" else key for key in estimated}
    if estimated := estimated & sheet.keys():
        sheet[ESTIMATED] = sorted(estimated)


def _fill_in_monsters(table: Table, roster: Roster) -> None:
    """Gives a row such as "Ogre" its kind's race and body, but not a person who is named Wisp."""
    named = [(entry, kind) for entry in roster.entries if (kind := kind_named(entry.written))]
    headings = [loose_key(heading) for heading in table.layout.headings]
    of_monsters = 2 * len(named) > len(roster.entries) or any(map(_OF_MONSTERS.fullmatch, headings))
    personal = [at for at, heading in enumerate(headings) if _OF_PEOPLE.fullmatch(heading)]
    rows, filled = dict(table.rows), []
    for entry, kind in named:
        cells = rows[entry.row]
        is_person = "PC" in cells or any(not is_unknown(cells[at]) for at in personal)
        is_monster = entry.written[-1].isdigit() or (of_monsters and not is_person)
        if is_monster and (sheet := _as_its_kind(table.ruleset, entry.sheet, kind)):
            # A horse's height is stored as its shoulder, and is the file's all the same.
            moved = [entry.sheet[key] for key in entry.sheet.keys() - sheet.keys()]
            added = sheet.keys() - entry.sheet.keys() - {ESTIMATED}
            entry.implied = {key for key in added if sheet[key] not in moved}
            entry.sheet = sheet
            filled.append(entry.written)
    if filled:
        said = "Taken from the bestiary, where the file does not say: {}."
        roster.notes.append(Phrase(said, first_few(filled)))


def _as_its_kind(ruleset: Ruleset, sheet: dict[str, Any], kind: Creature) -> dict[str, Any] | None:
    """Lays the sheet over its kind's, unless its race or its measurements are another kind's."""
    own = from_data("", sheet, ruleset)
    if RACE.of(own) or typical_of(own):
        return None
    given = {key: own.body.measurement(key) for key in own.body.dimensions}
    try:
        filled = with_fields(kind, given, ruleset)
    except Refusal:  # no body of that kind has those measurements
        return None
    for key in DIMENSIONS:
        usual, found, most = kind.body[key], filled.body[key], 8 if key == "weight" else 2
        if usual and found and not usual / most <= found <= usual * most:
            return None
    known = to_data(filled, ruleset)
    if estimated := (filled.body.estimated | own.body.estimated) & known.keys():
        known[ESTIMATED] = sorted(estimated)
    return known | {key: sheet[key] for key in own.traits}


def _how_read(table: Table, key: str) -> Text:
    """Says how a column was read, such as "mass as weight in kg"."""
    column, reader = table.columns[key], table.measures.get(key)
    unit = f" in {reader.unit.symbol}" if reader and reader.unit and not column.unit else ""
    label = table.ruleset.labels.get(key, key) if "-" in key else key
    is_plain = loose_key(column.heading).startswith(loose_key(label)[:3])
    return column.heading[-40:] + ("" if is_plain else f" as {label}") + unit
