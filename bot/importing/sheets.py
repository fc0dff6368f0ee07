"""Builds a character from another tool's sheet, where any value may be absent, null or text."""

import html
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from bot.importing.measures import MeasureReader
from bot.spreadsheets.cells import is_unknown
from rules import limits
from rules.core.creature import DIMENSIONS, Creature, kind_of
from rules.core.ruleset import Ruleset
from rules.inventory.gear import Item, with_items
from rules.inventory.known_items import item_from, known_items
from rules.text.names import clean_name, cut_short, quoted, tidy
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal

Json = dict[str, Any]
Default = TypeVar("Default")


def at(document: Any, path: str) -> Any:
    """Return the value at a dotted path, or None where the path breaks off."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def number(value: Any, default: Default) -> float | Default:
    """Return a value as a finite number, or the default if it is none."""
    try:
        found = float(value)
    except (TypeError, ValueError, OverflowError):
        return default
    return found if math.isfinite(found) else default


def text(value: Any) -> str:
    """Return a string or number as one line without HTML, and anything else as ""."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", str(value))).split())


def short_name(value: Any) -> str:
    return cut_short(tidy(text(value)), limits.NAME_CHARACTERS)


class Draft:
    """Holds a character while its sheet is read, and what the preview should say of the rest."""

    def __init__(self, name: Any, ruleset: Ruleset) -> None:
        if not text(name):
            raise Refusal("That sheet has no name. Give it one, and export it again.")
        self.creature, self.ruleset = Creature(clean_name(short_name(name))), ruleset
        self.left_out: list[Text] = []
        self.notes: list[Text] = []
        self.is_npc = False

    def put(self, key: str, value: Any) -> None:
        """Set a field from a number or text. A measurement must name its unit."""
        written, trait = text(value), self.ruleset.traits[key]
        if is_unknown(written):
            return
        reader = MeasureReader(kind_of(key), None, None) if key in DIMENSIONS else None
        reading = reader.read(written) if reader else None
        cause = ", which has no unit" if reading and reading.bare else ""
        try:
            read = reading.measurement if reading else trait.parse(written)
        except Refusal:
            read, cause = None, ", which does not fit that field"
        if read is None or cause:
            self.left_out.append(Phrase("{} {}{}", trait.label, quoted(written), cause))
            return
        self.creature = trait.put(self.creature, read)
        if reading and reading.estimate:
            body = replace(self.creature.body, estimated=self.creature.body.estimated | {key})
            self.creature = replace(self.creature, body=body)

    def estimate(self, size: str, *dimensions: str) -> None:
        """Fill in absent measurements with the estimates for a size, such as "Size 2"."""
        body = self.creature.body
        if found := self.ruleset.find_creature(size):
            for name in dimensions:
                if body[name] is None and (value := found[0].body[name]):
                    body = body.with_value(name, value)
        self.creature = replace(self.creature, body=body)

    def add_unweighed(self, stacks: Iterable[tuple[Any, Any, bool]]) -> None:
        """Add gear by name, quantity and whether it is equipped. Our own lists weigh it."""
        items = []
        for written, quantity, equipped in stacks:
            name = short_name(written)
            if name and (count := int(number(quantity, 1))) > 0:
                listed = known_items(self.ruleset).find(name)
                item = item_from(listed) if listed else Item(name, Fraction(0), unweighed=True)
                items.append(replace(item, name=name, quantity=count, equipped=equipped))
        self.creature = with_items(self.creature, items)[0]
        if items:
            self.notes.append(
                "The file gives no weights, so gear weighs what `/gear add` gives it."
            )


class SheetFormat(NamedTuple):
    """Describes one tool's export. Both functions take the file's parsed JSON."""

    name: str
    recognises: Callable[[Any], bool]
    read: Callable[[Any, Ruleset], Draft]
