"""Words an encounter's board: a row for alike foes, with what the games in play need."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rules.core.creature import Creature, MissingMeasurement
from rules.core.ruleset import Ruleset
from rules.core.several import named_together, set_apart
from rules.core.system import Gauge, System
from rules.reading.foes import kind_of
from rules.text.phrase import Phrase, Strong, Text, joined, show

_BAR_CELLS = 5
# With more kinds than this, those that have the same facts and no health share a row.
_KINDS_APART = 4


class Row(NamedTuple):
    """Holds one line of the board, and the places in the list of the foes that share it."""

    places: Sequence[int]
    text: Text
    takes_hits: bool


def board_rows(
    foes: Sequence[Creature], party: Sequence[Creature], ruleset: Ruleset, hidden: Collection[int]
) -> list[Row]:
    """Gives alike foes of one kind one row, and then a row to what holds for all who stand."""
    states: list[tuple[list[Text], list[Text]]] = []
    # Most foes are alike but for their names, and each is weighed against the whole party.
    for unnamed, alike in groupby(foes, lambda foe: replace(foe, name=None)):
        states += [_bars_and_facts(unnamed, party, ruleset)] * len(list(alike))
    names = [foe.name or "" for foe in foes]
    crowded = len(set(map(kind_of, names))) > _KINDS_APART
    groups = defaultdict(list)
    for place, (foe, (bars, facts)) in enumerate(zip(foes, states, strict=True)):
        kind = None if crowded and not wounding_game(foe, ruleset) else kind_of(names[place])
        groups[kind, show(joined(bars + facts)), place in hidden].append(place)
    standing = [first for first, *_ in groups.values() if not how_it_fell(foes[first], ruleset)]
    own, shared = set_apart([states[first][1] for first in standing], lambda fact: fact)
    own_facts = dict(zip(standing, own, strict=True))
    rows = []
    for places in groups.values():
        first, name = places[0], named_together(names[place] for place in places)
        bars, facts = states[first]
        lead = Strong(name) if first in standing else Phrase("~~{}~~", name)
        parts = [joined([lead, *bars[:1]], " "), *bars[1:], *own_facts.get(first, facts)]
        text = joined([*parts, "hidden"] if first in hidden else parts, " · ")
        takes_hits = first in standing and wounding_game(foes[first], ruleset) is not None
        rows.append(Row(places, text, takes_hits))
    return [*rows, Row((), Phrase("Each: {}", joined(shared, " · ")), False)] if shared else rows


def board_title(name: str, foes: Sequence[Creature], ruleset: Ruleset) -> Phrase:
    if fallen := sum(1 for foe in foes if how_it_fell(foe, ruleset)):
        return Phrase("{}: {} of {} standing", name, len(foes) - fallen, len(foes))
    return Phrase("{}: {} {}", name, len(foes), "foe" if len(foes) == 1 else "foes")


def wounding_game(foe: Creature, ruleset: Ruleset) -> System | None:
    """Finds the game in play whose rules a hit on this foe follows."""
    fallback = next((game for game in ruleset.systems if game.wounds.wounds_anyone), None)
    return next((game for game in ruleset.systems if game.wounds.claims(foe)), fallback)


def how_it_fell(creature: Creature, ruleset: Ruleset) -> str | None:
    """Gives a word such as "dead" for a creature that is out of the fight."""
    gauges = (
        _gauge(creature, game, ruleset) for game in ruleset.systems if game.wounds.hurt(creature)
    )
    return next((gauge.fallen for gauge in gauges if gauge and gauge.fallen), None)


def _gauge(foe: Creature, game: System, ruleset: Ruleset) -> Gauge | None:
    with suppress(MissingMeasurement):
        return game.wounds.gauge(foe, ruleset.rulings)
    return None


def _bar(gauge: Gauge) -> Text:
    """Draws health as a bar, which is full only if none is lost, and empty only if all is."""
    figures = f"{gauge.left}/{gauge.full} {gauge.unit}"
    if gauge.left == gauge.full:
        return f"{'▰' * _BAR_CELLS} {figures}"
    filled = min(max(round(_BAR_CELLS * gauge.left / gauge.full), 1), _BAR_CELLS - 1)
    return Phrase("{} {}", ("▰" * filled).ljust(_BAR_CELLS, "▱"), Strong(figures))


def _bars_and_facts(
    foe: Creature, party: Sequence[Creature], ruleset: Ruleset
) -> tuple[list[Text], list[Text]]:
    if fallen := how_it_fell(foe, ruleset):
        return [], [Strong(fallen)]
    own = wounding_game(foe, ruleset)
    games = [system for system in ruleset.systems if system is own or system.wounds.hurt(foe)]
    bars = [_bar(gauge) for game in games if (gauge := _gauge(foe, game, ruleset))]
    facts: list[Text] = []
    for system in ruleset.systems:
        with suppress(MissingMeasurement):
            facts += system.encounters.board(foe, party, ruleset.rulings)
    if not bars and not facts:
        facts = [foe.body.worded(key) for key in foe.body.dimensions[:1]]
    return bars, facts
