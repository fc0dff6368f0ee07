"""Decides how one creature fares at an obstacle, by a game's rule or else by its body."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.bestiary import entry_of, shape_of
from rules.bestiary.identify import built_like
from rules.core.common_traits import RACE
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.obstacle_rulings import HOLDING, OPENING, REACHING, WADING
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling
from rules.core.several import called
from rules.core.typical import typical_of
from rules.inventory.weighing import carried_weight, scales_at
from rules.loads.load import LoadEntry
from rules.obstacles.passage import Obstacle, Passage
from rules.queries.board import how_it_fell
from rules.queries.figures import drawable, figure_of
from rules.text.phrase import Phrase, Strong, Text
from rules.units import Estimate, length, weight

_HEAD_CARRIED_LOW, _SHOULDERS_DRAWN_IN, _STRIDE = (
    Fraction("0.85"),
    Fraction("0.85"),
    Fraction("0.4"),
)
_LEGLESS = ("snake", "worm", "coiled creature")
_ON_ITS_SIDE = "crawls sideways"
# Nobody whose jump is unknown is thought to gain more metres than this by it.
_HIGHEST_JUMP = 3
# A build outside this range comes of something other than flesh, and says nothing of breadth.
_BUILDS = (0.5, 2)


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


def _is_rigid(creature: Creature) -> bool:
    """Tells whether it is a thing, a statue or turned to stone, and so neither bends nor moves."""
    of_stone = RACE.of(creature) == "statue" or "petrified" in creature.states
    return of_stone or shape_of(creature).posture == "thing"


@dataclass
class Attempt:
    """Takes one creature to an obstacle. Each method may raise `MissingMeasurement`."""

    creature: Creature
    obstacle: Obstacle
    ruleset: Ruleset

    def passage(self) -> Passage:
        obstacle = self.obstacle
        if obstacle.weight:
            return self._weigh(obstacle.weight)
        if obstacle.width and obstacle.height:
            return self._fit(obstacle.width, obstacle.height)
        if self._is_helpless():
            return self._found("must be carried", False, REACHING)
        if "fly" in (modes := self._modes()):
            return self._found("flies", True, REACHING)
        if obstacle.depth:
            return self._wade(obstacle.depth, "swim" in modes)
        return self._leap(obstacle.height or obstacle.width or Fraction(0), "climb" in modes)

    def _is_helpless(self) -> bool:
        return bool(self.creature.states or how_it_fell(self.creature, self.ruleset))

    def _modes(self) -> Collection[str]:
        creature, games = self.creature, self.ruleset.systems
        if self._is_helpless() or (_is_rigid(creature) and shape_of(creature).posture != "thing"):
            return ()
        known = (game.obstacles.modes(creature, self.ruleset.rulings) for game in games)
        grounded = {"fly" for game in games if game.wounds.cannot_fly(creature)}
        return set(next(filter(None, known), built_like(creature).moves)) - grounded

    def _found(
        self,
        verdict: str,
        passes: bool | None,
        ruling: Ruling,
        detail: Text | None = None,
        source: Finding[Any] | None = None,
        **measures: Fraction,
    ) -> Passage:
        creature = self.creature
        text = Phrase("{} · {}", Strong(verdict), detail) if detail else Strong(verdict)
        steps = [source.line, *source.steps] if source else []
        cited = [ruling, *(source.rulings if source else ())]
        finding = Finding(called(creature), verdict, text, steps, cited)
        figure = figure_of(creature) if drawable(creature) else None
        return Passage(figure, verdict, passes, finding, **measures)

    def _by_shape(self, sizes: dict[str, Fraction], *names: str) -> Finding[str]:
        steps = [Phrase("{}: {}", name.capitalize(), length(sizes[name])) for name in names]
        return Finding("Shape", shape_of(self.creature).name, steps=steps)

    def _fit(self, width: Fraction, height: Fraction) -> Passage:
        creature = self.creature
        entry, shape = entry_of(creature), shape_of(creature)
        family, made_of = (entry.family, entry.row["made_of"]) if entry else ("", "")
        formless = shape.name in ("blob", "swarm", "elemental") and not typical_of(creature)
        rigid = _is_rigid(creature)
        if family == "ooze" or made_of == "air" or (formless and not (made_of or rigid)):
            return self._found("flows", True, OPENING)
        sizes = measures_of(creature)
        broad, narrow, tall = sizes["breadth"], sizes["narrowest"], sizes["height"]
        stooped, low = min(sizes["stooped"], tall), min(sizes["lowest"], tall)
        if rigid:
            deep = narrow if shape.posture == "upright" else sizes["length"]
            least, middle, _ = sorted([broad, tall, deep])
            ways = [("fits", broad, tall), ("fits", least, middle), ("fits", middle, least)]
        elif shape.posture == "upright":
            prone = max(broad * _SHOULDERS_DRAWN_IN, narrow)
            ways = [("walks", broad, tall), ("stoops", broad, stooped)]
            ways += [("squeezes", narrow, stooped), ("crawls", prone, low)]
            ways += [(_ON_ITS_SIDE, low, prone)]
        else:
            gait = "walks" if sizes["mouth"] and shape.name not in _LEGLESS else "fits"
            ways = [(gait, broad, max(tall * _HEAD_CARRIED_LOW, stooped))]
            ways += [("stoops", broad, stooped)] * (gait == "walks")
            ways += [
                ("squeezes", narrow, stooped),
                ("crawls" if gait == "walks" else "squeezes", narrow, low),
            ]
        source = self._by_shape(sizes, "height", "stooped", "lowest", "breadth", "narrowest")
        fitting = [way for way in ways if way[1] <= width and way[2] <= height]
        nearest = min(ways, key=lambda way: max(way[1] / width, way[2] / height))
        verdict, wide, high = fitting[0] if fitting else ("too big", *nearest[1:])
        if fitting and not rigid and self._is_helpless():
            verdict = "can be dragged"
        tight = (wide, width, "wide") if wide / width > high / height else (high, height, "high")
        needs = Phrase("{} {}", length(tight[0], [tight[1]]), tight[2])
        detail = None if fitting else Phrase("needs {}", needs)
        return self._found(verdict, bool(fitting), OPENING, detail, source, width=wide, height=high)

    def _wade(self, depth: Fraction, swims: bool) -> Passage:
        if _is_rigid(self.creature):
            return self._found("floats" if swims else "no rule", swims or None, WADING)
        sizes = measures_of(self.creature)
        mouth, source = sizes["mouth"], self._by_shape(sizes, "height", "mouth")
        if swims and mouth <= depth:
            return self._found("swims", True, WADING, height=mouth)
        verdict = "wades" if mouth > depth else "must swim"
        detail = Phrase("mouth {} up", length(mouth, [depth]))
        return self._found(verdict, mouth > depth, WADING, detail, source, height=mouth)

    def _leap(self, distance: Fraction, climbs: bool) -> Passage:
        if _is_rigid(self.creature):
            return self._found("no rule", None, REACHING)
        upward = self.obstacle.kind == "height"
        side, verb = ("height", "reaches") if upward else ("width", "jumps")
        climbing = self._found("climbs", True, REACHING) if climbs and upward else None
        for game in self.ruleset.systems:
            if leap := game.obstacles.leap(self.creature, upward, self.ruleset.rulings):
                (far, words), how = (leap.running, "running")
                if leap.standing[0] >= distance:
                    (far, words), how = (leap.standing, "standing")
                if far < distance and climbing:
                    return climbing
                detail = Phrase("{}, {} jump" if upward else "{} {}", words, how)
                verdict = verb if far >= distance else "falls short"
                return self._found(
                    verdict, far >= distance, REACHING, detail, leap.source, **{side: far}
                )
        needs = next(filter(None, (g.obstacles.leap_needs for g in self.ruleset.systems)), None)
        if not upward:
            stride = (
                measures_of(self.creature)["height"] * _STRIDE if drawable(self.creature) else 0
            )
            if stride >= distance:
                detail = Phrase("stride {}", length(Estimate(stride), [distance]))
                return self._found("steps over", True, REACHING, detail)
            return self._found(f"needs {needs}" if needs else "no rule", None, REACHING)
        sizes = measures_of(self.creature)
        reach, source = sizes["reach"], self._by_shape(sizes, "height", "reach")
        if reach < distance and climbing:
            return climbing
        verdict = verb if reach >= distance else "falls short"
        detail = Phrase("{} standing", length(reach, [distance]))
        if needs and reach < distance <= reach + _HIGHEST_JUMP:
            return self._found("must jump", None, REACHING, detail, source, height=reach)
        return self._found(verdict, reach >= distance, REACHING, detail, source, height=reach)

    def _weigh(self, limit: Fraction) -> Passage:
        scales = scales_at(self.ruleset)
        flies = "fly" in self._modes()
        if flies and not self.creature.body.weight:
            return self._found("flies", True, HOLDING)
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
        return self._found(verdict, passes, HOLDING, detail, laden, weight=total)
