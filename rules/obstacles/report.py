"""Reports who gets past an obstacle, with a row for each outcome."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

from rules.changes.estimates import with_likely_body
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.ruleset import Ruleset
from rules.core.several import called, merged, named_together
from rules.obstacles.passage import Obstacle, Passage
from rules.obstacles.verdicts import Attempt
from rules.text.phrase import Phrase, Text, joined
from rules.units import length, weight

_SIDES = {"width": "{} wide", "height": "{} high", "depth": "{} deep"}
_MOST_NAMED = 4


def obstacle_report(
    obstacle: Obstacle, creatures: Sequence[Creature], ruleset: Ruleset
) -> tuple[Report, list[Passage]]:
    """Answers for each creature that it can, and names those that lack a measurement."""
    passages, passers, lacking = [], [], []
    for creature in creatures:
        measured = with_likely_body(creature, ruleset)
        try:
            passages.append(Attempt(measured, obstacle, ruleset).passage())
            passers += [measured] * bool(passages[-1].passes)
        except MissingMeasurement as missing:
            lacking.append(Finding(called(creature), f"needs {missing.needs}"))
    ordered = sorted(passages, key=lambda passage: (passage.passes is None, not passage.passes))
    rows = merged([*(passage.finding for passage in ordered), *lacking])
    unsettled = len(lacking) + sum(passage.passes is None for passage in passages)
    who: Text = named_together(map(called, passers)) if passers else "nobody"
    if len(passers) == len(creatures) > 1:
        who = "everyone"
    elif len(passers) > _MOST_NAMED:
        who = f"{len(passers)} of {len(creatures)}"
    elif unsettled and not passers:
        who = "not settled"
    lead: list[Finding[Any]] = [Finding("Gets past", len(passers), who)] * (len(creatures) > 1)
    if obstacle.kind == "weight" and obstacle.weight:
        lead += _together(passages, obstacle.weight)
    notes = list(_notes(obstacle, passers, ruleset))
    return Report(_title(obstacle), [Section(None, [*lead, *rows])], notes), passages


def _title(obstacle: Obstacle) -> Text:
    sides = [
        Phrase(words, obstacle.typed.get(value) or length(value))
        for side, words in _SIDES.items()
        if (value := getattr(obstacle, side))
    ]
    if obstacle.weight:
        words = "goes off at {}" if obstacle.kind == "trigger" else "holds {}"
        sides = [Phrase(words, obstacle.typed.get(obstacle.weight) or weight(obstacle.weight))]
    return Phrase("{}: {}", obstacle.name.capitalize(), joined(sides))


def _together(passages: Sequence[Passage], limit: Fraction) -> list[Finding[int]]:
    loads = sorted(each.weight for each in passages if each.weight and each.weight <= limit)
    if len(loads) < 2:
        return []
    most, safe = (sum(total <= limit for total in accumulate(way)) for way in (loads, loads[::-1]))
    text = f"any {safe} of those" if safe > 1 else "one at a time"
    if safe == len(loads):
        text = f"all {safe} of those"
    elif most > safe:
        text += f", or the lightest {most}"
    steps = [Phrase("The lightest {} weigh {}", most, weight(sum(loads[:most], Fraction(0))))]
    return [Finding("Together", most, text, steps)]


def _notes(obstacle: Obstacle, passers: Sequence[Creature], ruleset: Ruleset) -> Iterator[Text]:
    rulings = ruleset.rulings
    if obstacle.kind == "opening":
        yield "Fit is about right: our estimate, not a game's rule."
    for game in ruleset.systems:
        if obstacle.kind == "opening" and obstacle.width:
            hampered: dict[str, list[Text]] = {}
            for creature in passers:
                with suppress(MissingMeasurement):
                    if effect := game.obstacles.cramped(creature, obstacle.width, rulings):
                        hampered.setdefault(effect, []).append(called(creature))
            for effect, names in hampered.items():
                who = "all who fit" if len(names) == len(passers) > 1 else named_together(names)
                yield Phrase("{}: {} for {}.", game.name, effect, who)
        elif obstacle.kind in ("height", "gap") and (needs := game.obstacles.leap_needs):
            yield Phrase("Jumps are by {}, and need {}.", game.name, needs)
    if obstacle.kind == "gap" and not any(game.obstacles.leap_needs for game in ruleset.systems):
        yield "No game in play has a rule for jumps, so the GM decides."
