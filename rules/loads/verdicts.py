"""Works out one game's answer to /carry, for one bearer or for a team that shares the load."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.load_rules import CarryLimits, Findings, Speeds
from rules.core.rulings import Ruling
from rules.core.several import merged, set_apart
from rules.inventory.rulings import VEHICLES
from rules.loads.carry_limits import bearers_named, fastest, room_within, speeds_under, to_spare
from rules.loads.load import Load
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import weight
from rules.units.estimate import is_marginal

SHARED_LOAD = Ruling(
    "shared-load",
    "Carrying a load together",
    "Its weight can be shared in any proportion. The slowest bearer is kept as fast as possible, "
    "and then as few as possible slow down to that speed.",
    "Two can carry a body or a chest between them, with the stronger at the heavy end.",
)
DRAW = "Draw"
_YES, _NO = Strong("yes"), Strong("no")
Bearers = Sequence[CarryLimits]


def share(bearers: Bearers, load: Fraction) -> list[Fraction] | None:
    """Says what each bearer takes, or None if the load is more than they can carry."""
    present = [(bearer.speed_limit_with(), bearer.load.value) for bearer in bearers]
    shares = [stage.limit.value - own if stage else Fraction(0) for stage, own in present]
    if load <= (free := sum(shares)):
        return [room * load / free if free else room for room in shares]
    speeds = {stage.walking for bearer in bearers for stage in bearer.speed_limits}
    for speed in sorted((speed for speed in speeds if speed is not None), reverse=True):
        gains = [bearer.room_at(speed) - shares[at] for at, bearer in enumerate(bearers)]
        for at in sorted(range(len(gains)), key=gains.__getitem__, reverse=True):
            shares[at] += max(min(gains[at], load - sum(shares)), Fraction(0))
        if sum(shares) == load:
            return shares
    return None


class Answer(NamedTuple):
    """The `summary` opens with the verdict. The `details` are for when only one game answers."""

    summary: Sequence[Finding[Any]]
    details: Sequence[Finding[Any]] = ()
    notes: Sequence[Text] = ()


def for_one(bearers: Bearers, load: Load, added: Finding[Fraction]) -> Answer:
    """Says how one bearer fares with the load, which weighs `added`, on top of its own."""
    limits, extra = bearers[0], added.value
    spare, speeds = to_spare(limits, extra), speeds_under(limits, extra)
    parts = [*limits.carried, *([replace(added, label="Added")] if load else [])]
    shown = limits.scales.finding("Capacity", limits.capacity.value)
    capacity = replace(limits.capacity, label=shown.label, text=shown.text, short=shown.short)
    total, capacity = limits.scales.total("Load", parts), capacity.as_minor(False)
    speed = [fastest(speeds).as_minor(bool(load))] if speeds else []
    # What the first finding has said already is left off the first screen.
    summary: Findings
    if load and spare.value < 0:
        summary = [*_verdict(bearers, extra, None), spare.as_minor(), *speed, total, capacity]
    elif load:
        verdict = [*_verdict(bearers, extra, [extra]), *_riders(load, limits)]
        summary = [*verdict, spare, *speed, total, capacity]
    elif total.value or total.at_least:
        summary = [spare, *speed, total, capacity]
    else:
        summary = [capacity, *speed, spare.as_minor(), total]
    summary += filter(None, [limits.drawn])
    # The total has the working of each part, and stands for them on the first screen.
    details = [replace(part, steps=(), rulings=(), minor=True) for part in parts]
    details += [stage.limit for stage in limits.speed_limits[:-1]]
    details += filter(None, [limits.drag and limits.drag.limit.as_minor(bool(load)), limits.draw])
    return Answer(summary, details)


def for_team(bearers: Bearers, load: Load, added: Finding[Fraction]) -> Answer:
    """Says what each of several takes of the load or, with none, how much more each can carry."""
    rooms = [bearer.room_at() for bearer in bearers]
    if not load:
        together = bearers[0].scales.finding("To spare together", sum(rooms, Fraction(0)))
        return Answer([together, *_shares(bearers, rooms, at_most=True)])
    shares = share(bearers, added.value)
    lines = _shares(bearers, shares or rooms, at_most=shares is None)
    return Answer([*_verdict(bearers, added.value, shares), added.as_minor(False), *lines])


def drawn(bearers: Bearers, added: Finding[Fraction]) -> Answer:
    """Says whether those who can draw a vehicle can draw this one, whose own weight counts."""
    team = [(bearer, bearer.draw) for bearer in bearers if bearer.draw]
    most = _pooled("Draws up to", team)
    speeds = [speeds_under(bearer) for bearer, _ in team]
    spare = room_within(most, added.value, bearers[0].scales)
    verdict = _yes_or_no(DRAW, spare.value, speeds)
    if verdict.value and any(found and not found.value.fastest for found in speeds):
        verdict = Finding(DRAW, False, Phrase("{}, with a bearer that cannot move", _NO))
    idle = [bearer.name for bearer in bearers if not bearer.draw]
    note = Phrase("Not counted, with no rule for drawing: {}", bearers_named(idle))
    spare = replace(spare, steps=(), minor=not verdict.value)
    return Answer([verdict, spare, added, most], notes=[note] if idle else [])


def drawn_without_a_rule(added: Finding[Fraction]) -> Answer:
    verdict = Finding(DRAW, None, "the GM decides, as no rule limits it", rulings=[VEHICLES])
    note = "A vehicle and its cargo are drawn, and count in nobody's load."
    return Answer([verdict, replace(added, label="Drawn")], notes=[note])


def _verdict(bearers: Bearers, extra: Fraction, shares: Sequence[Fraction] | None) -> Findings:
    """Says whether they can carry it and, if they cannot, whether they can drag it."""
    room = sum((bearer.room_at() for bearer in bearers), Fraction(0))
    step = Phrase("{} to carry, and room for {}", *map(bearers[0].scales.worded, (extra, room)))
    if shares is None:
        if len(bearers) == 1:  # It may be past its limit already.
            room = bearers[0].capacity.value - bearers[0].load.value
        return [replace(_yes_or_no("Carry", room - extra), steps=[step]), *_drag(bearers, extra)]
    if stuck := [bearer.name for bearer in bearers if not bearer.speed_limit_with()]:
        fits = len(stuck) < len(bearers)
        text = Phrase("{}, with {} overloaded already", _YES if fits else _NO, bearers_named(stuck))
        return [Finding("Carry", fits, text, [step])]
    speeds = [speeds_under(limits, part) for limits, part in zip(bearers, shares, strict=True)]
    verdict = _yes_or_no("Carry", room - extra, speeds)
    return [replace(verdict, steps=[step], rulings=[SHARED_LOAD] * (len(bearers) > 1))]


def _drag(bearers: Bearers, extra: Fraction) -> Findings:
    able = [(bearer, bearer.drag) for bearer in bearers if bearer.drag]
    if not able:
        return []
    most = _pooled("Drag or lift", [(bearer, drag.limit) for bearer, drag in able])
    room = most.value
    if len(able) == 1:  # It may be past its limit already.
        room = able[0][1].limit.value - able[0][0].load.value
    verdict = _yes_or_no(most.label, room - extra, [drag.speeds for _, drag in able])
    return [replace(verdict, steps=most.steps, rulings=most.rulings)]


def _pooled(label: str, team: Sequence[tuple[CarryLimits, Finding[Fraction]]]) -> Finding[Fraction]:
    """Adds up what is left of each bearer's limit beside the load that it has already."""
    parts = []
    for limits, limit in team:
        left = limits.scales.finding(limits.name, max(limit.value - limits.load.value, Fraction(0)))
        less = Phrase("{}, less {} carried", limit.line, limits.load.text)
        parts.append(replace(left, steps=[*limit.steps, less], rulings=limit.rulings))
    return team[0][0].scales.total(label, parts)


def _yes_or_no(
    label: Text, spare: Fraction, speeds: Sequence[Finding[Speeds] | None] = ()
) -> Finding[bool]:
    if spare < 0:
        excess = Phrase("{} too much", weight(-spare, exact=True))
        text = joined([_NO, "but only just" if is_marginal(spare) else excess])
        return Finding(label, False, text)
    slowest = min(filter(None, speeds), key=lambda found: found.value.fastest, default=None)
    steps = slowest.steps if slowest else ()
    return Finding(label, True, joined([_YES, _at_speed(slowest)] if slowest else [_YES]), steps)


def _at_speed(speeds: Finding[Speeds]) -> Text:
    template = "at a speed of about {}{}{}" if speeds.estimate else "at speed {}{}{}"
    speed, *cause = str(speeds.value).partition(" (")
    return Phrase(template, Strong(speed), *cause)


def _riders(load: Load, mount: CarryLimits) -> list[Finding[bool]]:
    upright = (entry.what for entry in load if entry.is_body and not entry.fallen)
    riders = [rider for rider in upright if isinstance(rider, Creature)]
    if riders and mount.takes_rider:
        return [min(map(mount.takes_rider, riders), key=lambda finding: finding.value)]
    if riders and mount.speed_limits[-1].speeds is None:
        return [Finding("As a rider", True, Phrase("{}, going by weight", _YES))]
    return []


def _shares(bearers: Bearers, parts: Sequence[Fraction], *, at_most: bool) -> Findings:
    """Says what each bearer takes and how it then fares, which is said once if all fare alike."""
    lines, endings = [], list[list[Text]]()
    for limits, part in zip(bearers, parts, strict=True):
        stage = limits.speed_limit_with(part)
        limit = stage.limit if stage else limits.capacity
        amount = Strong(weight(part) if part else "nothing")
        text = Phrase("{}{}", "up to " * bool(at_most and part), amount)
        steps = [Phrase("Carried already: {}", limits.load.text), limit.line, *limit.steps]
        lines.append(Finding(limits.name, part, text, steps, limit.rulings))
        speeds = speeds_under(limits, part)
        endings.append(([_at_speed(speeds)] if speeds else []) if stage else ["overloaded already"])
    own, shared = set_apart(endings, lambda ending: ending)
    for line, ending in zip(lines, own, strict=True):
        line.text = joined([line.text, *ending])
    # Without `at_most`, the verdict has the speed.
    alike = [Finding("Each", None, ending, minor=not at_most) for ending in shared]
    return merged(lines, "Each of {}") + alike
