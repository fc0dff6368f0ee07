"""Works out what size does to an attack's accuracy and range, and to a move's power."""

import re
from fractions import Fraction
from math import floor
from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section, both_ways, signed
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.tables import read_table
from rules.core.trait import Choice, in_range
from rules.ptr import sizes
from rules.ptr.rulings import ACCURACY, MOVES, RANGE, REVISION
from rules.ptr.sizes import GAME, Category, MapDistance, named, size_category
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal
from rules.units import parse_length

KIND = Choice("kind", "The kind of attack", ("ranged", "contact", "burst", "emanation"))
# For a difference of under 2 categories, of 2 or 3, and of 4 or more.
MODIFIERS = {"original": (0, 1, 2), "revised": (0, 10, 25)}
_LONGEST_NAME = 20
_BARE_NUMBER = re.compile(r"[-+\d.,/ ]+")
_READS = {
    "difference": "(the user's Weight Class - the target's)",
    "weight": "the target's Weight Class",
    "size": "the target's CatMod",
}


def worded_modifier(modifier: int, revision: str) -> str:
    if revision == "revised" or not modifier:
        return signed(modifier)
    return f"{modifier:+} {'stage' if abs(modifier) == 1 else 'stages'}"


def _accuracy_modifier(
    attacker: Finding[Category], target: Finding[Category], rulings: Rulings
) -> Finding[int]:
    revision = REVISION.under(rulings)
    gap = target.value.catmod - attacker.value.catmod
    amount = MODIFIERS[revision.value][min(abs(gap) // 2, 2)]
    modifier = amount if gap > 0 else -amount
    text = worded_modifier(modifier, revision.value)
    difference = f"{abs(gap)} {'larger' if gap > 0 else 'smaller'}" if gap else "the same size"
    own, other = (f"{size.value} (CatMod {size.value.catmod})" for size in (attacker, target))
    step = f"{own} against {other}: the target is {difference}"
    estimate = attacker.estimate or target.estimate
    return Finding("Accuracy modifier", modifier, text, [step], [revision, ACCURACY], estimate)


def _accuracy(accuracy: int, modifier: Finding[int], rulings: Rulings) -> Finding[int]:
    in_range("Accuracy", accuracy, 1, 100)
    amount = modifier.value
    if REVISION.under(rulings).value == "revised":
        value = accuracy + amount
        arithmetic = f"{accuracy} {'-' if amount < 0 else '+'} {abs(amount)}"
    else:
        top, bottom = 3 + max(amount, 0), 3 - min(amount, 0)
        value, arithmetic = accuracy * top // bottom, f"⌊{accuracy} × {top}/{bottom}⌋"
    value, step = sizes.bounded(value, 1, 100, arithmetic)
    return Finding("Accuracy", value, None, [step], modifier.rulings, modifier.estimate)


def parse_range(text: str) -> Fraction:
    """Reads a range in metres. The game prints no unit, so a bare number is metres too."""
    return _checked(parse_length(f"{text} m" if _BARE_NUMBER.fullmatch(text) else text).value)


def _checked(metres: Fraction | int) -> Fraction:
    if not Fraction(1, 10) <= metres <= 1000:
        raise Refusal("A range must be from 0.1 m to 1,000 m. Try `10` or `30 ft`.")
    return Fraction(metres)


def _range(size: Finding[Category], printed: Fraction, kind: str) -> Finding[Fraction]:
    step: Text
    if kind == "contact":
        metres, step = Fraction(size.value.reach), "A Contact attack has the user's reach"
    elif kind == "ranged":
        multiplier = size.value.range_multiplier
        metres = printed * multiplier
        step = Phrase("{} × {:.2f} for {}", MapDistance(printed), float(multiplier), size.value)
    else:
        metres, step = printed, f"Size does not change the range of {kind.capitalize()} attacks"
    metres = Fraction(floor(10 * metres + Fraction(1, 2)), 10)
    estimate = size.estimate and kind in ("contact", "ranged")
    text, short = MapDistance(metres), MapDistance(metres, brief=True)
    return Finding("Range", metres, text, [step], [RANGE], estimate, short=short)


def against(attacker: Creature, target: Creature, rulings: Rulings) -> list[Finding[Any]]:
    own = size_category(attacker)
    modifier = _accuracy_modifier(own, size_category(target), rulings)
    return [modifier.as_minor(not modifier.value), sizes.on_the_map(own)["Reach"]]


def matchup(
    attacker: Creature,
    target: Creature,
    rulings: Rulings = DEFAULTS,
    *,
    accuracy: int | None = None,
    metres: Fraction | int | None = None,
    kind: str = "ranged",
) -> Report:
    """Reports a section for each way. `accuracy` and `metres` are a move's, as printed."""
    kind = KIND.parse(kind)

    def side(own: Finding[Category], other: Finding[Category]) -> list[Finding[Any]]:
        modifier, cells = _accuracy_modifier(own, other, rulings), sizes.on_the_map(own)
        findings: list[Finding[Any]] = [modifier]
        if accuracy is not None:
            findings = [_accuracy(accuracy, modifier, rulings), modifier.as_minor()]
        if metres is not None or kind == "contact":
            findings.append(_range(own, _checked(1 if metres is None else metres), kind))
        elif kind == "ranged":
            findings.append(cells["Range multiplier"])
        reach = cells["Reach"].as_minor(kind == "contact")
        return [*findings, reach, cells["Wide line"].as_minor()]

    own, other = size_category(attacker), size_category(target)
    first, second = named(attacker), named(target)
    forth, back, names = side(own, other), side(other, own), _short_names(attacker, target)
    shared = [both_ways(*pair, *names) for pair in zip(forth, back, strict=True)]
    sections = [
        Section(Phrase("{} attacks {}", first, second), [*forth, own, *sizes.size_used(attacker)]),
        Section(Phrase("{} attacks {}", second, first), [*back, other, *sizes.size_used(target)]),
    ]
    title = Phrase("{}: {} against {}", GAME, first, second)
    return Report(title, sections, glance=Report(title, [Section(None, shared)]))


def _short_names(attacker: Creature, target: Creature) -> list[str]:
    """Says what to call each on a line that they share."""
    roles = (attacker.name, "the attacker"), (target.name, "the target")
    apart = attacker.name != target.name
    return [name if apart and name and len(name) <= _LONGEST_NAME else role for name, role in roles]


class Move:
    """A move whose power is `base`, plus `each` for every point of what it `reads`."""

    def __init__(self, row: dict[str, str]) -> None:
        self.name, self.reads = row["move"], row["reads"]
        self.base, self.each = int(row["base"] or 0), int(row["each"] or 0)
        self.lowest, self.highest = int(row["lowest"] or 0), int(row["highest"] or 0)
        self.fails_from = int(row["fails_from"] or 0)
        self.needs_attacker = self.reads == "difference"

    def formula(self, points: object) -> str:
        return f"{self.base} + {self.each} × {points}" if self.base else f"{self.each} × {points}"

    @property
    def rule(self) -> str:
        if self.fails_from:
            return f"{self.base}, but fails on Weight Class {self.fails_from} or more"
        return f"{self.formula(_READS[self.reads])}, within {self.lowest} to {self.highest}"


MOVES_BY_NAME = {row["move"]: Move(row) for row in read_table(__file__, "moves.csv")}
MOVE = Choice("move", "The move", tuple(MOVES_BY_NAME))


def find_move(text: str) -> Move:
    return MOVES_BY_NAME[MOVE.parse(text)]


def move_report(name: str, target: Creature, attacker: Creature | None = None) -> Report:
    move = find_move(name)
    basis: Finding[Any]
    if move.reads == "size":
        basis = size_category(target)
        used, points = sizes.size_used(target), basis.value.catmod
    else:
        basis = sizes.weight_class(target)
        used, points = sizes.weight_used(target), basis.value
    sections = [Section(Phrase("Target: {}", named(target)), [basis, *used])]
    shown, estimate = str(points), basis.estimate
    asked = Phrase("{} on {}", move.name, named(target))
    title = Phrase("{}: {}", GAME, asked)
    if move.needs_attacker:
        if attacker is None:
            raise Refusal("{} needs its user's weight too, as in `attacker:Snorlax`.", move.name)
        own, user = sizes.weight_class(attacker), named(attacker)
        basis = both_ways(own, basis, *_short_names(attacker, target))
        if own.value == points:
            basis.text = Phrase("{} for both", Strong(own.at_a_glance))
        asked, estimate = Phrase("{} uses {}", user, asked), estimate or own.estimate
        sections.insert(0, Section(Phrase("User: {}", user), [own, *sizes.weight_used(attacker)]))
        points, shown = own.value - points, f"({own.value} - {points})"

    value: int | None
    if move.fails_from:
        value = move.base if points < move.fails_from else None
        step = f"The target's Weight Class is {points}"
    else:
        unbounded = move.base + move.each * points
        value, step = sizes.bounded(unbounded, move.lowest, move.highest, move.formula(shown))
    power = Finding("Power", value, None, [f"{move.name}: {move.rule}", step], [MOVES], estimate)
    if value is None:
        power.text = Phrase("{}, the target is too heavy and the move fails", Strong("none"))
    glance = Report(asked, [Section(None, [power, basis])])
    return Report(title, [Section(None, [power]), *sections], glance=glance)
