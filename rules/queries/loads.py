"""Reads one entry of a load, and suggests some."""

from collections.abc import Mapping
from contextlib import suppress

from rules.bestiary.items import find_item, find_lot
from rules.bestiary.items_table import item_names
from rules.core.burden import Part
from rules.core.ruleset import Ruleset
from rules.queries.lookup import look_up
from rules.text.names import closest, loose_key, quoted
from rules.text.refusal import Corrections, Refusal
from rules.units import Kind, Measurement, looks_like_measurements, parse_load, readings


def read_weight(text: str) -> Measurement:
    """Refuses coins, which are counted, since games weigh them differently."""
    if (item := find_item(text)) and item.coin:
        raise Refusal("Coins are counted, not weighed.")
    return parse_load(text)


def find_part(text: str, counted: bool, ruleset: Ruleset) -> Part | None:
    """A weight, else coins or a listed item, else a built-in creature, else a weighed item."""
    with suppress(Refusal):
        return Part(read_weight(text))
    name, _, kind = text.rpartition(" · ")
    if kind in ruleset.catalogues and (chosen := ruleset.catalogues[kind].find(name)):
        return Part(chosen)
    lot = find_lot(text, counted)
    if lot and not lot.typed:
        return Part(lot.item)
    with suppress(Refusal):
        found = look_up(text, ruleset)
        if found and (found[0].name or (found[0].body.weight and not lot)):
            return Part(found[0])
    return Part(lot.item) if lot else None


def suggest_loads(text: str) -> list[str]:
    weights = [one.typed for one in readings(text, Kind.WEIGHT, may_be_zero=True)]
    key = loose_key(text)
    items = (name for known, name in item_names().items() if key and known.startswith(key))
    return [*weights, *dict.fromkeys(items)]


def no_such_load(text: str, ruleset: Ruleset, saved: Mapping[str, str]) -> Refusal:
    """`saved` takes the loose keys of saved characters to their names."""
    names = dict(item_names())
    for catalogue in ruleset.catalogues_in_play:
        names |= catalogue.names()
    if looks_like_measurements(text):
        try:
            parse_load(text)
        except Refusal as misread:
            return misread
    if near := closest(text, {**names, **saved}):
        return Refusal(
            "I know no item or creature called {}. Did you mean {}?",
            quoted(text, 30),
            Corrections(text, near),
        )
    return Refusal(
        "I know no item or creature called {}. Give its weight, as in `idol 40lb` or `800gp`.",
        quoted(text, 30),
    )
