"""Works out who gets past an obstacle, by a game's rule or else by each creature's body."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

from rules.bestiary import entry_of, shape_of
from rules.bestiary.identify import built_like
from rules.changes.estimates import with_likely_body
from rules.core.common_traits import RACE
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.obstacle_rulings import HOLDING, OPENING, REACHING, WADING
from rules.core.ruleset import Ruleset
from rules.core.several import called, merged, named_together
from rules.core.shapes import Shape
from rules.core.typical import typical_of
from rules.inventory.weighing import carried_weight, scales_at
from rules.loads.load import LoadEntry
from rules.obstacles.passage import Obstacle, Passage
from rules.queries.board import how_it_fell
from rules.queries.figures import drawable, figure_of
from rules.text.phrase import Phrase, Strong, Text, Units, joined
from rules.units import Estimate, length, weight

_MOST_NAMED = 4
_HEAD_CARRIED_LOW = _SHOULDERS_DRAWN_IN = Fraction("0.85")
_STRIDE = Fraction("0.4")
_RULINGS = {"opening": OPENING, "water": WADING, "weight": HOLDING, "trigger": HOLDING}
_CARRIED = "must be carried"
_LEGLESS = ("snake", "worm", "coiled creature")
# Nobody whose jump is unknown is thought to gain more metres than this by it.
_HIGHEST_JUMP = 3
# A build outside this range comes of something other than flesh, and says nothing of breadth.
_BUILDS = (0.5, 2)
# Its verdict, and the width and height that it takes.
_Posture = tuple[str, Fraction, Fraction]


def obstacle_report(
    obstacle: Obstacle, creatures: Sequence[Creature], ruleset: Ruleset
) -> tuple[Report, list[Passage]]:
    """Answers for each creature that it can, and names those that lack a measurement."""
    passages, passers, lacking = [], [], []
    for creature in creatures:
        measured = with_likely_body(creature, ruleset)
        try:
            passages.append(_Attempt(measured, obstacle, ruleset).passage())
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
    limit = "goes off at {}" if obstacle.kind == "trigger" else "holds {}"
    wordings = {"width": "{} wide", "height": "{} high", "depth": "{} deep", "weight": limit}
    sides = [
        Phrase(words, obstacle.typed.get(value) or (weight if side == "weight" else length)(value))
        for side, words in wordings.items()
        if (value := getattr(obstacle, side))
    ]
    return Phrase("{}: {}", obstacle.name.capitalize(), joined(sides))


def _together(passages: Sequence[Passage], limit: Fraction) -> list[Finding[int]]:
    loads = sorted(each.weight for each in passages if each.weight and each.weight <= limit)
    if len(loads) < 2:
        return []
    most, safe = (sum(total <= limit for total in accumulate(way)) for way in (loads, loads[::-1]))
    text = f"any {safe} of those" if safe > 1 else "one at a time"
    if safe == len(loads):
        text = f"all {safe} of those" if safe > 2 else "both of those"
    elif most > safe:
        text += f", or the lightest {most}"
    steps = [Phrase("The lightest {} weigh {}", most, weight(sum(loads[:most], Fraction(0))))]
    return [Finding("Together", most, text, steps)]


def _notes(obstacle: Obstacle, passers: Sequence[Creature], ruleset: Ruleset) -> Iterator[Text]:
    if obstacle.kind == "opening":
        yield "Fit is about right: our estimate, not a game's rule."
    for game in ruleset.systems:
        if obstacle.kind == "opening" and obstacle.width:
            hampered: dict[str, list[Text]] = {}
            for creature in passers:
                with suppress(MissingMeasurement):
                    if effect := game.obstacles.cramped(creature, obstacle.width, ruleset.rulings):
                        hampered.setdefault(effect, []).append(called(creature))
            for effect, names in hampered.items():
                who = "all who fit" if len(names) == len(passers) > 1 else named_together(names)
                yield Phrase("{}: {} for {}.", game.name, effect, who)
        elif obstacle.kind in ("height", "gap") and (needs := game.obstacles.leap_needs):
            yield Phrase("Jumps are by {}, and need {}.", game.name, needs)
    if obstacle.kind == "gap" and not any(game.obstacles.leap_needs for game in ruleset.systems):
        yield "No game in play has a rule for jumps, so the GM decides."


def measures_of(creature: Creature) -> dict[str, Fraction]:
    """Estimates its height and length, and each of its shape's `clearances`, in metres."""
    figure, entry = figure_of(creature), entry_of(creature)
    shape, body = figure.shape, figure.body
    main = body[shape.measure] or figure.metres / shape.proportion(figure.dimension)
    main = Estimate(main * shape.body_share if figure.whole and body.length else main)
    is_flesh = not (entry and entry.row["made_of"]) and _BUILDS[0] < figure.breadth < _BUILDS[1]
    build = Fraction(f"{figure.breadth:.2f}") if is_flesh else 1
    sizes = {name: main * share for name, share in shape.clearances.items()}
    sizes["height"] = Estimate(body.height or main * shape.height)
    sizes["length"] = Estimate(body.length or main * shape.length)
    for name in ("breadth", "narrowest", *["lowest"] * (shape.posture != "four-legged")):
        sizes[name] *= build
    return sizes


def _postures(shape: Shape, sizes: dict[str, Fraction], rigid: bool) -> list[_Posture]:
    """Lists the ways in which a body may go through an opening, the easiest first."""
    broad, narrow, tall = sizes["breadth"], sizes["narrowest"], sizes["height"]
    stooped, low = min(sizes["stooped"], tall), min(sizes["lowest"], tall)
    squeezing = ("squeezes", narrow, stooped)
    if rigid:
        deep = narrow if shape.posture == "upright" else sizes["length"]
        least, middle, _ = sorted([broad, tall, deep])
        return [("fits", broad, tall), ("fits", least, middle), ("fits", middle, least)]
    if shape.posture == "upright":
        prone = max(broad * _SHOULDERS_DRAWN_IN, narrow)
        standing = [("walks", broad, tall), ("stoops", broad, stooped), squeezing]
        return [*standing, ("crawls", prone, low), ("crawls sideways", low, prone)]
    high = max(tall * _HEAD_CARRIED_LOW, stooped)
    if not sizes["mouth"] or shape.name in _LEGLESS:
        return [("fits", broad, high), squeezing, ("squeezes", narrow, low)]
    return [("walks", broad, high), ("stoops", broad, stooped), squeezing, ("crawls", narrow, low)]


class _Attempt:
    """Takes one creature to an obstacle. Each method may raise `MissingMeasurement`."""

    def __init__(self, creature: Creature, obstacle: Obstacle, ruleset: Ruleset) -> None:
        self.creature, self.obstacle, self.ruleset = creature, obstacle, ruleset
        self.shape = shape_of(creature)
        self.helpless = bool(creature.states or how_it_fell(creature, ruleset))
        # What is rigid neither bends nor moves.
        of_stone = RACE.of(creature) == "statue" or "petrified" in creature.states
        self.rigid = of_stone or self.shape.posture == "thing"

    def passage(self) -> Passage:
        obstacle = self.obstacle
        if obstacle.weight:
            return self._weigh(obstacle.weight)
        if obstacle.width and obstacle.height:
            return self._fit(obstacle.width, obstacle.height)
        if self.helpless:
            return self._found(_CARRIED, False)
        if "fly" in (modes := self._modes()):
            return self._found("flies", True)
        if obstacle.depth:
            return self._wade(obstacle.depth, "swim" in modes)
        if self.rigid:
            return self._found("no rule", None)
        return self._leap(obstacle.height or obstacle.width or Fraction(0), "climb" in modes)

    def _modes(self) -> Collection[str]:
        creature, games = self.creature, self.ruleset.systems
        if self.helpless or (self.rigid and self.shape.posture != "thing"):
            return ()
        known = (game.obstacles.modes(creature, self.ruleset.rulings) for game in games)
        grounded = {"fly" for game in games if game.wounds.cannot_fly(creature)}
        return set(next(filter(None, known), built_like(creature).moves)) - grounded

    def _found(
        self,
        verdict: str,
        passes: bool | None,
        detail: Text | None = None,
        source: Finding[Any] | None = None,
        **measures: Fraction,
    ) -> Passage:
        creature = self.creature
        text = Phrase("{} · {}", Strong(verdict), detail) if detail else Strong(verdict)
        steps = [source.line, *source.steps] if source else []
        # Only the ruling on reach speaks of the fallen.
        ruling = REACHING if verdict == _CARRIED else _RULINGS.get(self.obstacle.kind, REACHING)
        cited = [ruling, *(source.rulings if source else ())]
        finding = Finding(called(creature), verdict, text, steps, cited)
        figure = figure_of(creature) if drawable(creature) else None
        return Passage(figure, verdict, passes, finding, **measures)

    def _measured(self, *names: str) -> tuple[dict[str, Fraction], Finding[str]]:
        """Gives its measures, and a finding whose steps show its height and those named."""
        sizes = measures_of(self.creature)
        steps = [Phrase("{}: {}", name.title(), length(sizes[name])) for name in ("height", *names)]
        return sizes, Finding("Shape", self.shape.name, steps=steps)

    def _fit(self, width: Fraction, height: Fraction) -> Passage:
        entry, typical = entry_of(self.creature), typical_of(self.creature)
        family, made_of = (entry.family, entry.row["made_of"]) if entry else ("", "")
        formless = self.shape.name in ("blob", "swarm", "elemental") and not typical
        if family == "ooze" or made_of == "air" or (formless and not (made_of or self.rigid)):
            return self._found("flows", True)
        sizes, source = self._measured("stooped", "lowest", "breadth", "narrowest")
        postures = _postures(self.shape, sizes, self.rigid)
        for posture, wide, high in postures:
            if wide <= width and high <= height:
                verdict = "can be dragged" if self.helpless and not self.rigid else posture
                return self._found(verdict, True, None, source, width=wide, height=high)
        _, wide, high = min(postures, key=lambda way: max(way[1] / width, way[2] / height))
        is_wide = wide / width > high / height
        need, room, way = (wide, width, "wide") if is_wide else (high, height, "high")
        detail = Phrase("needs {} {}", length(need, [room]), way)
        # An opening of a usual size is shown round too, and may round to the same figure.
        if any(length(Estimate(need)).show(units) == length(room).show(units) for units in Units):
            detail = Phrase("only just too {}", way)
        return self._found("too big", False, detail, source, width=wide, height=high)

    def _wade(self, depth: Fraction, swims: bool) -> Passage:
        if self.rigid:
            return self._found("floats" if swims else "no rule", swims or None)
        sizes, source = self._measured("mouth")
        mouth = sizes["mouth"]
        if swims and mouth <= depth:
            return self._found("swims", True, height=mouth)
        verdict = "wades" if mouth > depth else "must swim"
        detail = Phrase("mouth {} up", length(mouth, [depth]))
        return self._found(verdict, mouth > depth, detail, source, height=mouth)

    def _leap(self, distance: Fraction, climbs: bool) -> Passage:
        creature, upward = self.creature, self.obstacle.kind == "height"
        games = [game.obstacles for game in self.ruleset.systems]
        needs = next((game.leap_needs for game in games if game.leap_needs), None)
        leaps = (game.leap(creature, upward, self.ruleset.rulings) for game in games)
        if leap := next(filter(None, leaps), None):
            how = "standing" if leap.standing[0] >= distance else "running"
            far, words = leap.standing if how == "standing" else leap.running
            detail, source = Phrase("{}, {} jump" if upward else "{} {}", words, how), leap.source
        elif upward:
            sizes, source = self._measured("reach")
            far, detail = sizes["reach"], Phrase("{} standing", length(sizes["reach"], [distance]))
        else:
            stride = measures_of(creature)["height"] * _STRIDE if drawable(creature) else 0
            if stride < distance:
                return self._found(f"needs {needs}" if needs else "no rule", None)
            detail = Phrase("stride {}", length(Estimate(stride), [distance]))
            return self._found("steps over", True, detail)
        side, verb = ("height", "reaches") if upward else ("width", "jumps")
        if far >= distance:
            return self._found(verb, True, detail, source, **{side: far})
        if upward and climbs:
            return self._found("climbs", True)
        if needs and not leap and distance <= far + _HIGHEST_JUMP:
            return self._found("must jump", None, detail, source, height=far)
        return self._found("falls short", False, detail, source, **{side: far})

    def _weigh(self, limit: Fraction) -> Passage:
        scales = scales_at(self.ruleset)
        flies = "fly" in self._modes()
        if flies and not self.creature.body.weight:
            return self._found("flies", True)
        laden = LoadEntry(self.creature).weighed(scales)
        total, trigger = laden.value, self.obstacle.kind == "trigger"
        detail = Phrase("at least {}" if laden.at_least else "{}", weight(total, [limit]))
        passes = total < limit if trigger else total <= limit
        verdict = "crosses" if passes else "sets it off" if trigger else "too heavy"
        if flies and not passes:
            verdict, passes = "flies", True
            detail = Phrase("but {} on foot", detail)
        elif not (passes or trigger) and total - limit <= carried_weight(self.creature, scales):
            verdict = "must drop"
            detail = Phrase("{} of gear", weight(total - limit, [Fraction(0)], exact=True))
        return self._found(verdict, passes, detail, laden, weight=total)
