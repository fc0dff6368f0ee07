"""The items whose weight is known at one table: its own game's, and estimates of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.bestiary.entries import entries
from rules.core.equipment import Equipment, Interior, ItemTable, split_cell
from rules.core.ruleset import Ruleset
from rules.core.tables import read_table
from rules.inventory.armor import suit_kind
from rules.inventory.gear import Item
from rules.text.names import loose_key
from rules.text.plurals import singulars
from rules.text.refusal import Corrections
from rules.units import POUND, Estimate, Measurement, estimated_if

OUR_ESTIMATE = "our own estimate"
_METALWORK = {"gold ring", "silver ring", "gold crown", "golden crown"}

# The bestiary's things that hold others. None has a known limit.
_INTERIORS = dict.fromkeys(("Crate", "Coffer", "Keg", "Coffin", "Cauldron", "Canoe"), Interior())
_INTERIORS |= dict.fromkeys(("Handcart", "Wheelbarrow", "Mine cart"), Interior(drawn=True))

# One game's tables, with that of the edition in play first.
_Editions = tuple[ItemTable, ...]


class ParsedItem(NamedTuple):
    """An item as it was read from a list, with the typed weight or the table's row behind it."""

    item: Item
    typed: Measurement | None = None
    listed: Equipment | None = None
    # Whether the text gave a number.
    counted: bool = False
    # No list has its name and no weight was typed. `near` has the spellings that it may stand for.
    unknown: bool = False
    near: Corrections | None = None
    # It is in the item before it, as the coins of `pouch of 50gp` are.
    in_previous: bool = False


def item_from(listed: Equipment, quantity: int = 1) -> Item:
    source = listed.source + (f"'s {listed.listed_as.lower()}" if listed.listed_as else "")
    return with_facts(Item(listed.name, listed.each, quantity, source=source), listed)


def with_facts(item: Item, known: Equipment | Item | None) -> Item:
    """Gives an item the worth, interior and Strength of a known one, and keeps its weight."""
    if known is None:
        return item
    return replace(
        item, worth=known.worth, interior=known.interior, sets_strength=known.sets_strength
    )


@lru_cache(maxsize=256)
def known_items(ruleset: Ruleset) -> ItemTable:
    """Lists every item. Of several games in play, the one with the fullest list is the table's."""
    tables = {game: game.loads.items(ruleset.rulings) for game in ruleset.installed if game.loads}
    games = {game: tuple(editions) for game, editions in tables.items() if editions}
    ranked = sorted(games, key=lambda game: -len(games[game][0].items))
    own = next((game for game in ranked if game in ruleset.systems), None)
    return _merged(games[own] if own else (), *(games[game] for game in ranked if game is not own))


@lru_cache(maxsize=32)
def _merged(own: _Editions, *others: _Editions) -> ItemTable:
    items = [_priced(item, others) for item in own[0].items] if own else []
    items += [_estimated(item) for table in own[1:] for item in table.items]
    for row in read_table(__file__, "items_estimated.csv"):
        each, names = Estimate(row["weight_lb"]) * POUND, split_cell(row["also_called"])
        interior = Interior(Estimate(row["holds_lb"]) * POUND) if row["holds_lb"] else None
        items.append(Equipment(row["name"], each, OUR_ESTIMATE, names, interior=interior))
    # A longer list than the table's own comes before the bestiary, whose bell hangs in a church.
    fuller = [game for game in others[:1] if not own or len(game[0].items) > len(own[0].items)]
    items += _borrowed(*fuller)
    own_sources = {item.source for table in own for item in table.items}
    items += _things(ItemTable([*items]), own_sources)
    return ItemTable([*items, *_borrowed(*others[len(fuller) :])])


def _priced(item: Equipment, others: Sequence[_Editions]) -> Equipment:
    """Gives an item that its own game does not price the price that another game prints."""
    alike = (table.find(item.name) for game in others for table in game if item.worth is None)
    return replace(item, worth=next((found.worth for found in alike if found), item.worth))


def _estimated(item: Equipment) -> Equipment:
    return replace(item, each=estimated_if(bool(item.each), item.each))


def _borrowed(*games: _Editions) -> Iterator[Equipment]:
    """Yields other games' items as estimates. A `sword` keeps its name, and is no Longsword."""
    for item in (_estimated(item) for game in games for table in game for item in table.items):
        apart = [name for name in item.other_names if _is_a_name_apart(name, item)]
        yield replace(item, other_names=tuple(n for n in item.other_names if n not in apart))
        for name in apart:
            yield replace(item, name=name.capitalize(), other_names=(), listed_as=item.name)


def _is_a_name_apart(name: str, item: Equipment) -> bool:
    """Tells a player's own word from a printed spelling, and from "coil of rope" for Rope."""
    same = any(loose_key(form) in loose_key(name) for form in (item.name, *singulars(item.name)))
    return name[0].islower() and not (
        same or item.name.lower() in singulars(name) or suit_kind(item.name)
    )


def _things(listed: ItemTable, own_sources: set[str]) -> Iterator[Equipment]:
    """Yields the bestiary's things. One that is `listed` already only lends it more names."""
    for entry in (entry for entry in entries() if entry.kind == "thing"):
        source = " and ".join(entry.sources_of("weight"))
        each = estimated_if(source not in own_sources, Fraction(entry.row["weight_kg"]))
        names, interior = tuple(entry.other_names), _INTERIORS.get(entry.name)
        thing = Equipment(entry.name, each, source or OUR_ESTIMATE, names, interior=interior)
        meant = listed.find(entry.name)
        if meant and (source or meant.each == each):
            thing = replace(meant, other_names=(entry.name, *thing.other_names))
        # A gold ring weighs what a ring does, but its metal says what it is worth.
        for name in sorted(_METALWORK.intersection(thing.other_names)):
            yield replace(thing, name=name.capitalize(), other_names=())
        yield thing
