"""Finds what a load may hold besides saved characters, and suggests some."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules import limits
from rules.bestiary.identify import entry_named, is_thing
from rules.core.common_traits import RACE
from rules.core.creature import Body, Creature, Working, within_limits
from rules.core.ruleset import Ruleset
from rules.core.trait import in_range
from rules.inventory.gear import Item
from rules.inventory.known_items import ParsedItem, known_items
from rules.inventory.weighing import scales_at, weigh_items
from rules.loads.load import LoadEntry
from rules.reading.creatures import Found, creature_sources, has_modifiers, look_up
from rules.reading.items import ItemSources, no_whole_lengths, typed_weight
from rules.reading.modifying import MATERIALS, MODIFIERS
from rules.reading.resolver import COUNTS, Source
from rules.reading.scanner import Entry, Part, completions, is_a_list
from rules.reading.suggestions import faulty_measurement, is_among, keeping_the_count, with_coins
from rules.text.names import closest, cut_short, loose_key, quoted
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, parse_load, readings

Carried = Measurement | Item | Creature


def load_sources(ruleset: Ruleset) -> list[Source[list[Carried]]]:
    """Lists the sources of a load: coins, listed items, weights, creatures and weighed items."""
    items = ItemSources(ruleset)

    def item(parsed: ParsedItem, _: Entry) -> list[Carried] | None:
        is_a_creature = parsed.listed and parsed.listed.category == "livestock"
        return None if is_a_creature else [parsed.item]

    def listed_with_modifiers(entry: Entry) -> list[Carried] | None:
        known = entry_named(entry.words) if entry.modifiers else None
        is_an_item = entry.modifiers and items.table.find(entry.words)
        parsed = is_an_item and not (known and known.kind != "thing") and items.modified.find(entry)
        return [parsed.item] if parsed else None

    def weighed(parsed: ParsedItem, entry: Entry) -> list[Carried] | None:
        found = look_up(entry.words, ruleset) if has_modifiers(entry.words, ruleset) else None
        return None if found and not is_thing(found[0]) else item(parsed, entry)

    def bare_weight(entry: Entry) -> list[Carried] | None:
        typed = None if entry.words else typed_weight(entry)
        return [ruleset.at_its_coin(typed)] if typed else None

    def creature(found: Found, entry: Entry) -> list[Carried] | None:
        # `dwarf 4ft, 40lb` is two loads, and `idol 5lb` is an item that keeps its name.
        if entry.words and entry.measurements and is_a_list(entry.text):
            return None
        if items.table.find(entry.words) and typed_weight(entry):
            return None
        return [found[0]] if entry.words or found[0].body.weight else None

    return [
        items.coins.then(item),
        items.listed.then(item),
        items.filled.then(lambda both, _: [parsed.item for parsed in both]),
        items.in_bulk.then(item),
        Source(listed_with_modifiers, items.modified.reads),
        Source(bare_weight, COUNTS | Part.MEASUREMENTS | Part.COMMA),
        *(source.then(creature) for source in creature_sources(ruleset)),
        items.weighed.then(weighed),
    ]


def load_entry(what: Carried, entry: Entry) -> LoadEntry:
    """Counts what an entry names. There may be any number of coins, or none."""
    count = 1 if entry.count is None else entry.count
    if isinstance(what, Item) and what.coin:
        return LoadEntry(replace(what, quantity=what.quantity * count))
    fallen = any(modifier.fells for modifier in entry.modifiers)
    dead = any(modifier.rows[0]["effect"] == "dead" for modifier in entry.modifiers)
    return LoadEntry(what, in_range("A count", count, 1, limits.QUANTITY), fallen, dead)


def things_as_bodies(ruleset: Ruleset) -> list[Source[Creature]]:
    """Lists sources that weigh items, such as `7 gallons of water`, as one body with its count."""
    items, scales = ItemSources(ruleset), scales_at(ruleset)

    def body(found: ParsedItem | list[ParsedItem], entry: Entry) -> Creature | None:
        first, *held = (parsed.item for parsed in (found if isinstance(found, list) else [found]))
        parts = [first] if first.interior and first.interior.weightless else [first, *held]
        count = in_range("A count", 1 if entry.count is None else entry.count, 1, limits.QUANTITY)
        total = weigh_items("", [replace(i, quantity=i.quantity * count) for i in parts], scales)
        if not total.value:
            return None
        name = entry.text.capitalize() if held or count > 1 else first.counted
        cited = [MATERIALS] if " kg/m³" in (first.source or "") else []
        cited += [MODIFIERS] if entry.modifiers else []
        weighed = Body().with_value("weight", within_limits("weight", total.value))
        weighed = weighed.explained("weight", Working(total.steps, [*total.rulings, *cited]))
        return Creature(cut_short(name, limits.NAME_CHARACTERS), weighed, {RACE.key: "sack"})

    sources: list[Source[Any]] = [items.listed, items.filled, items.in_bulk, items.modified]
    return [source.then(body) for source in sources]


def suggest_loads(text: str, ruleset: Ruleset) -> list[str]:
    weights = [weight.typed for weight in readings(text, Kind.WEIGHT, may_be_zero=True)]
    names = known_items(ruleset).names.values()

    def suggest(typed: str) -> list[str]:
        key = loose_key(typed)
        return [name for name in names if key and loose_key(name).startswith(key)]

    return [*weights, *completions(text, suggest)]


def no_such_load(entry: Entry, ruleset: Ruleset, saved: Mapping[str, str]) -> Refusal:
    """Explains an unknown entry. `saved` maps the loose keys of saved names to those names."""
    names = dict(known_items(ruleset).names)
    for catalogue in ruleset.catalogues_in_play:
        names |= catalogue.names()
    lengths = no_whole_lengths(entry, known_items(ruleset))
    if misread := lengths or faulty_measurement(entry, names, parse_load):
        return misread
    problem = "I know no item or creature called {}. "
    near = with_coins(entry.words) or closest(entry.words, {**names, **saved})
    if near and not is_among(entry.words, names):
        meant = keeping_the_count(entry.words, near)
        return Refusal(problem + "Did you mean {}?", quoted(entry.words, 30), meant)
    advice = "Give its weight, as in `idol 40lb` or `800gp`."
    return Refusal(problem + advice, quoted(entry.text, 30))
